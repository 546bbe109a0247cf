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
)

// effort is how many times longer than by default the model is trained: about two
// minutes on two cores.
const effort = 8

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
	model, err := glyphgram.Train(ctx, withStyles(images), glyphgram.TrainOptions{Learner: glyphgram.Learner{Effort: effort}})
	if err != nil {
		log.Fatal(err)
	}
	if err := model.Save(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// withStyles follows some of the digits with a copy in another style.
func withStyles(digits glyphgram.Items) glyphgram.Items {
	return func(yield func(source.Item, error) bool) {
		random := rand.New(rand.NewPCG(0, 0))
		for item, err := range digits {
			var restyled image.Image
			if err == nil {
				err = item.WithImage(func(img image.Image) error {
					restyled = restyle(img, item.Label, random)
					return nil
				})
			}
			if !yield(item, err) || restyled != nil && !yield(source.Image(item.Name, item.Label, restyled), nil) {
				return
			}
		}
	}
}
