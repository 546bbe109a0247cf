// Gendigits trains the built-in model, with default settings, on the training set
// of MNIST (LeCun, Cortes and Burges), and saves it to the file that it is given.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/mnist"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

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
	model, err := glyphgram.Train(ctx, images, glyphgram.TrainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := model.Save(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
