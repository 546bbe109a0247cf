package segment

import (
	"cmp"
	"context"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// The most segments in a vocabulary. For chain codes, rarer ones add to the
// model's size and not to its accuracy, since the shorter ones within them are
// still known, and a few examples can only teach the commonest. Other alphabets
// may be far larger.
const (
	minChainSegments, maxChainSegments = 3500, 7500
	maxHashedSegments                  = 20_000
)

// The survey of which segments are common reads at most surveyPatterns, and
// stops early at surveySegments different segments. Zones need fewer patterns.
const (
	surveyPatterns = 10_000
	surveySegments = 2_000_000
	zoningPatterns = 1000
	// So many distortions of each sample show its usual variations, and so many in all those of a set.
	surveyCopies, surveyDistortions = 20, 4000
)

// Survey returns the vocabulary of the commonest segments in a set, and in its
// distortions. It fits the zones of chain codes to the set.
func (s Scheme) Survey(ctx context.Context, set *infer.TrainingSet, grain Grain, seed uint64) (*Vocabulary, error) {
	if s.Kind == ChainCodes {
		s.zoning = fitZoning(s.K, grain, set.Samples)
	}
	v, _, err := (&Vocabulary{Scheme: s}).Extend(ctx, set, seed)
	return v, err
}

// Extend returns a vocabulary that also has the commonest segments of a set, and
// the row there of each row of v.
func (v *Vocabulary) Extend(ctx context.Context, set *infer.TrainingSet, seed uint64) (_ *Vocabulary, rows []int32, _ error) {
	counts, err := v.count(ctx, set, seed)
	if err != nil {
		return nil, nil, err
	}
	limit := maxHashedSegments
	if v.Kind == ChainCodes {
		limit = min(minChainSegments+len(set.Samples), maxChainSegments, maxChainRows-v.Len())
	}
	slices.SortFunc(counts, func(a, b keyCount) int { return cmp.Or(b.count-a.count, cmp.Compare(a.key, b.key)) })
	keys := slices.Clone(v.keys)
	for _, c := range counts[:min(limit, len(counts))] {
		keys = append(keys, c.key)
	}
	slices.Sort(keys)
	larger := &Vocabulary{Scheme: v.Scheme}
	larger.setKeys(slices.Compact(keys))
	for _, key := range v.keys {
		row, _ := larger.row(key)
		rows = append(rows, row)
	}
	return larger, rows, nil
}

type keyCount struct {
	key   uint64
	count int
}

// count returns how often each segment occurs in some of a set's patterns.
func (s *Scheme) count(ctx context.Context, set *infer.TrainingSet, seed uint64) (counts []keyCount, _ error) {
	n := len(set.Samples)
	patterns, distort := min(n, surveyPatterns), infer.Distorter(nil)
	if set.NewDistorter != nil {
		patterns, distort = min(surveyCopies*n, surveyDistortions), set.NewDistorter()
	}
	places := map[uint64]int{} // in counts
	var b Bag
	var distorted sample.Sample
	for i := 0; i < patterns && len(counts) < surveySegments; i++ {
		pattern := &set.Samples[scattered(i, n)]
		if distort != nil {
			distort(scattered(i, n), mix(seed, uint64(i)), &distorted)
			pattern = &distorted
		}
		if err := cmp.Or(ctx.Err(), s.Cut(&b, pattern, 0)); err != nil {
			return nil, err
		}
		for _, key := range b.Keys {
			place, seen := places[key]
			if !seen {
				place, places[key], counts = len(counts), len(counts), append(counts, keyCount{key: key})
			}
			counts[place].count++
		}
	}
	return counts, nil
}

// scattered returns the ith of n indexes in an order that visits all parts of a
// set alike, however it is sorted.
func scattered(i, n int) int {
	const prime = 2_654_435_761 // larger than any n, so no index comes twice in n
	return int(uint64(i) * prime % uint64(n))
}
