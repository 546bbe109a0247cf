package layout

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// Two forms may have the same boxes, so their words are compared too. Some may differ,
// as a serial number does, but it takes up the same room on every page. Shares are
// of the area of all the blank's phrases.
const (
	leastSeen, leastAlike = 0.5, 0.5
	mostReworded          = 0.025
	// The upright strokes of the same words correlate by at least smallCorrelation in a blurred
	// photo. Large print suffers less, and has fewer strokes to tell other words by.
	smallCorrelation, largeCorrelation = 0.5, 0.72
	smallPrint, largePrint             = 22, 36 // in height
	// wordLength is in heights of a phrase.
	wordLength = 4
)

// checkWording compares the blank's phrases with what a page has in their places.
func (b *Blank) checkWording(strength *image.Gray, toStrength func(point) point) error {
	var all, seen, alike, reworded float64
	var onPage image.Gray
	for _, phrase := range b.phrases {
		box := image.Rectangle{phrase.Min.Div(fineStep), phrase.Max.Div(fineStep).Add(image.Pt(1, 1))}
		beyond := image.Pt(2*box.Dy(), 0)
		window := image.Rectangle{box.Min.Sub(beyond), box.Max.Add(beyond)}.Intersect(b.half.Rect)
		area := float64(box.Dx() * box.Dy())
		if all += area; !isWithin(box, toStrength, strength.Rect) {
			continue
		}
		grey.Reshape(&onPage, window.Size()).Rect = window
		warp(&onPage, strength, toStrength)
		onBlank := b.half.SubImage(window).(*image.Gray)
		words, same := interval{box.Min.X - window.Min.X, box.Max.X - window.Min.X}, 0.0
		count := max(words.size()/(wordLength*box.Dy()), 1)
		least := mix(smallCorrelation, largeCorrelation, min(max(float64(phrase.Dy()-smallPrint)/(largePrint-smallPrint), 0), 1))
		for i := range count {
			word := interval{words.start + i*words.size()/count, words.start + (i+1)*words.size()/count}
			if strokeCorrelation(onBlank, &onPage, word) >= least {
				same += float64(word.size() * box.Dy())
			}
		}
		seen, alike = seen+area, alike+same
		// Writing may run over a caption in a box.
		isInBox := func(f Field) bool { return f.Box.Overlaps(phrase) }
		if same < area && !slices.ContainsFunc(b.boxes, isInBox) && takesOtherRoom(onBlank, &onPage, words) {
			reworded += area - same
		}
	}
	switch {
	case seen < leastSeen*all:
		return fmt.Errorf("%w: most of the form would lie outside the picture", ErrOtherForm)
	case alike < leastAlike*seen, reworded > mostReworded*seen:
		return fmt.Errorf("%w: its printed words differ from the blank's, or are too blurred to tell", ErrOtherForm)
	}
	return nil
}

// isWithin reports whether a box is mapped wholly into some bounds.
func isWithin(box image.Rectangle, mapped func(point) point, bounds image.Rectangle) bool {
	q := cornersOf(box)
	return quad{mapped(q[0]), mapped(q[1]), mapped(q[2]), mapped(q[3])}.bounds().In(bounds)
}

// strokeCorrelation compares the steps from left to right in some columns of two pictures, at the best of
// a few shifts. Any two lines of print are alike from top to bottom.
func strokeCorrelation(a, b *image.Gray, columns interval) (best float64) {
	const mostShift = 1
	first, end := max(columns.start, 1+mostShift), min(columns.end, a.Rect.Dx()-1-mostShift)
	for shift := -mostShift; shift <= mostShift; shift++ {
		var aa, ab, bb int
		for y := 1; y < a.Rect.Dy(); y++ {
			a0, a1, b0, b1 := grey.Row(a, y-1), grey.Row(a, y), grey.Row(b, y-1), grey.Row(b, y)
			for x := first; x < end; x++ {
				u := int(a0[x+1]) + int(a1[x+1]) - int(a0[x-1]) - int(a1[x-1])
				v := int(b0[x+shift+1]) + int(b1[x+shift+1]) - int(b0[x+shift-1]) - int(b1[x+shift-1])
				aa, ab, bb = aa+u*u, ab+u*v, bb+v*v
			}
		}
		best = max(best, float64(ab)/math.Sqrt(float64(aa+1)*float64(bb+1)))
	}
	return best
}

// takesOtherRoom reports whether the page has print in a phrase's columns that starts or ends elsewhere.
func takesOtherRoom(blank, page *image.Gray, phrase interval) bool {
	const (
		inkedShare = 3   // a column is inked if it has a third of the phrase's mean
		mostShift  = 0.6 // in heights
	)
	inked := func(g *image.Gray) (columns []bool) {
		sums, total := make([]int, g.Rect.Dx()), 0
		for y := range g.Rect.Dy() {
			for x, v := range grey.Row(g, y) {
				sums[x] += int(v)
			}
		}
		for _, sum := range sums[max(phrase.start, 0):min(phrase.end, len(sums))] {
			total += sum
		}
		for _, sum := range sums {
			columns = append(columns, sum > faintestInk*g.Rect.Dy() && inkedShare*sum*phrase.size() > total)
		}
		return columns
	}
	onBlank, onPage := inked(blank), inked(page)
	// What the blank has beside the phrase is left out, with a pixel of slack.
	isNeighbour := func(x int) bool {
		return (x < phrase.start || x >= phrase.end) && x >= 0 && x < len(onBlank) && onBlank[x]
	}
	extent, count := interval{len(onPage), 0}, 0
	for x, isInked := range onPage {
		if isInked && !isNeighbour(x-1) && !isNeighbour(x) && !isNeighbour(x+1) {
			extent, count = interval{min(extent.start, x), x + 1}, count+1
		}
	}
	shift := max(extent.start-phrase.start, phrase.start-extent.start, extent.end-phrase.end, phrase.end-extent.end)
	// Print that is only missing has faded, or been covered.
	return inkedShare*count > phrase.size() && float64(shift) > mostShift*float64(page.Rect.Dy())
}
