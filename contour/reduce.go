package contour

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/kernel"
	"github.com/glyphgram/glyphgram/sample"
)

// Reduce appends to dst the chain code of a closed loop on the grid of whole
// coordinates, and returns the node at which the code starts and ends.
// Coordinates must be within ±2²⁰.
//
// This is the grid reduction of Ruiz, España and García: each time the loop
// crosses a grid line, take the nearest node; the code is the moves between
// successive different nodes, as the digits '0' (east), '1' (south-east) and so
// on to '7' (north-east). The code starts at the first crossing after
// loop[first], and is empty for a loop that stays near one node.
func Reduce(dst []byte, loop []Point, first int) (codes []byte, start image.Point) {
	begin := len(dst)
	dst = crossings.Best(dst, loop[first:])
	dst = crossingsPortable(dst, []Point{loop[len(loop)-1], loop[0]})
	dst = crossings.Best(dst, loop[:first+1])
	tags := dst[begin:]
	start = image.Pt(int(nearest(loop[first].X)), int(nearest(loop[first].Y)))
	if len(tags) == 0 {
		return dst, start
	}
	start = start.Add(tagDifference(tagOf(loop[first].X, loop[first].Y), tags[0]))

	// Codes overwrite the tags that have been read.
	dst = append(dst, tags[0])
	tags = dst[begin:]
	from, n := tags[0], 0
	for _, to := range tags[1:] {
		tags[n] = codeOfTags[from<<4|to]
		n += count(from != to)
		from = to
	}
	return dst[:begin+n], start
}

// Adding rounder to a float32 rounds it to a whole number, whose low bits are
// then the low bits of the sum.
const rounder = 3 << 22

func nearest(v float32) float32 { return float32(v+rounder) - rounder }

// tagOf returns the tag of the node nearest to a point: the low two bits of each
// coordinate, which are enough to tell the move from one node to the next.
func tagOf(x, y float32) byte {
	return byte(math.Float32bits(x+rounder)&3 | math.Float32bits(y+rounder)&3<<2)
}

// tagDifference returns the move between two nodes that are neighbours or the same.
func tagDifference(from, to byte) image.Point {
	moves := [4]int{0, 1, 1, -1}
	return image.Pt(moves[(to-from)&3], moves[(to>>2-from>>2)&3])
}

// codeOfTags holds the code of the move between two tags at 16·from + to.
var codeOfTags = func() (table [256]byte) {
	for i := range table {
		for code := byte('0'); code <= '7'; code++ {
			if sample.Step(code) == tagDifference(byte(i>>4), byte(i&15)) {
				table[i] = code
			}
		}
	}
	return table
}()

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// crossings appends the tag of each crossing of a grid line along a path.
var crossings = kernel.New(crossingsPortable)

// Whether an edge crosses is too hard to predict for a branch, so both of its
// possible tags are stored and the real ones counted.
func crossingsPortable(tags []byte, path []Point) []byte {
	// An edge shorter than this crosses at most one line in each direction.
	const short = 0.98
	from, points, n := path[0], path[1:], len(tags)
	tags = tags[:cap(tags)]
	// Coordinates are less by a half here, so that the nearest whole number names a cell.
	x, y := from.X-0.5, from.Y-0.5
	column, row := nearest(x), nearest(y)
	for i := 0; i < len(points); i++ {
		if n+2 > len(tags) {
			tags = slices.Grow(tags[:n], 2*len(points))
			tags = tags[:cap(tags)]
		}
		toX, toY := points[i].X-0.5, points[i].Y-0.5
		dx, dy := toX-x, toY-y
		if dx*dx > short*short || dy*dy > short*short {
			for halvings := 0; halvings < 32 && (dx*dx > short*short || dy*dy > short*short); halvings++ {
				dx, dy = float32(dx*0.5), float32(dy*0.5)
			}
			toX, toY = x+dx, y+dy
			// The rest of the edge comes next, unless it is too far out for this step to show.
			if dx, dy = toX-x, toY-y; dx != 0 || dy != 0 {
				i--
			}
		}
		toColumn, toRow := nearest(toX), nearest(toY)
		lineX, lineY := float32((column+toColumn)*0.5), float32((row+toRow)*0.5)
		whenX, whenY := (lineX-x)/dx, (lineY-y)/dy
		crossesX := count(math.Float32bits(column) != math.Float32bits(toColumn))
		crossesY := count(math.Float32bits(row) != math.Float32bits(toRow))
		yFirst := crossesY & (count(whenY < whenX) | (1 - crossesX))
		tags[n+yFirst] = tagOf(lineX+0.5, y+float32(whenX*dy)+0.5)
		tags[n+1-yFirst] = tagOf(x+float32(whenY*dx)+0.5, lineY+0.5)
		n += crossesX + crossesY
		x, y, column, row = toX, toY, toColumn, toRow
	}
	return tags[:n]
}
