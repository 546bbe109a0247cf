//go:build (amd64 || arm64) && !purego

package contour

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

//go:generate go run -C ../tools/kernelgen ./contour ../../contour

// The assembly has the same names on both architectures.
func init() {
	for _, set := range []kernel.Set{kernel.AVX2, kernel.NEON} {
		crossings.Add(set, crossingsInVectors)
		transform.Add(set, transformInVectors)
		addEdges.Add(set, addEdgesInVectors)
		offset.Add(set, offsetInVectors)
	}
}

// The assembly cuts each edge into two pieces, of which the first has no length if
// the edge is short. It says in the first if they are still too long.
type piece struct {
	tags  [2]byte
	count uint8
	long  uint8
	_     uint32
}

func crossingsInVectors(tags []byte, path []Point) []byte {
	var firsts, seconds [64]piece
	for len(path) > vectorPoints {
		edges := min(len(firsts), len(path)-1)
		crossEdges(firsts[:edges/vectorPoints*vectorPoints], seconds[:], path)
		if last := edges - vectorPoints; last%vectorPoints != 0 {
			crossEdges(firsts[last:edges], seconds[last:], path[last:])
		}
		for i := 0; i < edges; {
			n := len(tags)
			tags = slices.Grow(tags, 4*edges)
			for ; i < edges && firsts[i].long == 0; i++ {
				*(*[2]byte)(tags[n : n+2]) = firsts[i].tags
				n += int(firsts[i].count)
				*(*[2]byte)(tags[n : n+2]) = seconds[i].tags
				n += int(seconds[i].count)
			}
			start := i
			for i < edges && firsts[i].long != 0 {
				i++
			}
			tags = crossingsPortable(tags[:n], path[start:i+1])
		}
		path = path[edges:]
	}
	return crossingsPortable(tags, path)
}

func transformInVectors(to, from []Point, a Affine) {
	whole := len(from) / vectorPoints * vectorPoints
	if whole > 0 {
		mapPoints(to[:whole], from, &[...]Point{{a.XX, a.YY}, {a.XY, a.YX}, {a.X, a.Y}})
	}
	transformPortable(to[whole:], from[whole:], a)
}

// laneSums has the sums of each lane of [addEdgesPortable]. Of length, area and mixed only X counts.
type laneSums struct{ length, area, first, second, mixed [vectorPoints]Point }

func addEdgesInVectors(w wire, path []Point) wire {
	var s laneSums
	sumEdges(&s, path, &w.origin)
	for i := range vectorPoints {
		w.add(s.length[i].X, s.area[i].X, s.first[i].X, s.first[i].Y, s.second[i].X, s.mixed[i].X, s.second[i].Y)
	}
	return w
}

func offsetInVectors(to, path []Point, distance float32) {
	whole := len(to) / vectorPoints * vectorPoints
	if whole > 0 {
		offsetPoints(to[:whole], path, &Point{distance, -distance})
	}
	offsetPortable(to[whole:], path[whole:], distance)
}
