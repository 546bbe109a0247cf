package main

import "github.com/glyphgram/glyphgram/internal/strokes"

// amountMarks are how hands open and close an amount, and where some put its points.
var amountMarks = map[rune][]strokes.Symbol{
	closingStroke: {
		{{0, 6.5, 7, 6}}, {{0, 9, 6, 9}}, {{0, 5, 10, 4.7, 22, 4.5}}, {{0, 7.5, 2, 5.7, 5.5, 4.5}}, {{0, 2, 8, 1.5}}, {{0, 8, 14, 7.5}},
		{{0, 4.5, 6, 4.2}, {0, 7.3, 6, 7}}, {{0, 5.5, 3, 5.3}, {0, 8, 3.5, 7.7}}, {{0, 3.5, 16, 3}, {0, 6.5, 18, 6.5}},
		{{0, 6, 7, 2.5}, {0, 9.5, 7, 6}}, {{0, 7, 9, 1.5}}, {{0, 5, 1.5, 4.7}, {0, 8.5, 2, 8.3}}, {{0, 5, 3, 3.7, 8, 3, 14, 3.5}},
		{{0, 5, 4, 4.7}, {4, 4.7, 0.5, 7.5}, {0.5, 7.5, 5, 7.3}},
	},
	'$':         {{{7.5, 2, 5, 1, 2.7, 2.8, 5, 5, 7.2, 7, 5, 9, 2.3, 8}, {5.3, -1.5, 4.7, 11.5}}, {{7.5, 2, 5, 1, 2.7, 2.8, 5, 5, 7.2, 7, 5, 9, 2.3, 8}, {4.3, -1, 3.8, 11}, {6.2, -1, 5.7, 11}}},
	'#':         {{{4, 0, 2.5, 10}, {7, 0, 5.5, 10}, {1, 3.7, 9, 3.3}, {0.5, 6.8, 8.5, 6.4}}},
	raisedPoint: {{{0, 7}}, {{0, 5.5}}, {{0, 6.3, 0.4, 6.6}}},
}

// These stand in a text for marks that only a hand writes, and are read as a dash and a point.
const (
	closingStroke = '='
	raisedPoint   = '·'
)
