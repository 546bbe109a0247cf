package treeecgi_test

import (
	"testing"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

func describe(tb testing.TB, settings extract.Settings, images []testset.Image) []sample.Sample {
	tb.Helper()
	extractor, err := extract.New(settings)
	if err != nil {
		tb.Fatal(err)
	}
	list := make([]sample.Sample, len(images))
	for i, image := range images {
		list[i].Label = image.Label
		if err := extractor.Extract(image.Image, &list[i]); err != nil {
			tb.Fatal(err)
		}
	}
	return list
}

func TestNISTDigits(t *testing.T) {
	train, test := testset.Images(t, "nist/digits-train.zip", 400), testset.Images(t, "nist/digits-test.zip", 0)
	for _, features := range []extract.Features{extract.Quadtree, extract.Segments} {
		settings, right := extract.Settings{Features: features}, 0
		model := learn(t, treeecgi.Learner{}, describe(t, settings, train), 0)
		for i, v := range classify(model, describe(t, settings, test)) {
			if v.Class != infer.Tie && model.Classes()[v.Class] == test[i].Label {
				right++
			}
		}
		if t.Logf("%s: %d of %d are right", features, right, len(test)); 100*right < 93*len(test) {
			t.Errorf("%s: want at least 93%%", features)
		}
	}
}
