package glyphgram

import (
	"cmp"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/parallel"
	"github.com/glyphgram/glyphgram/sample"
)

// chooseRotation reads the glyphs at any rotation if their classes are then clearer.
func (c *corpus) chooseRotation(job Job) {
	if !c.chooses || c.readyMade || !c.distorts || c.adopted.Features != extract.Chain || c.adopted.Grid != 0 || c.adopted.AnyRotation {
		return
	}
	turned := c.adopted
	turned.AnyRotation = true
	if !extract.TurnFreely(c.adopted, c.someOfEachClass(), job.workers()) {
		return
	}
	job.noticef("the shapes of a class lie at many angles, so the model ignores how they are turned or mirrored (--any-rotation)")
	c.adopted = turned
	extractors := newExtractors(turned, job.workers())
	parallel.For(len(extractors), len(c.glyphs), func(worker, i int) {
		c.glyphs[i] = extractors[worker].Adopt(c.glyphs[i])
		extractors[worker].DescribeFirst(c.glyphs[i], &c.samples[i])
	})
}

// someOfEachClass returns enough glyphs to judge by, from all through the corpus.
func (c *corpus) someOfEachClass() (classes [][]*extract.Glyph) {
	const inAll, fewest, most = 600, 4, 20
	byLabel := map[string][]*extract.Glyph{}
	for i := range c.samples {
		if label := c.samples[i].Label; !infer.IsStray(label) {
			byLabel[label] = append(byLabel[label], c.glyphs[i])
		}
	}
	for _, label := range evenly(slices.Sorted(maps.Keys(byLabel)), inAll/fewest) {
		classes = append(classes, evenly(byLabel[label], max(fewest, min(inAll/len(byLabel), most))))
	}
	return classes
}

// evenly returns at most so many of a list's elements, from all through it.
func evenly[T any](list []T, most int) []T {
	some := make([]T, min(len(list), most))
	for i := range some {
		some[i] = list[i*len(list)/len(some)]
	}
	return some
}

// notePose tells the job what a new model makes of size, place and slant.
func notePose(model infer.Model, job Job) {
	for _, fact := range model.Summary().Settings {
		if fact.Name == infer.PoseFact {
			job.noticef("shape is not enough for some classes, so crop new pictures alike; the model tells apart %v", fact.Value)
		}
	}
}

// Ink is taken for several glyphs beyond a [sample.Pose.Breadth] that depends on
// what the model has seen.
const (
	// twoGlyphs is about the breadth of two digits with a space between them.
	twoGlyphs = 1.6
	// breadthMargin allows for hands that spread a symbol wider.
	breadthMargin = 1.5
)

// maxBreadth returns the greatest breadth that one glyph of the corpus's classes may have.
func (c *corpus) maxBreadth() float32 {
	limit := float32(twoGlyphs)
	if c.samples[0].Pose.Size == 0 { // perhaps from a release that measured no breadth either
		limit = unknownBreadth
	}
	_, classes := (&infer.TrainingSet{Samples: c.samples}).ByClass()
	for _, class := range classes {
		slices.SortFunc(class, func(a, b *sample.Sample) int { return cmp.Compare(b.Pose.Breadth, a.Pose.Breadth) })
		const flukes = 20 // one in so many may be broken, or have a neighbour in it
		if s := class[len(class)/flukes]; !infer.IsStray(s.Label) {
			limit = max(limit, breadthMargin*s.Pose.Breadth)
		}
	}
	return limit
}
