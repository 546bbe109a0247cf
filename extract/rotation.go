package extract

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/parallel"
	"github.com/glyphgram/glyphgram/internal/vector"
	"github.com/glyphgram/glyphgram/sample"
)

// Adopt returns the glyph that e, which reads at any rotation, would have made of
// the image of an upright one.
func (e *Extractor) Adopt(upright *Glyph) *Glyph {
	e.glyph.figures, e.glyph.pose = slices.Grow(e.glyph.figures[:0], maxFigures)[:1], upright.pose
	e.glyph.figures[0].Set(&upright.figures[0])
	e.outliner.addFigures(nil, &e.glyph)
	return e.glyph.clone()
}

// TurnFreely reports whether classes of glyphs, made with settings for upright chain
// codes, are better told apart at any rotation. It counts the glyphs whose nearest
// neighbour is of their own class in one way only, and asks for a lead of two
// standard deviations (McNemar's test).
func TurnFreely(upright Settings, classes [][]*Glyph, workers int) bool {
	turned := upright
	turned.AnyRotation = true
	var gained, lost float64
	rightTurned := rightNeighbours(turned, classes, workers)
	for i, rightUpright := range rightNeighbours(upright, classes, workers) {
		if rightTurned[i] && !rightUpright {
			gained++
		} else if rightUpright && !rightTurned[i] {
			lost++
		}
	}
	return gained-lost > 2*math.Sqrt(gained+lost)
}

// rightNeighbours tells for each glyph whether the most like of the others is of its class.
func rightNeighbours(s Settings, classes [][]*Glyph, workers int) []bool {
	views, e := append([]view{firstView}, s.views()...), &Extractor{outliner: outliner{silhouettes: true}}
	var classOf []int
	var histograms []float32
	c, code := coder{lean: steadyLean}, sample.String{}
	for class, glyphs := range classes {
		for _, g := range glyphs {
			if s.AnyRotation {
				g = e.Adopt(g)
			}
			for _, v := range views {
				outline, toGrid := s.look(g, v)
				c.code(outline, toGrid, &code)
				histograms = appendHistogram(histograms, &code)
			}
			classOf = append(classOf, class)
		}
	}
	right := make([]bool, len(classOf))
	parallel.For(workers, len(right), func(_, i int) {
		likeness, own := make([]float32, len(classOf)*len(views)), i*len(views)
		vector.Dots(likeness, histograms, histograms[own*histogramBins:][:histogramBins])
		clear(likeness[own:][:len(views)])
		right[i] = classOf[slices.Index(likeness, slices.Max(likeness))/len(views)] == classOf[i]
	})
	return right
}

// A histogram counts each of the eight codes in each of 8×8 zones.
const histogramZones, histogramBins = 8, 512

// appendHistogram appends the square roots of a chain code's shares in each bin,
// which make a vector of length 1. A code is shared among the four nearest zones.
func appendHistogram(dst []float32, code *sample.String) []float32 {
	const width = 3 // nodes
	var counts [histogramBins]int
	nearest := func(node int32) (zones, weights [2]int) {
		at := max(0, min(int(node)+(histogramZones-1)*width/2, (histogramZones-1)*width-1))
		return [2]int{at / width, at/width + 1}, [2]int{width - at%width, at % width}
	}
	total := 1
	for c := range code.Contours() {
		for node, symbol := range c.Walk() {
			columns, across := nearest(node.X)
			rows, down := nearest(node.Y)
			for i := range 4 {
				counts[(rows[i/2]*histogramZones+columns[i%2])*8+int(symbol&7)] += down[i/2] * across[i%2]
			}
			total += width * width
		}
	}
	for _, count := range counts {
		dst = append(dst, float32(math.Sqrt(float64(count)/float64(total))))
	}
	return dst
}
