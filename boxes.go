package glyphgram

import (
	"cmp"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A ruledExample is an image in which lines were taken for ruling, read again with them.
type ruledExample struct {
	sample sample.Sample
	glyph  *extract.Glyph
	// place is that of its first reading among the samples, or onlyRuling.
	place int
}

const onlyRuling = -1

// boxesMatter reports whether the ruled lines in the images belong to the symbols:
// if some classes mostly have them and others do not, or if two have nothing else.
func boxesMatter(samples []sample.Sample, ruled []ruledExample) bool {
	type tally struct{ all, ruled, onlyRuling float64 }
	tallies := map[string]*tally{}
	of := func(label string) *tally {
		tallies[label] = cmp.Or(tallies[label], new(tally))
		return tallies[label]
	}
	for i := range samples {
		of(samples[i].Label).all++
	}
	for i := range ruled {
		t := of(ruled[i].sample.Label)
		t.ruled++
		if ruled[i].place == onlyRuling {
			t.all, t.onlyRuling = t.all+1, t.onlyRuling+1
		}
	}
	const most = 0.5
	least, greatest, empty := 1.0, 0.0, 0
	for label, t := range tallies {
		if infer.IsStray(label) {
			continue
		}
		least, greatest = min(least, t.ruled/t.all), max(greatest, t.ruled/t.all)
		if t.onlyRuling > most*t.all {
			empty++
		}
	}
	return greatest-least >= most || empty > 1 || empty == len(tallies)
}
