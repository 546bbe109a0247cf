package glyphgram

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/layout"
)

// A Reading is a model's answer for the picture of a field.
type Reading struct {
	// Text is what is written, with a line feed between lines. It is "" for blank
	// paper, and if the answer is undecided.
	Text string
	// Undecided says why there is no text.
	Undecided Undecided
	// Confidence is the probability that the likeliest text is right from end to end.
	Confidence float64
	// Glyphs are those of Text, in order.
	Glyphs []Glyph
	// Ranking lists the likeliest texts first, as many as [ClassifyOptions.Top] asks for.
	Ranking []Score
}

// A Glyph is a character of a [Reading].
type Glyph struct {
	Label      string
	Confidence float64
	// Box holds its ink, in the coordinates of the picture.
	Box image.Rectangle
	// Rivals lists what else it may be, likeliest first, if [ClassifyOptions.Top] is above 1.
	Rivals []Score
}

// NoFit is the reason for giving no text for writing that [ClassifyOptions.Pattern] does not match.
const NoFit Undecided = "does not fit the pattern"

func (r Reading) isBlank() bool { return r.Text == "" && r.Undecided == "" }

// holdTo sets the answer aside if it is below the least confidence.
func (r *Reading) holdTo(least float64) {
	if r.Undecided == "" && r.Confidence < least {
		r.Text, r.Glyphs, r.Undecided = "", nil, LowConfidence
	}
}

// moveTo takes the glyphs' boxes from a cell's picture to its page.
func (r *Reading) moveTo(cell layout.Cell) {
	for i, g := range r.Glyphs {
		r.Glyphs[i].Box = cell.OnPage(g.Box)
	}
}

// likely is the confidence from which a way of looking at a picture needs no rival.
const likely = 0.6

func (r Reading) isLikelyText() bool { return r.Text != "" && r.Confidence >= likely }

func byValue(a, b Score) int { return cmp.Compare(b.Value, a.Value) }

// joinLines returns the reading of a picture from those of its lines, each of which is
// undecided or ranks at least one text.
func joinLines(lines []Reading) Reading {
	whole := Reading{Confidence: 1}
	texts := make([]string, len(lines))
	for i, line := range lines {
		if line.Undecided != "" {
			return Reading{Undecided: line.Undecided}
		}
		texts[i], whole.Glyphs = line.Text, append(whole.Glyphs, line.Glyphs...)
		whole.Confidence *= line.Confidence
	}
	whole.Text = strings.Join(texts, "\n")
	whole.Ranking = []Score{{whole.Text, whole.Confidence}}
	for i, line := range lines {
		for _, rival := range line.Ranking[1:] {
			texts[i] = rival.Label
			whole.Ranking = append(whole.Ranking, Score{strings.Join(texts, "\n"), whole.Confidence * rival.Value / line.Confidence})
		}
		texts[i] = line.Text
	}
	slices.SortStableFunc(whole.Ranking, byValue)
	return whole
}

// inkBox returns the box round the one glyph of a picture.
func inkBox(img image.Image, polarity ink.Polarity) image.Rectangle {
	found, err := (&ink.Finder{Polarity: polarity}).Find(img)
	if err != nil {
		return img.Bounds()
	}
	box, from, to := found.Bits.InkBounds(), found.Bits.Bounds().Size(), found.Source.Size()
	return image.Rect(box.Min.X*to.X/from.X, box.Min.Y*to.Y/from.Y, box.Max.X*to.X/from.X, box.Max.Y*to.Y/from.Y).Add(found.Source.Min)
}
