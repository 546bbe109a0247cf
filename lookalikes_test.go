package glyphgram_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

func TestTwinsAreNamedAmongMoreClassesThanAreTried(t *testing.T) {
	const classes, original, twin = 300, 100, 201
	var items []source.Item
	for class := range uint64(classes) {
		label, random := fmt.Sprint(class), rand.New(rand.NewPCG(class, 1))
		if class == twin {
			random = rand.New(rand.NewPCG(original, 1))
		}
		for range 3 {
			items = append(items, source.Item{Label: label, Sample: &sample.Sample{Label: label, String: sample.Chars(fmt.Sprint(random.Uint64()))}})
		}
	}
	_, notices := trainNoting(t, items, everyKind["ecgi"])
	if !strings.Contains(notices, `cannot tell "100" from "201"`) || strings.Count(notices, "cannot tell") != 1 {
		t.Error(notices)
	}
}
