package glyphgram

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/sample"
)

// vectorLengths holds the longest segment of each kind that is counted. It is part
// of what the columns mean, and so does not follow the learner's defaults.
var vectorLengths = map[segment.Kind]int{segment.Strings: 4, segment.ChainCodes: 3, segment.Trees: 3}

// An SVMLightWriter writes the counts of each sample's segments as a sparse vector,
// in the format of SVMlight, LIBSVM and scikit-learn's load_svmlight_file. Column
// and class numbers mean the same in every run on samples of the same settings.
type SVMLightWriter struct {
	// Columns, if not nil, is given the name of each column that is used, and Classes
	// the label of each class number. [segment.Counter.Name] explains the names.
	Columns, Classes map[int]string

	out      io.Writer
	counter  *segment.Counter // for samples like the first
	settings extract.Settings
	counts   []segment.Count
	line     []byte
}

// NewSVMLightWriter returns a writer that makes one write to out for each sample.
func NewSVMLightWriter(out io.Writer) *SVMLightWriter {
	return &SVMLightWriter{out: out, Classes: map[int]string{}}
}

// firstHashedClass is above the labels that are their own class numbers, and leaves
// as many numbers again within an int32.
const firstHashedClass = 1_000_000_000

// ClassNumber returns the number that stands for a label in a vector: the label
// itself if it is a plain integer, and else a hash of it.
func ClassNumber(label string) int {
	if n, err := strconv.Atoi(label); err == nil && strconv.Itoa(n) == label && -firstHashedClass < n && n < firstHashedClass {
		return n
	}
	return firstHashedClass + int(crc32.ChecksumIEEE([]byte(label))%firstHashedClass)
}

// commentEscaper keeps a comment on its line, and LIBSVM from taking it for a column.
var commentEscaper = strings.NewReplacer("%", "%25", ":", "%3A", " ", "%20", "\t", "%09", "\n", "%0A", "\r", "%0D")

// Write adds a line. After an error that wraps [sample.ErrCannotHold], it takes further samples.
func (w *SVMLightWriter) Write(s *sample.Sample) error {
	class := ClassNumber(s.Label)
	if other, known := w.Classes[class]; known && other != s.Label {
		return fmt.Errorf("the labels %q and %q would have the same class number; rename one", other, s.Label)
	}
	if err := w.count(s); err != nil {
		return fmt.Errorf("this file of vectors %w it: %w", sample.ErrCannotHold, err)
	}
	if w.Classes != nil {
		w.Classes[class] = s.Label
	}
	line := strconv.AppendInt(w.line[:0], int64(class), 10)
	for _, count := range w.counts {
		line = strconv.AppendInt(append(line, ' '), int64(count.Column), 10)
		line = strconv.AppendInt(append(line, ':'), int64(count.N), 10)
	}
	// Readers take the highest column that they see for the length of the vectors.
	w.line = fmt.Appendf(line, " %d:0 # %s %s\n", w.counter.Columns()+1, commentEscaper.Replace(s.Label), commentEscaper.Replace(s.Source))
	_, err := w.out.Write(w.line)
	return err
}

func (w *SVMLightWriter) count(s *sample.Sample) error {
	settings, err := extract.SettingsOf(s)
	if err != nil {
		return err
	}
	kind, err := segment.KindOf([]sample.Sample{*s})
	if err != nil {
		return err
	}
	if w.counter == nil {
		scheme, err := segment.NewScheme(kind, vectorLengths[kind], 0)
		if err != nil {
			return err
		}
		w.counter, w.settings = &segment.Counter{Scheme: scheme}, settings
	}
	if kind != w.counter.Kind || !sameExtractor(settings, w.settings) {
		return errors.New("it is not made like the first sample, so its columns would mean other things")
	}
	if w.counts, err = w.counter.Count(w.counts[:0], s); err != nil || w.Columns == nil {
		return err
	}
	return w.counter.Name(w.Columns, s)
}
