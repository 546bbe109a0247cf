package main

import (
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/tools/internal/typeface"
)

func TestBuiltInModelsReadFontsThatTheyNeverSaw(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads thousands of images")
	}
	families, err := typeface.HeldOut()
	if err != nil {
		t.Skip(err)
	}
	for _, c := range []struct {
		model      *glyphgram.Model
		characters string
		floor      float64
	}{{glyphgram.Digits(), digits, 0.995}, {glyphgram.Letters(), letters[:26], 0.98}} {
		right, all, wrong := 0, 0, map[string]int{}
		for _, family := range families {
			for _, font := range family.Fonts {
				for _, size := range []float64{14, 17, 22, 32, 60} {
					for _, r := range c.characters {
						result, err := c.model.Classify(printed(font, r, size))
						if err != nil {
							t.Fatal(err)
						}
						if all++; result.Label == strings.ToUpper(string(r)) {
							right++
						} else {
							wrong[string(r)+" as "+result.Label+string(result.Undecided)]++
						}
					}
				}
			}
		}
		t.Logf("%s: %.2f%% of %d; wrong: %v", c.characters, 100*float64(right)/float64(all), all, wrong)
		if float64(right) < c.floor*float64(all) {
			t.Errorf("want %g%%", 100*c.floor)
		}
	}
}
