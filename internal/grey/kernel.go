package grey

import (
	"encoding/binary"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

var (
	lumaRow     = kernel.New(lumaRowPortable)
	subtract    = kernel.New(subtractPortable)
	lighten     = kernel.New(lightenPortable)
	interpolate = kernel.New(interpolatePortable)
)

// The lowest and the highest bit of each pixel in a word of eight.
const ones, tops = 0x0101010101010101, 0x8080808080808080

// The shares of the channels in brightness (ITU-R BT.601), in 128ths.
const redWeight, greenWeight, blueWeight = 38, 75, 15

// Luma returns the brightness of a colour, on the scale of its channels.
func Luma(r, g, b uint32) uint32 {
	return (redWeight*r + greenWeight*g + blueWeight*b) >> 7
}

// lumaRowPortable converts pixels of four bytes, and reports whether all are opaque.
func lumaRowPortable(dst, rgba []uint8) (opaque bool) {
	alphas := uint8(255)
	for i := range dst {
		p := rgba[4*i : 4*i+4]
		dst[i] = uint8(Luma(uint32(p[0]), uint32(p[1]), uint32(p[2])))
		alphas &= p[3]
	}
	return alphas == 255
}

// subtractPortable sets dst to (src xor flip) - floor, which must not be negative.
func subtractPortable(dst, src []uint8, flip, floor uint8) {
	flips, floors := ones*uint64(flip), ones*uint64(floor)
	for ; len(src) >= 8 && len(dst) >= 8; dst, src = dst[8:], src[8:] {
		binary.LittleEndian.PutUint64(dst, (binary.LittleEndian.Uint64(src)^flips)-floors)
	}
	for i, v := range src {
		dst[i] = (v ^ flip) - floor
	}
}

// lightenPortable raises each pixel of dst to that of src, which may be a later
// part of the same slice.
func lightenPortable(dst, src []uint8) {
	dst, i := dst[:len(src)], 0
	for ; i < len(src)-7; i += 8 {
		a, b := binary.LittleEndian.Uint64(dst[i:i+8:i+8]), binary.LittleEndian.Uint64(src[i:i+8:i+8])
		// The mean of a and 255-b has its top bit set where a is the lighter.
		differing := a ^ b
		keep := (a&^b + ^differing&^ones>>1) & tops >> 7 * 255
		binary.LittleEndian.PutUint64(dst[i:i+8:i+8], b^differing&keep)
	}
	for ; i < len(src); i++ {
		dst[i] = uint8(max(int(dst[i]), int(src[i])))
	}
}
