//go:build !purego

package treeautomaton

import (
	"math"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../tools/kernelgen ./treealign -out ../../infer/treeautomaton/avx2_amd64.s -stubs ../../infer/treeautomaton/avx2_amd64.go -pkg treeautomaton

func narrowKernels() *kernels[uint16] {
	if cpu.X86.HasAVX2 {
		return &kernels[uint16]{alignAllLanes, reduceAllLanes, spreadAllLanes}
	}
	return portableKernels[uint16]()
}

func alignAllLanes(p *pass[uint16], _ int) {
	if len(p.steps) == 0 {
		return
	}
	gains := func(i int) *uint16 { return &p.gains[i][p.origin][0] }
	alignAVX2(&p.steps[0].prefix, len(p.steps), gains(0), gains(1), gains(2), gains(3),
		&p.columns[0][0][0], &p.edge[0][0], mask(!p.first))
}

func reduceAllLanes(states, edge []vector[uint16], ends []end, slack []int32, bonus uint16, _ int) {
	if len(ends) > 0 {
		reduceAVX2(&ends[0].step, len(ends), &states[0][0], &edge[0][0], &slack[0], bonus)
	}
}

func spreadAllLanes(dst, src []vector[uint16], from *route, keep bool) {
	const half = lanes / 2
	var shuffles [2][lanes]uint16 // for each half of the source
	for lane, source := range from {
		shuffles[0][lane], shuffles[1][lane] = math.MaxUint16, math.MaxUint16 // these give zero
		if source != noLane {
			low := 2 * uint16(source%half)
			shuffles[source/half][lane] = low | (low+1)<<8
		}
	}
	spreadAVX2(&dst[0][0], &src[0][0], len(src), &shuffles, mask(keep))
}

func mask(set bool) uint16 {
	if set {
		return math.MaxUint16
	}
	return 0
}
