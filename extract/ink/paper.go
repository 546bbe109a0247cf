package ink

import (
	"image"

	"github.com/anthonynsimon/bild/effect"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// paperCells is the side of the grid on which the paper is judged. bild's
// filters take too long on a finer one, and strokes would show in it.
const paperCells = 16

// A paper is an estimate of what a photo would show without its writing.
type paper struct {
	// darkest and lightest bound the paper in and round each cell, so that the
	// edge of a page or of a shadow stays between them.
	darkest, lightest *image.RGBA
	colour            [3]int // in the middle of the picture
}

func estimatePaper(photo *image.NRGBA, shrinker *grey.Shrinker) paper {
	cells := effect.Median(shrinker.Boxes(photo, image.Pt(paperCells, paperCells)), 2)
	p := paper{darkest: effect.Erode(cells, 1), lightest: effect.Dilate(cells, 1)}
	for c := range p.colour {
		var middle grey.Histogram
		for y := paperCells / 4; y < 3*paperCells/4; y++ {
			for x := paperCells / 4; x < 3*paperCells/4; x++ {
				middle[cells.Pix[cells.PixOffset(x, y)+c]]++
			}
		}
		p.colour[c] = middle.Percentile(50)
	}
	return p
}

func brightness(rgb []uint8) int {
	return int(grey.Luma(uint32(rgb[0]), uint32(rgb[1]), uint32(rgb[2])))
}

// inkIsDark weighs what is darker than the paper against what is lighter.
// Sharp marks count for most, so that a patch of glare does not pass for chalk.
func (p paper) inkIsDark(photo *image.NRGBA) bool {
	const leastChalk = 16 // in doubt the ink is dark, so noise must not count against that
	var darker, lighter int64
	size := photo.Rect.Size()
	at := func(x, y int) int { return brightness(photo.Pix[photo.PixOffset(x, y):]) }
	for y := 2; y < size.Y; y += 2 {
		for x := 2; x < size.X; x += 2 {
			cell, v := p.darkest.PixOffset(x*paperCells/size.X, y*paperCells/size.Y), at(x, y)
			below := max(brightness(p.darkest.Pix[cell:])-v, 0)
			above := max(v-brightness(p.lightest.Pix[cell:])-leastChalk, 0)
			across, down := v-at(x-2, y), v-at(x, y-2)
			weight := int64(across*across+down*down) * int64(centrality(x, size.X)*centrality(y, size.Y)>>8)
			darker += weight * int64(below*below)
			lighter += weight * int64(above*above)
		}
	}
	const darkOdds = 3 // most photos are of dark ink
	return lighter <= darkOdds*darker
}

// centrality is 256 in the middle of a side and falls to 0 at its ends.
func centrality(i, side int) int {
	return 256 * (2*i + 1) * (2*(side-i) - 1) / (side * side)
}

// toGray sets dst to photo as dark ink on light paper. A coloured pen may be
// nearly as bright as the paper but takes away much of one channel, so each pixel
// is the mean of its brightness and its weakest channel, with the paper's tint
// taken out. It returns the paper's own shade.
func (p paper) toGray(dst *image.Gray, photo *image.NRGBA, dark bool) (paperShade int) {
	var flip uint8
	if !dark {
		flip = 255
	}
	const damping = 16 // keeps a channel that the paper lacks from being all noise
	var gains [3]int
	gray := int(grey.Luma(uint32(p.colour[0]), uint32(p.colour[1]), uint32(p.colour[2]))) ^ int(flip)
	for c, v := range p.colour {
		gains[c] = (gray + damping) << 8 / (v ^ int(flip) + damping)
	}
	for i := range grey.Reshape(dst, photo.Rect.Size()).Pix {
		rgb := photo.Pix[4*i : 4*i+3]
		channel := func(c int) int { return (int(rgb[c]^flip) + damping) * gains[c] }
		weakest := max(min(channel(0), channel(1), channel(2))>>8-damping, 0)
		dst.Pix[i] = uint8(min((brightness(rgb)^int(flip)+weakest)/2, 255))
	}
	return gray
}
