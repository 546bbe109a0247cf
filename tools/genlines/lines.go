package main

import (
	"strings"
	"unicode"

	"github.com/glyphgram/glyphgram/extract/compose"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/tools/internal/typeface"
)

// A script says which characters are classes.
type script struct {
	withDigits, withLetters bool
	// These are the shares of further numbers with letters in them, and of digits far out of focus.
	strayLetters, defocused float32
}

// A writer sets texts in one hand, font or display.
type writer struct {
	*dice.Dice
	stock  *stock
	medium compose.Medium
	script
	// glyph returns a glyph for a character, or nil.
	glyph func(r rune) *compose.Glyph
	// A hand's habits: how much smaller and higher its zeros are, and how often it joins glyphs.
	smallZeros, raisedZeros, wideZeros, joinsZeros, joins float32
	// flourish is how far its digits may reach above and below the line.
	flourish float32
}

// newLine returns a random line of any kind.
func (s *stock) newLine(d *dice.Dice, script script) compose.Line {
	w, withLetters := &writer{Dice: d, stock: s, script: script}, script.withLetters
	if script.defocused > 0 && d.Chance(script.defocused) {
		w.useFont(typeface.Printed)
		return compose.Line{Chars: w.set(spell(d, digits+"56889", 1)), Medium: compose.Defocused}
	}
	if d.Chance(0.012) {
		return compose.Line{Clutter: true}
	}
	boxed := d.Chance(0.11)
	switch kind := d.Uniform(); {
	case kind < 0.16 && !boxed && script.withDigits && (!withLetters || kind < 0.02):
		return w.display()
	case kind > 0.81 || kind > 0.75 && withLetters:
		w.useFont(typeface.Printed)
	case kind < 0.18 && !boxed:
		w.useFont(typeface.Handwritten)
	default:
		w.useHand(boxed)
	}
	text := w.text()
	if boxed && !withLetters && d.Chance(0.85) {
		text = strings.Repeat("x", dice.Pick(d, 0, 0, 0, 1, 1, 2)) + spell(d, digits, d.Between(1, 4)) + dice.Pick(d, "", "", "", "", "", "x")
	}
	if d.Chance(0.035) {
		return compose.Line{Medium: w.medium, Boxed: boxed}
	}
	line := compose.Line{Chars: w.set(text), Medium: w.medium, Boxed: boxed, Crossed: "x"}
	if neighbours := d.Uniform(); neighbours < 0.12 && !boxed {
		line.Whole = neighbours < 0.04
		side := d.Between(0, 2)
		if side != 0 {
			line.Above = w.set(w.text())
		}
		if side != 1 {
			line.Below = w.set(w.text())
		}
	} else if neighbours > 0.96 {
		line.Captions = append(line.Captions, w.caption())
	}
	return line
}

func (w *writer) text() string {
	byHand := w.medium == compose.Hand
	if w.strayLetters > 0 && w.Chance(w.strayLetters) {
		letters := unlikeDigits + "V"
		if !byHand {
			letters += "CJLPTUacdefhkmnprtuvwy"
		}
		return spell(w.Dice, digits, w.Between(-1, 3)) + spell(w.Dice, letters, dice.Pick(w.Dice, 1, 1, 2)) + spell(w.Dice, digits, w.Between(-1, 4))
	}
	switch kind := w.Uniform(); {
	case kind < 0.008:
		return spell(w.Dice, string(foreign), w.Between(1, 4))
	case !w.withDigits && kind < 0.03:
		return spell(w.Dice, capitals, w.Between(0, 2)) + spell(w.Dice, unlikeLetters, w.Between(1, 4))
	case !w.withDigits && kind < 0.12:
		return word(w.Dice) + spell(w.Dice, letterMarks+" ", 1) + word(w.Dice)
	case !w.withDigits || w.withLetters && kind < 0.45:
		return word(w.Dice)
	case kind < 0.02 || kind < 0.05 && !byHand:
		// Some letters look like digits, but a word with this one is no number.
		return word(w.Dice) + spell(w.Dice, unlikeDigits, 1)
	case w.withLetters && kind < 0.72:
		return code(w.Dice)
	case kind < 0.03 || kind < 0.07 && !byHand:
		return spell(w.Dice, digits, w.Between(-2, 3)) + spell(w.Dice, unlikeDigits, 1) + spell(w.Dice, digits, w.Between(-2, 3))
	case kind > 0.62 && !byHand, kind > 0.95 && kind < 0.99:
		return spell(w.Dice, digits, 1)
	case kind > 0.99:
		return spell(w.Dice, "x", w.Between(1, 2)) + spell(w.Dice, digits, w.Between(0, 2))
	}
	return number(w.Dice, byHand)
}

// No hand writes one of these letters for a digit, or one of these digits for a letter.
const (
	unlikeDigits  = "EFHKMNRWYA"
	unlikeLetters = "3478"
)

// set returns the chars of a text. It leaves out what the writer has no glyph for.
func (w *writer) set(text string) (chars []compose.Char) {
	var last rune
	var space float32
	for _, r := range text {
		char := compose.Char{Glyph: w.glyph(r), Label: w.label(r, text), Space: space}
		if char.Glyph == nil {
			space = w.From(0.2, 0.6)
			continue
		}
		if w.medium == compose.Hand {
			w.habits(&char, last, r)
		}
		chars, last, space = append(chars, char), r, 0
	}
	return chars
}

func (w *writer) label(r rune, text string) string {
	switch {
	case strings.ContainsRune("$€£#", r):
		return ""
	case r == closingStroke:
		return "-"
	case r == raisedPoint:
		return "."
	case w.withDigits && strings.ContainsRune(digits+marks, r), strings.ContainsRune(letterMarks, r):
		return string(r)
	case w.withLetters && unicode.IsLetter(r):
		return string(unicode.ToUpper(r))
	case r == 'x' && !strings.ContainsAny(text, unlikeDigits):
		return "x"
	}
	return compose.Unknown
}

func (w *writer) habits(char *compose.Char, last, r rune) {
	switch isMark := func(r rune) bool { return r != 0 && !unicode.IsDigit(r) && !unicode.IsLetter(r) }; {
	case isMark(r) || isMark(last):
		char.Space += w.From(0.03, 0.25)
		char.Clear = isMark(r) && r != '/'
		if r == '/' || last == '/' {
			char.Space -= 0.2
		}
	case r == '0' && last == '0':
		char.Joined = w.Chance(w.joinsZeros)
	case last == '5' || last == '0':
		char.Joined = w.Chance(2 * w.joins)
	default:
		char.Joined = w.Chance(w.joins)
	}
	switch reach := w.flourish * w.Uniform(); {
	case r == '0' && last != 0:
		char.Shrink, char.Rise, char.Widen = w.smallZeros, w.smallZeros*w.raisedZeros, w.wideZeros
	case strings.ContainsRune("134579", r):
		char.Shrink, char.Rise, char.Widen = -reach, -reach*w.From(0.2, 1), -reach/2
	case strings.ContainsRune("268", r):
		char.Shrink, char.Widen = -reach*0.6, -reach/4
	}
	// The scanned letters are of either case, so a small one is only lower.
	if strings.ContainsRune("acegmnopqrsuvwyz", r) {
		char.Shrink = w.From(0.2, 0.45)
	}
	if strings.ContainsRune("gpqyj", r) {
		char.Shrink, char.Rise = w.From(0, 0.1), -w.From(0.15, 0.4)
	}
}

// standIns are letters that many hands write for a digit.
var standIns = map[rune]rune{'0': 'O', '2': 'Z', '5': 'S', 'x': 'X'}

func (w *writer) useHand(boxed bool) {
	s := w.stock
	own, drawn, drawnShare := s.thinned, s.school, dice.Pick[float32](w.Dice, 0.03, 0.3, 0.55)
	switch kind := w.Uniform(); {
	case kind < 0.03 || boxed && kind < 0.3:
		drawn, drawnShare = s.block, w.From(0.5, 1.3)
	case kind > 0.7:
		own, drawnShare = s.scanned, 0
	}
	if w.Chance(0.4) {
		w.smallZeros, w.raisedZeros = w.From(0, 0.45), w.From(0, 0.8)
	}
	if w.Chance(0.5) {
		w.wideZeros, w.flourish = w.From(-0.1, 0.6), w.From(0, 0.6)
	}
	if w.Chance(0.3) {
		w.joinsZeros, w.joins = w.From(0.5, 1.2), w.From(0, 0.25)
	}
	written := map[rune]*compose.Glyph{}
	w.medium, w.glyph = compose.Hand, func(r rune) *compose.Glyph {
		choices := own[r]
		if choices == nil {
			choices = own[unicode.ToUpper(r)]
		}
		switch standIn, has := standIns[r]; {
		case written[r] != nil && r != foreign && w.Chance(0.6):
			return written[r]
		case has && w.withLetters && r == 'x':
		case has && !w.withLetters && w.Chance(0.08):
			choices = own[standIn]
		case s.marks[r] != nil:
			choices = s.marks[r]
		case drawn[r] != nil && (w.Chance(drawnShare) || strings.ContainsRune("179", r) && w.Chance(drawnShare)):
			choices = drawn[r]
		}
		if choices != nil {
			written[r] = dice.Pick(w.Dice, choices...)
		}
		return written[r]
	}
}

func (w *writer) useFont(style typeface.Style) {
	w.medium = compose.Print
	w.use(dice.Pick(w.Dice, dice.Pick(w.Dice, w.stock.fonts[style]...)...))
}

func (w *writer) use(t tray) {
	w.glyph = func(r rune) *compose.Glyph {
		if t[r] == nil {
			return nil
		}
		return t[r][0]
	}
}

// caption returns a few small printed characters.
func (w *writer) caption() []compose.Char {
	printer := writer{Dice: w.Dice, stock: w.stock}
	printer.useFont(typeface.Printed)
	return printer.set(spell(w.Dice, capitals+"kWhkWh"+minuscules, w.Between(1, 6)))
}

// display returns a meter's or a clock's reading.
func (w *writer) display() compose.Line {
	isDrawn := w.Chance(0.7)
	if w.useFont(typeface.SevenSegment); isDrawn {
		w.use(dice.Pick(w.Dice, w.stock.displays...))
	}
	text := strings.Repeat("0", max(0, w.Between(-2, 3))) + spell(w.Dice, digits, w.Between(2, 5))
	ending := dice.Pick(w.Dice, "", "", "."+spell(w.Dice, digits, 1), "."+spell(w.Dice, digits, w.Between(1, 3)), ":"+spell(w.Dice, digits, 2))
	if w.Chance(0.04) {
		text = "-" + text
	}
	line := compose.Line{Chars: w.set(text + ending), Medium: compose.Display}
	ghosts, shrink := w.Chance(0.3), dice.Pick(w.Dice, 0, 0, w.From(0.25, 0.52))
	for i := range line.Chars {
		char := &line.Chars[i]
		if isDrawn && char.Label == "." {
			// The point sits in the gap that all digits have.
			char.Clear, char.Space, line.Chars[i+1].Space = true, w.From(-0.4, 0), w.From(-0.4, 0)
		}
		if ghosts && unicode.IsDigit(rune(char.Label[0])) {
			char.Ghost = w.glyph('8')
		}
		if i > len(text) || ending == "" && i == len(text)-1 && i > 2 {
			char.Shrink = shrink
		}
	}
	for range max(0, w.Between(-2, 3)) {
		line.Captions = append(line.Captions, w.caption())
	}
	return line
}
