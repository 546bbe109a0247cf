package grey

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
	for i, v := range src {
		dst[i] = (v ^ flip) - floor
	}
}

// lightenPortable raises each pixel of dst to that of src, which may be a later
// part of the same slice.
func lightenPortable(dst, src []uint8) {
	for i, v := range src {
		dst[i] = uint8(max(int(dst[i]), int(v)))
	}
}
