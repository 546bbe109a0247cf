package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math/bits"
	"slices"

	"golang.org/x/image/bmp"
)

// The offsets of a BMP file's fields.
const (
	bmpPixelsAt      = 10
	bmpInfoAt        = 14 // the info header, which starts with its size
	bmpWidthAt       = 18
	bmpHeightAt      = 22
	bmpDepthAt       = 28
	bmpCompressionAt = 30
	bmpMasksAt       = 54 // red, green, blue, alpha
)

// The values of the compression field.
const (
	bmpRaw   = 0
	bmpRLE8  = 1
	bmpRLE4  = 2
	bmpMasks = 3
)

// The sizes of the versions of the info header.
var (
	windowsInfoSizes = []uint32{40, 52, 56, 108, 124}
	os2InfoSizes     = []uint32{12, 16, 64}
)

// isBMP looks past the two letters, with which a text may start too.
func isBMP(head []byte) bool {
	if !hasAt(head, 0, "BM") || len(head) < bmpWidthAt {
		return false
	}
	size := bmpFile(head).number(bmpInfoAt)
	return slices.Contains(windowsInfoSizes, size) || slices.Contains(os2InfoSizes, size)
}

type bmpFile []byte

func (f bmpFile) number(at int) uint32 { return binary.LittleEndian.Uint32(f[at:]) }

func (f bmpFile) depth() int { return int(binary.LittleEndian.Uint16(f[bmpDepthAt:])) }

// size returns the width and the height, which is negative if the top row comes first.
func (f bmpFile) size() (width, height int) {
	return int(int32(f.number(bmpWidthAt))), int(int32(f.number(bmpHeightAt)))
}

func bmpPage(data []byte) Page {
	f := bmpFile(data)
	if slices.Contains(os2InfoSizes, f.number(bmpInfoAt)) {
		return Page{err: unsupportedError("OS/2 BMP")}
	}
	if len(f) < bmpInfoAt+int(f.number(bmpInfoAt)) {
		return Page{err: io.ErrUnexpectedEOF}
	}
	width, height := f.size()
	p := Page{width: width, height: max(height, -height), bytesPerPixel: 4, minBitsPerPixel: float64(f.depth())}
	switch compression, depth := f.number(bmpCompressionAt), f.depth(); {
	case compression == bmpRLE4 || compression == bmpRLE8:
		p.err = unsupportedError("run-length (RLE) BMP")
	case (compression == bmpRaw || compression == bmpMasks) && (depth == 16 || depth == 32):
		p.decode = f.decodeMasked
	case compression == bmpRaw:
		p.decode = f.decodePlain
	default:
		p.err = unsupportedError(fmt.Sprintf("BMP with compression of code %d", compression))
	}
	return p
}

func (f bmpFile) decodePlain() (image.Image, error) {
	picture, err := bmp.Decode(bytes.NewReader(f))
	if paletted, ok := picture.(*image.Paletted); ok && err == nil && int(slices.Max(paletted.Pix)) >= len(paletted.Palette) {
		return nil, fmt.Errorf("a pixel is outside its palette of %d colours", len(paletted.Palette))
	}
	return picture, err
}

// masks returns the bits of a pixel that hold red, green, blue and alpha.
func (f bmpFile) masks() (masks [4]uint32, err error) {
	if f.number(bmpCompressionAt) == bmpRaw {
		if f.depth() == 16 {
			return [4]uint32{0x7c00, 0x03e0, 0x001f}, nil
		}
		return [4]uint32{0xff0000, 0xff00, 0xff}, nil
	}
	count := 3
	if bmpInfoAt+f.number(bmpInfoAt) >= bmpMasksAt+4*4 {
		count = 4
	}
	if len(f) < bmpMasksAt+4*count {
		return masks, io.ErrUnexpectedEOF
	}
	for i := range count {
		masks[i] = f.number(bmpMasksAt + 4*i)
	}
	return masks, nil
}

// decodeMasked reads pixels of 16 or 32 bits. x/image/bmp refuses most of these,
// and takes the unused byte of others for alpha.
func (f bmpFile) decodeMasked() (image.Image, error) {
	masks, err := f.masks()
	if err != nil {
		return nil, err
	}
	width, signedHeight := f.size()
	height, size := max(signedHeight, -signedHeight), f.depth()/8
	stride := (width*size + 3) &^ 3
	rows, err := section(f, int64(f.number(bmpPixelsAt)), int64(stride)*int64(height))
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := rows[y*stride:]
		if signedHeight > 0 {
			row = rows[(height-1-y)*stride:]
		}
		for channel, mask := range masks {
			unmask(picture.Pix[y*picture.Stride+channel:], row[:width*size], size, mask)
		}
	}
	return picture, nil
}

// unmask writes one channel of a row, scaled to 8 bits, to every fourth byte of
// out. A channel that has no bits is full, which makes a missing alpha opaque.
func unmask(out, row []byte, size int, mask uint32) {
	shift := bits.TrailingZeros32(mask) & 31
	scale, base := 0.0, 255.0
	if mask != 0 {
		scale, base = 255/float64(mask>>shift), 0.5
	}
	for x := 0; len(row) > 0; x, row = x+4, row[size:] {
		pixel := uint32(binary.LittleEndian.Uint16(row))
		if size == 4 {
			pixel = binary.LittleEndian.Uint32(row)
		}
		out[x] = uint8(base + float64(scale*float64(pixel&mask>>shift)))
	}
}
