package layout

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sort"
)

// A clump is marks that belong together on plain paper.
type clump struct {
	// box bounds them once the page is turned level.
	box   image.Rectangle
	marks []*mark
}

func (c *clump) add(other *clump) {
	c.box, c.marks = c.box.Union(other.box), append(c.marks, other.marks...)
}

func (c *clump) middle() image.Point { return c.box.Min.Add(c.box.Max).Div(2) }

func leftToRight(a, b *clump) int { return cmp.Compare(a.box.Min.X, b.box.Min.X) }

// A row is clumps, from the left.
type row []*clump

// at returns the height of the row's middle, as the clumps nearest to x have it.
func (r row) at(x int) int {
	next := sort.Search(len(r), func(i int) bool { return r[i].box.Min.X > x })
	sum, near := 0, r[max(next-2, 0):min(next+2, len(r))]
	for _, c := range near {
		sum += c.middle().Y
	}
	return sum / len(near)
}

// below returns how far r lies below another row, on the mean of its own clumps.
func (r row) below(other row) int {
	sum := 0
	for _, c := range r {
		sum += c.middle().Y - other.at(c.middle().X)
	}
	return sum / len(r)
}

// A plainSheet is writing in rows, with no table round it.
type plainSheet struct {
	*writing
	// toLevel turns the page so that its rows are level on the whole.
	toLevel homography
	rows    []row
	// isCrowded is true for many glyphs that stand so close that they may have run together.
	isCrowded bool
	// isPacked is true if each glyph is an item, since they stand in runs that are too long to be numbers.
	isPacked bool
}

// readPlain erases any long lines from the page's ink, and finds its rows of items.
func (f *Finder) readPlain(u *ruling) *plainSheet {
	const radiusPerSide, solidPerSide = 0.015, 0.08 // twice these are wider than a marker's stroke, and than a filled shape
	side := longer(f.page.shade.Rect)
	strength := f.page.measure(&f.strength, max(int(radiusPerSide*float64(side)), ridgeReach))
	f.page.addSolids(strength, int(solidPerSide*float64(side)))
	grain := removeGrain(strength, strength.Rect)
	for d, rules := range u.rules {
		v := viewOf(strength, direction(d))
		for _, r := range rules {
			if r.isRuling(side) {
				r.eraseSeen(v, grain)
			}
		}
	}
	cos := 1 / math.Sqrt(1+float64(u.tilt*u.tilt))
	s := &plainSheet{writing: &f.writing, toLevel: homography{cos, cos * u.tilt, 0, -cos * u.tilt, cos, 0, 0, 0, 1}}
	papers := shadesOf(&f.page.paper, strength.Rect)
	lit, isRuled := papers.Percentile(litPercent), u.coversPaper(side)
	isWriting := func(m *mark) bool { return !f.page.isScenery(m, lit) && (!isRuled || !m.cutsCorner(strength.Rect)) }
	s.find(strength, strength.Rect, grain, isWriting)
	s.partCrowd(grain, isWriting)
	s.dropShadows()
	s.findRows()
	s.arrange()
	return s
}

// isScenery reports whether a mark lies off the paper, whose shade is given, or on its edge.
func (p *page) isScenery(m *mark, paper int) bool {
	corners := cornersOf(m.box.Inset(-ridgeReach).Intersect(p.paper.Rect.Inset(1)))
	return slices.ContainsFunc(corners[:], func(c point) bool {
		return float64(p.paper.GrayAt(int(c.x), int(c.y)).Y) < darkestShadow*float64(paper)
	})
}

// dropShadows drops smudges and the tips of shadows, which are faint and broad, and slivers along the picture's edge.
func (s *plainSheet) dropShadows() {
	const (
		sliver          = 4   // times as long as it is wide
		leastSmudge     = 1.3 // times as wide as the pen
		strongestShadow = 100
	)
	var widths []float64
	for _, m := range s.marks {
		if 2*m.peak >= s.pen && s.isStroke(m) {
			widths = append(widths, m.strokeWidth())
		}
	}
	inner, pen := s.strength.Rect.Inset(1), median(widths)
	s.marks = slices.DeleteFunc(s.marks, func(m *mark) bool {
		width, height := m.box.Dx(), m.box.Dy()
		isSolid := 3*m.strokeWidth() > float64(min(width, height))
		return m.strokeWidth() > leastSmudge*pen && 2*m.meanOf(s.strength) < s.pen ||
			!m.box.In(inner) && (2*m.peak < s.pen || isSolid && m.peak < strongestShadow) ||
			width > sliver*height && (m.box.Min.Y < inner.Min.Y || m.box.Max.Y > inner.Max.Y) ||
			height > 2*sliver*width && (m.box.Min.X < inner.Min.X || m.box.Max.X > inner.Max.X)
	})
	s.measureGlyphs()
}

func (s *plainSheet) clumpOf(m *mark) *clump {
	c := &clump{marks: []*mark{m}}
	for _, r := range m.runs {
		c.box = c.box.Union(s.toLevel.box(r.Box()))
	}
	return c
}

// findRows follows each row from the left, so that it may slope and bend in its own way.
func (s *plainSheet) findRows() {
	const (
		// A clump of between these sizes, in glyphs, shows where its row runs.
		leastGuide, tallestGuide = 0.5, 1.9
		// A row takes a clump whose middle is within rowReach glyphs of its own, or further by drift
		// for each pixel since its last, up to longestDrift glyphs.
		rowReach, drift, longestDrift = 0.7, 0.04, 10
	)
	var guides, rest []*clump
	for _, c := range s.stack() {
		if size := float64(longer(c.box)); size >= leastGuide*s.glyphSize && float64(c.box.Dy()) <= tallestGuide*s.glyphSize {
			guides = append(guides, c)
		} else {
			rest = append(rest, c)
		}
	}
	for _, c := range guides {
		best, bestOff := -1, 0
		for i, r := range s.rows {
			off := max(c.middle().Y-r.at(c.box.Min.X), r.at(c.box.Min.X)-c.middle().Y)
			gap := min(float64(c.box.Min.X-r[len(r)-1].box.Max.X), longestDrift*s.glyphSize)
			if float64(off) <= float64(rowReach*s.glyphSize)+float64(drift*gap) && (best < 0 || off < bestOff) {
				best, bestOff = i, off
			}
		}
		if best < 0 {
			best, s.rows = len(s.rows), append(s.rows, nil)
		}
		s.rows[best] = append(s.rows[best], c)
	}
	s.mergeRows()
	s.attach(rest)
}

// stack returns the strokes from the left, with those that stand close above one
// another as one clump, and each other mark as a clump of its own. It measures the glyphs anew.
func (s *plainSheet) stack() (clumps []*clump) {
	const widestGap, tallest = 0.55, 1.9 // in glyphs
	for _, m := range s.marks {
		const tallestWriting, widestWriting = 5, 12 // in glyphs. Anything larger is a line or a drawing.
		if float64(m.box.Dy()) <= tallestWriting*s.glyphSize && float64(m.box.Dx()) <= widestWriting*s.glyphSize {
			clumps = append(clumps, s.clumpOf(m))
		}
	}
	slices.SortStableFunc(clumps, leftToRight)
	var heights []float64
	for i, c := range clumps {
		if c == nil || !s.isStroke(c.marks[0]) {
			continue
		}
		for j := i + 1; j < len(clumps) && (clumps[j] == nil || clumps[j].box.Min.X < c.box.Max.X); j++ {
			if other := clumps[j]; other != nil && s.isStroke(other.marks[0]) {
				height := c.box.Union(other.box).Dy()
				if float64(height-c.box.Dy()-other.box.Dy()) < widestGap*s.glyphSize && float64(height) < tallest*s.glyphSize {
					c.add(other)
					clumps[j], j = nil, i // those passed over may now be near
				}
			}
		}
		heights = append(heights, float64(c.box.Dy()))
	}
	s.glyphSize = max(s.glyphSize, median(heights))
	return slices.DeleteFunc(clumps, func(c *clump) bool { return c == nil })
}

// mergeRows sorts the rows, and joins those that are too close to be two: the
// parts of a tall symbol, or a row that a stray clump has split.
func (s *plainSheet) mergeRows() {
	const leastPitch, leastShare = 1.0, 0.4 // of a glyph, and of the usual distance between rows
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool {
		return !slices.ContainsFunc(r, func(c *clump) bool { return s.isStroke(c.marks[0]) })
	})
	if len(s.rows) == 0 {
		return
	}
	longest := slices.MaxFunc(s.rows, byLength)
	slices.SortStableFunc(s.rows, func(a, b row) int { return cmp.Compare(a.below(longest), b.below(longest)) })
	pitch := func(i int) float64 {
		if len(s.rows[i]) < len(s.rows[i-1]) {
			return float64(s.rows[i].below(s.rows[i-1]))
		}
		return float64(-s.rows[i-1].below(s.rows[i]))
	}
	var pitches []float64
	for i := 1; i < len(s.rows); i++ {
		pitches = append(pitches, pitch(i))
	}
	least := max(leastPitch*s.glyphSize, min(leastShare*median(pitches), 2*s.glyphSize))
	for i := len(s.rows) - 1; i > 0; i-- {
		if pitch(i) < least {
			s.rows[i-1] = append(s.rows[i-1], s.rows[i]...)
			slices.SortStableFunc(s.rows[i-1], leftToRight)
			s.rows = slices.Delete(s.rows, i, i+1)
		}
	}
}

// attach gives small and tall clumps to the nearest rows. Glyphs of two rows that touch are parted.
func (s *plainSheet) attach(clumps []*clump) {
	const reach = 1.2 // glyphs from a row's middle
	if len(s.rows) == 0 {
		return
	}
	rowAt := func(p point) image.Point {
		p = s.toLevel.apply(p)
		x := floor(p.x)
		return image.Pt(0, sort.Search(len(s.rows)-1, func(i int) bool { return float64(s.rows[i].at(x)+s.rows[i+1].at(x)) > 2*p.y }))
	}
	added := make([]row, len(s.rows))
	for _, c := range clumps {
		for _, m := range c.marks {
			for _, part := range s.share(m, rowAt) {
				c := s.clumpOf(part.mark)
				if middle := s.rows[part.cell.Y].at(c.box.Min.X); float64(max(c.box.Min.Y-middle, middle-c.box.Max.Y)) < reach*s.glyphSize {
					added[part.cell.Y] = append(added[part.cell.Y], c)
				}
			}
		}
	}
	for i := range s.rows {
		s.rows[i] = append(s.rows[i], added[i]...)
		slices.SortStableFunc(s.rows[i], leftToRight)
	}
}
