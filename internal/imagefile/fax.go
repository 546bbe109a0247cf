package imagefile

import (
	"bytes"
	"errors"
	"image"
	"io"
	"iter"
	"math/bits"

	"golang.org/x/image/ccitt"
)

// decodeFax has x/image/ccitt write a Group 3 or Group 4 page straight into the
// picture, which x/image/tiff would fill a bit at a time.
func (d directory) decodeFax() (image.Image, error) {
	const twoDimensional = 1
	decode := decodeGroup4
	if d.number(tagCompression, 0) == tiffGroup3 {
		if d.number(tagGroup3Options, 0)&twoDimensional != 0 {
			return nil, unsupportedError("TIFF with 2-D Group 3 compression")
		}
		decode = decodeGroup3
	}
	if d.samples() != 1 || d.depth() != 1 {
		return nil, errors.New("it has fax compression but more than one bit a pixel")
	}
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	order := ccitt.MSB
	if d.lowBitFirst() {
		order = ccitt.LSB
	}
	page := image.NewGray(image.Rectangle{Max: blocks[len(blocks)-1].bounds.Max})
	if err := decode(page, blocks, order); err != nil {
		return nil, err
	}
	if d.colours() == blackIsZero {
		invert(page.Pix)
	}
	return page.SubImage(image.Rectangle{Max: d.size()}), nil
}

func decodeGroup4(page *image.Gray, blocks []block, order ccitt.Order) error {
	for _, b := range blocks {
		part := page.SubImage(b.bounds).(*image.Gray)
		if err := ccitt.DecodeIntoGray(part, bytes.NewReader(b.data), order, ccitt.Group4, nil); err != nil {
			return err
		}
	}
	return nil
}

// A received fax often has a few rows spoilt on the line, and the coding is made
// to survive them. A page with more than one in badRowShare is refused.
const badRowShare = 20

// decodeGroup3 decodes each row alone, because x/image/ccitt gives up at the
// first spoilt row, and at fill bits before an end-of-line code. What is lost of
// a row is left white.
func decodeGroup3(page *image.Gray, blocks []block, order ccitt.Order) error {
	invert(page.Pix)
	badRows := 0
	for _, b := range blocks {
		y := b.bounds.Min.Y
		for code := range group3Rows(b.data, order) {
			row := page.SubImage(image.Rect(b.bounds.Min.X, y, b.bounds.Max.X, y+1)).(*image.Gray)
			if ccitt.DecodeIntoGray(row, bytes.NewReader(code), ccitt.MSB, ccitt.Group3, nil) != nil {
				badRows++
			}
			if y++; y == b.bounds.Max.Y {
				break
			}
		}
		if y < b.bounds.Max.Y {
			return io.ErrUnexpectedEOF
		}
	}
	if badRows > page.Rect.Dy()/badRowShare {
		return errors.New("too many of its fax rows are damaged")
	}
	return nil
}

// group3Rows splits data at its end-of-line codes: eleven or more zeros and a
// one. It yields each row after such a code of its own, high bit first.
func group3Rows(data []byte, order ccitt.Order) iter.Seq[[]byte] {
	const endOfLineZeros = 11
	return func(yield func([]byte) bool) {
		var row []byte // nil before the first end-of-line code
		length, zeros := 0, 0
		for _, b := range data {
			if order == ccitt.LSB {
				b = bits.Reverse8(b)
			}
			for shift := 7; shift >= 0; shift-- {
				bit := b >> shift & 1
				if bit == 1 && zeros >= endOfLineZeros {
					if row != nil && !yield(row) {
						return
					}
					row, length = append(row[:0], 0, 0), endOfLineZeros
				}
				if zeros++; bit == 1 {
					zeros = 0
				}
				if row == nil {
					continue
				}
				if length%8 == 0 {
					row = append(row, 0)
				}
				row[length/8] |= bit << (7 - length%8)
				length++
			}
		}
		if row != nil {
			yield(row)
		}
	}
}
