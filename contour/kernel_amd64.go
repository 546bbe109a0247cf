//go:build !purego

package contour

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

func crossEdges(set kernel.Set, found []edge, path []Point) {
	if whole := len(found) &^ (2*vectorPoints - 1); set == kernel.AVX512 && whole > 0 {
		crossEdgesAVX512(found[:whole], path)
		found, path = found[whole:], path[whole:]
	}
	if len(found) > 0 {
		crossEdgesAVX2(found, path)
	}
}

// NEON cannot gather pixels.
func init() { shift.Add(kernel.AVX2, shiftInVectors) }

// shiftTerms holds what the assembly needs for the two lanes of a point.
type shiftTerms struct{ origin, size, steps, lastWord, level [2]int32 }

func shiftInVectors(points []Point, origin image.Point, gray *image.Gray, level uint8) {
	const wordSize = 4 // the assembly loads each pixel in a word, by an offset of 32 bits
	if whole := len(points) / vectorPoints * vectorPoints; whole > 0 && len(gray.Pix) >= wordSize && len(gray.Pix) < math.MaxInt32 {
		pair := func(x, y int) [2]int32 { return [2]int32{int32(x), int32(y)} }
		last := len(gray.Pix) - wordSize
		shiftPoints(points[:whole], gray.Pix, &shiftTerms{
			pair(origin.X, origin.Y), pair(gray.Rect.Dx(), gray.Rect.Dy()), pair(1, gray.Stride), pair(last, last), pair(int(level), int(level)),
		})
		points = points[whole:]
	}
	shiftPortable(points, origin, gray, level)
}
