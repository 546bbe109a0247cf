//go:build !amd64 || purego

package trellis

var kernels = portable
