package imagefile

import (
	"bytes"
	"image"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
)

// An Orientation sets a stored picture upright: mirror it, then swap its rows and columns.
type Orientation uint8

// The steps of an [Orientation].
const (
	MirrorX Orientation = 1 << iota
	MirrorY
	SwapXY
)

// orientations holds the values of the Orientation tag of TIFF and Exif. Others mean upright.
var orientations = map[int]Orientation{
	2: MirrorX, 3: MirrorX | MirrorY, 4: MirrorY, 5: SwapXY, 6: SwapXY | MirrorY, 7: SwapXY | MirrorX | MirrorY, 8: SwapXY | MirrorX,
}

// exifOrientation reads an Exif block, which is laid out as a TIFF file. Damage
// to it does not make the picture unreadable.
func exifOrientation(exif []byte) Orientation {
	first, _ := fileHeader(bytes.TrimPrefix(exif, []byte(exifPrefix))).following()
	return orientations[first.number(tagOrientation, 1)]
}

const exifPrefix = "Exif\x00\x00"

// A fax has pixels twice as tall as they are wide, or half as tall. Nearly square
// ones are left as they are, and a shape far past a fax's is a mistake in the file.
const minStretch, maxStretch = 1.2, 4.5

// squareSize returns the size at which the page's pixels are square.
func (p Page) squareSize() image.Point {
	size := p.Shown.Size()
	if tall := p.PixelShape; minStretch < tall && tall < maxStretch {
		size.Y = int(math.Round(float64(size.Y) * tall))
	} else if wide := 1 / tall; minStretch < wide && wide < maxStretch {
		size.X = int(math.Round(float64(size.X) * wide))
	}
	return size
}

// A view finds each pixel (x, y) of a page in the stored picture, at columns[x]+rows[y].
type view struct{ columns, rows []image.Point }

func (p Page) view() view {
	axis := func(unit image.Point, start, length, count int, mirror Orientation) []image.Point {
		places := make([]image.Point, count)
		for i := range places {
			places[i] = unit.Mul(start + int(int64(i)*int64(length)/int64(count)))
		}
		if p.Orientation&mirror != 0 {
			slices.Reverse(places)
		}
		return places
	}
	across := axis(image.Pt(1, 0), p.Shown.Min.X, p.Shown.Dx(), p.squareSize().X, MirrorX)
	down := axis(image.Pt(0, 1), p.Shown.Min.Y, p.Shown.Dy(), p.squareSize().Y, MirrorY)
	if p.Orientation&SwapXY != 0 {
		return view{down, across}
	}
	return view{across, down}
}

// of returns the view of a picture. imaging's turns make 8-bit RGBA of everything,
// which loses depth, and takes several times as long for a photo (BenchmarkTurn).
func (v view) of(picture image.Image) image.Image {
	width, bounds := len(v.columns), image.Rect(0, 0, len(v.columns), len(v.rows))
	switch p := picture.(type) {
	case *bitmap.Bitmap:
		var grey image.Gray
		p.Gray(&grey)
		p.Threshold(v.of(&grey).(*image.Gray), 127)
		p.Invert()
		return p
	case *image.Gray:
		return &image.Gray{Pix: v.plane(p.Pix, p.PixOffset, 1, 1), Stride: width, Rect: bounds}
	case *image.Gray16:
		return &image.Gray16{Pix: v.plane(p.Pix, p.PixOffset, 2, 1), Stride: 2 * width, Rect: bounds}
	case *image.RGBA64:
		return &image.RGBA64{Pix: v.plane(p.Pix, p.PixOffset, 8, 1), Stride: 8 * width, Rect: bounds}
	case *image.NRGBA64:
		return &image.NRGBA64{Pix: v.plane(p.Pix, p.PixOffset, 8, 1), Stride: 8 * width, Rect: bounds}
	case *image.YCbCr:
		ratio, every := image.YCbCrSubsampleRatio444, 1
		if p.SubsampleRatio == image.YCbCrSubsampleRatio420 {
			ratio, every = p.SubsampleRatio, 2
		}
		return &image.YCbCr{
			Y: v.plane(p.Y, p.YOffset, 1, 1), Cb: v.plane(p.Cb, p.COffset, 1, every), Cr: v.plane(p.Cr, p.COffset, 1, every),
			YStride: width, CStride: (width + every - 1) / every, SubsampleRatio: ratio, Rect: bounds,
		}
	}
	p := imaging.Clone(picture)
	return &image.NRGBA{Pix: v.plane(p.Pix, p.PixOffset, 4, 1), Stride: 4 * width, Rect: bounds}
}

// band is the number of columns written in one sweep down a plane: few enough that
// the stored rows they come from stay in the cache (BenchmarkTurn).
const band = 64

// plane returns the view of pixels of size bytes, or of one in every so many each way.
func (v view) plane(pix []byte, offset func(x, y int) int, size, every int) []byte {
	var columns, rows []int
	for x := 0; x < len(v.columns); x += every {
		for i := range size {
			columns = append(columns, offset(v.columns[x].X, v.columns[x].Y)+i)
		}
	}
	for y := 0; y < len(v.rows); y += every {
		rows = append(rows, offset(v.rows[y].X, v.rows[y].Y))
	}
	plane := make([]byte, len(columns)*len(rows))
	for left := 0; left < len(columns); left += band * size {
		part := columns[left:min(left+band*size, len(columns))]
		for y, start := range rows {
			from, to := pix[start:], plane[y*len(columns)+left:][:len(part)]
			for i, at := range part {
				to[i] = from[at]
			}
		}
	}
	return plane
}
