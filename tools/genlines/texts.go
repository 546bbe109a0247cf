package main

import (
	"strings"

	"github.com/glyphgram/glyphgram/internal/dice"
)

const digits = "0123456789"

// spell returns so many characters of an alphabet.
func spell(d *dice.Dice, alphabet string, count int) string {
	text := make([]rune, max(0, count))
	for i := range text {
		text[i] = dice.Pick(d, []rune(alphabet)...)
	}
	return string(text)
}

// number returns the text of a field. Its digits are random, but for the runs that
// round amounts have, so that the model learns to read and not to guess.
func number(d *dice.Dice, byHand bool) string {
	some := func(least, most int) string { return spell(d, digits, d.Between(least, most)) }
	switch kind := d.Uniform(); {
	case kind < 0.13:
		return some(1, 1)
	case kind < 0.35:
		return some(2, 8)
	case kind < 0.4:
		return some(0, 2) + strings.Repeat(some(1, 1), d.Between(2, 4)) + some(0, 2)
	case kind < 0.72:
		return amount(d, byHand)
	case kind < 0.82:
		return dice.Pick(d, "", "", "", "-") + some(1, 4) + spell(d, "..,", 1) + some(1, 3)
	case kind < 0.92:
		mark := spell(d, "//-.", 1)
		return some(1, 2) + mark + some(1, 2) + mark + dice.Pick(d, some(2, 2), some(4, 4))
	case kind < 0.96:
		return some(1, 2) + ":" + some(2, 2) + dice.Pick(d, "", "", ":"+some(2, 2))
	}
	return some(1, 4) + spell(d, "-/ ", 1) + some(1, 4)
}

func amount(d *dice.Dice, byHand bool) string {
	text, thousands := spell(d, "1"+digits[1:], 1)+spell(d, "00"+digits, d.Between(0, 2)), dice.Pick(d, ".", ".", ",", "", " ")
	if byHand && d.Chance(0.15) {
		thousands = string(raisedPoint)
	}
	for range dice.Pick(d, 0, 1, 1, 1, 1, 2) {
		zeros := dice.Pick(d, 0, 0, 0, 1, 2, 3, 3)
		text += thousands + spell(d, digits, 3-zeros) + strings.Repeat("0", zeros)
	}
	switch ending := d.Uniform(); {
	case ending < 0.25:
		text += dice.Pick(d, ".", ",") + dice.Pick(d, "00", spell(d, digits, 2))
	case ending < 0.65 && byHand:
		text += dice.Pick(d, ".", ".=", ".=", "=", "=", ",=", "·=", ".=", "=", ".", "//", ".//")
	}
	switch sign := d.Uniform(); {
	case !byHand && sign < 0.15:
		text = spell(d, "$$€£#", 1) + text
	case sign < 0.02:
		text = spell(d, "$#", 1) + text
	case sign < 0.03:
		text = "#" + strings.TrimRight(text, "=/") + "#"
	}
	return text
}

// word returns letters in one of the ways that a field has them.
func word(d *dice.Dice) string {
	switch length, kind := d.Between(1, 8), d.Uniform(); {
	case kind < 0.55:
		return spell(d, capitals, length)
	case kind < 0.8:
		return spell(d, capitals, 1) + spell(d, minuscules, length)
	default:
		return spell(d, minuscules, length)
	}
}

// code returns capitals and digits, as in a serial number or a postcode.
func code(d *dice.Dice) (text string) {
	first := d.Between(0, 1)
	for i := range d.Between(2, 3) {
		text += spell(d, [...]string{capitals, digits}[(first+i)%2], d.Between(1, 3)) + dice.Pick(d, "", "", "", "", "-", " ")
	}
	return strings.TrimRight(text, "- ")
}
