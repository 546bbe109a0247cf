package thin

import (
	"image"
	"math/rand/v2"

	"github.com/glyphgram/glyphgram/bitmap"
)

var allRules = []Rule{CarrascoForcada, NWG, ZhangSuen, GuoHall}

// plainDeletes states the rules for one pixel, in the terms of their papers.
func plainDeletes(rule Rule, second bool, p [8]int) bool {
	if rule == CarrascoForcada && second {
		return plainDeletes(rule, false, [8]int{p[4], p[5], p[6], p[7], p[0], p[1], p[2], p[3]})
	}
	a, b := 0, 0
	for i := range p {
		a += (1 - p[i]) * p[(i+1)%8]
		b += p[i]
	}
	switch rule {
	case ZhangSuen:
		if second {
			return 2 <= b && b <= 6 && a == 1 && p[0]*p[2]*p[6] == 0 && p[0]*p[4]*p[6] == 0
		}
		return 2 <= b && b <= 6 && a == 1 && p[0]*p[2]*p[4] == 0 && p[2]*p[4]*p[6] == 0
	case GuoHall:
		groups, n1, n2 := 0, 0, 0
		for i := 0; i < 8; i += 2 {
			groups += (1 - p[i]) * (p[i+1] | p[(i+2)%8])
			n1 += p[(i+7)%8] | p[i]
			n2 += p[i] | p[i+1]
		}
		side := (p[4] | p[5] | (1 - p[7])) & p[6]
		if second {
			side = (p[0] | p[1] | (1 - p[3])) & p[2]
		}
		return groups == 1 && 2 <= min(n1, n2) && min(n1, n2) <= 3 && side == 0
	}
	c := p[0]+p[1]+p[2]+p[5] == 0 && p[4]*p[6] == 1 || p[2]+p[3]+p[4]+p[7] == 0 && p[0]*p[6] == 1
	side := (p[2] + p[4]) * p[0] * p[6]
	if second {
		side = (p[0] + p[6]) * p[2] * p[4]
	}
	return 2 <= b && b <= 6 && (a == 1 || c) && side == 0
}

// plainThin thins pixel by pixel. Of a component that vanishes it keeps the
// first pixel among those that went last.
func plainThin(picture *bitmap.Bitmap, rule Rule) *bitmap.Bitmap {
	b, all := picture.Clone(), components(picture, true)
	var deleted []image.Point
	for pass, idle := 0, 0; idle < 2; pass++ {
		idle++
		before := b.Clone()
		for _, component := range all {
			left := 0
			deleted = deleted[:0]
			for _, at := range component {
				if !before.Ink(at.X, at.Y) {
					continue
				}
				var p [8]int
				for i := range p {
					neighbour := at.Add((north + direction(i)).step())
					p[i] = int(before.ColorIndexAt(neighbour.X, neighbour.Y))
				}
				if plainDeletes(rule, pass%2 == 1, p) {
					b.SetInk(at.X, at.Y, false)
					deleted, idle = append(deleted, at), 0
				} else {
					left++
				}
			}
			if left == 0 {
				first := firstInReadingOrder(deleted)
				b.SetInk(first.X, first.Y, true)
			}
		}
	}
	return b
}

func firstInReadingOrder(points []image.Point) image.Point {
	first := points[0]
	for _, p := range points {
		if p.Y < first.Y || p.Y == first.Y && p.X < first.X {
			first = p
		}
	}
	return first
}

// components lists the 8-connected parts of the ink, or the 4-connected parts of
// the paper, which also surrounds the picture.
func components(b *bitmap.Bitmap, ink bool) [][]image.Point {
	area := b.Bounds().Inset(-1)
	seen := bitmap.New(area.Dx(), area.Dy())
	queue := make([]image.Point, 0, area.Dx()*area.Dy())
	visit := func(p image.Point) {
		if p.In(area) && b.Ink(p.X, p.Y) == ink && !seen.Ink(p.X+1, p.Y+1) {
			seen.SetInk(p.X+1, p.Y+1, true)
			queue = append(queue, p)
		}
	}
	var all [][]image.Point
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			start := len(queue)
			visit(image.Pt(x, y))
			for next := start; next < len(queue); next++ {
				for d := range direction(8) {
					step := d.step()
					if ink || d%2 == 0 {
						visit(queue[next].Add(step))
					}
				}
			}
			if len(queue) > start {
				all = append(all, queue[start:])
			}
		}
	}
	return all
}

type topology struct{ components, holes int }

func topologyOf(b *bitmap.Bitmap) topology {
	return topology{len(components(b, true)), len(components(b, false)) - 1}
}

// randomPicture has noise and solid discs, some of which settle long before
// others. Its sizes straddle the edges of strips and bands.
func randomPicture(random *rand.Rand) *bitmap.Bitmap {
	b := bitmap.New(1+random.IntN(140), 1+random.IntN(40))
	if random.IntN(6) == 0 {
		b = bitmap.New(1+random.IntN(80), 250+random.IntN(30))
	}
	density, margin := random.Float64(), random.IntN(b.Width)
	for y := range b.Height {
		for x := margin; x < b.Width; x++ {
			b.SetInk(x, y, random.Float64() < density)
		}
	}
	for range random.IntN(12) {
		cx, cy, radius, ink := random.IntN(b.Width), b.Height-random.IntN(40), random.IntN(16), random.IntN(3) > 0
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				if x*x+y*y <= radius*radius {
					b.SetInk(cx+x, cy+y, ink)
				}
			}
		}
	}
	return b
}
