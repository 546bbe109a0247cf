package imagefile

import (
	"encoding/binary"
	"image"
	"io"
	"math/bits"
)

// decodeMasked reads pixels of 16 or 32 bits, most of which x/image/bmp refuses.
func (f bmpFile) decodeMasked() (image.Image, error) {
	stride, size := f.stride(), f.depth/8
	if len(f.pixels) < stride*f.height {
		return nil, io.ErrUnexpectedEOF
	}
	picture := image.NewNRGBA(image.Rect(0, 0, f.width, f.height))
	for y := range f.height {
		row := f.pixels[(f.height-1-y)*stride:]
		if f.topDown {
			row = f.pixels[y*stride:]
		}
		for channel, mask := range f.masks {
			unmask(picture.Pix[y*picture.Stride+channel:], row[:f.width*size], size, mask)
		}
	}
	// Alpha that is zero all over is a byte that the writer left unused.
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			return picture, nil
		}
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xff
	}
	return picture, nil
}

// unmask writes one channel of a row, scaled to 8 bits, to every fourth byte of out.
func unmask(out, row []byte, size int, mask uint32) {
	if mask == 0 {
		return
	}
	shift := bits.TrailingZeros32(mask)
	scale := (255 << 40) / uint64(mask>>shift)
	for x := 0; len(row) > 0; x, row = x+4, row[size:] {
		pixel := uint32(binary.LittleEndian.Uint16(row))
		if size == 4 {
			pixel = binary.LittleEndian.Uint32(row)
		}
		out[x] = uint8((uint64(pixel&mask>>shift)*scale + 1<<39) >> 40)
	}
}

// decodeRunLengths expands the runs to plain 8-bit rows. Pixels that the file
// skips take the palette's first colour.
func (f bmpFile) decodeRunLengths() (image.Image, error) {
	const endOfRow, endOfPicture, skip = 0, 1, 2
	plain := f
	plain.depth = 8
	plain.pixels = make([]byte, plain.stride()*f.height)
	var run [255]byte
	for rest, x, y := f.pixels, 0, 0; y < f.height; {
		if len(rest) < 2 {
			return nil, io.ErrUnexpectedEOF
		}
		count, code, used := int(rest[0]), int(rest[1]), 2
		switch {
		case count > 0: // the second byte, over and over
			unpack(run[:8/f.depth], rest[1:], f.depth)
			for i := 8 / f.depth; i < count; i++ {
				run[i] = run[i-8/f.depth]
			}
		case code == endOfRow:
			x, y = 0, y+1
		case code == endOfPicture:
			y = f.height
		case code == skip:
			if used = 4; len(rest) < used {
				return nil, io.ErrUnexpectedEOF
			}
			x, y = x+int(rest[2]), y+int(rest[3])
		default: // so many pixels as they are, padded to two bytes
			count = code
			if used += (count*f.depth + 15) / 16 * 2; len(rest) < used {
				return nil, io.ErrUnexpectedEOF
			}
			unpack(run[:count], rest[2:], f.depth)
		}
		if count > 0 && x < f.width {
			x += copy(plain.pixels[y*plain.stride():][x:f.width], run[:count])
		}
		rest = rest[used:]
	}
	return plain.decodePlain()
}
