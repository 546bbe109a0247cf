package glyphgram_test

import (
	"errors"
	"log"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/sample"
)

func ExampleSVMLightWriter() {
	vectors := glyphgram.NewSVMLightWriter(os.Stdout)
	for label, text := range []string{"{a}", "{{a}{a}}"} {
		tree, err := sample.ParseTree(text)
		if err == nil {
			err = vectors.Write(&sample.Sample{Source: text, Label: strconv.Itoa(label), Tree: tree})
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 0 580751:1 633918:1 1048577:0 # 0 {a}
	// 1 5:1 216394:1 318110:1 331000:1 607390:1 633918:2 696082:1 755934:1 852500:1 1048577:0 # 1 {{a}{a}}
}

func TestVectorsOfOneFileAreAlike(t *testing.T) {
	var file strings.Builder
	vectors := glyphgram.NewSVMLightWriter(&file)
	first := vectors.Write(&sample.Sample{String: sample.Chars("ab")})
	second := vectors.Write(&sample.Sample{Tree: must(sample.ParseTree("{a}"))})
	if first != nil || !errors.Is(second, sample.ErrCannotHold) || strings.Count(file.String(), "\n") != 1 {
		t.Errorf("a string gave %v, and then a tree %v", first, second)
	}
}

func TestClassNumbersDiffer(t *testing.T) {
	labels := map[int]string{}
	for _, label := range []string{"", "0", "00", "1", "+1", "-1", "1.0", "a", "A", "two leaves", "1000000000"} {
		if other, taken := labels[glyphgram.ClassNumber(label)]; taken {
			t.Errorf("%q and %q have one number", label, other)
		}
		labels[glyphgram.ClassNumber(label)] = label
	}
	if labels[-1] != "-1" || labels[0] != "0" || labels[1645765887] != "two leaves" {
		t.Errorf("the numbers have changed: %v", labels)
	}
}
