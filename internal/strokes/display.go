package strokes

// Segments lists the ways in which a display lights its bars for each character:
// a for the top, then clockwise, and g for the middle.
var Segments = map[rune][]string{
	'0': {"abcdef"}, '1': {"bc"}, '2': {"abdeg"}, '3': {"abcdg"}, '4': {"bcfg"}, '5': {"acdfg"},
	'6': {"acdefg", "acdefg", "cdefg"}, '7': {"abc", "abc", "abcf"}, '8': {"abcdefg"}, '9': {"abcdfg", "abcdfg", "abcfg"}, '-': {"g"},
}

// SevenSegment returns a character whose bars stop short of the corners by inset.
func SevenSegment(bars string, inset float64) (symbol Symbol) {
	ends := [][4]float64{{0, 0, 5, 0}, {5, 0, 5, 5}, {5, 5, 5, 10}, {0, 10, 5, 10}, {0, 5, 0, 10}, {0, 0, 0, 5}, {0, 5, 5, 5}}
	for _, bar := range bars {
		e := ends[bar-'a']
		dx, dy := inset*(e[2]-e[0])/5, inset*(e[3]-e[1])/5
		symbol = append(symbol, []float64{e[0] + dx, e[1] + dy, e[2] - dx, e[3] - dy})
	}
	return symbol
}
