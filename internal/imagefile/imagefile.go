// Package imagefile turns the bytes of an image file into upright pictures.
//
// [Sniff] tells the format by content. [Pages] reads the headers alone, so that
// a caller can budget memory with [Page.Memory] before [Page.Decode] does the
// work. Libraries do the decoding wherever one can; this package checks sizes
// first, fills their gaps, and puts their failures into a user's words.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/glyphgram/glyphgram/internal/nist"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// ErrNotImage is the error for a file of [Unknown] format.
var ErrNotImage = errors.New("not an image in a known format")

// MaxBytes bounds a file that is read whole. It admits an uncompressed scan of
// 100 megapixels in colour.
const MaxBytes = 512 << 20

// ErrTooManyBytes is the error for a file past [MaxBytes].
var ErrTooManyBytes = fmt.Errorf("the file is larger than the limit of %d MB for an image", MaxBytes>>20)

var errNoSize = errors.New("it does not give its size")

// A Page is one picture in a file, not yet decoded. It refers to the file's bytes.
type Page struct {
	format        Format
	width, height int // as stored
	orientation   orientation
	// bytesPerPixel is the most memory that the decoder needs.
	bytesPerPixel int
	// minBitsPerPixel is the least room that the coding can take in a file. It
	// exposes a short file that claims a large size before memory is spent on it.
	minBitsPerPixel float64
	decode          func() (image.Image, error)
	// err refuses this page alone.
	err error
}

// Read lists the pages of a stream, which it reads whole unless it is no image.
func Read(r io.Reader) ([]Page, error) {
	data, err := io.ReadAll(io.LimitReader(r, SniffLen))
	if err == nil && Sniff(data) != Unknown {
		data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(data), r), MaxBytes+1))
	}
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, ErrTooManyBytes
	}
	return Pages(data)
}

// Pages lists the pictures in a file: every page of a TIFF, and one picture for
// the other formats.
func Pages(data []byte) ([]Page, error) {
	format := Sniff(data)
	var pages []Page
	switch format {
	case Unknown:
		if len(data) == 0 {
			return nil, errors.New("the file is empty")
		}
		return nil, ErrNotImage
	case MIS:
		return nil, errors.New("a MIS file is a stack of images, not one image")
	case TIFF:
		pages = tiffPages(data)
	default:
		pages = []Page{onlyPage(format, data)}
	}
	for i := range pages {
		pages[i].format = format
		pages[i].err = pages[i].check(len(data))
	}
	if len(pages) == 1 && pages[0].err != nil {
		return nil, pages[0].err
	}
	return pages, nil
}

func onlyPage(format Format, data []byte) Page {
	switch format {
	case PNG:
		return pngPage(data)
	case JPEG:
		return jpegPage(data)
	case GIF:
		return gifPage(data)
	case BMP:
		return bmpPage(data)
	case WebP:
		return webpPage(data)
	case Netpbm:
		return netpbmPage(data)
	case IHead:
		return iheadPage(data)
	}
	return Page{err: unsupportedError(format)}
}

func (p Page) check(fileSize int) error {
	if p.err != nil {
		return p.explain(p.err)
	}
	if err := raster.CheckSize(p.width, p.height); err != nil {
		return err
	}
	if 8*float64(fileSize) < p.minBitsPerPixel*float64(p.width*p.height) {
		return p.explain(fmt.Errorf("%d bytes are too few for %d×%d pixels", fileSize, p.width, p.height))
	}
	return nil
}

// Memory returns an estimate of the most bytes that [Page.Decode] holds at once.
func (p Page) Memory() int64 {
	if p.err != nil {
		return 0
	}
	perPixel := p.bytesPerPixel
	if p.orientation != upright {
		perPixel += max(perPixel, 4) // a second picture, which imaging makes RGBA
	}
	return int64(p.width) * int64(p.height) * int64(perPixel)
}

// Decode returns the picture, upright, with its depth and alpha, and with its
// top left corner at (0, 0). It shares no memory with the file's bytes.
func (p Page) Decode() (picture image.Image, err error) {
	if p.err != nil {
		return nil, p.err
	}
	defer func() {
		if cause := recover(); cause != nil {
			picture, err = nil, p.explain(decoderPanic{cause})
		}
	}()
	if picture, err = p.decode(); err != nil {
		return nil, p.explain(err)
	}
	return p.orientation.apply(picture), nil
}

// A decoderPanic is a library's panic on a damaged file.
type decoderPanic struct{ cause any }

func (e decoderPanic) Error() string { return fmt.Sprint("the decoder failed: ", e.cause) }

// An unsupportedError names a valid kind of file that cannot be read.
type unsupportedError string

func (e unsupportedError) Error() string {
	return string(e) + " is not supported: convert the file to PNG"
}

// explain puts a decoder's error into a user's words.
func (p Page) explain(err error) error {
	if _, ok := errors.AsType[unsupportedError](err); ok {
		return err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s file is cut short", p.format)
	}
	return fmt.Errorf("cannot read the %s file: %w", p.format, err)
}

func iheadPage(data []byte) Page {
	header, err := nist.ParseHeader(data)
	return Page{
		width: header.Width, height: header.Height, bytesPerPixel: 1, err: err,
		decode: func() (image.Image, error) {
			reader, err := nist.NewReader(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			return reader.Next()
		},
	}
}
