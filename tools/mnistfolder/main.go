// Mnistfolder downloads MNIST if need be, and prints the folder that holds it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/internal/mnist"
)

func main() {
	folder, err := mnist.Folder(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(folder)
}
