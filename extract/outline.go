package extract

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/extract/ink"
)

// An outliner traces ink into the figures of a [Glyph].
type outliner struct {
	outerOnly, silhouettes bool
	// tidy takes out what belongs to the scanner and the pen, not to the glyph.
	tidy bool
	// exact traces every pixel, however many there are.
	exact bool

	tracer  contour.Tracer
	painter figure.Painter
	canvas  bitmap.Bitmap
	shrunk  bitmap.Bitmap
	widened bool // the last glyph was drawn again with a wider pen
}

// slitWidth is the widest cut, as a share of its size, that closes in a silhouette's last figure.
const slitWidth = 0.05

// levelStep is how far the fainter and darker cuts lie from the ink's own level.
const levelStep = 0.6

// trace makes the outline of the ink the only figure of g.
func (o *outliner) trace(found *ink.Ink, g *Glyph) {
	g.figures = slices.Grow(g.figures[:0], maxFigures)[:1]
	o.widened = o.cut(found.Bits, found.Gray, found.Level, &g.figures[0])
}

// addFigures adds other readings of the ink last traced. For grey ink these are its
// outlines at a lower and a higher threshold, where faint strokes join and blots
// open. For a silhouette they leave out its holes, and then its slits too.
func (o *outliner) addFigures(found *ink.Ink, g *Glyph) {
	g.figures = g.figures[:1]
	if o.silhouettes {
		g.figures = g.figures[:maxFigures]
		solid, closed := &g.figures[1], &g.figures[2]
		solid.Set(&g.figures[0])
		closed.Set(&g.figures[0])
		o.painter.Widen(closed, closed.PenShare()+slitWidth)
		solid.KeepMainLoop()
		closed.KeepMainLoop()
		return
	}
	if found.Gray == nil || o.widened {
		return
	}
	for _, share := range [...]float32{1 - levelStep, 1 + levelStep} {
		level := uint8(min(share*float32(found.Level), math.MaxUint8))
		if o.canvas.Threshold(found.Gray, level); o.canvas.InkBounds().Empty() {
			return
		}
		g.figures = g.figures[:len(g.figures)+1]
		o.cut(&o.canvas, found.Gray, level, &g.figures[len(g.figures)-1])
	}
}

// cut traces one figure, and reports whether it widened the strokes.
func (o *outliner) cut(b *bitmap.Bitmap, gray *image.Gray, level uint8, dst *figure.Figure) (widened bool) {
	if !o.exact && isIntricate(b) {
		o.traceShrunk(b, &dst.Outline)
	} else {
		o.tracer.Outline(b, gray, level, &dst.Outline)
	}
	dst.Moments = dst.Outline.Moments()
	if o.tidy {
		dst.Smooth()
		if widened = dst.PenShare() < figure.HairWidth; widened {
			o.painter.Widen(dst, figure.PenWidth)
		}
	}
	if o.outerOnly {
		dst.KeepMainLoop()
	}
	return widened
}

// maxRuns is the number of runs of ink beyond which a picture is noise or
// dithering. Tracing takes some 200 bytes a run, which this holds to 100 MB.
const maxRuns = 1 << 19

func isIntricate(b *bitmap.Bitmap) bool {
	if b.Width*b.Height <= maxRuns {
		return false
	}
	runs := 0
	for _, word := range b.Words {
		runs += bits.OnesCount64(word &^ (word << 1))
	}
	return runs > maxRuns
}

// traceShrunk traces an even sample of the pixels of b, at most maxRuns of them.
func (o *outliner) traceShrunk(b *bitmap.Bitmap, dst *contour.Outline) {
	box := b.InkBounds()
	stride := 1 + int(math.Sqrt(float64(box.Dx()*box.Dy())/maxRuns))
	o.shrunk.Reset(box.Dx()/stride+1, box.Dy()/stride+1)
	o.shrunk.SetInk(0, 0, true) // there is ink, even if the sample misses all of it
	for y := range o.shrunk.Height {
		for x := range o.shrunk.Width {
			if b.Ink(box.Min.X+x*stride, box.Min.Y+y*stride) {
				o.shrunk.SetInk(x, y, true)
			}
		}
	}
	o.tracer.Outline(&o.shrunk, nil, 0, dst)
	dst.Transform(figure.Scaling(float32(stride)), dst)
	dst.Origin = box.Min
}
