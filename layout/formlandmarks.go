package layout

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// A landmark is a square of a blank's print that is looked for on the page.
type landmark struct {
	box image.Rectangle
	// step is how many times the blank is reduced.
	step  int
	edges []edge
	// contrast is what the edges sum to on the blank, and faintest the strength of their print in the fainter direction.
	contrast, faintest int
	// weight says how well it shows a move in x, and in y.
	weight point
}

// An edge is a pixel of print and one of paper near it, from the corner of their landmark's window.
type edge struct{ print, paper int32 }

const (
	landmarkSide = 32
	// A landmark is looked for within coarseReach pixels at a reduction of coarseStep, and then likewise at fineStep.
	coarseStep, coarseReach = 4, 6
	fineStep, fineReach     = 2, 2
	// edgeSpan is the distance from an edge's print to its paper.
	edgeSpan = 2
	// mostEdges is for each direction.
	mostEdges = 20
)

func reachAt(step int) int {
	if step == coarseStep {
		return coarseReach
	}
	return fineReach
}

// coarsened returns the strength of the ink at half the size, with its thin lines as strong as they were.
func coarsened(strength *image.Gray) *image.Gray {
	half := image.NewGray(image.Rectangle{Max: strength.Rect.Size().Div(2)})
	for y := range half.Rect.Dy() {
		above, below := grey.Row(strength, 2*y), grey.Row(strength, 2*y+1)
		for x, row := 0, grey.Row(half, y); x < len(row); x++ {
			row[x] = uint8((int(above[2*x]) + int(above[2*x+1]) + int(below[2*x]) + int(below[2*x+1])) / 4)
		}
	}
	return half
}

// landmarksOf cuts a blank into tiles, and returns a landmark for each that has print.
func landmarksOf(strength *image.Gray, step, tile int) (landmarks []landmark) {
	inner := strength.Rect.Inset(edgeSpan)
	for y := inner.Min.Y; y < inner.Max.Y; y += tile {
		for x := inner.Min.X; x < inner.Max.X; x += tile {
			if l := newLandmark(strength, image.Rect(x, y, x+tile, y+tile).Intersect(inner), step); l.weight != (point{}) {
				landmarks = append(landmarks, l)
			}
		}
	}
	return landmarks
}

func newLandmark(strength *image.Gray, box image.Rectangle, step int) landmark {
	const leastEdges = 6
	l, peak := landmark{box: box, step: step, faintest: math.MaxUint8}, 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, v := range grey.Row(strength, y)[box.Min.X:box.Max.X] {
			peak = max(peak, int(v))
		}
	}
	window := l.window()
	var weights [2]float64
	for d, span := range []image.Point{{edgeSpan, 0}, {0, edgeSpan}} {
		var ridges []image.Point
		contrast := func(p, span image.Point) int {
			return int(strength.Pix[strength.PixOffset(p.X, p.Y)]) - int(strength.Pix[strength.PixOffset(p.X+span.X, p.Y+span.Y)])
		}
		for i := 0; i < box.Dx()*box.Dy() && peak > faintestPen; i++ {
			if p := box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx())); contrast(p, span)+contrast(p, span.Mul(-1)) > max(2*peak/3, faintestPen) {
				ridges = append(ridges, p)
			}
		}
		count := min(len(ridges), mostEdges)
		if count < leastEdges {
			continue
		}
		sum := 0
		for i := range count {
			p := ridges[i*len(ridges)/count]
			at, beside := int32((p.Y-box.Min.Y+edgeSpan)*window.Dx()+p.X-box.Min.X+edgeSpan), int32(span.Y*window.Dx()+span.X)
			l.edges = append(l.edges, edge{at, at - beside}, edge{at, at + beside})
			sum += contrast(p, span) + contrast(p, span.Mul(-1))
		}
		l.contrast, l.faintest, weights[d] = l.contrast+sum, min(l.faintest, sum/(2*count)), float64(count)/mostEdges
	}
	l.weight = point{weights[0], weights[1]}
	return l
}

// window bounds what is looked at to find the landmark.
func (l *landmark) window() image.Rectangle { return l.box.Inset(-reachAt(l.step) - edgeSpan) }

// find returns how far the landmark has moved in its window of the page, and what share of its contrast it has there.
func (l *landmark) find(window *image.Gray) (move point, share float64) {
	const mostSide = 2*coarseReach + 1
	reach := reachAt(l.step)
	side := 2*reach + 1
	full := l.contrast
	if l.step == coarseStep {
		full = len(l.edges) * l.faintest
		// From afar, a pen's stroke beside a thin line would outweigh it.
		ceiling := uint8(l.faintest * 3 / 4)
		for i, v := range window.Pix {
			window.Pix[i] = min(v, ceiling)
		}
	}
	var scores [mostSide][mostSide]int32
	for _, e := range l.edges {
		for y := range side {
			row := scores[y][:side]
			print, paper := window.Pix[int(e.print)+y*window.Stride:][:side], window.Pix[int(e.paper)+y*window.Stride:][:side]
			for x := range row {
				row[x] += int32(print[x]) - int32(paper[x])
			}
		}
	}
	// Among lines that look alike, the nearest wins.
	const nearness = 200
	x, y, best := reach, reach, 0
	for i := range side * side {
		dx, dy := i%side-reach, i/side-reach
		if score := int(scores[i/side][i%side]) * (nearness - dx*dx - dy*dy); score > best {
			x, y, best = i%side, i/side, score
		}
	}
	vertex := func(at int, score func(int) int32) float64 {
		if at == 0 || at == side-1 || score(at-1)+score(at+1) >= 2*score(at) {
			return float64(at - reach)
		}
		offset := float64(score(at+1)-score(at-1)) / float64(2*(2*score(at)-score(at-1)-score(at+1)))
		return float64(at-reach) + min(max(offset, -1), 1)
	}
	move = point{vertex(x, func(x int) int32 { return scores[y][x] }), vertex(y, func(y int) int32 { return scores[y][x] })}
	return move.times(float64(l.step)), float64(scores[y][x]) / float64(full)
}
