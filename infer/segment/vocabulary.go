package segment

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// A Vocabulary is the segments that a model has weights for. Each is known by a
// key, and has the row of that key's place in keys.
type Vocabulary struct {
	Scheme
	keys []uint64 // sorted

	// Chain codes have so few keys that these index a table.
	direct []uint16 // the row plus one, or 0
	hashed map[uint64]int32
}

// maxChainRows lets the table of a chain code's rows be small enough for the fastest cache.
const maxChainRows = math.MaxUint16

// setKeys makes the vocabulary that of the given keys, which are sorted.
func (v *Vocabulary) setKeys(keys []uint64) {
	v.keys = keys
	if v.Kind == ChainCodes {
		v.direct = make([]uint16, v.zoning.keys)
		for row, key := range keys {
			v.direct[key] = uint16(row + 1)
		}
		return
	}
	v.hashed = make(map[uint64]int32, len(keys))
	for row, key := range keys {
		v.hashed[key] = int32(row)
	}
}

// Len returns the number of rows.
func (v *Vocabulary) Len() int { return len(v.keys) }

// Read sets the rows of b to those of one view of a sample.
func (v *Vocabulary) Read(b *Bag, s *sample.Sample, view int) error {
	if err := v.Cut(b, s, view); err != nil {
		return err
	}
	rows, at, found := slices.Grow(b.Rows[:0], len(b.Keys))[:len(b.Keys)], b.At, 0
	if direct := v.direct; v.Kind == ChainCodes && !b.Locate {
		for _, key := range b.Keys {
			// Every key is written and the known ones kept, which needs no branch.
			entry := int32(direct[key])
			rows[found] = entry - 1
			found += int(uint32(-entry) >> 31)
		}
	} else {
		for i, key := range b.Keys {
			if row, known := v.row(key); known {
				rows[found], at[found] = row, at[i]
				found++
			}
		}
	}
	if b.Rows = rows[:found]; v.Kind == ChainCodes && len(b.Keys) > len(v.zoning.runs)*v.R {
		b.capRepeats(v.R, len(v.keys))
	}
	return nil
}

func (v *Vocabulary) row(key uint64) (_ int32, known bool) {
	if v.Kind == ChainCodes {
		return int32(v.direct[key]) - 1, v.direct[key] > 0
	}
	row, known := v.hashed[key]
	return row, known
}

// capRepeats keeps the first r occurrences of each row, of which there are so many.
func (b *Bag) capRepeats(r, rows int) {
	b.rowCounts = slices.Grow(b.rowCounts[:0], rows)[:rows]
	kept := b.Rows[:0]
	for i, row := range b.Rows {
		if int(b.rowCounts[row]) < r {
			b.rowCounts[row]++
			if b.Locate {
				b.At[len(kept)] = b.At[i]
			}
			kept = append(kept, row)
		}
	}
	b.Rows = kept
	for _, row := range kept {
		b.rowCounts[row] = 0
	}
}

// Encode writes what [Decode] reads.
func (v *Vocabulary) Encode(w *wire.Writer) {
	w.Int(int(v.Kind))
	w.Int(v.K)
	w.Int(v.R)
	if v.Kind == ChainCodes {
		v.zoning.write(w)
	}
	var gaps []byte
	var last uint64
	for _, key := range v.keys {
		gaps, last = binary.AppendUvarint(gaps, key-last), key
	}
	w.Bytes(gaps)
}

// Decode reads a vocabulary, which is of use only if r has no error afterwards.
// Those of release 0.1.0 are not strided: their bytes have no stride.
func Decode(r *wire.Reader, strided bool) *Vocabulary {
	v := &Vocabulary{Scheme: Scheme{Kind: Kind(r.Below(int(kinds))), K: r.Int(), R: r.Int()}}
	if r.Require(v.checkLimits() == nil); r.Err() != nil {
		return v
	}
	if v.Kind == ChainCodes {
		v.zoning = readZoning(r, v.K, strided)
	}
	var keys []uint64
	var last uint64
	for gaps := r.Bytes(); len(gaps) > 0 && r.Err() == nil; {
		gap, size := binary.Uvarint(gaps)
		key := last + gap
		r.Require(size > 0 && (key > last || len(keys) == 0) && (v.Kind != ChainCodes || key < uint64(v.zoning.keys)))
		keys, last, gaps = append(keys, key), key, gaps[max(0, size):]
	}
	if r.Require(v.Kind != ChainCodes || len(keys) <= maxChainRows); r.Err() == nil {
		v.setKeys(keys)
	}
	return v
}
