package contour

import (
	"image"
	"math"
	"strings"
)

// freemanDigits holds the code of the move (dx, dy) at 3·dy + dx + 4.
const freemanDigits = "5674.0321"

// Reduce appends to dst the chain code of a closed loop on the grid of whole
// coordinates, and returns the node at which the code starts and ends.
//
// This is the grid reduction of Ruiz, España and García: each time the loop
// crosses a grid line, take the nearest node; the code is the moves between
// successive different nodes, as the digits '0' (east), '1' (south-east) and so
// on to '7' (north-east). The code starts at the first crossing after
// loop[first], and is empty for a loop that stays near one node.
func Reduce(dst []byte, loop []Point, first int) (codes []byte, start image.Point) {
	var node image.Point
	started := false
	visit := func(x, y int) {
		if next := image.Pt(x, y); !started {
			start, node, started = next, next, true
		} else if next != node {
			dst = append(dst, freemanDigits[3*(y-node.Y)+x-node.X+4])
			node = next
		}
	}
	floor := func(v float32) int { return int(math.Floor(float64(v))) }
	p := loop[first]
	cx, cy := floor(p.X), floor(p.Y)
	for i := range loop {
		q := loop[(first+i+1)%len(loop)]
		ex, ey := floor(q.X), floor(q.Y)
		for cx != ex || cy != ey {
			lx, sx, ly, sy := cx, -1, cy, -1
			if ex > cx {
				lx, sx = cx+1, 1
			}
			if ey > cy {
				ly, sy = cy+1, 1
			}
			tx, ty := (float32(lx)-p.X)/(q.X-p.X), (float32(ly)-p.Y)/(q.Y-p.Y)
			if cy == ey || cx != ex && tx <= ty {
				visit(lx, max(cy, min(floor(p.Y+tx*(q.Y-p.Y)+0.5), cy+1)))
				cx += sx
			} else {
				visit(max(cx, min(floor(p.X+ty*(q.X-p.X)+0.5), cx+1)), ly)
				cy += sy
			}
		}
		p = q
	}
	visit(start.X, start.Y)
	return dst, start
}

// Step returns the move that a code from '0' to '7' stands for.
func Step(code byte) image.Point {
	at := strings.IndexByte(freemanDigits, code)
	return image.Pt(at%3-1, at/3-1)
}
