package treeecgi_test

import (
	"context"
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	labelled := func(label, text string) sample.Sample {
		tree, err := sample.ParseTree(text)
		if err != nil {
			log.Fatal(err)
		}
		return sample.Sample{Label: label, Tree: tree}
	}
	model, err := treeecgi.Learner{}.Learn(context.Background(), &infer.TrainingSet{Samples: []sample.Sample{
		labelled("fork", "{s{2}{s{1}{1}}{s{3}{3}}}"),
		labelled("fork", "{s{2}{2}{s{1}{1}}{s{3}{3}}}"),
		labelled("line", "{s{2}{2}{2}{2}}"),
	}})
	if err != nil {
		log.Fatal(err)
	}

	verdicts := make([]infer.Verdict, 1)
	model.NewClassifier().Classify([]sample.Sample{labelled("", "{s{2}{2}{s{1}}{s{3}{3}}}")}, verdicts)
	fmt.Println(model.Classes()[verdicts[0].Class], verdicts[0].Scores)
	// Output: fork [1 7]
}
