//go:build !amd64 || purego

package grey

func lumaRow(dst, rgba []uint8) (opaque bool) { return lumaRowPortable(dst, rgba) }

func lighten(dst, src []uint8) { lightenPortable(dst, src) }

func subtract(dst, src []uint8, flip, floor uint8) { subtractPortable(dst, src, flip, floor) }
