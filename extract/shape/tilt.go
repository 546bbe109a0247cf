package shape

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/thin"
)

const (
	// Slopes are counted in parts of slopeUnit. maxSlope is 20 degrees, which stops short
	// of the diagonals of a grid of characters.
	slopeUnit, maxSlope = 1 << 16, 3 << 13
	// coarseBands is how many bands a page is cut into for a first guess.
	coarseBands = 256
	// How many points of the ink vote, at most.
	coarsePoints, finePoints = 1 << 13, 1 << 16
	// leastProminence is how many times better than the median slope the best must be.
	leastProminence = 3
)

// Tilt returns the slope of the lines of writing or the ruling on a page: how far they
// fall for each pixel to the right. It finds up to 20 degrees either way, and
// returns 0 if nothing on the page lines up.
//
// The lower edges of the ink are projected along each slope in turn, and the
// profile with the steepest steps wins.
func Tilt(page *bitmap.Bitmap) float64 {
	box := page.InkBounds()
	if box.Dx() < 2 {
		return 0
	}
	band := max(box.Dx(), box.Dy())/coarseBands + 1
	step := max(slopeUnit*min(band, box.Dx()/coarseBands+1)/box.Dx(), 1)
	slope, prominent := bestSlope(lowerEdges(page, box, coarsePoints), box.Size(), band, 0, maxSlope, step)
	if !prominent {
		return 0
	}
	fineStep := max(slopeUnit/2/box.Dx(), 1)
	slope, _ = bestSlope(lowerEdges(page, box, finePoints), box.Size(), 1, slope, 2*step, fineStep)
	return float64(slope) / slopeUnit
}

// lowerEdges returns an even sample of the ink that has paper beneath it, measured
// from the corner of box. The picture's own edge says nothing of the page's tilt.
func lowerEdges(page *bitmap.Bitmap, box image.Rectangle, most int) []image.Point {
	above, below := page.Words[:len(page.Words)-page.Stride], page.Words[page.Stride:]
	total := 0
	for i, word := range above {
		total += bits.OnesCount64(word &^ below[i])
	}
	points, seen, spacing := make([]image.Point, 0, min(total, most)), 0, total/most+1
	for i, word := range above {
		for edges := word &^ below[i]; edges != 0; edges &= edges - 1 {
			if seen%spacing == 0 {
				points = append(points, image.Pt(i%page.Stride*64+bits.TrailingZeros64(edges), i/page.Stride).Sub(box.Min))
			}
			seen++
		}
	}
	return points
}

// bestSlope tries the slopes within reach of middle, nearest first, on bands of the given height.
func bestSlope(points []image.Point, size image.Point, band, middle, reach, step int) (best int, prominent bool) {
	margin := size.X*(max(middle, -middle)+reach)/slopeUnit + band
	profile, perBand := make([]int, (size.Y+2*margin)/band+2), slopeUnit/band
	var scores []int
	bestScore := 0
	for i := range 2*(reach/step) + 1 {
		slope, score := middle+(i+1)/2*step*(1-i%2*2), 0
		clear(profile)
		for _, p := range points {
			profile[((p.Y+margin)*slopeUnit-slope*p.X)*perBand/(slopeUnit*slopeUnit)]++
		}
		for j, count := range profile[1:] {
			score += (count - profile[j]) * (count - profile[j])
		}
		if score > bestScore {
			best, bestScore = slope, score
		}
		scores = append(scores, score)
	}
	slices.Sort(scores)
	return best, bestScore > leastProminence*scores[len(scores)/2]
}

// A turn is a rotation about a pivot, of pixels' centres.
type turn struct {
	pivot    image.Point
	cos, sin int // in parts of slopeUnit
}

func (t turn) apply(p image.Point) image.Point {
	const shift, half = 16, slopeUnit / 2
	p = p.Sub(t.pivot)
	return t.pivot.Add(image.Pt((t.cos*p.X-t.sin*p.Y+half)>>shift, (t.sin*p.X+t.cos*p.Y+half)>>shift))
}

// straighten turns the result about its middle until its lines are level.
func (s *Shaper) straighten() {
	page := &s.result
	slope := Tilt(page)
	if math.Abs(slope)*float64(page.Width) < 1 {
		return
	}
	cos := slopeUnit / math.Sqrt(1+float64(slope*slope))
	back := turn{page.Bounds().Max.Div(2), int(cos), int(cos * slope)}
	level := turn{back.pivot, back.cos, -back.sin}

	var inked image.Rectangle
	for y := range page.Height {
		for start, end := range page.Runs(y) {
			ends := image.Rectangle{level.apply(image.Pt(start, y)), level.apply(image.Pt(end-1, y))}.Canon()
			inked = inked.Union(image.Rectangle{ends.Min, ends.Max.Add(image.Pt(1, 1))})
		}
	}
	canvas := inked.Union(page.Bounds())
	s.spare.Reset(canvas.Dx(), canvas.Dy())
	plot := func(p image.Point) { s.spare.SetInk(p.X-canvas.Min.X, p.Y-canvas.Min.Y, true) }
	for y := inked.Min.Y; y < inked.Max.Y; y++ {
		for x := inked.Min.X; x < inked.Max.X; x++ {
			if from := back.apply(image.Pt(x, y)); page.Ink(from.X, from.Y) {
				plot(image.Pt(x, y))
			}
		}
	}
	// Sampling may break a fine stroke, so its skeleton is drawn too. A known rule cannot fail.
	_ = s.thinner.Thin(page, thin.GuoHall)
	level.drawSkeleton(page, plot)
	s.result, s.spare = s.spare, s.result
}

// drawSkeleton plots the image of a skeleton, and joins the diagonal neighbours that the turn parts.
func (t turn) drawSkeleton(skeleton *bitmap.Bitmap, plot func(image.Point)) {
	for y := range skeleton.Height {
		for start, end := range skeleton.Runs(y) {
			for x := start; x < end; x++ {
				at := t.apply(image.Pt(x, y))
				plot(at)
				for _, beside := range [...]int{x - 1, x + 1} {
					if skeleton.Ink(beside, y+1) {
						plot(at.Add(t.apply(image.Pt(beside, y+1)).Sub(at).Div(2)))
					}
				}
			}
		}
	}
}
