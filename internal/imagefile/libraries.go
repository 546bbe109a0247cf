package imagefile

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/riff"
	"golang.org/x/image/webp"

	"github.com/glyphgram/glyphgram/internal/raster"
)

// libraryPage is the page of a format that a library reads whole.
func libraryPage(data []byte, readConfig func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) Page {
	config, err := readConfig(bytes.NewReader(data))
	p := Page{Shown: image.Rect(0, 0, config.Width, config.Height), BytesPerPixel: 8, Err: err} // two pictures at most
	if _, paletted := config.ColorModel.(color.Palette); paletted {
		p.BytesPerPixel = 2
	}
	p.Pixels = func() (image.Image, error) { return decode(io.MultiReader(bytes.NewReader(data), cutShort{})) }
	return p
}

// cutShort follows a file, whose end gobmp would take for the end of its runs.
type cutShort struct{}

func (cutShort) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }

// decodeGIF returns the first frame, which can be smaller than the screen that it is shown on.
func decodeGIF(r io.Reader) (image.Image, error) {
	picture, err := gif.Decode(r)
	if frame, ok := picture.(*image.Paletted); ok {
		frame.Rect = frame.Rect.Sub(frame.Rect.Min)
		err = raster.CheckSize(frame.Rect.Dx(), frame.Rect.Dy())
	}
	return picture, err
}

// decodeBMP uses gobmp, since x/image/bmp refuses run-length coding and 16 bits a pixel.
func decodeBMP(r io.Reader) (image.Image, error) {
	picture, err := gobmp.Decode(r)
	if p, ok := picture.(*image.NRGBA); ok {
		// Alpha that is zero all over is a byte that the writer left unused.
		for i := 3; i < len(p.Pix); i += 4 {
			if p.Pix[i] != 0 {
				return p, err
			}
		}
		for i := 3; i < len(p.Pix); i += 4 {
			p.Pix[i] = 0xff
		}
	}
	return picture, err
}

func webpPage(data []byte) Page {
	p := libraryPage(data, webp.DecodeConfig, decodeWebP)
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	for err == nil {
		var name riff.FourCC
		var body io.Reader
		switch name, _, body, err = chunks.Next(); string(name[:]) {
		case "ANIM":
			p.Err = unsupportedError("animated WebP")
		case "EXIF":
			exif, _ := io.ReadAll(body)
			p.Orientation = exifOrientation(exif)
		}
	}
	return p
}

// decodeWebP mends the contrast of a lossy file, whose samples have video's
// narrow range, while [image.YCbCr] means the full range of JPEG.
func decodeWebP(r io.Reader) (image.Image, error) {
	picture, err := webp.Decode(r)
	planes, _ := picture.(*image.YCbCr)
	if withAlpha, ok := picture.(*image.NYCbCrA); ok {
		planes = &withAlpha.YCbCr
	}
	if planes != nil {
		widen(planes.Y, 16, 219, 0)
		widen(planes.Cb, 128, 224, 128)
		widen(planes.Cr, 128, 224, 128)
	}
	return picture, err
}

// widen stretches a span of levels to 255, and moves the level from to the level to.
func widen(plane []byte, from, span, to float64) {
	var table [256]byte
	for i := range table {
		table[i] = byte(min(max(math.Round(float64((float64(i)-from)*255/span)+to), 0), 255))
	}
	for i, level := range plane {
		plane[i] = table[level]
	}
}
