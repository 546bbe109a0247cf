package main

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/glyphgram/glyphgram/extract/compose"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/mnist"
	"github.com/glyphgram/glyphgram/internal/strokes"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/tools/internal/typeface"
)

// A tray holds the glyphs of each character in one manner.
type tray map[rune][]*compose.Glyph

// A stock is all that lines are composed from.
type stock struct {
	// Real handwriting as it was scanned, and as skeletons.
	scanned, thinned tray
	// The project's own drawings: school forms, marks, and hand-drawn seven-segment digits.
	school, marks, block tray
	// Fonts by style and family, and drawn displays.
	fonts    map[typeface.Style][][]tray
	displays []tray
}

// foreign is the character of Omniglot's glyphs and of scribbles.
const foreign = '¿'

// typeset lists the characters that are taken from fonts.
const typeset = "0123456789.,-/:$€£#%&@?+" + capitals + minuscules

const (
	capitals   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	minuscules = "abcdefghijklmnopqrstuvwxyz"
)

func newStock(ctx context.Context) (*stock, error) {
	s := &stock{scanned: tray{}, thinned: tray{}, school: tray{}, marks: tray{}, block: tray{}, fonts: map[typeface.Style][][]tray{}}
	s.draw()
	data := os.Getenv("GLYPHGRAM_TESTDATA")
	if data == "" {
		return nil, errors.New("GLYPHGRAM_TESTDATA must name the folder of data sets that docs/results.md lists")
	}
	digits, err := mnist.Folder(ctx)
	if err != nil {
		return nil, err
	}
	initial := func(label string) rune { return []rune(strings.ToUpper(label))[0] }
	return s, errors.Join(
		s.scan(initial, ink.Light, filepath.Join(digits, mnist.TrainImages), filepath.Join(data, "letters/emnist-letters-train-images-idx3-ubyte.gz")),
		s.scan(initial, ink.Dark, filepath.Join(data, "nist/digits-train.zip")),
		s.scan(func(string) rune { return foreign }, ink.Dark, filepath.Join(data, "omniglot/balinese-train.zip")),
		s.loadFonts())
}

func (s *stock) scan(character func(label string) rune, polarity ink.Polarity, inputs ...string) error {
	finder := ink.Finder{Polarity: polarity}
	for item, err := range source.Read(source.Options{}, inputs...) {
		if err == nil {
			err = item.WithImage(func(img image.Image) error {
				if g := compose.Written(grey.Invert(new(image.Gray), finder.DarkOnLight(img))); g != nil {
					// EMNIST has both cases in a class, but only a small l can be taken for another capital.
					const narrowestL = 0.35
					r := character(item.Label)
					if r == 'L' && g.Width() < narrowestL {
						r = 'l'
					}
					if s.scanned[r] = append(s.scanned[r], g); len(s.thinned[r]) < mostThinned {
						s.thinned.add(r, g.Thinned())
					}
				}
				return nil
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mostThinned bounds the memory of the skeletons of one character.
const mostThinned = 6000

func (t tray) add(r rune, g *compose.Glyph) {
	if g != nil {
		t[r] = append(t[r], g)
	}
}

func (s *stock) loadFonts() error {
	const size = 44 // pixels to the em, which makes a digit about as tall as it is composed
	families, err := typeface.Training()
	for _, family := range families {
		var trays []tray
		for _, font := range family.Fonts {
			t := tray{}
			eight, _ := font.Draw('8', size)
			for _, r := range typeset {
				if picture, advance := font.Draw(r, size); picture != nil && eight != nil && !picture.Rect.Empty() {
					t.add(r, compose.Printed(picture, float32(advance), float32(-eight.Rect.Min.Y-1)))
				}
			}
			trays = append(trays, t)
		}
		s.fonts[family.Style] = append(s.fonts[family.Style], trays)
	}
	return err
}

func (s *stock) draw() {
	const copies, displays = 1500, 400
	var d dice.Dice
	d.Seed(1)
	for range copies {
		for _, r := range digits {
			s.school.add(r, compose.Drawn(dice.Pick(&d, strokes.School[r]...).Varied(&d, 0.42)))
			s.block.add(r, compose.Drawn(strokes.SevenSegment(dice.Pick(&d, strokes.Segments[r]...), 0).Varied(&d, 0.3)))
		}
		for _, r := range marks + "x$#" + string(closingStroke) + string(raisedPoint) {
			s.marks.add(r, compose.Drawn(dice.Pick(&d, append(strokes.Marks[r], amountMarks[r]...)...).Varied(&d, 0.28)))
		}
		s.thinned.add(foreign, compose.Drawn(strokes.Scribble(&d)))
	}
	for range displays {
		t, inset := tray{}, float64(d.From(0, 1.1))
		for _, r := range digits + "-" {
			bars := strokes.SevenSegment(dice.Pick(&d, strokes.Segments[r]...), inset)
			// Blur and glare eat at the ends of the bars.
			for _, bar := range bars {
				end := 2 * d.Between(0, 1)
				eaten := float64(max(0, d.From(-0.3, 0.3)))
				bar[end], bar[end+1] = bar[end]+eaten*(bar[2-end]-bar[end]), bar[end+1]+eaten*(bar[3-end]-bar[end+1])
			}
			t.add(r, compose.Drawn(bars))
		}
		t['1'][0] = t['1'][0].Indented(0.5)
		t.add('.', compose.Drawn(strokes.Symbol{{0, float64(d.From(9.7, 10.6))}}))
		t.add(':', compose.Drawn(strokes.Symbol{{0, 3}, {0, 7}}))
		s.displays = append(s.displays, t)
	}
}
