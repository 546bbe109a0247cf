package imagefile

import (
	"image"

	"github.com/disintegration/imaging"
)

// An orientation is the way to set a stored picture upright: mirror it as the
// bits say, then swap its rows and columns.
type orientation uint8

const (
	upright orientation = 0
	mirrorX orientation = 1
	mirrorY orientation = 2
	swapXY  orientation = 4
)

// orientations is indexed by the Orientation tag of TIFF and Exif.
var orientations = [...]orientation{
	2: mirrorX, 3: mirrorX | mirrorY, 4: mirrorY,
	5: swapXY, 6: swapXY | mirrorY, 7: swapXY | mirrorX | mirrorY, 8: swapXY | mirrorX,
}

var imagingTurns = [...]func(image.Image) *image.NRGBA{
	mirrorX:                    imaging.FlipH,
	mirrorY:                    imaging.FlipV,
	mirrorX | mirrorY:          imaging.Rotate180,
	swapXY:                     imaging.Transpose,
	swapXY | mirrorX:           imaging.Rotate90,
	swapXY | mirrorY:           imaging.Rotate270,
	swapXY | mirrorX | mirrorY: imaging.Transverse,
}

// orientation reads the tag. A missing or senseless value means upright.
func (d directory) orientation() orientation {
	if value := d.number(tagOrientation, 1); uint(value) < uint(len(orientations)) {
		return orientations[value]
	}
	return upright
}

// exifOrientation reads an Exif block, which is laid out as a TIFF file. Damage
// to it does not make the picture unreadable.
func exifOrientation(exif []byte) orientation {
	if hasAt(exif, 0, exifPrefix) {
		exif = exif[len(exifPrefix):]
	}
	first, err := firstDirectory(exif)
	if err != nil {
		return upright
	}
	return first.orientation()
}

const exifPrefix = "Exif\x00\x00"

// apply sets a picture upright. imaging makes 8-bit RGBA of everything, so the
// types that would lose depth or grow by that are turned as they are.
func (o orientation) apply(picture image.Image) image.Image {
	if o == upright {
		return picture
	}
	size := picture.Bounds().Size()
	switch p := picture.(type) {
	case *image.Gray:
		p.Pix, p.Stride, p.Rect = o.turn(p.Pix, p.Stride, size, 1)
	case *image.Paletted:
		p.Pix, p.Stride, p.Rect = o.turn(p.Pix, p.Stride, size, 1)
	case *image.Gray16:
		p.Pix, p.Stride, p.Rect = o.turn(p.Pix, p.Stride, size, 2)
	case *image.RGBA64:
		p.Pix, p.Stride, p.Rect = o.turn(p.Pix, p.Stride, size, 8)
	case *image.NRGBA64:
		p.Pix, p.Stride, p.Rect = o.turn(p.Pix, p.Stride, size, 8)
	case *image.YCbCr:
		return o.turnPhoto(p)
	default:
		return imagingTurns[o](picture)
	}
	return picture
}

// chromaCells gives the pixels that share a colour sample, and the sampling
// that results when rows and columns are swapped.
var chromaCells = map[image.YCbCrSubsampleRatio]struct {
	size    image.Point
	swapped image.YCbCrSubsampleRatio
}{
	image.YCbCrSubsampleRatio444: {image.Pt(1, 1), image.YCbCrSubsampleRatio444},
	image.YCbCrSubsampleRatio422: {image.Pt(2, 1), image.YCbCrSubsampleRatio440},
	image.YCbCrSubsampleRatio440: {image.Pt(1, 2), image.YCbCrSubsampleRatio422},
	image.YCbCrSubsampleRatio420: {image.Pt(2, 2), image.YCbCrSubsampleRatio420},
}

// turnPhoto turns the three planes one by one, if the colour samples tile the
// picture exactly, as they do in cameras' files.
func (o orientation) turnPhoto(p *image.YCbCr) image.Image {
	size := p.Rect.Size()
	cell, ok := chromaCells[p.SubsampleRatio]
	if !ok || size.X%cell.size.X != 0 || size.Y%cell.size.Y != 0 {
		return imagingTurns[o](p)
	}
	chromaSize := image.Pt(size.X/cell.size.X, size.Y/cell.size.Y)
	p.Y, p.YStride, p.Rect = o.turn(p.Y, p.YStride, size, 1)
	p.Cb, _, _ = o.turn(p.Cb, p.CStride, chromaSize, 1)
	p.Cr, p.CStride, _ = o.turn(p.Cr, p.CStride, chromaSize, 1)
	if o&swapXY != 0 {
		p.SubsampleRatio = cell.swapped
	}
	return p
}

// turnBand is the number of columns written in one sweep down the result: few
// enough that the stored rows they come from stay in the cache (BenchmarkTurn).
const turnBand = 64

// turn returns an upright copy of a plane whose pixels take depth bytes each.
func (o orientation) turn(pix []byte, stride int, size image.Point, depth int) (turned []byte, turnedStride int, bounds image.Rectangle) {
	// The result's pixel (x, y) is stored at origin + x*stepX + y*stepY.
	origin, stepX, stepY := 0, depth, stride
	if o&mirrorX != 0 {
		origin, stepX = origin+(size.X-1)*depth, -depth
	}
	if o&mirrorY != 0 {
		origin, stepY = origin+(size.Y-1)*stride, -stride
	}
	if o&swapXY != 0 {
		size, stepX, stepY = image.Pt(size.Y, size.X), stepY, stepX
	}
	turnedStride = size.X * depth
	turned = make([]byte, turnedStride*size.Y)
	for left := 0; left < size.X; left += turnBand {
		right := min(left+turnBand, size.X)
		for y := range size.Y {
			gather(turned[y*turnedStride:][left*depth:right*depth], pix, origin+left*stepX+y*stepY, stepX, depth)
		}
	}
	return turned, turnedStride, image.Rectangle{Max: size}
}

// gather fills run with the pixels of pix at from, from+step and so on.
func gather(run, pix []byte, from, step, depth int) {
	if depth == 1 {
		for i := range run {
			run[i] = pix[from]
			from += step
		}
		return
	}
	for ; len(run) > 0; run, from = run[depth:], from+step {
		copy(run[:depth], pix[from:])
	}
}
