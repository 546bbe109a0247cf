// Package kernelgen is a module of its own for the programs that generate
// glyphgram's assembly, so that users of the library do not depend on avo.
// Each kernel's package runs its generator with go generate.
package kernelgen
