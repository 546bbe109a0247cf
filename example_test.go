package glyphgram_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"strconv"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	img, err := glyphgram.Open("testdata/seven.png")
	if err != nil {
		log.Fatal(err)
	}
	result, err := glyphgram.Digits().Classify(img)
	fmt.Println(result.Label, result.Confidence > 0.9, err)
	// Output: 7 true <nil>
}

func ExampleTrain() {
	ctx := context.Background()
	options := glyphgram.TrainOptions{Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS, K: 4, R: 5}}
	model, err := glyphgram.Train(ctx, source.Read(source.Options{}, "testdata/digits/train"), options)
	if err != nil {
		log.Fatal(err)
	}
	e, err := glyphgram.Evaluate(ctx, model, source.Read(source.Options{}, "testdata/digits/test"), glyphgram.Job{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(model.Classes()), "classes;", e.Total, "tested; over 90% right:", e.Accuracy() > 0.9)
	// Output: 10 classes; 20 tested; over 90% right: true
}

// A stage of your own goes between any two of glyphgram's. This one turns sixes into nines.
func ExampleModel_ClassifyAll() {
	ctx := context.Background()
	sixes := source.Read(source.Options{}, "testdata/digits/test/6")
	turned := pipeline.Map(ctx, sixes, 0, func(item source.Item) (out source.Item, err error) {
		err = item.WithImage(func(img image.Image) error {
			out = source.Image(item.Path, item.Label, imaging.Rotate180(img))
			return nil
		})
		return out, err
	})
	for prediction, err := range glyphgram.Digits().ClassifyAll(ctx, turned, 0) {
		fmt.Println(prediction.Label, err)
	}
	// Output:
	// 9 <nil>
	// 9 <nil>
}

// A stage between extracting and training. This one makes two classes of the ten.
func ExampleSampleItems() {
	ctx := context.Background()
	samples, err := glyphgram.Extract(ctx, source.Read(source.Options{}, "testdata/digits/train"), glyphgram.ExtractOptions{})
	if err != nil {
		log.Fatal(err)
	}
	relabelled := pipeline.Map(ctx, samples, 0, func(s sample.Sample) (sample.Sample, error) {
		digit, err := strconv.Atoi(s.Label)
		s.Label = []string{"even", "odd"}[digit%2]
		return s, err
	})
	options := glyphgram.TrainOptions{Learner: glyphgram.Learner{Algorithm: glyphgram.ECGI}}
	model, err := glyphgram.Train(ctx, glyphgram.SampleItems(relabelled), options)
	if err != nil {
		log.Fatal(err)
	}
	for prediction, err := range model.ClassifyAll(ctx, source.Read(source.Options{}, "testdata/seven.png"), 0) {
		fmt.Println(prediction.Label, err)
	}
	// Output: odd <nil>
}

func ExampleModel_Read() {
	img, err := glyphgram.Open("testdata/amount.png")
	if err != nil {
		log.Fatal(err)
	}
	reading, err := glyphgram.Digits().Read(img)
	fmt.Println(reading.Text, len(reading.Glyphs), err)
	// Output: 1234.50 7 <nil>
}
