//go:build !amd64 || purego

package ink

func lumaRow(dst, rgba []uint8) (opaque bool) { return lumaRowPortable(dst, rgba) }

func lighten(dst, src []uint8) { lightenPortable(dst, src) }
