package extract

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/thin"
)

// An outliner traces ink into the shades of a [Glyph].
type outliner struct {
	outerOnly, silhouettes bool
	// tidy takes out what belongs to the scanner and the pen, not to the glyph.
	tidy bool
	// exact traces every pixel, however many there are.
	exact bool

	tracer  contour.Tracer
	thinner thin.Thinner
	canvas  bitmap.Bitmap
	shrunk  bitmap.Bitmap
	widened bool // the last glyph was drawn again with a wider pen
}

// These lengths are shares of the glyph's size. They were chosen on NIST's
// training digits, as they are and thinned.
const (
	// pointSpacing is the length of outline that smoothing merges into one point.
	pointSpacing = 0.055
	// Strokes narrower than hairWidth are drawn again with a pen of penWidth.
	hairWidth = 0.055
	penWidth  = 0.085
	// slitWidth is the widest cut that closes in a silhouette's last shade.
	slitWidth = 0.05
)

// shadeStep is how far the fainter and darker cuts lie from the ink's own level.
const shadeStep = 0.6

// trace makes the outline of the ink the only shade of g.
func (o *outliner) trace(found *ink.Ink, g *Glyph) {
	g.shades = slices.Grow(g.shades[:0], maxShades)[:1]
	o.widened = o.cut(found.Bits, found.Gray, found.Level, &g.shades[0])
}

// addShades adds other readings of the ink last traced. For grey ink these are its
// outlines at a lower and a higher threshold, where faint strokes join and blots
// open. For a silhouette they leave out its holes, and then its slits too.
func (o *outliner) addShades(found *ink.Ink, g *Glyph) {
	g.shades = g.shades[:1]
	if o.silhouettes {
		g.shades = g.shades[:maxShades]
		solid, closed := &g.shades[1], &g.shades[2]
		solid.set(&g.shades[0])
		closed.set(&g.shades[0])
		o.widen(closed, closed.penShare()+slitWidth)
		solid.keepMainLoop()
		closed.keepMainLoop()
		return
	}
	if found.Gray == nil || o.widened {
		return
	}
	for _, share := range [...]float32{1 - shadeStep, 1 + shadeStep} {
		level := uint8(min(share*float32(found.Level), math.MaxUint8))
		if o.canvas.Threshold(found.Gray, level); o.canvas.InkBounds().Empty() {
			return
		}
		g.shades = g.shades[:len(g.shades)+1]
		o.cut(&o.canvas, found.Gray, level, &g.shades[len(g.shades)-1])
	}
}

// cut traces one shade, and reports whether it widened the strokes.
func (o *outliner) cut(b *bitmap.Bitmap, gray *image.Gray, level uint8, dst *shade) (widened bool) {
	if !o.exact && isIntricate(b) {
		o.traceShrunk(b, &dst.outline)
	} else {
		o.tracer.Outline(b, gray, level, &dst.outline)
	}
	dst.moments = dst.outline.Moments()
	if o.tidy {
		dst.smooth()
		if widened = dst.penShare() < hairWidth; widened {
			o.widen(dst, penWidth)
		}
	}
	if o.outerOnly {
		dst.keepMainLoop()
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
	dst.Transform(scaling(float32(stride)), dst)
	dst.Origin = box.Min
}
