package main

import (
	"cmp"
	"context"
	"image"
	"image/draw"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/mnist"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/strokes"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/tools/internal/restyle"
)

func (s *stock) findScans(ctx context.Context) {
	s.mnist, s.err = mnist.Folder(ctx)
	s.mnist = filepath.Join(s.mnist, mnist.TrainImages)
	s.nist = filepath.Join(s.data, "nist", "digits-train.zip")
	s.emnist = filepath.Join(s.data, "letters", "emnist-letters-train-images-idx3-ubyte.gz")
	s.balinese = filepath.Join(s.data, "omniglot", "balinese-train.zip")
}

// scan adds a share of a data set's images under new labels, and lets vary add others after each.
func (s *stock) scan(path string, relabel func(string) string, share float64, vary func(label string, img image.Image)) {
	for item, err := range source.Read(source.Options{}, path) {
		if label := relabel(item.Label); err == nil && label != "" && s.random.Float64() < share {
			if item.Label = label; vary != nil {
				err = item.WithImage(func(img image.Image) error { vary(label, img); return nil })
			}
			s.items = append(s.items, item)
		}
		s.err = cmp.Or(s.err, err)
	}
}

// onlyAsStrays keeps the classes among some characters, as examples of no class.
func onlyAsStrays(characters string) func(string) string {
	return func(label string) string {
		if !strings.Contains(characters, strings.ToUpper(label)) {
			return ""
		}
		return stray(label)
	}
}

func (s *stock) addDigits() {
	s.scan(s.mnist, strings.ToUpper, 1, func(label string, img image.Image) {
		s.add(label, restyle.Continental(img, label, s.random))
		s.add(label, restyle.Pen(img, s.random))
		// Other scripts are made of the same strokes as digits that lie another way.
		const turnedShare = 0.1
		if turns := misturned[label]; len(turns) > 0 && s.random.Float64() < turnedShare {
			s.add(stray(label), turns[s.random.IntN(len(turns))](img))
		}
	})
	s.scan(s.nist, strings.ToUpper, 1, nil)
	s.print([]rune(digits), 16_000, strings.ToUpper)

	const schoolHands, displays = 500, 120 // of each digit
	var d dice.Dice
	for _, digit := range digits {
		for range schoolHands {
			s.draw(string(digit), dice.Pick(&d, strokes.School[digit]...).Varied(&d, 0.35))
		}
		for range displays {
			s.draw(string(digit), strokes.SevenSegment(dice.Pick(&d, strokes.Segments[digit]...), float64(d.From(0, 1.3))))
		}
	}
}

// addBrokenDigits adds scans in which the pen has skipped here and there.
func (s *stock) addBrokenDigits() {
	for item, err := range source.Read(source.Options{}, s.nist) {
		if err == nil {
			err = item.WithImage(func(img image.Image) error {
				s.add(item.Label, skipped(img, s.random))
				return nil
			})
		}
		s.err = cmp.Or(s.err, err)
	}
}

// skipped returns dark ink, in a margin, with some small patches of it rubbed out.
func skipped(img image.Image, random *rand.Rand) image.Image {
	const margin, patches = 8, 12
	box := img.Bounds()
	page := image.NewGray(box.Inset(-margin))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(page, box, img, box.Min, draw.Src)
	for range patches {
		at, reach := box.Min.Add(image.Pt(random.IntN(box.Dx()), random.IntN(box.Dy()))), 1+random.IntN(1+box.Dy()/16)
		draw.Draw(page, image.Rectangle{at, at}.Inset(-reach), image.White, image.Point{}, draw.Src)
	}
	return page
}

// misturned lists the ways to turn each digit into no digit or letter.
var misturned = map[string][]func(image.Image) *image.NRGBA{
	"2": {imaging.Rotate90},
	"4": {imaging.FlipV, imaging.Rotate90, imaging.Rotate270},
	"5": {imaging.Rotate90, imaging.Rotate270},
	"6": {imaging.Rotate90, imaging.Rotate270},
	"7": {imaging.FlipV, imaging.Rotate270},
	"8": {imaging.Rotate90},
	"9": {imaging.Rotate90, imaging.Rotate270},
}

func (s *stock) addLetters() {
	s.scan(s.emnist, strings.ToUpper, 1, func(label string, img image.Image) {
		const otherPenShare = 0.4
		if s.random.Float64() < otherPenShare {
			s.add(label, restyle.Pen(img, s.random))
		}
	})
	// A plain bar in print is more often an I than an l.
	s.print([]rune(letters+"II"), 20_000, strings.ToUpper)
}

// draw adds a symbol in a random hand.
func (s *stock) draw(label string, symbol strokes.Symbol) {
	s.add(label, pen.Symbol(symbol).Draw(s.random, 40+s.random.IntN(30)))
}
