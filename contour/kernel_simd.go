//go:build (amd64 || arm64) && !purego

package contour

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

//go:generate go run -C ../tools/kernelgen ./contour ../../contour

// Most of the assembly has the same names on both architectures.
func init() {
	for _, set := range []kernel.Set{kernel.AVX2, kernel.AVX512, kernel.NEON} {
		crossings.Add(set, func(tags []byte, path []Point) []byte { return crossingsInVectors(set, tags, path) })
	}
	for _, set := range []kernel.Set{kernel.AVX2, kernel.NEON} {
		transform.Add(set, transformInVectors)
		addEdges.Add(set, addEdgesInVectors)
		offset.Add(set, offsetInVectors)
	}
}

// An edge holds what the assembly finds. That cuts it into two pieces, of which the
// first has no length if the edge is short, and says if they are still too long.
type edge struct {
	tags        [4]byte
	count, long uint16
}

func crossingsInVectors(set kernel.Set, tags []byte, path []Point) []byte {
	var found [64]edge
	for len(path) > vectorPoints {
		edges := min(len(found), len(path)-1)
		crossEdges(set, found[:edges/vectorPoints*vectorPoints], path)
		if last := edges - vectorPoints; last%vectorPoints != 0 {
			crossEdges(set, found[last:edges], path[last:])
		}
		for i := 0; i < edges; {
			n := len(tags)
			tags = slices.Grow(tags, 4*edges)
			for ; i < edges && found[i].long == 0; i++ {
				*(*[4]byte)(tags[n : n+4 : n+4]) = found[i].tags
				n += int(found[i].count)
			}
			start := i
			for i < edges && found[i].long != 0 {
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
