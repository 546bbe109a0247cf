package imagefile

import (
	"bytes"
	"image"
	"io"
	"math"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"
)

func webpPage(data []byte) Page {
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	p := Page{
		width: config.Width, height: config.Height, err: err,
		bytesPerPixel: 8, // undoing a lossless file's palette takes a second picture
		decode:        func() (image.Image, error) { return decodeWebP(data) },
	}
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	for err == nil {
		var name riff.FourCC
		var body io.Reader
		switch name, _, body, err = chunks.Next(); string(name[:]) {
		case "ANIM":
			p.err = unsupportedError("animated WebP")
		case "EXIF":
			exif, _ := io.ReadAll(body)
			p.orientation = exifOrientation(exif)
		}
	}
	return p
}

// decodeWebP mends the contrast of a lossy file, whose samples have video's
// narrow range, while [image.YCbCr] means the full range of JPEG.
func decodeWebP(data []byte) (image.Image, error) {
	picture, err := webp.Decode(bytes.NewReader(data))
	planes, _ := picture.(*image.YCbCr)
	if withAlpha, ok := picture.(*image.NYCbCrA); ok {
		planes = &withAlpha.YCbCr
	}
	if planes != nil {
		stretch(planes.Y, 16, 219, 0)
		stretch(planes.Cb, 128, 224, 128)
		stretch(planes.Cr, 128, 224, 128)
	}
	return picture, err
}

// stretch widens a span of levels to 255, and moves the level from to the level to.
func stretch(plane []byte, from, span, to float64) {
	var table [256]byte
	for i := range table {
		table[i] = byte(min(max(math.Round((float64(i)-from)*255/span+to), 0), 255))
	}
	for i, level := range plane {
		plane[i] = table[level]
	}
}
