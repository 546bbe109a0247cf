//go:build !amd64 || purego

package thin

func vectorKernels(Rule) (first, second vectorKernel) { return nil, nil }
