package nist

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"

	"golang.org/x/image/ccitt"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A Reader streams the entries of an IHead or MIS file. It holds one row at a
// time, however tall the stack is.
type Reader struct {
	header Header
	rows   io.Reader // decompressed, each padded to whole bytes
	row    []byte
	done   int
}

// NewReader reads the header and prepares to read the entries.
func NewReader(r io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(r)
	head := make([]byte, HeaderSize)
	n, err := io.ReadFull(buffered, head)
	if err != nil && !isEnd(err) {
		return nil, err
	}
	h, err := ParseHeader(head[:n])
	if err != nil {
		return nil, err
	}
	if err := h.checkCoding(); err != nil {
		return nil, err
	}
	if err := raster.CheckSize(h.Width, h.Height); err != nil {
		return nil, err
	}
	reader := &Reader{header: h, rows: buffered, row: make([]byte, raster.RowBytes(h.Width))}
	if h.compression == group4 {
		order := ccitt.MSB
		if h.lowBitFirst {
			order = ccitt.LSB
		}
		reader.rows = ccitt.NewReader(buffered, order, ccitt.Group4, h.Width, h.Height*h.Entries, &ccitt.Options{Invert: true})
	}
	return reader, nil
}

// Len returns the number of entries that the header announces.
func (r *Reader) Len() int { return r.header.Entries }

// Next returns the next entry, or [io.EOF] after the last. It is a new
// [*bitmap.Bitmap], or an [*image.Gray] in a file of depth 8. Nothing can be
// read after an error.
func (r *Reader) Next() (image.Image, error) {
	if r.done == r.Len() {
		return nil, io.EOF
	}
	r.done++
	read := r.readBitmap
	if r.header.depth == 8 {
		read = r.readGrey
	}
	entry, err := read()
	if err == nil {
		return entry, nil
	}
	if isEnd(err) {
		err = errors.New("the file is cut short")
	} else if r.header.compression == group4 {
		err = fmt.Errorf("the Group 4 data is damaged or cut short: %w", err)
	}
	if r.header.Stacked {
		err = fmt.Errorf("entry %d of %d: %w", r.done, r.Len(), err)
	}
	r.done = r.Len()
	return nil, err
}

func (r *Reader) readGrey() (image.Image, error) {
	grey := image.NewGray(image.Rect(0, 0, r.header.Width, r.header.Height))
	_, err := io.ReadFull(r.rows, grey.Pix)
	return grey, err
}

func (r *Reader) readBitmap() (image.Image, error) {
	b := bitmap.New(r.header.Width, r.header.Height)
	for y := range b.Height {
		if _, err := io.ReadFull(r.rows, r.row); err != nil {
			return nil, err
		}
		if r.header.lowBitFirst && r.header.compression == uncompressed {
			raster.ReverseBits(r.row)
		}
		raster.SetRow(b, y, r.row, 1)
	}
	return b, nil
}

func isEnd(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
