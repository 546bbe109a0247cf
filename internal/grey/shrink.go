package grey

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/disintegration/imaging"
)

// A Shrinker reduces photos. imaging takes longer over a full-size one than
// decoding it did, so those are reduced by averaging boxes of pixels.
type Shrinker struct {
	planes [3]image.Gray
	lanes  []uint64
	sums   []uint32
}

// Shrink returns the given part of img, no more than side pixels
// across. The part is measured from the top left of img, which is an opaque
// Gray, YCbCr, RGBA or NRGBA, or comes from [Converter.Colours].
func (s *Shrinker) Shrink(img image.Image, part image.Rectangle, side int) *image.NRGBA {
	part = part.Add(img.Bounds().Min)
	if u, ok := img.(undeveloped); ok {
		img = u.develop(part)
		part = img.Bounds()
	}
	img = img.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(part)
	longer := max(part.Dx(), part.Dy())
	if longer <= side {
		return imaging.Clone(img)
	}
	size := image.Pt(max(1, part.Dx()*side/longer), max(1, part.Dy()*side/longer))
	if longer > 3*side {
		return s.Boxes(img, size)
	}
	return resample(imaging.Clone(img), size)
}

// Boxes returns a picture that [Shrinker.Shrink] takes at the given size, each pixel the mean of a box.
func (s *Shrinker) Boxes(img image.Image, size image.Point) *image.NRGBA {
	return imaging.Clone(s.boxed(img, size))
}

// Gray returns src at a size that is no larger, each pixel the mean of a box. The
// result is valid until the next call.
func (s *Shrinker) Gray(src *image.Gray, size image.Point) *image.Gray {
	s.average(0, size, src.Pix, src.Stride, src.Rect.Size(), 1)
	return &s.planes[0]
}

func (s *Shrinker) boxed(img image.Image, size image.Point) image.Image {
	from, to := img.Bounds(), image.Rectangle{Max: size}
	switch img := img.(type) {
	case *image.YCbCr:
		last := from.Max.Sub(image.Pt(1, 1))
		corner := img.COffset(last.X, from.Min.Y)
		chroma := image.Pt(corner+1, (img.COffset(last.X, last.Y)-corner)/img.CStride+1)
		return &image.YCbCr{
			Y:       s.average(0, size, img.Y, img.YStride, from.Size(), 1),
			Cb:      s.average(1, size, img.Cb, img.CStride, chroma, 1),
			Cr:      s.average(2, size, img.Cr, img.CStride, chroma, 1),
			YStride: size.X, CStride: size.X, SubsampleRatio: image.YCbCrSubsampleRatio444, Rect: to,
		}
	case *image.RGBA:
		return &image.NRGBA{Pix: s.average(0, size, img.Pix, img.Stride, from.Size(), 4), Stride: 4 * size.X, Rect: to}
	case *image.NRGBA:
		return &image.NRGBA{Pix: s.average(0, size, img.Pix, img.Stride, from.Size(), 4), Stride: 4 * size.X, Rect: to}
	}
	return s.Gray(img.(*image.Gray), size)
}

// average returns samples of interleaved channels scaled from one size to
// another, in the plane with the given index.
func (s *Shrinker) average(plane int, to image.Point, samples []uint8, stride int, from image.Point, channels int) []uint8 {
	dst := Reshape(&s.planes[plane], image.Pt(channels*to.X, to.Y))
	edges := make([]int, to.X+1)
	for x := range edges {
		edges[x] = x * from.X / to.X
	}
	for y := range to.Y {
		top := y * from.Y / to.Y
		rows := min(max((y+1)*from.Y/to.Y-top, 1), maxSummedRows)
		sums, out := s.sumRows(samples[top*stride:], stride, channels*from.X, rows), Row(dst, y)
		for x, left := range edges[:to.X] {
			columns := max(edges[x+1]-left, 1)
			box, share := sums[channels*left:][:channels*columns], 1/float32(rows*columns)
			for c := range channels {
				var total uint32
				for i := c; i < len(box); i += channels {
					total += box[i]
				}
				out[channels*x+c] = uint8(float32(float32(total)*share) + 0.5)
			}
		}
	}
	return dst.Pix
}

// maxSummedRows is as many as a lane of 16 bits can add up.
const maxSummedRows = 256

// sumRows adds up each column of some rows, eight columns at a time.
func (s *Shrinker) sumRows(samples []uint8, stride, width, rows int) []uint32 {
	const evenBytes = 0x00ff00ff00ff00ff
	s.lanes, s.sums = slices.Grow(s.lanes[:0], width/8*2)[:width/8*2], slices.Grow(s.sums[:0], width)[:width]
	lanes, sums := s.lanes, s.sums
	clear(lanes)
	clear(sums[width&^7:])
	for y := range rows {
		line := samples[y*stride:][:width]
		for rest := lanes; len(rest) >= 2 && len(line) >= 8; rest, line = rest[2:], line[8:] {
			eight := binary.LittleEndian.Uint64(line)
			rest[0] += eight & evenBytes
			rest[1] += eight >> 8 & evenBytes
		}
		for i, v := range line {
			sums[width&^7+i] += uint32(v)
		}
	}
	for i, lane := range lanes {
		out := sums[4*(i&^1)+i&1:][:7]
		out[0], out[2], out[4], out[6] = uint32(uint16(lane)), uint32(uint16(lane>>16)), uint32(uint16(lane>>32)), uint32(lane>>48)
	}
	return sums
}
