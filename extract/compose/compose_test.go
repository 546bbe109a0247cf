package compose_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/extract/compose"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/sample"
)

func alphabet(t *testing.T) *compose.Alphabet {
	random, specimens := rand.New(rand.NewPCG(1, 2)), map[string][]compose.Specimen{}
	for i, label := range []string{"ring", "hook", "loops"} {
		for _, side := range []int{20, 60, 300} {
			found, err := new(ink.Finder).Find(pen.Digits[[]int{0, 7, 8}[i]].Draw(random, side))
			if err != nil {
				t.Fatal(err)
			}
			specimens[label] = append(specimens[label], compose.NewSpecimen(found.Bits))
		}
	}
	return compose.NewAlphabet(specimens, []string{"4", "Q"})
}

func TestExampleDependsOnlyOnItsNumber(t *testing.T) {
	a := alphabet(t)
	used := compose.Examples(1, a.Line)
	var got, want sample.LineExample
	for n := range 20 {
		used(n, &got)
		if compose.Examples(1, a.Line)(n, &want); !slices.Equal(got.Line, want.Line) || !slices.Equal(got.Text, want.Text) {
			t.Fatalf("example %d depends on those before it", n)
		}
	}
	if compose.Examples(2, a.Line)(19, &want); reflect.DeepEqual(got, want) {
		t.Error("the seed changes nothing")
	}
}

func TestTargetsLieOnTheirGlyphs(t *testing.T) {
	examples, labels := compose.Examples(1, alphabet(t).Line), map[string]int{}
	var e sample.LineExample
	empty := 0
	for n := range 150 {
		examples(n, &e)
		for _, target := range e.Text {
			if labels[target.Label]++; target.Label == compose.Unknown {
				continue
			}
			var length float32
			for _, root := range e.Line[max(0, int(target.Left))*sample.LineColumn : min(e.Line.Columns(), int(target.Right)+1)*sample.LineColumn] {
				length += root * root
			}
			if length < 3 {
				empty++
			}
		}
	}
	// There are drawings of a 4, but none of a Q.
	if len(labels) != 5 || labels["4"] < 50 || labels["ring"] < 50 || empty > 10 {
		t.Errorf("the targets are %v, and %d of them lie on no outline", labels, empty)
	}
}
