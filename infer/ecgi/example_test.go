package ecgi_test

import (
	"context"
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/ecgi"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	model, err := ecgi.Learner{}.Learn(context.Background(), &infer.TrainingSet{Samples: []sample.Sample{
		{Label: "line", String: sample.Chars("the cat sat on the mat")},
		{Label: "line", String: sample.Chars("the dog sat on the rug")},
	}})
	if err != nil {
		log.Fatal(err)
	}
	lines := model.(*ecgi.Model).Automaton(0)
	fmt.Println(lines.Accepts(sample.Chars("the cat sat on the rug")), lines.Accepts(sample.Chars("the cog sat on the mat")))
	// Output: true false
}
