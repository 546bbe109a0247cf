package imagefile

import (
	"bytes"
	"image"
	"io"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"
)

func webpPage(data []byte) Page {
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	p := Page{
		width: config.Width, height: config.Height, err: err,
		bytesPerPixel: 8, // undoing a lossless file's palette takes a second picture
		decode:        func() (image.Image, error) { return webp.Decode(bytes.NewReader(data)) },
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
