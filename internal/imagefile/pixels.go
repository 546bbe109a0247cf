package imagefile

import "image"

// pixelBytes returns the size of a pixel in the image type that holds it.
func pixelBytes(samples, depth int) int {
	if samples > 1 {
		return 4 * max(depth/8, 1)
	}
	return max(depth/8, 1)
}

// newPicture returns a blank image for pixels of 1 to 4 samples, each of size 1
// or 2 bytes, and a function that sets a row of it from big-endian samples: grey
// or red, green and blue, then alpha if there is any.
func newPicture(width, height, samples, size int) (picture image.Image, setRow func(y int, row []byte)) {
	stride := width * pixelBytes(samples, 8*size)
	pix, bounds := make([]byte, stride*height), image.Rect(0, 0, width, height)
	switch {
	case samples == 1 && size == 1:
		picture = &image.Gray{Pix: pix, Stride: stride, Rect: bounds}
	case samples == 1:
		picture = &image.Gray16{Pix: pix, Stride: stride, Rect: bounds}
	case size == 1:
		picture = &image.NRGBA{Pix: pix, Stride: stride, Rect: bounds}
	default:
		picture = &image.NRGBA64{Pix: pix, Stride: stride, Rect: bounds}
	}
	return picture, func(y int, row []byte) { spread(pix[y*stride:][:stride], row, samples, size) }
}

func spread(out, in []byte, samples, size int) {
	if samples == 1 || samples == 4 {
		copy(out, in)
		return
	}
	for ; len(out) > 0; out, in = out[4*size:], in[samples*size:] {
		for i := range size {
			if samples == 2 {
				out[i], out[size+i], out[2*size+i], out[3*size+i] = in[i], in[i], in[i], in[size+i]
			} else {
				out[i], out[size+i], out[2*size+i], out[3*size+i] = in[i], in[size+i], in[2*size+i], 0xff
			}
		}
	}
}

// unpack fills out with samples of 1, 2, 4 or 8 bits, the first in the high bits.
func unpack(out, packed []byte, depth int) {
	for x := range out {
		out[x] = packed[x*depth/8] << (x * depth % 8) >> (8 - depth)
	}
}

func invert(pix []byte) {
	for i := range pix {
		pix[i] ^= 0xff
	}
}
