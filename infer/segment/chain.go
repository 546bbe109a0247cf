package segment

import (
	"errors"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// The segments of a chain code are its runs of up to k codes, read round each
// contour, together with the zone of the grid in which the run's middle lies.
// A run may take only every second or third code, and so span more of the outline.

// ErrNotChain is the error for another string where a chain code is wanted.
var ErrNotChain = errors.New("the model reads chain codes with a start point for each contour, and the sample is not one")

// An axis is the range of nodes, in one direction, that is divided into zones.
// Nodes outside it count as its ends.
type axis struct{ low, nodes int }

// normalAxis holds nearly all nodes of normalised glyphs.
var normalAxis = axis{-12, 25}

// maxNodes bounds an axis, and so the tables that go with it.
const maxNodes = 1 << 14

// A Grain says which runs are counted, and in how narrow zones. Its numbers are stored in models.
type Grain int

// The grains.
const (
	Fine   Grain = iota
	Coarse       // for few examples, which cannot fill narrow zones
	Lean         // for many, which learn as much from fewer runs
)

// grains were chosen on MNIST, EMNIST, Omniglot and MPEG-7.
var grains = [...]struct {
	// zones holds their number along an axis for runs of each length. Short runs
	// say little but their place, so they get narrow zones. Long runs get wide
	// ones, or each would be too rare to learn from.
	zones                   [MaxChainK]int
	shortest, longestStride int
}{
	Fine:   {[...]int{12, 9, 6, 3, 3, 2}, 1, maxStride},
	Coarse: {[...]int{7, 5, 3, 2, 2, 2}, 1, maxStride},
	Lean:   {[...]int{12, 9, 6, 3, 3, 2}, 2, 2},
}

// A zoning gives the keys of placed runs.
type zoning struct {
	// stride is how far apart the codes of a run are.
	stride     int
	grain      Grain
	horizontal axis
	vertical   axis
	runs       []placedRuns // shortest first
	// keys is the number of possible keys.
	keys int
}

// placedRuns are those of one length. The key of one is its codes, as octal digits,
// plus the entries for the column and the row of its middle node.
type placedRuns struct {
	length, zonesAcross int
	columns, rows       []uint64
}

func newZoning(k, stride int, grain Grain, horizontal, vertical axis) *zoning {
	z := &zoning{stride: stride, grain: grain, horizontal: horizontal, vertical: vertical}
	for length := min(grains[grain].shortest, k); length <= k; length++ {
		r, codes := placedRuns{length: length, zonesAcross: 1 + z.zone(horizontal, horizontal.nodes-1, length)}, 1<<(3*length)
		for x := range horizontal.nodes {
			r.columns = append(r.columns, uint64(z.keys+z.zone(horizontal, x, length)*codes))
		}
		for y := range vertical.nodes {
			r.rows = append(r.rows, uint64(z.zone(vertical, y, length)*r.zonesAcross*codes))
		}
		z.runs, z.keys = append(z.runs, r), z.keys+r.zonesAcross*(1+z.zone(vertical, vertical.nodes-1, length))*codes
	}
	return z
}

// zone returns the zone of a node for runs of a length. The zones of even
// lengths are half a zone along, so that no border is shared by all lengths.
func (z *zoning) zone(a axis, node, length int) int {
	zones := grains[z.grain].zones[length-1]
	width := max(1, (a.nodes+zones/2)/zones)
	return (node + (1-length%2)*width/2) / width
}

// addPlacedRuns adds the segments of a chain code.
func (b *Bag) addPlacedRuns(s *sample.String, z *zoning) error {
	if !s.IsChain() {
		return ErrNotChain
	}
	b.Keys = slices.Grow(b.Keys, len(z.runs)*len(s.Text))
	for c := range s.Contours() {
		if len(c.Codes) > 0 {
			b.addContour(c, z)
		}
	}
	return nil
}

// addContour adds the runs of each length for one code after another.
func (b *Bag) addContour(c sample.Contour, z *zoning) {
	windows, lengths := b.windowsOf(c.Codes, z.stride), len(z.runs)
	start := sample.Node{X: c.Start.X - int32(z.horizontal.low), Y: c.Start.Y - int32(z.vertical.low)}
	keys := b.Keys[len(b.Keys):][:lengths*len(windows)]
	for i := range z.runs {
		z.runs[i].setKeys(keys[i:], lengths, windows, start)
	}
	for i := 0; b.Locate && i < len(keys); i++ {
		b.At = append(b.At, int32(c.Offset+i/lengths))
	}
	b.Keys = b.Keys[:len(b.Keys)+len(keys)]
}

// setKeys sets every so many keys, walking through the windows of a contour from its first node.
func (r *placedRuns) setKeys(keys []uint64, every int, windows []uint64, node sample.Node) {
	columns, rows := r.columns, r.rows
	shift, mask := 3*(2-(r.length-1)/2)&63, uint64(1)<<(3*r.length)-1
	for i, window := range windows {
		keys[i*every] = nearestIn(columns, int(node.X)) + nearestIn(rows, int(node.Y)) + window>>shift&mask
		node = node.Next(byte(window >> 6))
	}
}

// nearestIn returns the entry of a node, which seldom lies beyond the ends.
func nearestIn(entries []uint64, node int) uint64 {
	if uint(node) < uint(len(entries)) {
		return entries[node]
	}
	return entries[max(0, min(node, len(entries)-1))]
}

// windowsOf returns for each code of a contour six octal digits, a stride apart:
// three before it, itself and two after. The codes are read round and round.
func (b *Bag) windowsOf(codes []byte, stride int) []uint64 {
	b.hashes = slices.Grow(b.hashes[:0], len(codes))[:len(codes)]
	windows, step := b.hashes, stride%len(codes)
	for first := range min(stride, len(codes)) {
		var window uint64
		next := (first + 3*stride*(len(codes)-1)) % len(codes)
		for i := first - (MaxChainK-1)*stride; i < len(windows); i += stride {
			if window = window<<3 | uint64(codes[next]&7); i >= 0 {
				windows[i] = window
			}
			if next += step; next >= len(codes) {
				next -= len(codes)
			}
		}
	}
	return windows
}

// A run's codes are a stride apart for every so many nodes across the glyphs, up
// to a limit. That is three on the normalised grid, where it takes a sixth off
// the errors on MNIST from 10 examples a class.
const nodesPerStride, maxStride = 7, 3

// fitZoning returns the zoning that covers nearly all nodes of the chain codes.
func fitZoning(k int, grain Grain, samples []sample.Sample) *zoning {
	var xs, ys []int
	for i := range min(len(samples), zoningPatterns) {
		s := &samples[scattered(i, len(samples))]
		for c := range s.String.Contours() {
			for node := range c.Walk() {
				if !infer.IsStray(s.Label) {
					xs, ys = append(xs, int(node.X)), append(ys, int(node.Y))
				}
			}
		}
	}
	horizontal, vertical := fitAxis(xs), fitAxis(ys)
	return newZoning(k, max(1, min(max(horizontal.nodes, vertical.nodes)/nodesPerStride, grains[grain].longestStride)), grain, horizontal, vertical)
}

func fitAxis(values []int) axis {
	if len(values) == 0 {
		return axis{0, 1}
	}
	slices.Sort(values)
	outliers := len(values) / 1000
	low, high := values[outliers], values[len(values)-1-outliers]
	return axis{max(-maxNodes, min(low, maxNodes)), min(high-low+1, maxNodes)}
}

func (z *zoning) write(w *wire.Writer) {
	w.Int(int(z.grain)*maxStride + z.stride - 1)
	for _, a := range []axis{z.horizontal, z.vertical} {
		w.Int(a.low + maxNodes)
		w.Int(a.nodes - 1)
	}
}

func readZoning(r *wire.Reader, k int, strided bool) *zoning {
	spacing := 0 // the grain and the stride
	if strided {
		spacing = r.Below(len(grains) * maxStride)
	}
	readAxis := func() axis { return axis{r.Below(2*maxNodes+1) - maxNodes, 1 + r.Below(maxNodes)} }
	return newZoning(k, 1+spacing%maxStride, Grain(spacing/maxStride), readAxis(), readAxis())
}
