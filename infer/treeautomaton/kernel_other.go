//go:build !amd64 || purego

package treeautomaton

func narrowKernels() *kernels[uint16] { return portableKernels[uint16]() }
