package layout

import (
	"image"
	"math"
	"slices"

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
	w.sharpen(alone)
	w.evenOut(alone, marks)
	// The marks may reach out of the cell, but a homography is not to be trusted far from it.
	inked := toWriting.inverse().box(alone.Rect).Intersect(frame.Inset(-longer(frame) - longer(alone.Rect)))
	frame = frame.Union(inked.Inset(-int(margin * w.glyphSize)))
	c.Picture = image.NewGray(frame)
	warp(c.Picture.SubImage(inked).(*image.Gray), alone, toWriting.apply)
	c.Picture.Rect = frame.Sub(frame.Min)
	grey.Invert(c.Picture, c.Picture)
	c.toPage = translation(frame.Min).then(toWriting).then(toPicture)
	return c
}

// isolate returns the strength of some marks and nothing else.
func (w *writing) isolate(marks []*mark) *image.Gray {
	alone := image.NewGray(boundsOf(marks).Inset(-halo).Intersect(w.strength.Rect))
	for _, m := range marks {
		for _, r := range m.runs {
			near := r.Box().Inset(-halo).Intersect(alone.Rect)
			for y := near.Min.Y; y < near.Max.Y; y++ {
				row := alone.Pix[alone.PixOffset(near.Min.X, y):]
				for i, v := range grey.Row(w.strength, y)[near.Min.X:near.Max.X] {
					if v > 0 && !w.bits.Ink(near.Min.X+i, y) { // or it may be another's
						row[i] = v
					}
				}
			}
			copy(alone.Pix[alone.PixOffset(int(r.Left), int(r.Y)):], r.Pixels(w.strength))
		}
	}
	return alone
}

// evenOut brings the core of each stroke to full strength, so that a stroke does not break where the pen was light.
func (w *writing) evenOut(alone *image.Gray, marks []*mark) {
	const mostGain = 2.5 // over that of the strongest stroke
	peak, width := slices.Max(alone.Pix), 0.0
	for _, m := range marks {
		width = max(width, m.strokeWidth())
	}
	least := max(int(float64(peak)/mostGain), faintestPen)
	cores := w.dilator.Dilate(&w.cores, alone, int(width/2)+halo)
	for i, v := range alone.Pix {
		if v > 0 {
			alone.Pix[i] = uint8(255 * int(v) / max(int(cores.Pix[i]), least))
		}
	}
}
