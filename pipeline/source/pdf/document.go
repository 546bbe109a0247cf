package pdf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

const (
	// maxDepth bounds the tree of pages, and forms within forms.
	maxDepth = 32
	// maxContentBytes bounds the instructions of one page. A dense page's OCR text takes 200 KB.
	maxContentBytes = 16 << 20
	// maxContentRatio bounds those of all pages, to this many times the file's size
	// beyond a first maxContentBytes. They can be compressed, and used over and over.
	maxContentRatio = 50
)

// A document is an open PDF file, for one goroutine.
type document struct {
	*model.Context
	file        io.ReaderAt
	size        int64
	contentLeft int64
}

// open has pdfcpu read all but the images. It reads them too if it has to decrypt
// the file, or to repair it.
func open(file io.ReaderAt, size int64) (*document, error) {
	read := func(r io.ReadSeeker) (*model.Context, error) {
		return pdfcpu.Read(context.Background(), r, model.NewStatelessConfiguration())
	}
	whole := io.NewSectionReader(file, 0, size)
	skipper := &imageSkipper{SectionReader: whole, skipped: map[int64]bool{}}
	objects, err := read(skipper)
	if !errors.Is(err, pdfcpu.ErrWrongPassword) && (err != nil || objects.Encrypt != nil || !skipper.allListed(objects)) {
		if size > imagefile.MaxBytes {
			return nil, fmt.Errorf("it is encrypted or damaged, and so must be held in memory, but %w", imagefile.ErrTooManyBytes)
		}
		objects, err = read(whole)
	}
	if errors.Is(err, pdfcpu.ErrWrongPassword) {
		return nil, errors.New("it is locked with a password")
	} else if err != nil {
		return nil, fmt.Errorf("it is damaged or cut short (%.100s)", err.Error())
	}
	objects.Read.RS = whole
	return &document{objects, file, size, maxContentBytes + maxContentRatio*size}, nil
}

// An imageSkipper ends the file wherever pdfcpu seeks an image's object, which pdfcpu
// then passes over. It would otherwise hold every page in memory from the start.
type imageSkipper struct {
	*io.SectionReader
	sought  bool
	offset  int64 // that was sought
	skipped map[int64]bool
}

func (s *imageSkipper) Seek(offset int64, whence int) (int64, error) {
	offset, err := s.SectionReader.Seek(offset, whence)
	s.sought, s.offset = true, offset
	return offset, err
}

func (s *imageSkipper) Read(p []byte) (int, error) {
	n, err := s.SectionReader.Read(p)
	if s.sought && startsImage(p[:n]) {
		s.skipped[s.offset] = true
		_, err = s.SectionReader.Seek(0, io.SeekEnd)
		return 0, cmp.Or(err, io.EOF)
	}
	s.sought = false
	return n, err
}

// allListed reports whether the table of objects leads to each image that was skipped.
func (s *imageSkipper) allListed(objects *model.Context) bool {
	for _, entry := range objects.Table {
		if entry != nil && entry.Offset != nil {
			delete(s.skipped, *entry.Offset)
		}
	}
	return len(s.skipped) == 0
}

func startsImage(data []byte) bool {
	header, _, isStream := bytes.Cut(data, []byte("stream"))
	header = bytes.TrimLeft(bytes.Join(bytes.Fields(header), nil), "0123456789")
	return isStream && bytes.HasPrefix(header, []byte("obj<<")) &&
		bytes.Contains(header, []byte("/Subtype/Image")) && !bytes.Contains(header, []byte("endobj"))
}

// resolve follows a reference. What is missing or damaged is nil, as it is to viewers.
func (d *document) resolve(o types.Object) types.Object {
	if ref, ok := o.(types.IndirectRef); ok {
		if entry, ok := d.FindTableEntryForIndRef(&ref); ok && entry.Object == nil && !entry.Free && entry.Offset != nil {
			entry.Object, _ = pdfcpu.ParseObject(context.Background(), d.Context, *entry.Offset, int(ref.ObjectNumber), int(ref.GenerationNumber))
			entry.Free = entry.Object == nil
		}
	}
	o, _ = d.Dereference(o)
	return o
}

func (d *document) dict(o types.Object) types.Dict {
	dict, _ := d.resolve(o).(types.Dict)
	return dict
}

func (d *document) array(o types.Object) types.Array {
	array, _ := d.resolve(o).(types.Array)
	return array
}

func (d *document) name(o types.Object) string {
	name, _ := d.resolve(o).(types.Name)
	return string(name)
}

func (d *document) isTrue(o types.Object) bool {
	return d.resolve(o) == types.Object(types.Boolean(true))
}

func (d *document) number(o types.Object, byDefault float64) float64 {
	switch n := d.resolve(o).(type) {
	case types.Integer:
		return float64(n)
	case types.Float:
		return float64(n)
	}
	return byDefault
}

func (d *document) integer(o types.Object, byDefault int) int {
	if n := d.number(o, float64(byDefault)); math.Abs(n) <= math.MaxInt32 {
		return int(n)
	}
	return byDefault
}

func (d *document) numbers(o types.Object) (numbers []float64) {
	for _, n := range d.array(o) {
		numbers = append(numbers, d.number(n, 0))
	}
	return numbers
}

// A stream is data under filters, in memory or still in the file.
type stream struct {
	coded   *io.SectionReader
	filters []types.PDFFilter
}

func (d *document) stream(s types.StreamDict) stream {
	if s.Raw != nil {
		return stream{io.NewSectionReader(bytes.NewReader(s.Raw), 0, int64(len(s.Raw))), s.FilterPipeline}
	}
	length := min(int64(d.integer(s.Dict["Length"], 0)), d.size-s.StreamOffset)
	return stream{io.NewSectionReader(d.file, s.StreamOffset, max(length, 0)), s.FilterPipeline}
}

// bytes undoes the filters.
func (s stream) bytes(limit int64) ([]byte, error) {
	if s.coded.Size() > imagefile.MaxBytes {
		return nil, imagefile.ErrTooManyBytes
	}
	data := types.StreamDict{Raw: make([]byte, s.coded.Size()), FilterPipeline: s.filters}
	if n, err := s.coded.ReadAt(data.Raw, 0); n < len(data.Raw) {
		return nil, err
	}
	if len(s.filters) == 0 || len(data.Raw) == 0 {
		return data.Raw, nil
	}
	return data.DecodeLengthWithLimit(-1, limit)
}
