package segment

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// The most segments in a vocabulary. For chain codes, rarer ones add to the
// model's size and not to its accuracy on MNIST, since the shorter ones within
// them are still known. Other alphabets may be far larger.
const (
	maxChainSegments  = 7500
	maxHashedSegments = 20_000
)

// The survey of which segments are common reads at most surveyPatterns, and
// stops early at surveySegments different segments. Zones need fewer patterns.
const (
	surveyPatterns = 10_000
	surveySegments = 2_000_000
	zoningPatterns = 1000
)

// Survey returns the vocabulary of the commonest segments in a set, and in its
// distortions. It fits the zones of chain codes to the set.
func (scheme Scheme) Survey(ctx context.Context, set *infer.TrainingSet, seed uint64) (*Vocabulary, error) {
	v, limit := &Vocabulary{Scheme: scheme}, maxHashedSegments
	if v.Kind == ChainCodes {
		v.zoning, limit = fitZoning(v.K, set.Samples), maxChainSegments
	}

	n := len(set.Samples)
	patterns, distort := min(n, surveyPatterns), infer.Distorter(nil)
	if set.NewDistorter != nil {
		const copies = 100 // enough of each sample to show its usual variations
		patterns, distort = min(copies*n, surveyPatterns), set.NewDistorter()
	}
	counts := map[uint64]int{}
	var b Bag
	var distorted sample.Sample
	for i := 0; i < patterns && len(counts) < surveySegments; i++ {
		s := &set.Samples[scattered(i, n)]
		if distort != nil {
			distort(scattered(i, n), mix(seed, uint64(i)), &distorted)
			s = &distorted
		}
		if err := cmp.Or(ctx.Err(), v.Cut(&b, s, 0)); err != nil {
			return nil, err
		}
		for _, key := range b.Keys {
			counts[key]++
		}
	}
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b uint64) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	v.setKeys(slices.Sorted(slices.Values(keys[:min(limit, len(keys))])))
	return v, nil
}

// scattered returns the ith of n indexes in an order that visits all parts of a
// set alike, however it is sorted.
func scattered(i, n int) int {
	const prime = 2_654_435_761 // larger than any n, so no index comes twice in n
	return int(uint64(i) * prime % uint64(n))
}
