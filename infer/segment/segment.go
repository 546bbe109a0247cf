// Package segment cuts samples into the segments that a threshold-testable
// language counts.
//
// The segments of a chain code are runs of codes with their place on the grid,
// those of a plain string are runs of symbols, and those of a tree are its forks.
// A [Scheme] gives each a key. A [Vocabulary] numbers the commonest in a training set.
package segment

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A Kind is a kind of pattern, with its own idea of a segment.
type Kind int

// The kinds of pattern. Their numbers are stored in models.
const (
	Strings Kind = iota
	ChainCodes
	Trees
	kinds // how many there are
)

func (k Kind) String() string { return [kinds]string{"strings", "chain codes", "trees"}[k] }

// KindOf returns the kind of the samples, which is ChainCodes only if every one
// is a well-formed chain code.
func KindOf(samples []sample.Sample) (Kind, error) {
	placed, plain := false, false
	for i := range samples {
		s := &samples[i]
		if s.IsTree() != samples[0].IsTree() {
			return 0, errors.New("the samples are a mix of strings and trees")
		}
		placed = placed || len(s.String.Starts) > 0
		plain = plain || !s.String.IsChain()
	}
	switch {
	case samples[0].IsTree():
		return Trees, nil
	case placed && !plain:
		return ChainCodes, nil
	}
	return Strings, nil
}

// A Scheme says which segments are counted.
type Scheme struct {
	Kind Kind
	// K is the length of the longest segment, and R the most occurrences of one that count.
	K, R   int
	zoning *zoning // of chain codes
}

// The limits on k and r. A chain code's table grows eightfold with each step of
// k, and a count must fit a byte.
const (
	MaxChainK = 6
	MaxK      = 32
	MaxR      = 255
)

// defaults holds k and r for each kind. A zone has room for few codes, so a lower
// r gains nothing on MNIST and only costs the time to count.
var defaults = [kinds]struct{ k, r int }{
	Strings:    {4, 4},
	ChainCodes: {3, MaxR},
	Trees:      {3, 3},
}

// NewScheme returns a scheme whose keys mean the same in every run. A k or r of
// zero stands for the kind's default. The zones of chain codes cover a normalised glyph.
func NewScheme(kind Kind, k, r int) (Scheme, error) {
	s := Scheme{Kind: kind, K: cmp.Or(k, defaults[kind].k), R: cmp.Or(r, defaults[kind].r)}
	if err := s.checkLimits(); err != nil {
		return s, &infer.SettingsError{Err: err}
	}
	if kind == ChainCodes {
		s.zoning = newZoning(s.K, 1, Fine, normalAxis, normalAxis)
	}
	return s, nil
}

func (s *Scheme) checkLimits() error {
	limit := MaxK
	if s.Kind == ChainCodes {
		limit = MaxChainK
	}
	if s.K < 1 || s.K > limit {
		return fmt.Errorf("k must be from 1 to %d for %v, not %d", limit, s.Kind, s.K)
	}
	if s.R < 1 || s.R > MaxR {
		return fmt.Errorf("r must be from 1 to %d, not %d", MaxR, s.R)
	}
	return nil
}

// A Bag holds the segments found in one pattern. The zero value is ready to use.
type Bag struct {
	// Keys holds every segment, once for each time that it occurs, and Rows those
	// that a vocabulary knows.
	Keys []uint64
	Rows []int32
	// At holds the position in the pattern of each key, and then of each row.
	// Chain codes are spared the work unless Locate is set.
	At     []int32
	Locate bool

	rowCounts []uint8
	keyCounts map[uint64]int
	hashes    []uint64
}

// Views returns the number of patterns in a sample that the scheme reads.
func (s *Scheme) Views(of *sample.Sample) int {
	if s.Kind == ChainCodes {
		return 1 + len(of.Views)
	}
	return 1
}

// View returns the string of a sample for view 0, and else one of its Views.
func View(s *sample.Sample, view int) *sample.String {
	if view == 0 {
		return &s.String
	}
	return &s.Views[view-1]
}

// Cut sets the keys of b to the segments of one view of a sample.
func (s *Scheme) Cut(b *Bag, from *sample.Sample, view int) error {
	err := s.cutUnnumbered(b, from, view)
	if err == nil && s.Kind != ChainCodes {
		b.numberOccurrences(s.R)
	}
	return err
}

// cutUnnumbered gives every occurrence of a segment the same key.
func (s *Scheme) cutUnnumbered(b *Bag, from *sample.Sample, view int) error {
	b.Keys, b.At = b.Keys[:0], b.At[:0]
	switch {
	case s.Kind == Trees && !from.IsTree():
		return infer.ErrWantTree
	case s.Kind != Trees && from.IsTree():
		return infer.ErrWantString
	case s.Kind == ChainCodes:
		return b.addPlacedRuns(View(from, view), s.zoning)
	case s.Kind == Trees:
		b.addForks(from.Tree, s.K)
	default:
		b.addRuns(from.String, s.K)
	}
	return nil
}
