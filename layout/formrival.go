package layout

import (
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
	mostOdds                    = 2
)

// rival returns the cell with the line left beneath or above each glyph that ends in it,
// if the line is swollen there, and the odds that this is the true picture.
func (c *clipping) rival(corners quad, marks []*mark) (cell Cell, odds float64) {
	w, restored := &c.writing, slices.Clone(marks)
	for _, line := range c.traced {
		for _, m := range marks {
			swelling, bar := c.hiddenBar(line, m)
			if swelling < leastSwelling {
				continue
			}
			for _, run := range bar {
				pixels := run.Pixels(w.strength)
				for i := range pixels {
					pixels[i] = uint8(m.peak)
				}
			}
			restored, odds = append(restored, newMark(bar, w.strength)), max(odds, min((swelling-leastSwelling)/(evenSwelling-leastSwelling), mostOdds))
		}
	}
	if odds == 0 {
		return Cell{}, 0
	}
	return w.cell(corners, restored, c.toPicture()), odds
}

// hiddenBar returns the stroke that a horizontal line may hide at the top or the foot of a
// mark, and how much the line swells there. That is 0 if there can be none.
func (c *clipping) hiddenBar(line tracedLine, m *mark) (swelling float64, bar []bitmap.Run) {
	const leastWidth, leastHeight, mostKept = 0.3, 0.6, 0.75 // of a glyph's size, and of the mark's width
	middle, reach := floor(line.at(m.centre.x)), line.width/2+printSlack
	glyph, under := c.writing.glyphSize, interval{max(m.box.Min.X, line.along.start), min(m.box.Max.X, line.along.end)}
	endsIn := func(edge int) bool { return edge >= middle-reach && edge <= middle+reach+1 }
	if line.direction != horizontal || !endsIn(m.box.Min.Y) && !endsIn(m.box.Max.Y) || float64(under.size()) < leastWidth*glyph || float64(m.box.Dy()) < leastHeight*glyph {
		return 0, nil
	}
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
	if float64(len(erased)) < (1-mostKept)*float64(under.size()) || len(beside) == 0 {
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
