//go:build !purego

package contour

import "github.com/glyphgram/glyphgram/internal/kernel"

func crossEdges(_ kernel.Set, found []edge, path []Point) { crossEdgesNEON(found, path) }
