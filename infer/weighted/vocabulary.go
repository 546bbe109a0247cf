package weighted

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// A kind is a kind of pattern, with its own idea of a segment.
type kind int

const (
	plainStrings kind = iota
	chainCodes
	trees
	kinds // how many there are
)

func (k kind) String() string { return [kinds]string{"strings", "chain codes", "trees"}[k] }

// A vocabulary is the segments that a model has weights for. Each is known by a
// key, and has the row of that key's place in keys.
type vocabulary struct {
	kind kind
	k, r int
	keys []uint64 // sorted

	// Chain codes have so few keys that these index a table.
	zoning *zoning
	direct []int32 // the row plus one, or 0
	hashed map[uint64]int32
}

// setKeys makes the vocabulary that of the given keys, which are sorted.
func (v *vocabulary) setKeys(keys []uint64) {
	v.keys = keys
	if v.kind == chainCodes {
		v.direct = make([]int32, v.zoning.keys)
		for row, key := range keys {
			v.direct[key] = int32(row + 1)
		}
		return
	}
	v.hashed = make(map[uint64]int32, len(keys))
	for row, key := range keys {
		v.hashed[key] = int32(row)
	}
}

// A bag holds the segments found in one pattern.
type bag struct {
	// keys holds every segment, and rows those that the vocabulary knows.
	keys []uint64
	rows []int32
	// at holds the position in the pattern of each key, and then of each row.
	at []int32

	rowCounts []uint8
	keyCounts map[uint64]int
	hashes    []uint64
}

// scale is the factor of each row in the sum. It keeps the sums of long and
// short patterns alike in size.
func (b *bag) scale() float32 { return float32(1 / math.Sqrt(float64(max(1, len(b.rows))))) }

// views returns the number of patterns in a sample that the vocabulary reads.
func (v *vocabulary) views(s *sample.Sample) int {
	if v.kind == chainCodes {
		return 1 + len(s.Views)
	}
	return 1
}

// viewOf returns the string of a sample for view 0, and else one of its Views.
func viewOf(s *sample.Sample, view int) *sample.String {
	if view == 0 {
		return &s.String
	}
	return &s.Views[view-1]
}

// segment sets the keys of b to the segments of one view of a sample.
func (v *vocabulary) segment(b *bag, s *sample.Sample, view int) error {
	b.keys, b.at = b.keys[:0], b.at[:0]
	switch v.kind {
	case chainCodes:
		return b.addPlacedRuns(viewOf(s, view), v.zoning)
	case trees:
		b.addForks(s.Tree, v.k)
	default:
		b.addRuns(s.String, v.k)
	}
	b.numberOccurrences(v.r)
	return nil
}

// read sets the rows of b to those of one view of a sample.
func (v *vocabulary) read(b *bag, s *sample.Sample, view int) error {
	if err := v.kind.check(s); err != nil {
		return err
	}
	if err := v.segment(b, s, view); err != nil {
		return err
	}
	rows, at, found := slices.Grow(b.rows[:0], len(b.keys))[:len(b.keys)], b.at, 0
	if direct := v.direct; v.kind == chainCodes {
		for i, key := range b.keys {
			// Every key is written and the known ones kept, which needs no branch.
			entry := direct[key]
			rows[found], at[found] = entry-1, at[i]
			found += int(min(entry, 1))
		}
	} else {
		for i, key := range b.keys {
			if row, known := v.hashed[key]; known {
				rows[found], at[found] = row, at[i]
				found++
			}
		}
	}
	if b.rows = rows[:found]; v.kind == chainCodes && len(b.keys) > v.k*v.r {
		b.capRepeats(v.r, len(v.keys))
	}
	return nil
}

// capRepeats keeps the first r occurrences of each row, of which there are so many.
func (b *bag) capRepeats(r, rows int) {
	b.rowCounts = slices.Grow(b.rowCounts[:0], rows)[:rows]
	kept := b.rows[:0]
	for i, row := range b.rows {
		if int(b.rowCounts[row]) < r {
			b.rowCounts[row]++
			b.at[len(kept)], kept = b.at[i], append(kept, row)
		}
	}
	b.rows = kept
	for _, row := range kept {
		b.rowCounts[row] = 0
	}
}

func (v *vocabulary) write(w *wire.Writer) {
	w.Int(int(v.kind))
	w.Int(v.k)
	w.Int(v.r)
	if v.kind == chainCodes {
		v.zoning.write(w)
	}
	var gaps []byte
	var last uint64
	for _, key := range v.keys {
		gaps, last = binary.AppendUvarint(gaps, key-last), key
	}
	w.Bytes(gaps)
}

func readVocabulary(r *wire.Reader) *vocabulary {
	v := &vocabulary{kind: kind(r.Below(int(kinds))), k: r.Int(), r: r.Int()}
	if r.Require(v.checkLimits() == nil); r.Err() != nil {
		return v
	}
	if v.kind == chainCodes {
		v.zoning = readZoning(r, v.k)
	}
	var keys []uint64
	var last uint64
	for gaps := r.Bytes(); len(gaps) > 0 && r.Err() == nil; {
		gap, size := binary.Uvarint(gaps)
		key := last + gap
		r.Require(size > 0 && (key > last || len(keys) == 0) && (v.kind != chainCodes || key < uint64(v.zoning.keys)))
		keys, last, gaps = append(keys, key), key, gaps[max(0, size):]
	}
	if r.Err() == nil {
		v.setKeys(keys)
	}
	return v
}

// The limits on k and r. A chain code's table grows eightfold with each step of
// k, and a count must fit a byte.
const (
	maxChainK = 6
	maxK      = 32
	maxR      = 255
)

func (v *vocabulary) checkLimits() error {
	limit := maxK
	if v.kind == chainCodes {
		limit = maxChainK
	}
	if v.k < 1 || v.k > limit {
		return fmt.Errorf("k must be from 1 to %d for %v, not %d", limit, v.kind, v.k)
	}
	if v.r < 1 || v.r > maxR {
		return fmt.Errorf("r must be from 1 to %d, not %d", maxR, v.r)
	}
	return nil
}

// check reports a tree where a string is wanted, or the reverse.
func (k kind) check(s *sample.Sample) error {
	switch {
	case k == trees && !s.IsTree():
		return infer.ErrWantTree
	case k != trees && s.IsTree():
		return infer.ErrWantString
	}
	return nil
}
