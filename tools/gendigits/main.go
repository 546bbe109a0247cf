// Gendigits trains the built-in model on the training set of MNIST (LeCun, Cortes
// and Burges), and saves it to the file that it is given.
package main

import (
	"context"
	"image"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/mnist"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/tools/internal/restyle"
)

// effort is how many times longer than by default the model is trained: about a
// minute on two cores. Longer only makes it surer of its mistakes.
const effort = 3

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gendigits MODEL")
	}
	ctx := context.Background()
	folder, err := mnist.Folder(ctx)
	if err != nil {
		log.Fatal(err)
	}
	images := source.Read(source.Options{}, filepath.Join(folder, mnist.TrainImages))
	model, err := glyphgram.Train(ctx, withVariants(images), glyphgram.TrainOptions{Learner: glyphgram.Learner{Effort: effort}})
	if err != nil {
		log.Fatal(err)
	}
	if err := model.Save(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// withVariants follows some of the digits with copies in another style or pen.
func withVariants(digits glyphgram.Items) glyphgram.Items {
	return func(yield func(source.Item, error) bool) {
		random := rand.New(rand.NewPCG(0, 0))
		for item, err := range digits {
			var variants []image.Image
			if err == nil {
				err = item.WithImage(func(img image.Image) error {
					variants = append(variants, restyle.Continental(img, item.Label, random), restyle.Pen(img, random))
					return nil
				})
			}
			if !yield(item, err) {
				return
			}
			for _, img := range variants {
				if img != nil && !yield(source.Image(item.Name, item.Label, img), nil) {
					return
				}
			}
		}
	}
}
