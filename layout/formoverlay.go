package layout

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// An overlay lays a blank on a page. Paper curls and a feeder stretches it, so
// each place is first moved a little, by a mesh.
type overlay struct {
	frame     image.Rectangle
	toPicture homography
	// bends holds the moves at the nodes of the mesh, row by row.
	bends   []point
	columns int
}

// meshStep is the distance between nodes.
const meshStep = 110

func newOverlay(frame image.Rectangle, toPicture homography) *overlay {
	columns := frame.Dx()/meshStep + 2
	return &overlay{frame, toPicture, make([]point, columns*(frame.Dy()/meshStep+2)), columns}
}

// bend returns the move at a place, interpolated.
func (o *overlay) bend(p point) point {
	x, y := min(max(p.x, 0), float64(o.frame.Dx()))/meshStep, min(max(p.y, 0), float64(o.frame.Dy()))/meshStep
	between := func(a, b point, share float64) point { return point{mix(a.x, b.x, share), mix(a.y, b.y, share)} }
	nodes, across := o.bends[int(y)*o.columns+int(x):], x-math.Floor(x)
	return between(between(nodes[0], nodes[1], across), between(nodes[o.columns], nodes[o.columns+1], across), y-math.Floor(y))
}

// onto returns the map from the blank, reduced so many times, to a reduction of the picture.
func (o *overlay) onto(p *page, step int) func(point) point {
	h := o.toPicture.then(p.toPicture.inverse())
	return func(at point) point {
		at = at.times(float64(step))
		return h.apply(at.plus(o.bend(at)))
	}
}

// A landmark is a square of a blank's print that is looked for on the page.
type landmark struct {
	box image.Rectangle
	// step is how many times the blank is reduced.
	step  int
	edges []edge
	// contrast is what the edges sum to on the blank.
	contrast int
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
	l, peak := landmark{box: box, step: step}, 0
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
		for i := 0; i < count && count >= leastEdges; i++ {
			p := ridges[i*len(ridges)/count]
			at, beside := int32((p.Y-box.Min.Y+edgeSpan)*window.Dx()+p.X-box.Min.X+edgeSpan), int32(span.Y*window.Dx()+span.X)
			l.edges = append(l.edges, edge{at, at - beside}, edge{at, at + beside})
			l.contrast, weights[d] = l.contrast+contrast(p, span)+contrast(p, span.Mul(-1)), float64(count)/mostEdges
		}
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
	return move.times(float64(l.step)), float64(scores[y][x]) / float64(l.contrast)
}

// track looks for landmarks in the strength of a page's ink, and moves the overlay to where they are.
// It returns how far they were from where it had them, all but the furthest few.
func (o *overlay) track(landmarks []landmark, strength *image.Gray, toStrength func(point) point) (furthest float64) {
	const leastShare = 0.4 // of the usual landmark's
	var window image.Gray
	pairs, shares := make([]correspondence, len(landmarks)), make([]float64, len(landmarks))
	for i := range landmarks {
		l := &landmarks[i]
		grey.Reshape(&window, l.window().Size()).Rect = l.window()
		warp(&window, strength, toStrength)
		move, share := l.find(&window)
		place := middleOf(l.box).times(float64(l.step))
		pairs[i], shares[i] = correspondence{place, place.plus(move), l.weight}, share
	}
	usual := median(append([]float64(nil), shares...))
	var found []correspondence
	var moves []float64
	for i, c := range pairs {
		if move := c.to.minus(c.from); shares[i] > max(leastShare*usual, 0) {
			found, moves = append(found, c), append(moves, max(math.Abs(move.x)*c.weight.x, math.Abs(move.y)*c.weight.y))
		}
	}
	if len(found) == 0 {
		return 0
	}
	o.follow(found, float64(landmarks[0].step))
	median(moves)
	return moves[len(moves)*19/20]
}

// follow moves the overlay by a homography, and bends it by what that leaves. Landmarks
// that are off by much more than the tolerance, from what the others say, count for little.
func (o *overlay) follow(pairs []correspondence, tolerance float64) {
	const rounds = 2
	trusted := append([]correspondence(nil), pairs...)
	doubt := func(expected func(point) point) {
		for i, c := range pairs {
			off := c.to.minus(expected(c.from)).times(1 / tolerance)
			trusted[i].weight = point{c.weight.x / (1 + float64(off.x*off.x)), c.weight.y / (1 + float64(off.y*off.y))}
		}
	}
	correction := scaling(1)
	for range rounds {
		correction = correction.refit(trusted, o.frame)
		doubt(correction.apply)
	}
	o.toPicture = correction.then(o.toPicture)

	rest, more := make([]point, len(pairs)), newOverlay(o.frame, correction)
	for i, c := range pairs {
		rest[i] = c.to.minus(correction.apply(c.from))
	}
	for range rounds {
		more.spread(trusted, rest)
		doubt(func(p point) point { return correction.apply(p).plus(more.bend(p)) })
	}
	for i, bend := range more.bends {
		o.bends[i] = o.bends[i].plus(bend)
	}
}

// spread sets each bend to the mean of the moves of the landmarks near it.
func (o *overlay) spread(pairs []correspondence, moves []point) {
	const radius, stiffness = 3 * meshStep, 0.02
	for node := range o.bends {
		place, sum, total := point{float64(node % o.columns * meshStep), float64(node / o.columns * meshStep)}, point{}, point{stiffness, stiffness}
		for i := range pairs {
			if away := pairs[i].from.minus(place); away.dot(away) < radius*radius {
				near := 1 - away.dot(away)/(radius*radius)
				weight := pairs[i].weight.times(near * near * near * near)
				sum, total = sum.plus(point{float64(weight.x * moves[i].x), float64(weight.y * moves[i].y)}), total.plus(weight)
			}
		}
		o.bends[node] = point{sum.x / total.x, sum.y / total.y}
	}
}
