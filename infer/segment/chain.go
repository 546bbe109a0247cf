package segment

import (
	"errors"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// The segments of a chain code are its runs of 1 to k codes, read round each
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

// zonesAcross holds the number of zones along an axis for runs of each length.
// Short runs say little but their place, so they get narrow zones. Long runs get
// wide ones, or each would be too rare to learn from. Chosen on MNIST, Omniglot
// and MPEG-7.
var zonesAcross = [MaxChainK]int{12, 9, 6, 3, 3, 2}

// A zoning gives the keys of placed runs.
type zoning struct {
	k int
	// stride is how far apart the codes of a run are.
	stride     int
	horizontal axis
	vertical   axis
	// A run's key is its codes, as octal digits, plus the entries for its length
	// in the column and the row of its middle node.
	columns, rows [][MaxChainK]uint64
	// keys is the number of possible keys.
	keys int
}

func newZoning(k, stride int, horizontal, vertical axis) *zoning {
	z := &zoning{k: k, stride: stride, horizontal: horizontal, vertical: vertical}
	z.columns, z.rows = make([][MaxChainK]uint64, horizontal.nodes), make([][MaxChainK]uint64, vertical.nodes)
	for length := 1; length <= k; length++ {
		runs := 1 << (3 * length)
		across, down := 1+horizontal.zone(horizontal.nodes-1, length), 1+vertical.zone(vertical.nodes-1, length)
		for x := range z.columns {
			z.columns[x][length-1] = uint64(z.keys + horizontal.zone(x, length)*runs)
		}
		for y := range z.rows {
			z.rows[y][length-1] = uint64(vertical.zone(y, length) * across * runs)
		}
		z.keys += across * down * runs
	}
	return z
}

// zone returns the zone of a node for runs of a length. The zones of even
// lengths are half a zone along, so that no border is shared by all lengths.
func (a axis) zone(node, length int) int {
	zones := zonesAcross[length-1]
	width := max(1, (a.nodes+zones/2)/zones)
	return (node + (1-length%2)*width/2) / width
}

// addPlacedRuns adds the segments of a chain code.
func (b *Bag) addPlacedRuns(s *sample.String, z *zoning) error {
	if !s.IsChain() {
		return ErrNotChain
	}
	b.Keys = slices.Grow(b.Keys, z.k*len(s.Text)+MaxChainK)
	for c := range s.Contours() {
		if len(c.Codes) > 0 {
			b.addContour(c, z)
		}
	}
	return nil
}

func (b *Bag) addContour(c sample.Contour, z *zoning) {
	windows := b.windowsOf(c.Codes, z.stride)
	node := sample.Node{X: c.Start.X - int32(z.horizontal.low), Y: c.Start.Y - int32(z.vertical.low)}
	k, filled, keys, columns, rows := z.k, len(b.Keys), b.Keys[:cap(b.Keys)], z.columns, z.rows
	for _, window := range windows {
		column, row := &columns[max(0, min(int(node.X), len(columns)-1))], &rows[max(0, min(int(node.Y), len(rows)-1))]
		// Writing the runs of more lengths and keeping k is quicker than a loop.
		key := (*[MaxChainK]uint64)(keys[filled:])
		key[0] = column[0] + row[0] + window>>6&0o7
		key[1] = column[1] + row[1] + window>>6&0o77
		key[2] = column[2] + row[2] + window>>3&0o777
		if k > 3 {
			key[3] = column[3] + row[3] + window>>3&0o7777
			key[4] = column[4] + row[4] + window&0o77777
			key[5] = column[5] + row[5] + window&0o777777
		}
		filled, node = filled+k, node.Next(byte(window>>6))
	}
	for i := len(b.Keys); b.Locate && i < filled; i++ {
		b.At = append(b.At, int32(c.Offset+(i-len(b.Keys))/k))
	}
	b.Keys = keys[:filled]
}

// windowsOf returns for each code of a contour six octal digits, a stride apart:
// three before it, itself and two after. The codes are read round and round.
func (b *Bag) windowsOf(codes []byte, stride int) []uint64 {
	lead := MaxChainK * stride
	b.hashes = slices.Grow(b.hashes[:0], lead+len(codes))[:lead+len(codes)]
	before, windows, next := b.hashes, b.hashes[stride:], 3*stride*(len(codes)-1)%len(codes)
	for i := range windows {
		windows[i] = before[i]<<3 | uint64(codes[next]&7)
		if next++; next == len(codes) {
			next = 0
		}
	}
	return b.hashes[lead:]
}

// A run's codes are a stride apart for every so many nodes across the glyphs, up
// to a limit. That is three on the normalised grid, where it takes a sixth off
// the errors on MNIST from 10 examples a class.
const nodesPerStride, maxStride = 7, 3

// fitZoning returns the zoning that covers nearly all nodes of the chain codes.
func fitZoning(k int, samples []sample.Sample) *zoning {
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
	return newZoning(k, max(1, min(max(horizontal.nodes, vertical.nodes)/nodesPerStride, maxStride)), horizontal, vertical)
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
	w.Int(z.stride - 1)
	for _, a := range []axis{z.horizontal, z.vertical} {
		w.Int(a.low + maxNodes)
		w.Int(a.nodes - 1)
	}
}

func readZoning(r *wire.Reader, k int, strided bool) *zoning {
	stride := 1
	if strided {
		stride += r.Below(maxStride)
	}
	readAxis := func() axis { return axis{r.Below(2*maxNodes+1) - maxNodes, 1 + r.Below(maxNodes)} }
	return newZoning(k, stride, readAxis(), readAxis())
}
