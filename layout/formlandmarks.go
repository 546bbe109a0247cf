package layout

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// A landmark is a piece of a blank's print that is looked for on the page.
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
	// mostRidges is for each direction.
	mostRidges = 20
)

func reachAt(step int) int {
	if step == coarseStep {
		return coarseReach
	}
	return fineReach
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

func newLandmark(strength *image.Gray, tile image.Rectangle, step int) landmark {
	l := landmark{step: step, faintest: math.MaxUint8}
	spans := [2]image.Point{{edgeSpan, 0}, {0, edgeSpan}}
	var ridges [2][]image.Point
	for d, span := range spans {
		var sum int
		if ridges[d], sum = ridgesIn(strength, tile, span); sum > 0 {
			l.contrast, l.faintest = l.contrast+sum, min(l.faintest, sum/(2*len(ridges[d])))
		}
		for _, p := range ridges[d] {
			l.box = l.box.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	}
	l.weight = point{float64(len(ridges[0])) / mostRidges, float64(len(ridges[1])) / mostRidges}
	width := l.window().Dx()
	for d, span := range spans {
		for _, p := range ridges[d] {
			p = p.Sub(l.box.Min).Add(image.Pt(edgeSpan, edgeSpan))
			at, beside := int32(p.Y*width+p.X), int32(span.Y*width+span.X)
			l.edges = append(l.edges, edge{at, at - beside}, edge{at, at + beside})
		}
	}
	return l
}

// ridgesIn returns a sample of the pixels in a tile that stand above those a span away on
// both sides, unless they are few, and the sum of by how much.
func ridgesIn(strength *image.Gray, tile image.Rectangle, span image.Point) (ridges []image.Point, sum int) {
	const leastRidges = 6
	peak, beside := 0, span.Y*strength.Stride+span.X
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		peak = max(peak, int(slices.Max(grey.Row(strength, y)[tile.Min.X:tile.Max.X])))
	}
	height := func(p image.Point) int {
		at := strength.PixOffset(p.X, p.Y)
		return 2*int(strength.Pix[at]) - int(strength.Pix[at-beside]) - int(strength.Pix[at+beside])
	}
	var all []image.Point
	for y := tile.Min.Y; y < tile.Max.Y && peak > faintestPen; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			if height(image.Pt(x, y)) > max(2*peak/3, faintestPen) {
				all = append(all, image.Pt(x, y))
			}
		}
	}
	for i, count := 0, min(len(all), mostRidges); i < count && count >= leastRidges; i++ {
		ridges = append(ridges, all[i*len(all)/count])
		sum += height(ridges[i])
	}
	return ridges, sum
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
			printed, paper := window.Pix[int(e.print)+y*window.Stride:][:side], window.Pix[int(e.paper)+y*window.Stride:][:side]
			for x := range row {
				row[x] += int32(printed[x]) - int32(paper[x])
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
