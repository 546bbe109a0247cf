package layout

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// Two forms may have the same boxes, so their words are compared too. Some may differ,
// as a serial number does, but it takes up the same room on every page, and is not
// the title. Shares are of the area of all the blank's phrases.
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

// phrasesOf returns the bounds of each run of words in some lettering.
func phrasesOf(letters *bitmap.Bitmap) (phrases []image.Rectangle) {
	const halfSpace, leastHeight, mostHeight = 12, 9, 120
	var boxes []image.Rectangle
	for _, c := range new(bitmap.Components).Find(grown(letters, halfSpace, 0)) {
		box := image.Rect(c.Box.Min.X+halfSpace, c.Box.Min.Y, c.Box.Max.X-halfSpace, c.Box.Max.Y)
		if box.Dy() >= leastHeight && box.Dy() <= mostHeight && box.Dx() > box.Dy() {
			boxes = append(boxes, box)
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	for _, box := range boxes {
		// Large print has wider spaces, and stems that are taken for lines.
		const widestSpace = 1.5 // in heights
		i := slices.IndexFunc(phrases, func(before image.Rectangle) bool {
			height := min(before.Dy(), box.Dy())
			return height >= shortestLine && float64(box.Min.X-before.Max.X) < widestSpace*float64(height) &&
				2*(min(before.Max.Y, box.Max.Y)-max(before.Min.Y, box.Min.Y)) > max(before.Dy(), box.Dy())
		})
		if i >= 0 {
			phrases[i] = phrases[i].Union(box)
		} else {
			phrases = append(phrases, box)
		}
	}
	return phrases
}

// isTitle reports whether a phrase is in large print, and is the highest of those that are longer than a serial number.
func (b *Blank) isTitle(phrase image.Rectangle) bool {
	const leastLength, leastHeight = 7, 1.2 // in its own heights, and in the usual phrase's
	isLong := func(r image.Rectangle) bool { return r.Dx() >= leastLength*r.Dy() }
	var heights []int
	for _, other := range b.phrases {
		if heights = append(heights, other.Dy()); isLong(other) && other.Max.Y < phrase.Min.Y {
			return false
		}
	}
	return isLong(phrase) && float64(phrase.Dy()) >= leastHeight*float64(median(heights))
}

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
		if same == area || slices.ContainsFunc(b.boxes, isInBox) {
			continue
		}
		// Print that is only missing has faded, or been covered.
		if isPrinted, isMoved := roomTaken(onBlank, &onPage, words); isPrinted && (isMoved || 2*same < area && b.isTitle(phrase)) {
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
func isWithin(box image.Rectangle, f func(point) point, bounds image.Rectangle) bool {
	return cornersOf(box).mapped(f).bounds().In(bounds)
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

// roomTaken reports whether the page has print in a phrase's columns, and whether that starts or ends elsewhere.
func roomTaken(blank, page *image.Gray, phrase interval) (isPrinted, isMoved bool) {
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
	return inkedShare*count > phrase.size(), float64(shift) > mostShift*float64(page.Rect.Dy())
}
