package weighted_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/weighted"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	var set infer.TrainingSet
	for word := range strings.FieldsSeq("walking singing reading falling") {
		set.Samples = append(set.Samples, sample.Sample{Label: "present", String: sample.Chars(word)})
	}
	for word := range strings.FieldsSeq("walked signed reached failed") {
		set.Samples = append(set.Samples, sample.Sample{Label: "past", String: sample.Chars(word)})
	}
	model, err := weighted.Learner{}.Learn(context.Background(), &set)
	if err != nil {
		log.Fatal(err)
	}

	words := []sample.Sample{{String: sample.Chars("jumping")}, {String: sample.Chars("jumped")}}
	verdicts := make([]infer.Verdict, len(words))
	model.NewClassifier().Classify(words, verdicts)
	for i, verdict := range verdicts {
		fmt.Println(words[i].String, model.Classes()[verdict.Class])
	}
	// Output:
	// jumping present
	// jumped past
}
