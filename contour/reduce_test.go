package contour_test

import (
	"image"
	"math"
	"math/rand/v2"
	"sort"
	"testing"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/sample"
)

// plainReduce lists every crossing of a grid line, and takes the node nearest to each.
func plainReduce(loop []contour.Point, first int) (nodes []image.Point) {
	for i := range loop {
		p, q := loop[(first+i)%len(loop)], loop[(first+i+1)%len(loop)]
		var times []float64
		for _, ends := range [][2]float64{{float64(p.X), float64(q.X)}, {float64(p.Y), float64(q.Y)}} {
			for line := math.Ceil(min(ends[0], ends[1])); line < max(ends[0], ends[1]); line++ {
				times = append(times, (line-ends[0])/(ends[1]-ends[0]))
			}
		}
		sort.Float64s(times)
		for _, t := range times {
			node := image.Pt(int(math.Round(float64(p.X)+t*float64(q.X-p.X))), int(math.Round(float64(p.Y)+t*float64(q.Y-p.Y))))
			if len(nodes) == 0 || nodes[len(nodes)-1] != node {
				nodes = append(nodes, node)
			}
		}
	}
	if len(nodes) > 0 && nodes[len(nodes)-1] != nodes[0] {
		nodes = append(nodes, nodes[0])
	}
	return nodes
}

func randomLoop(random *rand.Rand, stride float32) []contour.Point {
	loop := make([]contour.Point, 1+random.IntN(30))
	p := contour.Point{X: 6*random.Float32() - 3, Y: 6*random.Float32() - 3}
	for i := range loop {
		p.X, p.Y = p.X+stride*(2*random.Float32()-1), p.Y+stride*(2*random.Float32()-1)
		loop[i] = p
	}
	return loop
}

func TestReduceEqualsPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 1000 {
		loop := randomLoop(random, []float32{0.1, 0.7, 5}[random.IntN(3)])
		first := random.IntN(len(loop))
		want := plainReduce(loop, first)
		codes, node := contour.Reduce([]byte("|"), loop, first)
		if codes[0] != '|' || len(codes) != max(1, len(want)) || len(want) > 0 && node != want[0] {
			t.Fatalf("%v from %d: got %s from %v, want the nodes %v", loop, first, codes, node, want)
		}
		for i, code := range codes[1:] {
			if node = node.Add(sample.Step(code)); node != want[i+1] {
				t.Fatalf("%v from %d: got %s, want the nodes %v", loop, first, codes, want)
			}
		}
	}
}

// Outlines of bitmaps often lie exactly on grid lines, or halfway between nodes.
func TestReduceClosesLoopsThatTouchTheLines(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 2000 {
		loop := randomLoop(random, 1.5)
		for i, p := range loop {
			loop[i] = contour.Point{X: float32(int(2*p.X)) / 2, Y: float32(int(2*p.Y)) / 2}
		}
		codes, start := contour.Reduce(nil, loop, 0)
		node := start
		for _, code := range codes {
			node = node.Add(sample.Step(code))
		}
		if node != start {
			t.Fatalf("%v: %s leads from %v to %v", loop, codes, start, node)
		}
	}
}

func TestCodesRunClockwiseFromEast(t *testing.T) {
	octagon := []contour.Point{{-0.1, -0.1}, {1.1, -0.1}, {2.1, 0.9}, {2.1, 2.1}, {1.1, 3.1}, {-0.1, 3.1}, {-1.1, 2.1}, {-1.1, 0.9}}
	if codes, start := contour.Reduce(nil, octagon, 0); string(codes) != "01234567" || start != (image.Point{}) {
		t.Errorf("got %s from %v", codes, start)
	}
}
