package layout

import (
	"bytes"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A stroke that lies along a printed line may be all but hidden by it, and so be erased with it:
//
//	  ###            ###       ###
//	     #              #         #
//	   #              #         #
//	==#####==  ->    #     or  #####
//
// Only a model can tell which of the two is a glyph, so a field gets a second picture.
const (
	// A line may hide a stroke where it has leastSwelling times the ink that it has beside the
	// glyph, and is as likely to as not at evenSwelling.
	leastSwelling, evenSwelling = 1.04, 1.1
	// One that is as wide as the pen may do so without a trace.
	leastOdds, mostOdds = 0.15, 2
)

// rival returns the cell with the line left beneath or above each glyph that ends in it,
// if it may hide a stroke there, and the odds that this is the true picture.
func (c *clipping) rival(corners quad, marks []*mark) (cell Cell, odds float64) {
	type guess struct {
		bar  []bitmap.Run
		peak uint8
		odds float64
	}
	var guesses []guess
	for _, line := range c.traced {
		for _, m := range marks {
			swelling, bar := c.hiddenBar(line, m)
			if len(bar) == 0 {
				continue
			}
			// Little of a bar should jut out from its glyph.
			within := min(float64(m.box.Dx())/float64(bar[0].Box().Dx()), 1)
			own := within * within * min((swelling-leastSwelling)/(evenSwelling-leastSwelling), mostOdds)
			if float64(line.width) > m.strokeWidth() {
				own = max(own, leastOdds)
			}
			guesses, odds = append(guesses, guess{bar, uint8(m.peak), own}), max(odds, own)
		}
	}
	if odds == 0 {
		return Cell{}, 0
	}
	marks = slices.Clone(marks)
	for _, g := range guesses {
		if 2*g.odds < odds {
			continue
		}
		for _, run := range g.bar {
			copy(run.Pixels(&c.strength), bytes.Repeat([]uint8{g.peak}, run.Box().Dx()))
		}
		marks = append(marks, newMark(g.bar, &c.strength))
	}
	return c.writing.cell(corners, marks, c.toPicture()), odds
}

// hiddenBar returns the stroke that a horizontal line may hide at the top or the foot of a
// mark, and how much the line swells there. That is 0 if there can be none.
func (c *clipping) hiddenBar(line tracedLine, m *mark) (swelling float64, bar []bitmap.Run) {
	const barLength, leastHeight, mostKept = 0.65, 0.6, 0.75 // of a glyph's size, and of the bar
	glyph, middle, reach := c.writing.glyphSize, floor(line.at(m.centre.x)), line.width/2+printSlack
	endsIn := func(edge int) bool { return edge >= middle-reach-1 && edge <= middle+reach+2 }
	under := interval{m.box.Min.X, m.box.Max.X}
	switch {
	case line.direction != horizontal || float64(m.box.Dy()) < leastHeight*glyph || under.overlap(line.along) <= 0:
		return 0, nil
	case endsIn(m.box.Min.Y): // as a 7's bar runs to the left
		under.start = min(under.start, under.end-int(barLength*glyph))
	case endsIn(m.box.Max.Y): // and a 2's foot to the right
		under.end = max(under.end, under.start+int(barLength*glyph))
	default:
		return 0, nil
	}
	under = interval{max(under.start, line.along.start), min(under.end, line.along.end)}
	// The swelling is judged where the line was erased, since it shows anyway where the glyph meets it.
	inked := viewOf(&c.inked, horizontal)
	var erased, beside []int
	for x := max(under.start-int(glyph), line.along.start); x < min(under.end+int(glyph), line.along.end); x++ {
		mass := 0
		for y := middle - reach; y <= middle+reach; y++ {
			mass += inked.at(x, y)
		}
		if x < under.start || x >= under.end {
			beside = append(beside, mass)
		} else if !c.writing.bits.Ink(x, middle) {
			erased = append(erased, mass)
		}
	}
	if len(erased) == 0 || float64(len(erased)) < (1-mostKept)*float64(under.size()) || len(beside) == 0 {
		return 0, nil
	}
	half := max(int(m.strokeWidth()/2), 1)
	for y := max(middle-half, 0); y < min(middle+half, c.strength.Rect.Dy()); y++ {
		bar = append(bar, bitmap.Run{Y: int32(y), Left: int32(under.start), Right: int32(under.end)})
	}
	slices.Sort(beside)
	if usual := beside[len(beside)/3]; usual > 0 && len(bar) > 0 {
		swelling = float64(median(erased)) / float64(usual)
	}
	return swelling, bar
}
