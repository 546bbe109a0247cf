package grey

import "image"

// imaging's filters are in floating point, which arm64 rounds otherwise than amd64.
// These are in integers, so that samples are the same on both. Pictures are opaque,
// and their rows follow one another without a gap.

// Smooth blurs img in place by the weights 1, 2, 1 each way, which is a Gaussian of 0.7 pixels.
func Smooth(img *image.NRGBA) *image.NRGBA {
	width, height := img.Stride, img.Rect.Dy()
	above, sums := append([]uint8(nil), img.Pix[:width]...), make([]uint16, width+8)
	for y := range height {
		row, below := img.Pix[y*width:][:width], img.Pix[min(y+1, height-1)*width:][:width]
		inner := sums[4:][:width]
		for i, v := range row {
			inner[i] = uint16(above[i]) + 2*uint16(v) + uint16(below[i])
		}
		copy(above, row)
		copy(sums, inner[:4])
		copy(sums[4+width:], inner[width-4:])
		left, right := sums[:width], sums[8:][:width]
		for i := range row {
			row[i] = uint8((left[i] + 2*inner[i] + right[i] + 8) >> 4)
		}
	}
	return img
}

// The weights of a tent add up to 1 << tentBits.
const tentBits = 11

// A tent is the weights, from a first pixel on, that make one pixel of a shorter row.
type tent struct {
	first   int
	weights []uint32
}

func tents(from, to int) []tent {
	all := make([]tent, to)
	for i := range all {
		// Places are in parts of 2·to of a source pixel.
		centre, reach := (2*i+1)*from, 2*from
		height := func(j int) int { return max(reach-max((2*j+1)*to-centre, centre-(2*j+1)*to), 0) }
		first, end := max((centre-reach+to)/(2*to), 0), min((centre+reach+to)/(2*to), from)
		total, sum, given := 0, 0, 0
		for j := first; j < end; j++ {
			total += height(j)
		}
		all[i] = tent{first, make([]uint32, end-first)}
		for j := first; j < end; j++ {
			sum += height(j)
			all[i].weights[j-first], given = uint32(sum<<tentBits/total-given), sum<<tentBits/total
		}
	}
	return all
}

// resample returns src at a smaller size, by linear interpolation over all its pixels.
func resample(src *image.NRGBA, size image.Point) *image.NRGBA {
	dst, blend := image.NewNRGBA(image.Rectangle{Max: size}), make([]uint32, src.Stride)
	columns := tents(src.Rect.Dx(), size.X)
	for y, rows := range tents(src.Rect.Dy(), size.Y) {
		clear(blend)
		for j, weight := range rows.weights {
			for i, v := range src.Pix[(rows.first+j)*src.Stride:][:len(blend)] {
				blend[i] += weight * uint32(v)
			}
		}
		for x, column := range columns {
			const half = 1 << (2*tentBits - 1)
			var r, g, b uint32 = half, half, half
			for j, weight := range column.weights {
				rgb := blend[4*(column.first+j):][:3]
				r, g, b = r+weight*rgb[0], g+weight*rgb[1], b+weight*rgb[2]
			}
			*(*[4]uint8)(dst.Pix[y*dst.Stride+4*x:]) = [4]uint8{uint8(r >> (2 * tentBits)), uint8(g >> (2 * tentBits)), uint8(b >> (2 * tentBits)), 255}
		}
	}
	return dst
}
