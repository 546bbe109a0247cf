package infer_test

import (
	"context"
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/sample"
)

// Any learner can take the place of this one.
func Example() {
	var learner infer.Learner = ttss.Learner{K: 2, R: 1}
	model, err := learner.Learn(context.Background(), &infer.TrainingSet{Samples: []sample.Sample{
		{Label: "alternating", String: sample.Chars("ababab")},
		{Label: "sorted", String: sample.Chars("aaabbb")},
	}})
	if err != nil {
		log.Fatal(err)
	}
	queries := []sample.Sample{{String: sample.Chars("aaaaabxb")}}
	verdicts := make([]infer.Verdict, len(queries))
	model.NewClassifier().Classify(queries, verdicts)
	fmt.Println(model.Classes()[verdicts[0].Class], verdicts[0].Scores[verdicts[0].Class])
	// Output: sorted 1
}
