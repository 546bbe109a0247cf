package layout

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// erasePrint takes the printed form out of the clipping, and finds the marks that are left.
// It reports whether the page has the lines that the blank has round the box.
func (c *clipping) erasePrint(box image.Rectangle, isTick bool) (hasLines bool) {
	const (
		leastPresence = 0.35
		leastSide     = 0.7 // of the box's shorter side. Less may be the stem of a letter.
		mostNearPrint = 0.8 // of a mark's ink
	)
	side := min(box.Dx(), box.Dy())
	c.traced = c.traced[:0]
	for _, line := range c.blank.lines {
		if !line.box.Overlaps(c.window) {
			continue
		}
		line.box = line.box.Sub(c.window.Min)
		traced := c.trace(line)
		c.traced = append(c.traced, traced)
		part, _ := line.extents(line.box.Intersect(box.Inset(-min(side/8, printRadius))))
		if float64(part.size()) >= leastSide*float64(min(side, tallestLine)) && c.presence(traced, part) < leastPresence {
			return false
		}
	}
	if isTick && !c.hasCurves(box) {
		return false
	}
	grey.Subtract(&c.inked, &c.strength, 0, 0)
	for _, line := range c.traced {
		line.erase(viewOf(&c.strength, line.direction), float64(line.along.start-printSlack), float64(line.along.end+printSlack), c.grain)
	}
	c.eraseHints()
	c.eraseRuns(c.runsOf(c.blank.lettering))
	if isTick {
		c.eraseShading(box)
	} else if inner := box.Intersect(c.strength.Rect); isTinted(&c.strength, cornersOf(inner), max(c.grain, faintestInk)) {
		removeTint(&c.strength, inner, func(point) bool { return true })
	}
	c.writing.find(&c.strength, c.strength.Rect, c.grain, func(m *mark) bool {
		nearPrint := 0
		for _, r := range m.runs {
			run := r.Box().Add(c.window.Min)
			nearPrint += c.blank.nearPrint.CountRun(run.Min.Y, run.Min.X, run.Max.X)
		}
		return float64(nearPrint) < mostNearPrint*float64(m.area)
	})
	return true
}

// A tracedLine is a printed line as it runs on the page.
type tracedLine struct {
	*rule
	direction
	along interval
}

// trace finds a line of the blank in the window: in each strip, the darkest band near its place.
func (c *clipping) trace(line printedLine) tracedLine {
	const strip, sampling, reach = 24, 2, printSlack + 2
	v := viewOf(&c.strength, line.direction)
	along, across := line.extents(line.box)
	along, across = interval{max(along.start, 0), min(along.end, v.length)}, interval{across.start - reach, across.end + reach}
	r := &rule{path: make([]float64, v.length/strip+2), step: strip, begin: along.start / strip, end: (along.end-1)/strip + 1, width: line.width + 1}
	profile, strengths := make([]int, across.size()), make([]int, 0, r.end-r.begin)
	for s := r.begin; s < r.end; s++ {
		// A strip at an end slides inwards, clear of the line that meets this one there.
		start := max(min(s*strip, along.end-strip-boldestLine/2), along.start+min(boldestLine/2, along.size()/4))
		end := min(start+strip, along.end-min(boldestLine/2, along.size()/4))
		clear(profile)
		for at := start; at < end; at += sampling {
			for i := range profile {
				profile[i] += v.at(at, across.start+i)
			}
		}
		middle, peak := darkestBand(profile, line.width)
		r.path[s], strengths = float64(across.start)+middle, append(strengths, peak*sampling/max(end-start, 1))
	}
	r.strength = min(median(strengths), math.MaxUint8)
	r.smooth()
	for s := range r.path {
		r.path[s] = r.path[min(max(s, r.begin), r.end-1)]
	}
	return tracedLine{r, line.direction, along}
}

// darkestBand returns the middle of the band that sums highest in a profile, and the value there.
// The band is wider than a line, and counts for more at its middle, so that it centres on a bolder one too.
func darkestBand(profile []int, width int) (middle float64, peak int) {
	reach, best, at := width/2+2, 0, len(profile)/2
	for i := range profile {
		sum := 0
		for j := max(i-reach, 0); j <= min(i+reach, len(profile)-1); j++ {
			sum += profile[j] * (reach + 1 - max(i-j, j-i))
		}
		// A stroke that runs beside the line is further from its place.
		if sum *= 4*len(profile) - max(2*i+1-len(profile), len(profile)-2*i-1); sum > best {
			best, at = sum, i
		}
	}
	return float64(at) + 0.5, profile[at]
}

// presence returns the share of a stretch of a line that has ink, or that cannot be seen.
func (c *clipping) presence(line tracedLine, stretch interval) float64 {
	strength, paper, present := viewOf(&c.strength, line.direction), viewOf(&c.page.paper, line.direction), 0
	for along := stretch.start; along < stretch.end; along++ {
		if line.inkAt(&strength, along) > max(c.grain, faintestInk) || paper.at(along, floor(line.at(float64(along)))) < c.black {
			present++
		}
	}
	return float64(present) / float64(stretch.size())
}

// hasCurves reports whether the page has the ring that the blank has for a box, if it has one.
func (c *clipping) hasCurves(box image.Rectangle) bool {
	const leastInked = 0.12 // of the mask, which is about three times as wide as the ring
	area, inked := 0, 0
	for _, run := range c.runsOf(c.blank.lettering) {
		if !run.Box().In(box.Inset(-2 * printSlack)) {
			continue
		}
		for _, v := range run.Pixels(&c.strength) {
			if area++; int(v) > max(c.grain, faintestInk) {
				inked++
			}
		}
	}
	return area < 2*printSlack*(box.Dx()+box.Dy()) || float64(inked) >= leastInked*float64(area)
}

// runsOf returns the runs of one of the blank's masks that lie in the window.
func (c *clipping) runsOf(mask *bitmap.Bitmap) (runs []bitmap.Run) {
	for y := max(c.window.Min.Y, 0); y < min(c.window.Max.Y, mask.Height); y++ {
		for left, right := range mask.Runs(y) {
			if run := image.Rect(left, y, right, y+1).Intersect(c.window).Sub(c.window.Min); !run.Empty() {
				runs = append(runs, bitmap.Run{Y: int32(run.Min.Y), Left: int32(run.Min.X), Right: int32(run.Max.X)})
			}
		}
	}
	return runs
}

// eraseHints takes away pale print, and leaves what is written over it.
func (c *clipping) eraseHints() {
	// Nearly half of what the mask covers is the hint itself, and less is writing.
	const hintPercent, allowance = 68, 1.5
	var counts grey.Histogram
	runs := c.runsOf(c.blank.hints)
	for _, run := range runs {
		counts.Add(run.Pixels(&c.strength))
	}
	strongest := int(allowance*float64(counts.Percentile(hintPercent))) + c.grain + faintestInk
	if strongest >= math.MaxUint8 { // as in a scan without greys
		c.eraseRuns(runs)
		return
	}
	for _, run := range runs {
		strengths := run.Pixels(&c.strength)
		for i, v := range strengths {
			if int(v) <= strongest {
				strengths[i] = 0
			}
		}
	}
}

// eraseRuns clears the ink under some runs. Strokes that run into them grow back a little way, and so stay whole.
func (c *clipping) eraseRuns(runs []bitmap.Run) {
	const regrowth = printSlack + 2
	if len(runs) == 0 {
		return
	}
	var bounds image.Rectangle
	for _, run := range runs {
		bounds = bounds.Union(run.Box())
	}
	bounds = bounds.Inset(-regrowth).Intersect(c.strength.Rect)
	rest := grey.Subtract(&c.spare, c.strength.SubImage(bounds).(*image.Gray), 0, 0)
	restOf := func(run bitmap.Run) []uint8 {
		return grey.Row(rest, int(run.Y)-bounds.Min.Y)[int(run.Left)-bounds.Min.X : int(run.Right)-bounds.Min.X]
	}
	for _, run := range runs {
		clear(restOf(run))
	}
	c.page.dilator.Dilate(rest, rest, regrowth)
	for _, run := range runs {
		strengths := run.Pixels(&c.strength)
		for i, limit := range restOf(run) {
			strengths[i] = min(strengths[i], limit)
		}
	}
}

// eraseShading takes away the grey that a tick box has on the blank, which would pass for a filling.
func (c *clipping) eraseShading(box image.Rectangle) {
	const lightPercent, allowance = 75, 1.5
	inside, round := shadesOf(c.blank.shade, box.Add(c.window.Min)), shadesOf(c.blank.shade, c.window)
	paper := max(round.Percentile(lightPercent), 1)
	shading := uint8(min(allowance*float64(max(paper-inside.Percentile(lightPercent), 0)*math.MaxUint8/paper), math.MaxUint8))
	for i, v := range c.strength.Pix {
		c.strength.Pix[i] = v - min(v, shading)
	}
}
