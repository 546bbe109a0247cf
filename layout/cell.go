package layout

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// A Cell is a cell of a ruled table, or an item in a row on plain paper.
type Cell struct {
	// Box bounds the cell in the coordinates of the page's picture.
	Box image.Rectangle
	// Picture shows the cell's writing upright and alone, dark on white, with a
	// margin. It is nil if the cell is empty.
	Picture *image.Gray

	toPage homography
}

// OnPage returns where a box of the cell's picture lies in the page's.
func (c Cell) OnPage(box image.Rectangle) image.Rectangle { return c.toPage.box(box) }

const (
	// halo is how many pixels round a mark are kept with it, for its soft edge.
	halo = 2
	// margin is the least paper round the writing in a cell's picture, as a share of a glyph's size.
	margin = 0.2
)

// cell returns the cell with the given corners and marks. toPicture leads from
// the writing to the page's picture.
func (w *writing) cell(corners quad, marks []*mark, toPicture homography) Cell {
	width, height := corners.size()
	frame := image.Rect(0, 0, max(int(math.Round(width)), 1), max(int(math.Round(height)), 1))
	toWriting := homographyOf(cornersOf(frame), corners)
	c := Cell{Box: toWriting.then(toPicture).box(frame)}
	if len(marks) == 0 {
		return c
	}
	alone := w.isolate(marks)
	// The marks may reach out of the cell, but a homography is not to be trusted far from it.
	inked := toWriting.inverse().box(alone.Rect).Intersect(frame.Inset(-longer(frame) - longer(alone.Rect)))
	frame = frame.Union(inked.Inset(-int(margin * w.glyphSize)))
	c.Picture = image.NewGray(frame)
	warp(c.Picture.SubImage(inked).(*image.Gray), alone, toWriting)
	c.Picture.Rect = frame.Sub(frame.Min)
	grey.Invert(c.Picture, c.Picture)
	c.toPage = translation(frame.Min).then(toWriting).then(toPicture)
	return c
}

// isolate returns the strength of some marks and nothing else, scaled so that their peak is 255.
func (w *writing) isolate(marks []*mark) *image.Gray {
	var box image.Rectangle
	peak := 1
	for _, m := range marks {
		box, peak = box.Union(m.box), max(peak, m.peak)
	}
	alone := image.NewGray(box.Inset(-halo).Intersect(w.strength.Rect))
	gain := 255 << 8 / peak
	for _, m := range marks {
		for _, r := range m.runs {
			near := r.Box().Inset(-halo).Intersect(alone.Rect)
			for y := near.Min.Y; y < near.Max.Y; y++ {
				row := alone.Pix[alone.PixOffset(near.Min.X, y):]
				for i, v := range grey.Row(w.strength, y)[near.Min.X:near.Max.X] {
					// Ink that is not of this run is drawn by its own, if it is of these marks.
					if x := int32(near.Min.X + i); y == int(r.Y) && x >= r.Left && x < r.Right || !w.bits.Ink(int(x), y) {
						row[i] = uint8(min(int(v)*gain>>8, 255))
					}
				}
			}
		}
	}
	return alone
}
