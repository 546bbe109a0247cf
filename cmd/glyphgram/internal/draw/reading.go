package draw

import (
	"fmt"
	"image"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

// The most rivals that are shown for a glyph, and the longest text in a title.
const (
	mostRivals  = 3
	longestText = 40
)

func readingVerdict(r glyphgram.Reading) string {
	switch {
	case r.Undecided != "":
		return fmt.Sprintf("undecided (%s)", r.Undecided)
	case r.Text == "":
		return fmt.Sprintf("blank (%.4f)", r.Confidence)
	}
	return "read as " + scored(glyphgram.Score{Label: r.Text, Value: r.Confidence})
}

func scored(s glyphgram.Score) string {
	return fmt.Sprintf("“%s” (%.4f)", Clip(strings.ReplaceAll(s.Label, "\n", " ⏎ "), longestText), s.Value)
}

// otherTexts lists the texts that a reading ranks, but for its own.
func otherTexts(r glyphgram.Reading) (texts []string) {
	for _, s := range r.Ranking {
		if s.Label != r.Text || r.Undecided != "" {
			texts = append(texts, scored(s))
		}
	}
	return texts
}

// ReadingText gives a reading in a line for each glyph.
func ReadingText(name string, r glyphgram.Reading) string {
	rows := [][]string{{"glyph", "confidence", "x", "y", "width", "height", "rivals"}}
	for _, g := range r.Glyphs {
		var rivals []string
		for _, rival := range g.Rivals[:min(mostRivals, len(g.Rivals))] {
			rivals = append(rivals, scored(rival))
		}
		box := strings.Fields(fmt.Sprint(g.Box.Min.X, g.Box.Min.Y, g.Box.Dx(), g.Box.Dy()))
		rows = append(rows, append(append([]string{g.Label, fmt.Sprintf("%.4f", g.Confidence)}, box...), strings.Join(rivals, " ")))
	}
	text := table.Escape(name+": "+readingVerdict(r)) + "\n"
	if others := otherTexts(r); others != nil {
		text += table.Escape("next likeliest: "+strings.Join(others, ", ")) + "\n"
	}
	if len(r.Glyphs) > 0 {
		text += table.Aligned(1, rows)
	}
	return text
}

// Reading draws where in a picture each glyph was read, and what else it may be.
func Reading(name string, img image.Image, r glyphgram.Reading) (*Canvas, error) {
	const (
		top, tallest = 76, 360
		cardWidth    = 78.0
		cardHeight   = (3 + mostRivals) * lineHeight
		doubtful     = 0.9
	)
	c := &Canvas{Width: column(3)}
	c.text(gutter, 34, capital(readingVerdict(r)), style{Size: 20, Bold: true, Fill: black})
	c.text(gutter, 54, Clip(name, 120), note)

	bounds, room := img.Bounds(), c.Width-2*gutter
	url, err := Thumbnail(img, int(2*room), 2*tallest)
	if err != nil {
		return nil, err
	}
	scale := min(room/float64(bounds.Dx()), tallest/float64(bounds.Dy()))
	p := panel{Canvas: c, origin: point{gutter - scale*float64(bounds.Min.X), top - scale*float64(bounds.Min.Y)}, scale: scale}
	c.Elements = append(c.Elements, element{Image: url, X: gutter, Y: top, W: scale * float64(bounds.Dx()), H: scale * float64(bounds.Dy())})

	y, perRow := top+scale*float64(bounds.Dy())+gutter, int(room/cardWidth)
	for i, g := range r.Glyphs {
		colour, number := blue, fmt.Sprint(i+1)
		if g.Confidence < doubtful {
			colour = vermilion
		}
		corner := pixel(g.Box.Min.X, g.Box.Min.Y)
		c.path(p.box(corner, pixel(g.Box.Max.X, g.Box.Max.Y)), style{Stroke: colour, Width: 1.5})
		c.text(p.at(corner).X+1, p.at(corner).Y-3, number, style{Size: 11, Fill: colour, Halo: true})

		card := point{gutter + cardWidth*float64(i%perRow), y + cardHeight*float64(i/perRow)}
		c.text(card.X, card.Y, number, note)
		for place, s := range append([]glyphgram.Score{{Label: g.Label, Value: g.Confidence}}, g.Rivals[:min(mostRivals, len(g.Rivals))]...) {
			look := note
			if place == 0 {
				look = heading.in(colour)
			}
			c.text(card.X, card.Y+lineHeight*float64(1+place), fmt.Sprintf("%s  %.3f", Clip(s.Label, 4), s.Value), look)
		}
	}
	y += cardHeight * float64((len(r.Glyphs)+perRow-1)/perRow)
	for i, text := range otherTexts(r) {
		if i == 0 {
			c.text(gutter, y, "The next likeliest texts", heading)
		}
		y += lineHeight
		c.text(gutter, y+4, text, plain)
	}
	c.Height = y + gutter
	return c, nil
}
