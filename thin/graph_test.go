package thin

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

// dump writes each node with its degree, and each stroke with its pixel count.
func dump(g *Graph) string {
	var parts []string
	for _, n := range g.Nodes {
		parts = append(parts, fmt.Sprintf("%v%d", n.At, n.Degree))
	}
	for _, s := range g.Strokes {
		joint := "-"
		if s.ClosesLoop {
			joint = "o"
		}
		parts = append(parts, fmt.Sprintf("%d%s%d:%d", s.From, joint, s.To, len(s.Points)))
	}
	return strings.Join(parts, " ")
}

func TestTrace(t *testing.T) {
	const spurredT = `
		#########
		....#....
		....#....
		....#....
		....##...
		....#....
		....#....
		....#....`
	var g Graph
	for _, test := range []struct {
		name, skeleton string
		maxSpur        int
		want           string
	}{
		{"blank", "...", 3, ""},
		{"dots", "#.#", 3, "(0,0)0 (2,0)0"},
		{"a short line is no spur", "##", 3, "(0,0)1 (1,0)1 0-1:2"},
		{"stairs", "##../.##./..##", 0, "(0,0)1 (3,2)1 0-1:6"},
		{"root in mid-stroke", ".#./#.#", 0, "(1,0)2 (2,1)1 (0,1)1 0-1:2 0-2:2"},
		{"ring", "###/#.#/###", 3, "(0,0)2 0o0:9"},
		{"a square is no loop", "##/##", 0, "(0,0)2 (1,1)1 (0,1)1 0-1:3 0-2:2"},
		{"ring with two tails", `
			..#..
			..#..
			.#.#.
			#...#
			.#.#.
			..#..
			..#..`, 0, "(2,0)1 (2,1)3 (2,5)3 (2,6)1 0-1:2 1-2:5 2-3:2 2o1:5"},
		{"T with a spur", spurredT, 0, "(0,0)1 (4,0)3 (8,0)1 (4,4)3 (5,4)1 (4,7)1 0-1:5 1-2:5 1-3:5 3-4:2 3-5:4"},
		{"T less its spur", spurredT, 3, "(0,0)1 (4,0)3 (8,0)1 (4,7)1 0-1:5 1-2:5 1-3:8"},
		{"junctions that touch", `
			#..#
			.##.
			#..#`, 0, "(0,0)1 (1,1)4 (3,0)1 (3,2)1 (0,2)1 0-1:2 1-2:2 1-3:2 1-4:2"},
	} {
		if g.Trace(bitmap.Parse(test.skeleton), test.maxSpur); dump(&g) != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, dump(&g), test.want)
		}
	}
}

func TestGraphKeepsTopology(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var g Graph
	for i := range 200 {
		b, maxSpur := randomPicture(random), i%5
		if i%2 == 0 { // a graph of unthinned ink is of little use, but must be sound
			b = thinned(t, b, allRules[i/2%len(allRules)])
		}
		g.Trace(b, maxSpur)
		var got topology
		for _, n := range g.Nodes {
			if n.Root {
				got.components++
			} else if n.Degree == 0 || n.Degree == 2 {
				t.Fatalf("node %+v of\n%v", n, b)
			}
		}
		for _, s := range g.Strokes {
			if s.ClosesLoop {
				got.holes++
			}
			for j, p := range s.Points {
				if step := p.Sub(s.Points[max(j-1, 0)]); !b.Ink(p.X, p.Y) || !touch(step.X, step.Y) {
					t.Fatalf("stroke %v leaves the ink of\n%v", s.Points, b)
				}
			}
		}
		if want := topologyOf(b); got != want || len(g.Strokes)-got.holes != len(g.Nodes)-got.components {
			t.Fatalf("got %+v with %d nodes and %d strokes, want %+v for\n%v", got, len(g.Nodes), len(g.Strokes), want, b)
		}
	}
}
