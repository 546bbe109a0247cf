package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"golang.org/x/image/bmp"
)

// The offsets of a BMP file's fields.
const (
	bmpPixelsAt      = 10
	bmpInfoAt        = 14 // the info header, which starts with its size
	bmpWidthAt       = 18
	bmpHeightAt      = 22
	bmpPlanesAt      = 26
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

// The sizes of the info header's versions.
const (
	bmpOS2Info   = 12
	bmpPlainInfo = 40
)

var bmpInfoSizes = []uint32{bmpOS2Info, 16, bmpPlainInfo, 52, 56, 64, 108, 124}

// isBMP looks past the two letters, with which a text may start too.
func isBMP(head []byte) bool {
	return hasAt(head, 0, "BM") && len(head) >= bmpWidthAt &&
		slices.Contains(bmpInfoSizes, binary.LittleEndian.Uint32(head[bmpInfoAt:]))
}

// A bmpFile is any version of BMP, taken apart.
type bmpFile struct {
	width, height, depth int
	topDown              bool
	compression          uint32
	masks                [4]uint32
	palette              []byte
	colourSize           int // of a palette entry
	pixels               []byte
}

func bmpPage(data []byte) Page {
	f, err := parseBMP(data)
	p := Page{
		width: f.width, height: f.height, err: err,
		bytesPerPixel: 4, minBitsPerPixel: float64(f.depth),
	}
	switch raw := f.compression == bmpRaw; {
	case err != nil:
	case raw && slices.Contains([]int{1, 2, 4, 8, 24}, f.depth):
		p.decode = f.decodePlain
	case (raw || f.compression == bmpMasks) && (f.depth == 16 || f.depth == 32):
		p.decode = f.decodeMasked
	case f.compression == bmpRLE8 && f.depth == 8, f.compression == bmpRLE4 && f.depth == 4:
		p.decode, p.bytesPerPixel, p.minBitsPerPixel = f.decodeRunLengths, 2, 0
	default:
		p.err = unsupportedError(fmt.Sprintf("BMP with %d bits a pixel and compression of code %d", f.depth, f.compression))
	}
	return p
}

func parseBMP(data []byte) (f bmpFile, err error) {
	le := binary.LittleEndian
	infoSize, pixelsAt := le.Uint32(data[bmpInfoAt:]), le.Uint32(data[bmpPixelsAt:])
	if int64(pixelsAt) > int64(len(data)) {
		return f, io.ErrUnexpectedEOF
	}
	if pixelsAt < bmpInfoAt+infoSize {
		return f, errors.New("its pixels start inside its header")
	}
	f.palette, f.pixels = data[bmpInfoAt+infoSize:pixelsAt], data[pixelsAt:]
	if infoSize == bmpOS2Info {
		info := data[bmpWidthAt:]
		f.width, f.height, f.depth, f.colourSize = int(le.Uint16(info)), int(le.Uint16(info[2:])), int(le.Uint16(info[6:])), 3
		return f, nil
	}
	height := int(int32(le.Uint32(data[bmpHeightAt:])))
	f.width, f.height, f.topDown = int(int32(le.Uint32(data[bmpWidthAt:]))), max(height, -height), height < 0
	f.depth, f.colourSize = int(le.Uint16(data[bmpDepthAt:])), 4
	if infoSize >= bmpPlainInfo {
		f.compression = le.Uint32(data[bmpCompressionAt:])
	}
	switch {
	case f.compression == bmpMasks:
		// Three masks follow the plain header. Later versions hold them, and alpha's.
		end := int(min(pixelsAt, max(bmpInfoAt+infoSize, bmpMasksAt+3*4)))
		for i := 0; i < len(f.masks) && bmpMasksAt+4*i+4 <= end; i++ {
			f.masks[i] = le.Uint32(data[bmpMasksAt+4*i:])
		}
	case f.depth == 16:
		f.masks = [4]uint32{0x7c00, 0x03e0, 0x001f}
	default:
		f.masks = [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}
	}
	return f, nil
}

// stride returns the length of a row, which is padded to four bytes.
func (f bmpFile) stride() int { return (f.width*f.depth + 31) / 32 * 4 }

// decodePlain has x/image/bmp decode the pixels, behind the one kind of header
// that it knows and a palette with a colour for every index.
func (f bmpFile) decodePlain() (image.Image, error) {
	head := make([]byte, bmpInfoAt+bmpPlainInfo)
	if f.depth <= 8 {
		for i := range 1 << f.depth {
			var colour [4]byte
			copy(colour[:3], f.palette[min(i*f.colourSize, len(f.palette)):])
			head = append(head, colour[:]...)
		}
	}
	height := f.height
	if f.topDown {
		height = -height
	}
	copy(head, "BM")
	for _, field := range [][2]int{
		{bmpPixelsAt, len(head)}, {bmpInfoAt, bmpPlainInfo}, {bmpWidthAt, f.width}, {bmpHeightAt, height},
		{bmpPlanesAt, 1}, {bmpDepthAt, f.depth},
	} {
		binary.LittleEndian.PutUint32(head[field[0]:], uint32(field[1]))
	}
	return bmp.Decode(io.MultiReader(bytes.NewReader(head), bytes.NewReader(f.pixels)))
}
