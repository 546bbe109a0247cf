// Package imagefile turns the bytes of an image file into upright pictures.
//
// [Sniff] tells the format by content. [Pages] reads the headers alone, so that
// a caller can budget memory with [Page.Memory] before [Page.Decode] does the
// work. A format that is not left to a library says why.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"

	"github.com/jsummers/gobmp"

	"github.com/glyphgram/glyphgram/internal/nist"
	"github.com/glyphgram/glyphgram/internal/raster"
)

const (
	// MaxBytes bounds a file that is read whole. It admits an uncompressed scan of 100 megapixels in colour.
	MaxBytes = 512 << 20
	// MaxPages is as many as TIFF's PageNumber tag can count.
	MaxPages = 1 << 16
)

// The errors for a file of [Unknown] format, and for one past the limits.
var (
	ErrNotImage     = errors.New("not an image in a known format")
	ErrTooManyBytes = fmt.Errorf("the file is larger than the limit of %d MB for an image", MaxBytes>>20)
	ErrTooManyPages = fmt.Errorf("it has more than the limit of %d pages", MaxPages)

	errNoSize = errors.New("it does not give its size")
	errPanic  = errors.New("the decoder failed")
)

// A Page is one picture in a file, not yet decoded. It refers to the file's bytes.
type Page struct {
	Pixels        func() (image.Image, error) // decodes the picture as it is stored
	BytesPerPixel int                         // the most memory that this needs
	Shown         image.Rectangle             // the part of it that is the page
	PixelShape    float64                     // a pixel's height over its width, or 0
	Orientation   Orientation
	Err           error // refuses this page alone

	format Format
	// minBitsPerPixel is the least room that the coding can take in a file. It
	// exposes a short file that claims a large size before memory is spent on it.
	minBitsPerPixel float64
}

// layoutPage is a page of rows, which its file may hold in 1/maxRatio of their bytes.
func layoutPage(l raster.Layout, maxRatio float64, decode func() (image.Image, error)) Page {
	return Page{
		Pixels: decode, BytesPerPixel: l.BytesPerPixel(), Shown: image.Rect(0, 0, l.Width, l.Height),
		minBitsPerPixel: float64(l.Samples()*l.Depth) / maxRatio,
	}
}

// Pages lists the pictures in a file: every page of a TIFF or PDF, and one for the other formats.
func Pages(data []byte) ([]Page, error) {
	format, size := Sniff(data), int64(len(data))
	page := Page{Err: unsupportedError(format)}
	switch format {
	case Unknown:
		if size == 0 {
			return nil, errors.New("the file is empty")
		}
		return nil, ErrNotImage
	case MIS:
		return nil, errors.New("a MIS file is a stack of images, not one image")
	case PDF:
		return PDFPages(bytes.NewReader(data), size)
	case TIFF:
		return checked(format, size, tiffPages(data)...)
	case PNG:
		page = pngPage(data)
	case JPEG:
		page = jpegPage(data)
	case Netpbm:
		page = netpbmPage(data)
	case WebP:
		page = webpPage(data)
	case GIF:
		page = libraryPage(data, gif.DecodeConfig, decodeGIF)
	case BMP:
		page = libraryPage(data, gobmp.DecodeConfig, decodeBMP)
		if page.BytesPerPixel > 2 { // only pixels with a palette are ever compressed
			page.minBitsPerPixel = 16
		}
	case IHead:
		h, err := nist.ParseHeader(data)
		page = Page{Shown: image.Rect(0, 0, h.Width, h.Height), BytesPerPixel: 1, Err: err, Pixels: func() (image.Image, error) {
			entries, err := nist.NewReader(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			entry, err := entries.Next()
			return entry(), err
		}}
	}
	return checked(format, size, page)
}

// checked refuses the pages that are past the limits. The error is that of a lone page.
func checked(format Format, fileSize int64, pages ...Page) ([]Page, error) {
	for i := range pages {
		p := &pages[i]
		width, height := p.Shown.Dx(), p.Shown.Dy()
		if p.format = format; p.Err != nil {
			p.Err = p.explain(p.Err)
		} else if p.Err = raster.CheckSize(width, height); p.Err == nil {
			p.Err = raster.CheckSize(p.squareSize().X, p.squareSize().Y)
		}
		if p.Err == nil && 8*float64(fileSize) < p.minBitsPerPixel*float64(width*height) {
			p.Err = p.explain(fmt.Errorf("%d bytes are too few for %d×%d pixels", fileSize, width, height))
		}
	}
	if len(pages) == 1 && pages[0].Err != nil {
		return nil, pages[0].Err
	}
	return pages, nil
}

// Memory returns an estimate of the most bytes that [Page.Decode] holds at once.
func (p Page) Memory() int64 {
	size, perPixel := p.squareSize(), p.BytesPerPixel
	if p.Err != nil {
		return 0
	} else if p.Orientation != 0 || size != p.Shown.Size() {
		perPixel += max(perPixel, 4) // a second picture
	}
	return int64(size.X) * int64(size.Y) * int64(perPixel)
}

// Decode returns the picture, upright, with square pixels, with its depth and alpha,
// and with its top left corner at (0, 0). It shares no memory with the file's bytes.
func (p Page) Decode() (picture image.Image, err error) {
	if p.Err != nil {
		return nil, p.Err
	}
	defer func() {
		if cause := recover(); cause != nil {
			picture, err = nil, p.explain(fmt.Errorf("%w: %v", errPanic, cause))
		}
	}()
	if picture, err = p.Pixels(); err != nil {
		return nil, p.explain(err)
	}
	if p.Shown = p.Shown.Intersect(picture.Bounds()); p.Orientation == 0 && p.squareSize() == p.Shown.Size() && p.Shown == picture.Bounds() {
		return picture, nil
	}
	return p.view().of(picture), nil
}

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

// ErrTypeset is the error for a document, such as the paper that comes with a data set.
var ErrTypeset = errors.New("it is typeset text")

// ListPDF is set by package pdf, so that only programs that import it link a PDF reader.
var ListPDF func(file io.ReaderAt, size int64) ([]Page, error)

// PDFPages is [Pages] for a PDF file, which need not be in memory. The pages read from file.
func PDFPages(file io.ReaderAt, size int64) ([]Page, error) {
	if ListPDF == nil {
		return nil, errors.New(`this program reads no PDF: it needs import _ "github.com/glyphgram/glyphgram/pipeline/source/pdf"`)
	}
	pages, err := ListPDF(file, size)
	if err != nil {
		pages = []Page{{Err: err}}
	}
	return checked(PDF, size, pages...)
}
