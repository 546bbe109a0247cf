// Package shape straightens, crops, deskews, resizes and thins bitmaps without
// breaking their strokes.
//
// [Options] choose the steps and a [Shaper] applies them. [Normalise] is for
// comparing glyphs rather than for looking at them: it draws each on the same
// small square, upright and at one size.
package shape

import (
	"fmt"
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/thin"
)

// MaxSide is the greatest width or height to resize to. A square of this side
// is as large as the largest scan, 100 megapixels.
const MaxSide = 10_000

// Options choose what to do to a bitmap. The steps run in the order of the
// fields, and the zero value does nothing.
type Options struct {
	// Straighten turns a page by its [Tilt], so that its lines are level. The
	// picture grows if the ink needs it.
	Straighten bool
	// Deskew is for one glyph. It slides the rows sideways until the ink's second
	// moments show no slant, by at most 45 degrees. The picture widens if the ink needs it.
	Deskew bool
	// Crop cuts the picture down to its ink. A blank picture stays as it is.
	Crop bool
	// Size, unless zero, is the size of the result. The picture is scaled to fit,
	// keeping its aspect, and centred. However thin a stroke, it stays unbroken.
	Size image.Point
	// Thin, unless "", is the rule that reduces the ink to its skeleton.
	Thin thin.Rule
}

// Validate returns an error if the size is out of range or the rule unknown.
func (o Options) Validate() error {
	if o.Size != (image.Point{}) && (min(o.Size.X, o.Size.Y) < 1 || max(o.Size.X, o.Size.Y) > MaxSide) {
		return fmt.Errorf("size %dx%d is out of range: each side must be from 1 to %d", o.Size.X, o.Size.Y, MaxSide)
	}
	return o.Thin.Validate()
}

// A Shaper holds the working memory for one goroutine. The zero value is ready for use.
type Shaper struct {
	result, spare bitmap.Bitmap
	thinner       thin.Thinner
}

// Apply returns b as the options change it. The result lasts until the next call,
// which may take it as b; any other b is left alone. Apply fails only if the
// options are not valid.
func (s *Shaper) Apply(b *bitmap.Bitmap, o Options) (*bitmap.Bitmap, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if b != &s.result {
		s.result.Reset(b.Width, b.Height)
		copy(s.result.Words, b.Words)
	}
	if !b.InkBounds().Empty() {
		if o.Straighten {
			s.straighten()
		}
		if o.Deskew {
			s.deskew()
		}
		if o.Crop {
			s.crop()
		}
	}
	if o.Size != (image.Point{}) {
		s.resize(o.Size)
	}
	if o.Thin != "" {
		return &s.result, s.thinner.Thin(&s.result, o.Thin)
	}
	return &s.result, nil
}

func (s *Shaper) deskew() {
	m := measure(&s.result)
	pivot := math.Floor(m.y) + 0.5 // the row that stays in place
	f := frame{scaleX: 1, scaleY: 1, shear: -m.slant(), x: m.slant() * pivot}
	left, right := f.span(&s.result)
	margin := max(0, math.Ceil(-left))
	f.x += margin
	s.redraw(f, image.Pt(int(margin)+max(s.result.Width, int(math.Ceil(right))), s.result.Height))
}

func (s *Shaper) crop() {
	box := s.result.InkBounds()
	s.redraw(frame{scaleX: 1, scaleY: 1, x: float64(-box.Min.X), y: float64(-box.Min.Y)}, box.Size())
}

func (s *Shaper) resize(size image.Point) {
	width, height := float64(max(s.result.Width, 1)), float64(max(s.result.Height, 1))
	scale := min(float64(size.X)/width, float64(size.Y)/height)
	s.redraw(frame{
		scaleX: scale, x: (float64(size.X) - float64(scale*width)) / 2,
		scaleY: scale, y: (float64(size.Y) - float64(scale*height)) / 2,
	}, size)
}

// redraw replaces the result with its image under f. Sampling keeps the weight
// of broad strokes, and where it may miss fine ones their skeleton is drawn too.
func (s *Shaper) redraw(f frame, size image.Point) {
	s.spare.Reset(size.X, size.Y)
	f.sample(&s.spare, &s.result)
	if f.shear != 0 || f.scaleX < 1 {
		// Guo-Hall's rule shortens slanting strokes least. A known rule cannot fail.
		_ = s.thinner.Thin(&s.result, thin.GuoHall)
		f.drawSkeleton(&s.spare, &s.result)
	}
	s.result, s.spare = s.spare, s.result
}
