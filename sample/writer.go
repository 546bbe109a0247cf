package sample

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/glyphgram/glyphgram/internal/scratch"
)

// A Format is a kind of samples file.
type Format string

// The formats. JSONLines holds all of a sample; the others hold its label and
// pattern alone, and Abbadingo holds no trees.
const (
	JSONLines Format = "jsonl"
	Abbadingo Format = "abbadingo"
	Lines     Format = "lines"
)

// ErrCannotHold is wrapped by the error for a sample that a format has no way to write.
var ErrCannotHold = errors.New("cannot hold")

// A Writer writes a samples file.
type Writer struct {
	format Format
	encode func(dst []byte, s *Sample) ([]byte, error)
	lines  *bufio.Writer
	finish func() error // what follows the last flush of lines
}

// NewWriter starts a file. It is complete once [Writer.Close] returns nil.
func NewWriter(out io.Writer, format Format) (*Writer, error) {
	w := &Writer{format: format, finish: func() error { return nil }}
	switch format {
	case JSONLines:
		w.encode = appendJSON
	case Lines:
		w.encode = new(lineEncoder).append
	case Abbadingo:
		// The header counts the lines, so they wait on disk until the last is known.
		body, err := scratch.Create()
		if err != nil {
			return nil, err
		}
		encoder, final := &abbadingoEncoder{symbols: map[string]bool{}}, out
		w.encode, out = encoder.append, body
		w.finish = func() error {
			_, err := io.Copy(final, io.MultiReader(strings.NewReader(encoder.header()), io.NewSectionReader(body, 0, math.MaxInt64)))
			return errors.Join(err, body.Close())
		}
	default:
		return nil, fmt.Errorf("unknown format %q: want %s, %s or %s", format, JSONLines, Abbadingo, Lines)
	}
	w.lines = bufio.NewWriterSize(out, 64<<10)
	return w, nil
}

// Write adds a sample. After an error that wraps [ErrCannotHold], the file is as
// it was and takes further samples.
func (w *Writer) Write(s *Sample) error {
	line, err := w.encode(w.lines.AvailableBuffer(), s)
	if err != nil {
		return fmt.Errorf("the %s format %w %w; %s can", w.format, ErrCannotHold, err, JSONLines)
	}
	_, err = w.lines.Write(append(line, '\n'))
	return err
}

// Close writes what is left. It does not close the underlying writer.
func (w *Writer) Close() error {
	if err := w.lines.Flush(); err != nil {
		return err
	}
	return w.finish()
}
