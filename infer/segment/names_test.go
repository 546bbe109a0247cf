package segment

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/sample"
)

func growTree(random *rand.Rand, tree *sample.Tree, depth int) {
	if depth == 0 || random.IntN(4) == 0 {
		tree.AddLeaf(string(rune('a' + random.IntN(2))))
		return
	}
	node := tree.Open()
	for range 1 + random.IntN(3) {
		growTree(random, tree, depth-1)
	}
	tree.Close(node)
}

func TestEachKeyHasOneNameAndEachNameOneKey(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	nameOf, keyOf := map[uint64]string{}, map[string]uint64{}
	for i := range 400 {
		var bag Bag
		var names []string
		if i%2 == 0 {
			var tree sample.Tree
			growTree(random, &tree, 4)
			bag.addForks(tree, 3)
			names = forkNames(tree, 3)
		} else {
			s := sample.Chars(fmt.Sprintf("%b", random.IntN(200)))
			bag.addRuns(s, 4)
			names = runNames(s, 4)
		}
		if len(names) != len(bag.Keys) {
			t.Fatalf("%d names for %d keys", len(names), len(bag.Keys))
		}
		for j, key := range bag.Keys {
			if name, seen := nameOf[key]; seen && name != names[j] {
				t.Fatalf("%q and %q have one key", name, names[j])
			}
			if other, seen := keyOf[names[j]]; seen && other != key {
				t.Fatalf("%q has two keys", names[j])
			}
			nameOf[key], keyOf[names[j]] = names[j], key
		}
	}
}

// The columns are in users' files, and must never change.
func TestColumnsOfAChainCode(t *testing.T) {
	scheme, err := NewScheme(ChainCodes, 3, 0)
	if err != nil {
		t.Fatal(err)
	}
	square := sample.Sample{String: sample.Chars("0246")}
	square.String.Starts = []sample.Node{{X: 0, Y: 0}}
	square.Views = []sample.String{square.String}
	counter, names := Counter{Scheme: scheme}, map[int]string{}
	counts, err := counter.Count(nil, &square)
	if err != nil || counter.Name(names, &square) != nil {
		t.Fatal(err)
	}
	var got []string
	for _, count := range counts {
		got = append(got, fmt.Sprintf("%d:%d %s", count.Column, count.N, names[count.Column]))
	}
	want := []string{
		"673:2 0 in 6,6", "675:2 2 in 6,6", "677:2 4 in 6,6", "679:2 6 in 6,6",
		"3915:2 02 in 4,4", "3933:2 24 in 4,4", "3951:2 46 in 4,4", "3961:2 60 in 4,4",
		"18845:2 024 in 3,3", "18991:2 246 in 3,3", "19129:2 460 in 3,3", "19211:2 602 in 3,3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}
