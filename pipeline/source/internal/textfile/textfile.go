// Package textfile tells the formats of text files by their first lines, and parses
// their rows: tables of paths, of pixels and of strings, and files of samples. It
// opens no files, and knows nothing of folders.
package textfile

import (
	"cmp"
	"errors"
	"image"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/glyphgram/glyphgram/sample"
)

// Options say what is known of a file. The first four are as in package source.
type Options struct {
	LabelColumn string
	HeaderRows  *int
	ImageSize   image.Point
	Notation    sample.Notation

	Extension   string // in lower case, with its dot
	Class       string // the label of the lines of a file that has none
	IsImageName func(string) bool
}

// A File is a text file whose format is known. One of Sample, Pixels and Paths is set.
type File struct {
	Options
	// Rows yields each row once, without titles, headers, comments or a total.
	Rows   iter.Seq[Line]
	Sample func(Line) (*sample.Sample, error) // works on any goroutine
	Pixels *PixelTable
	Paths  *PathTable

	Announced int    // the number of rows that the first line states, or -1
	Doubt     error  // shows two readings of the labels
	Notice    string // says how it is read, where a user may have meant otherwise

	lines *lineReader
}

// Errors for files that hold no rows of a known kind.
var (
	ErrEmpty        = errors.New("the file is empty")
	ErrUnknownTable = errors.New(`the table has no rows of image files or of pixels, and no columns headed "label" and "string" or "tree"`)

	errUnknownFormat = errors.New("not an image, an archive, a data set or UTF-8 text")
	errJSONArray     = errors.New("this is a JSON array: write one object a line, as jq -c '.[]' does")
)

var (
	// A tree may start with a brace and a quote too, but has no colon after the next.
	jsonObject = regexp.MustCompile(`^\s*\{\s*"[^"]*"\s*:`)
	jsonArray  = regexp.MustCompile(`^\s*\[\s*\{`)
)

func newFile(stream io.Reader, options Options) *File {
	lines := newLineReader(stream)
	return &File{Options: options, Rows: lines.all, Announced: -1, lines: lines}
}

// Open reads as much of a file as shows its format.
func Open(stream io.Reader, options Options) (*File, error) {
	f := newFile(stream, options)
	err := f.findFormat()
	if err != nil {
		err = cmp.Or(f.Err(), err)
	}
	return f, err
}

// OpenPaths is like [Open], but leaves Paths nil for anything but a table of paths.
func OpenPaths(stream io.Reader, options Options) (*File, error) {
	f := newFile(stream, options)
	return f, f.findPaths(true)
}

// Err returns what cut the rows short.
func (f *File) Err() error { return f.lines.err() }

func (f *File) findFormat() error {
	head := f.lines.head()
	if len(head) == 0 {
		return ErrEmpty
	}
	switch second := head[min(1, len(head)-1)]; {
	case jsonArray.MatchString(head[0].Text + second.Text):
		return errJSONArray
	case slices.Contains([]string{".jsonl", ".ndjson", ".json"}, f.Extension) || some(head, jsonObject.MatchString):
		f.Sample = parseJSON
		return nil
	case head[0].Err != nil && second.Err != nil:
		return errUnknownFormat
	}
	isTable := f.Extension == ".csv" || f.Extension == ".tsv" || f.LabelColumn != "" && !strings.EqualFold(f.LabelColumn, "none")
	if t, err := f.findSampleTable(head, isTable); t != nil && !slices.ContainsFunc(t.first, isPixelRow) {
		f.useSamples(t)
		return err
	}
	if f.Notation != "" {
		return f.findStrings(isTable)
	}
	if t, err := f.findPixelTable(head, f.lines.ended); t != nil {
		f.Pixels, t.unlabelled = t, t.label == noColumn || strings.EqualFold(f.LabelColumn, "none")
		f.use(t.table)
		return err
	}
	if err := f.findPaths(isTable); f.Paths != nil {
		return err
	}
	return f.findStrings(isTable)
}

func (f *File) use(t *table) { f.Rows, f.Doubt, f.Notice = t.rows(f.lines), t.doubt, t.notice }

// composed spells text the same whether it was written on macOS, which stores an
// accent apart from its letter, or elsewhere.
func composed(text string) string { return norm.NFC.String(text) }
