package ttss_test

import (
	"context"
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	model, err := ttss.Learner{K: 2, R: 2}.Learn(context.Background(), &infer.TrainingSet{Samples: []sample.Sample{
		{Label: "one b", String: sample.Chars("aaabaa")},
		{Label: "zigzag", String: sample.Chars("ababab")},
	}})
	if err != nil {
		log.Fatal(err)
	}
	verdicts := make([]infer.Verdict, 1)
	model.NewClassifier().Classify([]sample.Sample{{String: sample.Chars("aaaaabaaaa")}}, verdicts)
	fmt.Println(model.Classes()[verdicts[0].Class], verdicts[0].Scores)
	// Output: one b [0 4]
}

func ExampleSmallest() {
	language, err := ttss.Smallest(2, 3, sample.Chars("ab"), sample.Chars("aaaabab"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(language.Contains(sample.Chars("abaaaaaaab")), language.Contains(sample.Chars("ababab")))
	// Output: true false
}
