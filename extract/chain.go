package extract

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/sample"
)

// cells is the number of grid cells across a normalised glyph. On the last 10,000
// of MNIST's training images, 16 give a quarter more errors and 28 no fewer.
const cells = 22

// The limits of [Settings.Grid]: a finer grid only draws the pixels' edges, and
// a coarser one is wider than any page.
const (
	minGrid = 1
	maxGrid = 100_000
)

func resolveChain(given Settings) (Settings, error) {
	if given.Grid != 0 && !(given.Grid >= minGrid && given.Grid <= maxGrid) {
		return Settings{}, fmt.Errorf("the grid must be from %d to %d pixels, not %v", minGrid, maxGrid, given.Grid)
	}
	if given.Grid != 0 && given.AnyRotation {
		return Settings{}, errors.New("any-rotation does not apply to a grid in pixels")
	}
	return Settings{Grid: given.Grid, OuterOnly: given.OuterOnly, AnyRotation: given.AnyRotation}, nil
}

// normalizer returns the map from pixels to the units in which glyphs are compared.
func (s *Settings) normalizer(m contour.Moments) contour.Affine {
	switch {
	case s.Grid != 0:
		return figure.Scaling(float32(1 / s.Grid))
	case s.AnyRotation:
		return m.Aligned().Then(figure.Scaling(cells))
	}
	return m.Upright().Then(figure.Scaling(cells))
}

// A view is one way to lay the grid over a glyph.
type view struct {
	figure int            // which of the glyph's
	move   contour.Affine // of the normalised outline, in cells
}

var firstView = view{move: figure.Scaling(1)}

// uprightViews differ a little in every way that is a matter of chance, so that
// the errors of the grid and of the threshold average out.
var uprightViews = []view{
	{0, figure.Shift(0.5, 0.5)},
	{1, figure.Turn(0.1).Then(figure.Shift(0.5, 0))},
	{2, figure.Turn(-0.1).Then(figure.Shift(0, 0.5))},
	{1, figure.Turn(-0.05).Then(figure.Shift(-0.25, -0.5))},
	{2, figure.Turn(0.05).Then(figure.Shift(-0.5, -0.25))},
}

// turnedViews show a silhouette in each of the four ways that it can lie along
// its axis, a little to either side of it and on it.
var turnedViews = func() (views []view) {
	for i := 1; i < 12; i++ {
		move := figure.Turn(float32(math.Pi*float32(i%2)) + [...]float32{0, 0.15, -0.15}[i/4])
		if i%4 >= 2 {
			move = figure.Mirror.Then(move)
		}
		views = append(views, view{i % 3, move.Then(figure.Shift(float32(i%3)/3, float32(i%4)/4))})
	}
	return views
}()

func (s *Settings) views() []view {
	if s.AnyRotation {
		return turnedViews
	}
	return uprightViews
}

// look returns the outline that a view shows, and its map onto the grid.
func (s *Settings) look(g *Glyph, v view) (*contour.Outline, contour.Affine) {
	f := &g.figures[v.figure%len(g.figures)]
	return &f.Outline, s.normalizer(f.Moments).Then(v.move)
}

// A coder writes outlines as chain codes.
type coder struct {
	// A loop starts at the point with the least y + lean·x.
	lean float64
	// keepDots gives a code to a lone pixel, which may pass no more than one node.
	keepDots bool
	onGrid   contour.Outline
	order    []loopStart
}

// The paper starts a contour at the leftmost point of its top row. That jumps about
// on a top that is nearly level, so normalised codes start further to the left.
const (
	paperLean  = 1e-7
	steadyLean = 0.5
)

// A loopStart is the point at which the code of a loop starts.
type loopStart struct {
	loop, point int
	rank        float64
}

// firstPoint returns the point with the least y + lean·x, and that rank.
func firstPoint(loop []contour.Point, lean float64) (first int, least float64) {
	least = math.MaxFloat32
	for i, p := range loop {
		if rank := float64(p.Y) + float64(lean*float64(p.X)); rank < least {
			first, least = i, rank
		}
	}
	return first, least
}

// code sets dst to the chain code of an outline. So that like glyphs get like
// strings, each loop starts at its upper left, and the longest outer loop comes
// first, followed by the others from the top down.
func (c *coder) code(outline *contour.Outline, toGrid contour.Affine, dst *sample.String) {
	o := &c.onGrid
	figure.Transform(outline, toGrid, o)
	c.order = c.order[:0]
	for i := range o.Loops {
		point, rank := firstPoint(o.Corners(i), c.lean)
		c.order = append(c.order, loopStart{i, point, rank})
	}
	c.order[figure.MainLoop(o)].rank = -math.MaxFloat32
	slices.SortFunc(c.order, func(a, b loopStart) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.loop-b.loop) })

	text, starts := dst.Text[:0], dst.Starts[:0]
	for _, start := range c.order {
		before := len(text)
		var node image.Point
		text, node = contour.Reduce(text, o.Corners(start.loop), start.point)
		if len(text) == before && c.keepDots && !o.Loops[start.loop].Hole {
			text = append(text, "0246"...)
		}
		if len(text) > before {
			text = append(text, sample.Separator)
			starts = append(starts, sample.Node{X: int32(node.X), Y: int32(node.Y)})
		}
	}
	*dst = sample.String{Text: text[:max(0, len(text)-1)], Starts: starts}
}
