package glyphgram

import (
	"bytes"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

func TestModelsWithoutANotationShowItByWhatTheyHold(t *testing.T) {
	lines := func(text string) Items { return source.Read(source.Options{Stdin: strings.NewReader(text)}, "-") }
	for _, test := range []struct {
		algorithm              Algorithm
		training, query, reads string
	}{
		{TTSS, "a\topen close\nb\tclose", "close", "1"},
		{TTSS, "a\topen close\nb\tclose", "quit", "1"},
		{ECGI, "a\tsmith\nb\tde luca", "luca", "1"},
		{ECGI, "a\tsmith\nb\tde luca", "jones", "5"},
		{Weighted, "a\topen close\nb\tclose", "close", "1"},
		{Weighted, "a\tabc\nb\tcba", "close", "5"},
		{ECGI, "a\t{s{x}{y}}", "{or{x}{y}}", "{s{x}{y}}"},
	} {
		model, err := Train(t.Context(), lines(test.training), TrainOptions{Learner: Learner{Algorithm: test.algorithm}})
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		model.glyph.notation = ""
		if err := model.Encode(&file); err != nil {
			t.Fatal(err)
		}
		if model, err = Decode(file.Bytes()); err != nil {
			t.Fatal(err)
		}
		for item, err := range lines(test.query) {
			if err != nil {
				t.Fatal(err)
			}
			s := model.glyph.read(item.Sample)
			got := string(rune('0' + s.String.Len()))
			if s.IsTree() {
				got = s.Tree.String()
			}
			if got != test.reads {
				t.Errorf("%s on %q reads %q as %s, want %s", test.algorithm, test.training, test.query, got, test.reads)
			}
		}
	}
}
