//go:build (amd64 || arm64) && !purego

package treeautomaton

import (
	"math"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

// The assembly has the same names on both architectures.
func init() {
	for _, set := range []kernel.Set{kernel.AVX2, kernel.NEON} {
		narrowKernels.Add(set, &kernels[uint16]{math.MaxUint16, alignAllLanes, reduceLanes, spreadAllLanes})
	}
}

func alignAllLanes(p *pass[uint16], _ int) {
	if len(p.steps) > 0 {
		gains := func(i int) *vector[uint16] { return &p.gains[i][p.origin] }
		alignLanes(p.steps, gains(0), gains(1), gains(2), gains(3), &p.edge[0], p.columns, mask(!p.first))
	}
}

func spreadAllLanes(dst, src []vector[uint16], from *route, keep bool) {
	const half = lanes / 2
	var shuffles [2]vector[uint16] // for each half of the source
	for lane, source := range from {
		shuffles[0][lane], shuffles[1][lane] = math.MaxUint16, math.MaxUint16 // these give zero
		if source != noLane {
			low := 2 * uint16(source%half)
			shuffles[source/half][lane] = low | (low+1)<<8
		}
	}
	spreadLanes(dst, src, &shuffles, mask(keep))
}

func mask(set bool) int {
	if set {
		return math.MaxUint16
	}
	return 0
}
