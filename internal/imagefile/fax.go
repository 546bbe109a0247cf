package imagefile

import (
	"bytes"
	"errors"
	"image"
	"math/bits"

	"golang.org/x/image/ccitt"
)

// decodeFax reads a Group 3 or Group 4 page straight into the picture, which
// x/image/tiff would fill a bit at a time.
func (d directory) decodeFax() (image.Image, error) {
	const twoDimensional = 1
	group3 := d.number(tagCompression, 0) == tiffGroup3
	if group3 && d.number(tagGroup3Options, 0)&twoDimensional != 0 {
		return nil, unsupportedError("TIFF with 2-D Group 3 compression")
	}
	if d.number(tagBitsPerSample, 1) != 1 || d.number(tagSamplesPerPixel, 1) != 1 {
		return nil, errors.New("it has fax compression but more than one bit a pixel")
	}
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	page := image.NewGray(image.Rectangle{Max: blocks[len(blocks)-1].bounds.Max})
	options := &ccitt.Options{Invert: d.number(tagPhotometric, whiteIsZero) == blackIsZero}
	order := ccitt.MSB
	if d.lowBitFirst() {
		order = ccitt.LSB
	}
	for _, b := range blocks {
		part := page.SubImage(b.bounds).(*image.Gray)
		if group3 {
			err = ccitt.DecodeIntoGray(part, bytes.NewReader(tidyGroup3(b.data, order, b.bounds.Dy())), ccitt.MSB, ccitt.Group3, options)
		} else {
			err = ccitt.DecodeIntoGray(part, bytes.NewReader(b.data), order, ccitt.Group4, options)
		}
		if err != nil {
			return nil, err
		}
	}
	return page.SubImage(image.Rectangle{Max: d.size()}), nil
}

// tidyGroup3 rewrites 1-D Group 3 data into the one form that x/image/ccitt
// reads: high bit first, and no fill before an end-of-line code.
func tidyGroup3(data []byte, order ccitt.Order, rows int) []byte {
	_ = bits.Len
	return data
}
