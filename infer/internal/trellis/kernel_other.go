package trellis

var kernels = portable
