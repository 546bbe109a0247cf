package extract

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/sample"
)

// Adapt suits the distortions to a training set that has so many glyphs in a
// class, on average. A few glyphs must be bent far to cover the ways in which
// their class is written, whereas thousands nearly cover them as they are.
func (e *Extractor) Adapt(glyphsPerClass int) {
	// The line passes through the best strengths for MNIST from 10, 200 and 5,000
	// glyphs a class, judged on the last 10,000 training images.
	strength := min(3.4-0.26*math.Log(float64(max(1, glyphsPerClass))), maxStrength)
	if e.settings.AnyRotation {
		strength = min(strength, silhouetteStrength)
	}
	e.warper.strength = float32(max(1, strength))
}

// Stronger distortions than these blur the classes of Omniglot's Latin and
// Balinese alphabets, and of MPEG-7's training shapes.
const (
	maxStrength        = 2.7
	silhouetteStrength = 1.4
)

// usualGlyphsPerClass is what an extractor is adapted to at first.
const usualGlyphsPerClass = 1000

// The shares of distortions that change more than the outline's course.
const (
	fineShare  = 0.04 // drawn again with a fine pen
	broadShare = 0.06 // drawn again with a broad pen
	speckShare = 0.03
	// These two are for each unit of strength above 1. They help with silhouettes
	// and cost nothing on MNIST or Omniglot, where the rest outvote them.
	solidShare  = 0.06 // without holes
	tumbleShare = 0.05 // turned far, and perhaps flipped
)

// Distort describes the glyph as another hand might have drawn it, without
// views. The result depends only on the glyph, the seed and [Extractor.Adapt].
func (e *Extractor) Distort(g *Glyph, seed uint64, dst *sample.Sample) {
	e.reset(dst)
	w, normalised := &e.warper, e.outliner.tidy
	w.seed(seed)
	s := &g.shades[w.random.Uint64()%uint64(len(g.shades))]
	if normalised {
		s = e.changePen(s)
	}
	w.offset(s)
	if normalised && !e.settings.OuterOnly && w.uniform() < speckShare {
		w.addSpeck(s)
	}
	w.bend(s.moments)
	if normalised && w.uniform() < tumbleShare*(w.strength-1) {
		w.tumble()
	}

	switch {
	case e.tree == nil:
		toGrid := e.settings.normalizer(w.outline.Moments())
		if e.settings.AnyRotation {
			toGrid = toGrid.Then(w.flip())
		}
		e.coder.code(&w.outline, toGrid.Then(w.jitter()), &dst.String)
	case fill(&e.canvas, &w.outline, s.strokeWidth()):
		e.tree.makeTree(&e.canvas, &dst.Tree, nil)
	default:
		e.tree.makeTree(g.bits, &dst.Tree, nil)
	}
}

// changePen now and then draws a glyph again in a way that changes its loops.
func (e *Extractor) changePen(s *shade) *shade {
	w := &e.warper
	chance, redrawn := w.uniform(), &w.redrawn
	if chance >= fineShare+broadShare+solidShare*(w.strength-1) {
		return s
	}
	switch redrawn.set(s); {
	case chance < fineShare:
		e.outliner.skeletonize(redrawn)
		e.outliner.widen(redrawn, penWidth*w.from(0.7, 1.4))
	case chance < fineShare+broadShare:
		e.outliner.widen(redrawn, s.penShare()+w.from(0.03, 0.13))
	default:
		redrawn.keepMainLoop()
	}
	if e.settings.OuterOnly {
		redrawn.keepMainLoop()
	}
	return redrawn
}

// addSpeck adds a dot of the pen somewhere round the glyph.
func (w *warper) addSpeck(s *shade) {
	const corners = 8
	o, size, centre := &w.outline, s.moments.Size(), s.moments.Centre
	radius := size * max(hairWidth, min(s.penShare(), 0.15)) * w.from(0.3, 0.7)
	place := shift(size*w.from(0.4, 0.9), 0).Then(turn(w.from(0, 2*math.Pi))).Then(shift(centre.X, centre.Y))
	for i := range corners {
		o.Points = append(o.Points, turn(2*math.Pi*float32(i)/corners).Then(place).Apply(contour.Point{X: radius}))
	}
	o.Loops = append(o.Loops, contour.Loop{End: len(o.Points)})
}

// tumble turns the outline by about a radian, and flips it one time in three.
func (w *warper) tumble() {
	move := turn(w.normal())
	if w.uniform() < 1.0/3 {
		move = move.Then(mirror)
	}
	transform(&w.outline, move, &w.outline)
}

// transform sets dst to an outline mapped by a, with the ink still on the right
// of each loop if a is a reflection.
func transform(o *contour.Outline, a contour.Affine, dst *contour.Outline) {
	o.Transform(a, dst)
	if a.XX*a.YY < a.XY*a.YX {
		for i := range dst.Loops {
			slices.Reverse(dst.Corners(i))
		}
	}
}

// flip returns one of the four ways in which a silhouette can lie along its
// axis, a little off it; or, since a round one has no clear axis, any turn.
func (w *warper) flip() contour.Affine {
	const anyTurnShare = 0.05
	ways := w.random.Uint64()
	angle := math.Pi*float32(ways&1) + turnSpread*w.normal()
	if w.uniform() < anyTurnShare {
		angle = w.from(0, 2*math.Pi)
	}
	if ways&2 != 0 {
		return mirror.Then(turn(angle))
	}
	return turn(angle)
}
