//go:build !purego

package vector

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		gather, scatter, dots, gate, addBytes = gatherAVX2, scatterAVX2, dotsAVX2, gateAVX2, addBytesAVX2
	}
}
