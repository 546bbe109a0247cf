package extract

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/distort"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// A Glyph is the shape of some ink. For default chain codes it takes a few
// kilobytes, whatever the size of its image. It serves any number of extractors
// at once, if they have the settings of the one that made it.
type Glyph struct {
	// figures holds the outline of the ink, and then any other readings of it.
	figures []figure.Figure
	room    [maxFigures]figure.Figure // for figures, which spares each distortion a wait for memory
	bits    *bitmap.Bitmap            // for trees only
	pose    sample.Pose
	pens    distort.Pens
}

const maxFigures = 3

func (g *Glyph) clone() *Glyph {
	clone := &Glyph{pose: g.pose}
	clone.figures = append(clone.room[:0], g.figures...)
	for i := range clone.figures {
		o := &clone.figures[i].Outline
		o.Points, o.Loops = slices.Clone(o.Points), slices.Clone(o.Loops)
	}
	if g.bits != nil {
		clone.bits = g.bits.Clone()
	}
	return clone
}

// poseOf measures what normalising takes from the figure of some ink in a cell.
func poseOf(f *figure.Figure, found *ink.Ink, cell image.Rectangle) sample.Pose {
	m, size, corner := f.Moments, f.Moments.Size(), found.Source.Min.Sub(cell.Min)
	scale := float32(found.Source.Dx()) / float32(found.Bits.Width)
	centre := figure.ToPixels(&f.Outline).Apply(m.Centre)
	centre = contour.Point{X: float32(corner.X) + float32(scale*centre.X), Y: float32(corner.Y) + float32(scale*centre.Y)}
	return sample.Pose{
		Pixels: rounded(scale * size), Size: rounded(scale * size / float32(cell.Dy())),
		X: rounded(centre.X / float32(cell.Dx())), Y: rounded(centre.Y / float32(cell.Dy())),
		Slant: rounded(-m.XY / max(m.YY, m.XX/2)), // a flat glyph has little slant, however it lies
	}
}

// rounded drops the digits that would only lengthen a samples file.
func rounded(v float32) float32 { return float32(math.RoundToEven(float64(1000*v))) / 1000 }
