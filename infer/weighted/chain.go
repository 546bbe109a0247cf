package weighted

import (
	"bytes"
	"errors"
	"slices"

	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// The segments of a chain code are its runs of 1 to k codes, read round each
// contour, together with the zone of the grid in which the run's middle lies.

var errNotChain = errors.New("the model reads chain codes with a start point for each contour, and the sample is not one")

// An axis is the range of nodes, in one direction, that is divided into zones.
// Nodes outside it count as its ends.
type axis struct{ low, nodes int }

// maxNodes bounds an axis, and so the tables that go with it.
const maxNodes = 1 << 14

// zonesAcross holds the number of zones along an axis for runs of each length.
// Short runs say little but their place, so they get narrow zones. Long runs get
// wide ones, or each would be too rare to learn from.
var zonesAcross = [maxChainK]int{zA, zB, zC, zD, 3, 2}

const (
	zA = 12
	zB = 9
	zC = 6
	zD = 3
)

// A zoning gives the keys of placed runs.
type zoning struct {
	k          int
	horizontal axis
	vertical   axis
	// A run's key is its codes, as octal digits, plus the entries for its length
	// in the column and the row of its middle node.
	columns, rows [][maxChainK]uint32
	// keys is the number of possible keys.
	keys int
}

func newZoning(k int, horizontal, vertical axis) *zoning {
	z := &zoning{k: k, horizontal: horizontal, vertical: vertical}
	z.columns, z.rows = make([][maxChainK]uint32, horizontal.nodes), make([][maxChainK]uint32, vertical.nodes)
	for length := 1; length <= k; length++ {
		runs := 1 << (3 * length)
		across, down := 1+horizontal.zone(horizontal.nodes-1, length), 1+vertical.zone(vertical.nodes-1, length)
		for x := range z.columns {
			z.columns[x][length-1] = uint32(z.keys + horizontal.zone(x, length)*runs)
		}
		for y := range z.rows {
			z.rows[y][length-1] = uint32(vertical.zone(y, length) * across * runs)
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

// The move of each code.
var (
	stepX = [8]int{1, 1, 0, -1, -1, -1, 0, 1}
	stepY = [8]int{0, 1, 1, 1, 0, -1, -1, -1}
)

// eachContour calls visit with the codes of each contour that has any, the
// position of the first of them, and its start.
func eachContour(s *sample.String, visit func(codes []byte, at int, start sample.Node)) error {
	at := 0
	for _, start := range s.Starts {
		if at > len(s.Text) {
			return errNotChain
		}
		codes, _, _ := bytes.Cut(s.Text[at:], []byte{sample.Separator})
		var strays byte
		for _, code := range codes {
			strays |= code ^ '0'
		}
		if strays > 7 {
			return errNotChain
		}
		if len(codes) > 0 {
			visit(codes, at, start)
		}
		at += len(codes) + 1
	}
	if at <= len(s.Text) && len(s.Text) > 0 {
		return errNotChain
	}
	return nil
}

// addPlacedRuns adds the segments of a chain code.
func (b *bag) addPlacedRuns(s *sample.String, z *zoning) error {
	b.keys, b.at = slices.Grow(b.keys, z.k*len(s.Text)), slices.Grow(b.at, z.k*len(s.Text))
	return eachContour(s, func(codes []byte, at int, start sample.Node) {
		// The window holds the codes round the current node, the latest lowest.
		const ahead = maxChainK / 2
		var window uint32
		n, k := len(codes), z.k
		for i := -ahead; i < ahead-1; i++ {
			window = window<<3 | uint32(codes[(i+ahead*n)%n]&7)
		}
		next := (ahead - 1) % n
		x, y := int(start.X)-z.horizontal.low, int(start.Y)-z.vertical.low
		filled := len(b.keys)
		b.keys, b.at = b.keys[:filled+n*k], b.at[:filled+n*k]
		keys, places := b.keys[filled:], b.at[filled:]
		for i, code := range codes {
			window = window<<3 | uint32(codes[next]&7)
			if next++; next == n {
				next = 0
			}
			column, row := &z.columns[max(0, min(x, len(z.columns)-1))], &z.rows[max(0, min(y, len(z.rows)-1))]
			for j := range k {
				run := window >> (3 * (ahead - 1 - j/2)) & (8<<(3*j) - 1)
				keys[i*k+j], places[i*k+j] = uint64(column[j]+row[j]+run), int32(at+i)
			}
			x, y = x+stepX[code&7], y+stepY[code&7]
		}
	})
}

// fitZoning returns the zoning that covers nearly all nodes of the samples.
func fitZoning(k int, samples []*sample.Sample) (*zoning, error) {
	var xs, ys []int
	for _, s := range samples {
		err := eachContour(&s.String, func(codes []byte, _ int, start sample.Node) {
			x, y := int(start.X), int(start.Y)
			for _, code := range codes {
				xs, ys = append(xs, x), append(ys, y)
				x, y = x+stepX[code&7], y+stepY[code&7]
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return newZoning(k, fitAxis(xs), fitAxis(ys)), nil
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
	for _, a := range []axis{z.horizontal, z.vertical} {
		w.Int(a.low + maxNodes)
		w.Int(a.nodes - 1)
	}
}

func readZoning(r *wire.Reader, k int) *zoning {
	readAxis := func() axis { return axis{r.Below(2*maxNodes+1) - maxNodes, 1 + r.Below(maxNodes)} }
	return newZoning(k, readAxis(), readAxis())
}
