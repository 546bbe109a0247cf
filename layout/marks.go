package layout

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// Strengths of ink.
const (
	// faintestInk is what the ringing of a JPEG stays below.
	faintestInk = 12
	// faintestPen is the least that the core of a stroke has.
	faintestPen = 28
	// A mark ends where it falls to edgeShare of the pen's strength, and is firm if it reaches
	// firmShare. Print that shows through from the back does not. The bounds are for
	// pencil on a page that also has black print.
	edgeShare, strongestEdge = 0.3, 36
	firmShare, strongestFirm = 0.5, 60
)

// A mark is a connected piece of ink.
type mark struct {
	runs   []bitmap.Run
	box    image.Rectangle
	area   int
	centre point
	peak   int // its greatest strength
}

func newMark(runs []bitmap.Run, strength *image.Gray) *mark {
	m := &mark{runs: runs}
	var sum image.Point
	for _, r := range runs {
		length := int(r.Right - r.Left)
		m.box, m.area, m.peak = m.box.Union(r.Box()), m.area+length, max(m.peak, int(slices.Max(r.Pixels(strength))))
		sum = sum.Add(image.Pt(int(r.Left+r.Right), int(2*r.Y+1)).Mul(length))
	}
	m.centre = point{float64(sum.X) / float64(2*m.area), float64(sum.Y) / float64(2*m.area)}
	return m
}

func boundsOf(marks []*mark) (box image.Rectangle) {
	for _, m := range marks {
		box = box.Union(m.box)
	}
	return box
}

func (m *mark) meanOf(strength *image.Gray) int {
	sum := 0
	for _, r := range m.runs {
		for _, v := range r.Pixels(strength) {
			sum += int(v)
		}
	}
	return sum / m.area
}

// strokeWidth returns about how wide the mark's strokes are.
func (m *mark) strokeWidth() float64 { return float64(m.area) / float64(max(len(m.runs), m.box.Dx())) }

// size is about the height of a glyph that the mark could be part of: its own, or its length if it is a bar.
func (m *mark) size() float64 {
	const barHeight, longestBar = 3, 12 // in stroke widths, and in heights
	if float64(m.box.Dy()) < barHeight*m.strokeWidth() {
		return float64(min(longer(m.box), longestBar*m.box.Dy()))
	}
	return float64(m.box.Dy())
}

// The writing of a page is its marks, once the rules are erased.
type writing struct {
	strength *image.Gray
	marks    []*mark
	// pen is the strength of the core of the usual stroke, and firm that of the faintest mark that counts by itself.
	pen, firm int
	// glyphSize is the height of the usual glyph.
	glyphSize float64
	// blur is the width of the strokes' soft edges.
	blur float64

	bits       bitmap.Bitmap
	components bitmap.Components
	dilator    grey.Dilator
	cores      image.Gray
}

// mostRuns bounds the memory spent on a picture of noise. A page of small print has a tenth as many.
const mostRuns = 2 << 20

// find sets the marks to those that are wanted, by the strength of the ink within a box.
func (w *writing) find(strength *image.Gray, box image.Rectangle, grain int, wanted func(*mark) bool) {
	const corePercent = 80
	counts, pen := shadesOf(strength, box), faintestPen
	for range 3 {
		clear(counts[:max(grain, pen/2)])
		pen = max(counts.Percentile(corePercent), pen)
	}
	edge := max(grain, min(int(edgeShare*float64(pen)), strongestEdge), faintestInk)
	w.strength, w.pen, w.firm = strength, pen, max(2*grain, min(int(firmShare*float64(pen)), strongestFirm), faintestPen)
	w.cut(edge, box, wanted)
}

// cut sets the marks to the wanted pieces of the ink that is stronger than an edge.
func (w *writing) cut(edge int, box image.Rectangle, wanted func(*mark) bool) {
	w.bits.Threshold(w.strength, uint8(edge))
	w.components.MaxRuns = mostRuns
	all := w.components.Find(&w.bits)
	runs := make([]bitmap.Run, 0, len(w.components.Runs))
	w.marks = nil
	for i, c := range all {
		if c.Area > 1 && c.Box.Overlaps(box) {
			first := len(runs)
			runs = slices.AppendSeq(runs, w.components.RunsOf(i))
			if m := newMark(runs[first:], w.strength); wanted(m) {
				w.marks = append(w.marks, m)
			}
		}
	}
	w.measureGlyphs()
	w.measureBlur()
}

// measureGlyphs takes the median size of the firm marks, each weighed by its size, so
// that neither many specks nor one large blot can sway it.
func (w *writing) measureGlyphs() {
	var sizes []float64
	var total float64
	for _, m := range w.marks {
		if m.peak >= w.firm && longer(m.box) >= smallestGlyph {
			sizes, total = append(sizes, m.size()), total+m.size()
		}
	}
	slices.Sort(sizes)
	w.glyphSize = smallestGlyph
	for i, rest := 0, total/2; i < len(sizes) && rest > 0; i++ {
		w.glyphSize, rest = sizes[i], rest-sizes[i]
	}
}

const (
	// smallestGlyph is in pixels.
	smallestGlyph = 5
	// A mark that is shorter than leastStroke glyphs is a dot or a speck. It counts only
	// within dotReach glyphs of a stroke.
	leastStroke, dotReach = 0.3, 0.6
)

// isStroke reports whether a mark is writing even if it stands alone.
func (w *writing) isStroke(m *mark) bool {
	return m.peak >= w.firm && float64(longer(m.box)) >= max(leastStroke*w.glyphSize, smallestGlyph)
}

// withDots returns the strokes, and those of the other marks that belong to them:
// points, accents, and the pieces of a faint stroke.
func (w *writing) withDots(strokes, others []*mark) []*mark {
	const pieceReach = 0.12 // in glyphs
	width := math.Inf(1)
	for _, m := range strokes {
		width = min(width, m.strokeWidth())
	}
	kept := strokes
	for _, m := range others {
		// A pen's dot is about as wide as its strokes, which dust is not.
		reach := pieceReach
		if m.peak >= w.firm && float64(2*m.area) >= width*width {
			reach = dotReach
		}
		near := m.box.Inset(-int(reach*w.glyphSize) - 1)
		if slices.ContainsFunc(strokes, func(stroke *mark) bool { return stroke.box.Overlaps(near) }) {
			kept = append(kept, m)
		}
	}
	return kept
}
