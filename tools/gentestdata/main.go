// Gentestdata draws the pictures in the testdata folder. Run it from the module's root.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/glyphgram/glyphgram/internal/pen"
)

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	for digit, symbol := range pen.Digits {
		for i := range 6 {
			save(fmt.Sprintf("testdata/digits/train/%d/%d.png", digit, i), symbol.Draw(random, 48))
		}
		for i := range 2 {
			save(fmt.Sprintf("testdata/digits/test/%d/%d.png", digit, i), symbol.Draw(random, 48))
		}
	}
	save("testdata/seven.png", pen.Digits[7].Draw(random, 96))
	// A four whose top nearly closes, as a nine's does.
	doubtful := pen.Symbol{{5.6, 0, 3.3, 1.6, 2.2, 4, 3.8, 5.2, 7.2, 4.5}, {7.1, 0.5, 6.9, 5, 6.4, 10}}
	save("testdata/four-or-nine.png", doubtful.Draw(random, 96))
	save("testdata/sheet.png", drawSheet(rand.New(rand.NewPCG(3, 4))))
	saveAmounts(rand.New(rand.NewPCG(7, 8)))
	save("testdata/table.png", drawTable(rand.New(rand.NewPCG(5, 6))))
	save("testdata/form/blank.png", scanned(orderForm.Blank()))
	saveFile("testdata/form/orders.pdf", drawOrders(rand.New(rand.NewPCG(7, 8))))
}

func save(path string, img image.Image) {
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		log.Fatal(err)
	}
	saveFile(path, file.Bytes())
}

func saveFile(path string, data []byte) {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
