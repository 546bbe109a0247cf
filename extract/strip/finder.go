// Package strip turns the picture of a field into lines that a line model can read.
//
// A [Finder] locates each line as a [Band], and cuts it out as a [Strip]: level, of a
// fixed height, and with the paper taken away. A [Counter] traces the strip's ink
// and counts its chain codes on a grid. Nothing here erases rules or boxes, or cuts
// glyphs apart: the model learns to read past them.
package strip

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A Band is the place of a line of writing, measured from its picture's top left.
type Band struct {
	Left, Right float32
	// The line's middle runs along y = Middle + Slope·x.
	Middle, Slope float32
	Height        float32
	// Weight is its amount of writing, as a share of the fullest line's.
	Weight float32
	// Parts, if any, are the lines that it holds if it is not one line. Geometry cannot
	// tell close lines from the halves of seven-segment digits, but reading them can.
	Parts []Band
}

// A Finder finds lines. It keeps its buffers from one picture to the next, so it
// serves one goroutine at a time. The zero value is ready to use.
type Finder struct {
	gray   *image.Gray
	origin image.Point

	converter    grey.Converter
	shrinker     grey.Shrinker
	dilator      grey.Dilator
	edges        edges
	band, inside image.Gray
}

// Lines are looked for in a picture of about this many pixels, or of this many rows if it is long.
const (
	searchPixels = 200_000
	searchRows   = 100
)

// Find returns the lines of a picture from the top down, and none for blank paper.
// The picture must not change while its lines are being cut.
func (f *Finder) Find(img image.Image) []Band {
	if img.Bounds().Empty() {
		return nil
	}
	f.gray, f.origin = f.converter.Gray(img, false), img.Bounds().Min
	size := f.gray.Rect.Size()
	factor := max(1, min(int(math.Sqrt(float64(size.X*size.Y)/searchPixels)+0.7), size.Y/searchRows))
	f.edges.measureSteps(f.shrunk(image.Rectangle{Max: size}, factor))
	if !f.edges.count() {
		return nil
	}
	bands := f.edges.bands()
	enlarge(bands, float32(factor))
	return bands
}

// Whole returns all of the last picture as a band, and whether that may be a tight crop of a few
// glyphs whose stems [Finder.Find] took for upright rules.
func (f *Finder) Whole() (_ Band, mayBeTight bool) {
	const (
		fewest, most = 0.5, 4 // stems
		widest       = 4      // heights
	)
	size := f.gray.Rect.Size()
	height := float32(size.Y)
	return Band{Right: float32(size.X), Middle: height / 2, Height: max(0.9*height, leastRows), Weight: 1},
		f.edges.ground >= fewest && f.edges.ground <= most && size.X <= widest*size.Y
}

// FindLines is like [Finder.Find], for a picture that is known to hold so many lines.
// It returns the fullest, or all if there are fewer.
func (f *Finder) FindLines(img image.Image, count int) []Band {
	bands := f.Find(img)
	for i := 0; i < len(bands) && len(bands) < count; i++ {
		if parts := bands[i].Parts; len(parts) > 0 {
			bands = slices.Replace(bands, i, i+1, parts...)
		}
	}
	slices.SortStableFunc(bands, func(a, b Band) int { return cmp.Compare(b.Weight, a.Weight) })
	bands = bands[:min(count, len(bands))]
	slices.SortFunc(bands, func(a, b Band) int { return cmp.Compare(a.Middle, b.Middle) })
	return bands
}

// Release lets go of the last picture.
func (f *Finder) Release() {
	if f.gray != nil && len(f.gray.Pix) > 10*searchPixels {
		f.converter = grey.Converter{}
	}
	f.gray = nil
}

// shrunk returns a part of the picture, reduced by a whole factor.
func (f *Finder) shrunk(part image.Rectangle, factor int) *image.Gray {
	size := part.Size().Div(factor)
	size = image.Pt(max(1, size.X), max(1, size.Y))
	part.Max = part.Min.Add(size.Mul(factor))
	view := f.gray.SubImage(part.Add(f.gray.Rect.Min)).(*image.Gray)
	if factor == 1 {
		return view
	}
	return f.shrinker.Gray(view, size)
}

func enlarge(bands []Band, factor float32) {
	for i := range bands {
		b := &bands[i]
		b.Left, b.Right, b.Middle, b.Height = factor*b.Left, factor*b.Right, factor*b.Middle, factor*b.Height
		enlarge(b.Parts, factor)
	}
}

// toPicture returns the map from the pixels of a band's strip to those of its picture.
func (b Band) toPicture() (toPicture contour.Affine, width int) {
	step := b.Height / writingRows
	left := b.Left - float32(sideMargin*step)
	return contour.Affine{
		XX: step, X: left,
		YX: step * b.Slope, YY: step, Y: b.Middle + float32(b.Slope*left) - float32(stripRows/2*step),
	}, int((b.Right-b.Left)/step) + 2*sideMargin
}
