package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io"
)

const maxDeflateRatio = 1032

func pngPage(data []byte) Page {
	if len(data) < 33 {
		return Page{err: io.ErrUnexpectedEOF}
	}
	return Page{
		width: int(binary.BigEndian.Uint32(data[16:])), height: int(binary.BigEndian.Uint32(data[20:])),
		bytesPerPixel: 4, minBitsPerPixel: 1.0 / maxDeflateRatio,
		decode: func() (image.Image, error) { return png.Decode(bytes.NewReader(data)) },
	}
}

// pixelBytes returns the size of a pixel in the image type that holds it.
func pixelBytes(samples, depth int) int {
	if samples > 1 {
		return 4 * max(depth/8, 1)
	}
	return max(depth/8, 1)
}
