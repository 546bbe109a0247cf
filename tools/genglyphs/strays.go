package main

import (
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/strokes"
)

// signs are unlike any digit or Latin letter.
const signs = "#%&*+=<>?@^~£¥§¶«»±÷¬†‡←↑→↓√∞≠≡⊥ΓΔΛΞΠΣΦΨΩλξπφψЖДЛФЦШЩЪЫЮЯ"

// scripts holds the first and last of some letters of other scripts. Korean is
// left out, so that it can measure how an unseen script fares.
var scripts = [][2]rune{
	{0x05d0, 0x05ea}, // Hebrew
	{0x0628, 0x063a}, // Arabic
	{0x0905, 0x0939}, // Devanagari
	{0x0e01, 0x0e2e}, // Thai
	{0x1200, 0x12ff}, // Ethiopic
	{0x3042, 0x3093}, // hiragana
	{0x30a2, 0x30f3}, // katakana
	{0x4e00, 0x4eff}, // Chinese characters of few strokes
}

// addStrays adds what is of no class for any model.
func (s *stock) addStrays() {
	s.print([]rune(signs), 2500, stray)
	const perScript, lattices = 700, 9000
	for _, script := range scripts {
		var runes []rune
		for r := script[0]; r <= script[1]; r++ {
			runes = append(runes, r)
		}
		s.print(runes, perScript, stray)
	}
	s.scan(s.balinese, stray, 1, nil)
	var d dice.Dice
	d.Seed(1)
	for range lattices {
		s.draw(infer.NoClassLabel, lattice(&d).Varied(&d, 0.3))
	}
}

// lattice returns a few level and upright strokes: scraps of boxes and tables, and
// the stuff of many scripts.
func lattice(d *dice.Dice) (symbol strokes.Symbol) {
	const steps = 4
	width, height := float64(d.From(5, 11)), float64(d.From(6, 10))
	at := func(step int, length float64) float64 { return 5 + length*(float64(step)/steps-0.5) }
	for i := range d.Between(2, 6) {
		line, from, to := d.Between(0, steps), 0, steps
		if i > 0 && d.Chance(0.6) {
			from = d.Between(0, steps-2)
			to = d.Between(from+2, steps)
		}
		if i == 0 || i > 1 && d.Chance(0.5) {
			symbol = append(symbol, []float64{at(line, width), at(from, height), at(line, width), at(to, height)})
		} else {
			symbol = append(symbol, []float64{at(from, width), at(line, height), at(to, width), at(line, height)})
		}
	}
	return symbol
}
