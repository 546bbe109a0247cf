package grey

import "image"

// A Histogram counts the pixels of each shade.
type Histogram [256]int

// Add counts some more pixels.
func (h *Histogram) Add(pixels []uint8) {
	for _, v := range pixels {
		h[v]++
	}
}

// HistogramOf counts all the pixels of g.
func HistogramOf(g *image.Gray) (h Histogram) {
	// Four tables, so that a run of equal pixels does not wait on one counter.
	var tables [4]Histogram
	for y := range g.Rect.Dy() {
		for x, v := range Row(g, y) {
			tables[x&3][v]++
		}
	}
	for v := range h {
		h[v] = tables[0][v] + tables[1][v] + tables[2][v] + tables[3][v]
	}
	return h
}

// Percentile returns the shade that the given share of the pixels do not pass.
func (h *Histogram) Percentile(percent int) int {
	total := 0
	for _, count := range h {
		total += count
	}
	v := 0
	for seen := h[0]; 100*seen < percent*total; seen += h[v] {
		v++
	}
	return v
}
