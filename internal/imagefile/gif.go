package imagefile

import (
	"bytes"
	"image"
	"image/gif"

	"github.com/glyphgram/glyphgram/internal/raster"
)

// maxLZWRatio is more than LZW can reach, with 4,096 bytes for a code of 12
// bits. No other lossless coding in a TIFF file does better.
const maxLZWRatio = 4096

// gifPage is the first frame.
func gifPage(data []byte) Page {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	return Page{
		width: config.Width, height: config.Height, err: err,
		bytesPerPixel: 2, // an interlaced frame is copied
		decode: func() (image.Image, error) {
			picture, err := gif.Decode(bytes.NewReader(data))
			if frame, ok := picture.(*image.Paletted); ok {
				// A frame can be smaller than the screen that it is shown on.
				frame.Rect = frame.Rect.Sub(frame.Rect.Min)
				err = raster.CheckSize(frame.Rect.Dx(), frame.Rect.Dy())
			}
			return picture, err
		},
	}
}
