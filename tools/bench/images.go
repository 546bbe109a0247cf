package main

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"

	"golang.org/x/image/draw"

	"github.com/glyphgram/glyphgram/internal/mnist"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A glyph is a picture with the number of its class.
type glyph struct {
	*image.Gray
	class int
}

// A stack is a named source of glyphs that all have one size.
type stack struct {
	name   string
	glyphs func() ([]glyph, error)
}

// The sizes of MNIST.
const (
	trainCount = 60_000
	testCount  = 10_000
)

// largeCount is as many large digits as the slowest peer thins in a few seconds.
const largeCount = 1000

var (
	mnistTrain = stack{"mnist-train", readMNIST(mnist.TrainImages)}
	mnistTest  = stack{"mnist-test", readMNIST(mnist.TestImages)}

	// Binary images, white on black, at the three sizes at which the peers are met.
	smallDigits = enlarged(28, testCount)
	largeDigits = enlarged(128, largeCount)
	digitPage   = stack{"page", derive(largeDigits.glyphs, tile)}
)

func readMNIST(file string) func() ([]glyph, error) {
	return derive(given(file), func(file string) (glyphs []glyph, err error) {
		folder, err := mnist.Folder(context.Background())
		if err != nil {
			return nil, err
		}
		for item, err := range source.Read(source.Options{}, filepath.Join(folder, file)) {
			if err != nil {
				return nil, err
			}
			err = item.WithImage(func(img image.Image) error {
				g := glyph{Gray: image.NewGray(img.Bounds())}
				draw.Draw(g.Gray, g.Rect, img, g.Rect.Min, draw.Src)
				g.class, err = strconv.Atoi(item.Label)
				glyphs = append(glyphs, g)
				return err
			})
			if err != nil {
				return nil, err
			}
		}
		return glyphs, nil
	})
}

// enlarged returns the first of MNIST's test digits, scaled and then made binary.
func enlarged(side, count int) stack {
	return stack{fmt.Sprintf("binary-%dpx-%d", side, count), derive(mnistTest.glyphs, func(digits []glyph) ([]glyph, error) {
		scaler := draw.CatmullRom.NewScaler(side, side, 28, 28)
		smooth := image.NewRGBA(image.Rect(0, 0, side, side)) // the only type that it scales to quickly
		glyphs := make([]glyph, count)
		for i, digit := range digits[:count] {
			scaler.Scale(smooth, smooth.Rect, digit.Gray, digit.Rect, draw.Src, nil)
			glyphs[i] = glyph{image.NewGray(smooth.Rect), digit.class}
			for p := range glyphs[i].Pix {
				glyphs[i].Pix[p] = smooth.Pix[4*p] / 128 * 255
			}
		}
		return glyphs, nil
	})}
}

// tile lays out 500 large digits on a letter page at 300 dpi.
func tile(digits []glyph) ([]glyph, error) {
	page := image.NewGray(image.Rect(0, 0, 2560, 3300))
	for i, digit := range digits[:500] {
		draw.Draw(page, digit.Rect.Add(image.Pt(i%20, i/20).Mul(128)), digit.Gray, image.Point{}, draw.Src)
	}
	return []glyph{{Gray: page}}, nil
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func handwriting(count, classes int) stack {
	return stack{fmt.Sprintf("pen-%d-of-%d", count, classes), func() ([]glyph, error) { return drawSymbols(count, classes), nil }}
}

// drawSymbols returns 28×28 drawings of each class in turn: the ten digits, and
// then invented symbols.
func drawSymbols(count, classes int) []glyph {
	const distinct = 10_000 // after which they repeat, since drawing is slow
	random, symbols := newRandom(), pen.Digits[:]
	for len(symbols) < classes {
		symbols = append(symbols, pen.Invent(random))
	}
	glyphs := make([]glyph, count)
	for i := range glyphs {
		if i < distinct {
			glyphs[i] = glyph{symbols[i%classes].Draw(random, 28), i % classes}
		} else {
			glyphs[i] = glyphs[i-distinct]
		}
	}
	return glyphs
}

// A scene is a kind of square picture that comes in any size.
type scene struct {
	name string
	draw func(side int) *image.Gray
}

var (
	oneGlyph = scene{"glyph", func(side int) *image.Gray { return pen.Digits[8].Draw(newRandom(), side) }}
	noise    = scene{"noise", func(side int) *image.Gray {
		random, img := newRandom(), image.NewGray(image.Rect(0, 0, side, side))
		for p := range img.Pix {
			img.Pix[p] = uint8(255 * random.IntN(2))
		}
		return img
	}}
)

func (s scene) of(pixels int) stack {
	return stack{fmt.Sprint(s.name, "-", pixels), func() ([]glyph, error) {
		return []glyph{{Gray: s.draw(int(math.Sqrt(float64(pixels))))}}, nil
	}}
}

// photo is a phone's picture of a digit: 12 megapixels of blue ink on grainy,
// unevenly lit paper.
var photo = cached("photo.jpg", func(path string) error {
	const width, height, side = 4000, 3000, 1600
	random := newRandom()
	digit := pen.Digits[3].Draw(random, side)
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			paper := 1.0
			if p := image.Pt(x-(width-side)/2, y-(height-side)/2); p.In(digit.Rect) {
				paper = float64(digit.GrayAt(p.X, p.Y).Y) / 255
			}
			light := 1 - 0.25*float64(x)/width - 0.1*float64(y)/height - 0.06*random.Float64()
			shade := func(ink, blank float64) uint8 { return uint8(light * (ink + paper*(blank-ink))) }
			img.SetRGBA(x, y, color.RGBA{shade(30, 235), shade(40, 230), shade(120, 215), 255})
		}
	}
	return writeFile(path, func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 92}) })
})
