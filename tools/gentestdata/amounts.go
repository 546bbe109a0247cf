package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/glyphgram/glyphgram/internal/pen"
)

// saveAmounts writes one amount, and a folder of them with their texts.
func saveAmounts(random *rand.Rand) {
	write := func(name, text string) {
		line, _ := pen.Line(random, text, nil)
		save("testdata/"+name, fourShades(line))
	}
	write("amount.png", "1234.50")
	labels := []byte("path,label\n")
	for i := range 12 {
		name, text := fmt.Sprintf("%02d.png", i+1), fmt.Sprintf("%d.%02d", random.IntN(2000), random.IntN(100))
		write("amounts/"+name, text)
		labels = fmt.Appendf(labels, "%s,%s\n", name, text)
	}
	if err := os.WriteFile("testdata/amounts/labels.csv", labels, 0o666); err != nil {
		log.Fatal(err)
	}
}
