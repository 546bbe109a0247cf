package segment

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer/internal/segmenttest"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// plainPlacedRuns names each run of a chain code by its codes and its zone.
func plainPlacedRuns(s sample.String, k int, z *zoning) (names []string) {
	for i, codes := range strings.Split(string(s.Text), "|") {
		x, y, n := int(s.Starts[i].X), int(s.Starts[i].Y), len(codes)
		for at := range n {
			for length := 1; length <= k; length++ {
				if z.grain == Lean && length == 1 && k > 1 {
					continue
				}
				var run []byte
				for j := range length {
					run = append(run, codes[(at+(j-length/2)*z.stride+3*z.stride*n)%n])
				}
				zone := func(a axis, node int) int { return z.zone(a, max(0, min(node-a.low, a.nodes-1)), length) }
				names = append(names, fmt.Sprint(string(run), " in ", zone(z.horizontal, x), zone(z.vertical, y)))
			}
			x, y = x+sample.Step(codes[at]).X, y+sample.Step(codes[at]).Y
		}
	}
	return names
}

func TestEachPlacedRunHasAKeyOfItsOwn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for k := 1; k <= MaxChainK; k++ {
		z := newZoning(k, 1+k%3, Grain((k+1)%3), axis{-8, 17}, axis{-12, 30})
		keyOf, nameOf := map[string]uint64{}, map[uint64]string{}
		for range 200 {
			var b Bag
			s := segmenttest.Chain(random)
			names := plainPlacedRuns(s, k, z)
			if err := b.addPlacedRuns(&s, z); err != nil || len(b.Keys) != len(names) {
				t.Fatalf("k=%d, %s: %d keys for %d runs, error %v", k, s, len(b.Keys), len(names), err)
			}
			for i, key := range b.Keys {
				if _, seen := keyOf[names[i]]; !seen && nameOf[key] == "" {
					keyOf[names[i]], nameOf[key] = key, names[i]
				}
				if keyOf[names[i]] != key || nameOf[key] != names[i] || key >= uint64(z.keys) {
					t.Fatalf("k=%d: %q has key %d of %d, which is that of %q", k, names[i], key, z.keys, nameOf[key])
				}
			}
		}
	}
}

// Stored models hold keys, so these must never change.
func TestEachStoredGrainKeepsItsKeys(t *testing.T) {
	s := sample.String{Text: []byte("0124456"), Starts: []sample.Node{{X: 5, Y: -3}}}
	for spacing, want := range map[byte]string{
		2: "[480 3496 16012 489 3505 16084]", 5: "[144 1384 6028 145 1457 6100]", 7: "[2152 14722 2161 14796 2114 14420]",
	} {
		w := wire.Writer{spacing}
		for _, n := range []int{maxNodes - 12, 24, maxNodes - 12, 24} {
			w.Int(n)
		}
		var b Bag
		if err := b.addPlacedRuns(&s, readZoning(wire.NewReader(w), 3, true)); err != nil || fmt.Sprint(b.Keys[:6]) != want {
			t.Errorf("spacing %d: keys %v, error %v; want %s", spacing, b.Keys[:6], err, want)
		}
	}
}

func TestPlacedRunsCountUpToR(t *testing.T) {
	s := sample.Sample{String: sample.String{Text: []byte("0000044"), Starts: []sample.Node{{}}}}
	for r, want := range map[int][]int32{1: {0, 1}, 3: {0, 0, 0, 1, 1}, 9: {0, 0, 0, 0, 0, 1, 1}} {
		v := &Vocabulary{Scheme: Scheme{ChainCodes, 1, r, newZoning(1, 1, Fine, axis{0, 1}, axis{0, 1})}}
		v.setKeys([]uint64{0, 4})
		var b Bag
		for range 2 { // the counts start afresh
			if err := v.Read(&b, &s, 0); err != nil || !slices.Equal(b.Rows, want) {
				t.Errorf("r=%d: rows %v, error %v; want %v", r, b.Rows, err, want)
			}
		}
	}
}

func sortedKeys(t *testing.T, v *Scheme, s sample.Sample) string {
	t.Helper()
	var b Bag
	if err := v.Cut(&b, &s, 0); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(slices.Sorted(slices.Values(b.Keys)))
}

// Two strings must look alike just when no (k,r)-testable language tells them apart.
func TestStringsHaveTheSameKeysIfTheyHaveTheSameCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, v := range []*Scheme{{K: 1, R: 1}, {K: 2, R: 2}, {K: 3, R: 1}} {
		countsOf, keysOf := map[string]string{}, map[string]string{}
		for range 1000 {
			text := segmenttest.Text(random, "ab", random.IntN(10))
			marked, counts := "#"+text+"#", map[string]int{}
			for i := range marked {
				for j := i + 1; j <= min(i+v.K, len(marked)); j++ {
					counts[marked[i:j]] = min(counts[marked[i:j]]+1, v.R)
				}
			}
			keys, plain := sortedKeys(t, v, sample.Sample{String: sample.Chars(text)}), fmt.Sprint(counts)
			if countsOf[keys] == "" && keysOf[plain] == "" {
				countsOf[keys], keysOf[plain] = plain, keys
			}
			if countsOf[keys] != plain || keysOf[plain] != keys {
				t.Fatalf("k=%d, r=%d: %q has the counts %s, but the keys of %s", v.K, v.R, text, plain, countsOf[keys])
			}
		}
	}
}

func TestForksTellTreesApart(t *testing.T) {
	seen := map[string]bool{}
	texts := strings.Fields("{a} {b} {s{a}} {s{a}{b}} {s{b}{a}} {s{s{a}}{b}} {s{a}{s{b}}} {s{s{a}{b}}} {s{ab}}")
	for _, text := range texts {
		tree, err := sample.ParseTree(text)
		if err != nil {
			t.Fatal(err)
		}
		seen[sortedKeys(t, &Scheme{Kind: Trees, K: 2, R: 2}, sample.Sample{Tree: tree})] = true
	}
	if len(seen) != len(texts) {
		t.Errorf("%d trees have only these keys: %v", len(texts), slices.Collect(maps.Keys(seen)))
	}
}
