package ink

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A cell that is cut from a table shows some of its ruling: whole sides, corners, or
// scraps that slope out of the picture. A glyph that is cropped tight has strokes
// there too, but they are thicker or less straight, and the rest of it touches
// other sides. These are shares of the picture.
const (
	// frameDepth is how far from the border ruling may lie. Within that is the core.
	frameDepth = 1.0 / 4
	// nearBorder is how far short of the border a line may stop and still run out.
	nearBorder = 1.0 / 28
	// The widest rule. A tall picture is more likely a digit in thin type, cropped tight.
	maxRuleWidth, maxTallRuleWidth = 1.0 / 10, 1.0 / 16
	maxTallAspect                  = 0.72
	// leastScrap is the shortest piece that counts as a line.
	leastScrap = 1.0 / 8
	// maxBlot is the size up to which a blot in a cell is dirt.
	maxBlot = 1.0 / 6
	// leastAttachedHeight keeps the middle bar of an E from passing for writing in a cell.
	leastAttachedHeight = 1.0 / 4
	// maxAttachedLength is the share of a rule along which writing that touches it may stand.
	maxAttachedLength = 0.7
	// maxAttachedWidth is the mean width of ruling and writing that are one part. It spares
	// most glyphs that are cropped tight the search.
	maxAttachedWidth = 1.0 / 14
	// maxAstray is the share of the ruling's ink that may lie off its lines.
	maxAstray = 0.08
)

// leastCellSide: in a smaller picture any stroke is thin and straight.
const leastCellSide = 20

// A frame finds the ruling at the sides of a picture.
type frame struct {
	// noisy allows for the ragged edges and the crumbs that noise leaves.
	noisy bool
	// writing is the ink without the ruling.
	writing bitmap.Bitmap
	rules   []frameRule

	transposed, box  bitmap.Bitmap
	parts            partition
	sections, onRule []section
	votes            []int
}

// allow returns a limit on how ragged ruling is, as it applies to this picture.
func (f *frame) allow(limit float64) float64 {
	const noisyFactor = 2.5
	if f.noisy {
		return float64(noisyFactor * limit)
	}
	return limit
}

func borderSlack(bounds image.Rectangle) int { return share(nearBorder, shorter(bounds)) }

func nearsBorder(b *bitmap.Bitmap) bool {
	bounds := b.Bounds()
	return shorter(bounds) >= leastCellSide && !b.InkBounds().In(bounds.Inset(borderSlack(bounds)+1))
}

// hasInkInMiddle is a quick sign that b holds more than ruling.
func hasInkInMiddle(b *bitmap.Bitmap) bool {
	left, right := b.Width/3, b.Width-b.Width/3
	return b.CountRun(b.Height/2, left, right) > 0 || b.CountRun(b.Height/3, left, right) > 0
}

func widestRule(bounds image.Rectangle) int {
	if ratio(bounds.Dx(), bounds.Dy()) <= maxTallAspect {
		return share(maxTallRuleWidth, bounds.Dx()) + 1
	}
	return share(maxRuleWidth, shorter(bounds)) + 1
}

// find tells whether b, whose parts are given, is framed, has only ruling, or neither.
func (f *frame) find(b *bitmap.Bitmap, parts *partition) clutter {
	bounds := b.Bounds()
	inner, widest := bounds.Inset(borderSlack(bounds)+1), widestRule(bounds)
	if f.noisy {
		widest += smoothedWidth
	}
	thickest := widest
	if hasInkInMiddle(b) && !f.noisy && len(parts.All) == 1 {
		thickest = share(maxAttachedWidth, shorter(bounds))
	}
	mayBeRuling := func(p part) bool {
		isThin := ratio(p.Area, p.Perimeter/2) <= float64(thickest)
		crosses := p.Box.Dx() >= inner.Dx() || p.Box.Dy() >= inner.Dy() || parts.spans(&p, 1-frameDepth-nearBorder)
		return !p.Box.In(inner) && longer(p.Box) >= share(leastScrap, shorter(bounds)) && isThin &&
			(crosses || isPlain(&p) || !p.Box.Overlaps(middleOf(bounds, frameDepth)))
	}
	if shorter(bounds) < leastCellSide || !slices.ContainsFunc(parts.All, mayBeRuling) {
		return uncluttered
	}
	f.findRules(b, widest)
	if len(f.rules) == 0 {
		return uncluttered
	}
	writing, erased := f.eraseRuling(b)
	switch {
	case !erased:
		return uncluttered
	case writing.Empty():
		return onlyRuling
	case f.standsClear(writing):
		return framed
	}
	return uncluttered
}

// eraseRuling sets f.writing, and returns its box, leaving out specks.
func (f *frame) eraseRuling(b *bitmap.Bitmap) (writing image.Rectangle, erased bool) {
	f.writing.Reset(b.Width, b.Height)
	copy(f.writing.Words, b.Words)
	widest := 0
	for i := range f.rules {
		if r := &f.rules[i]; r.spans {
			f.erase(r, b)
			erased = true
		}
		widest = max(widest, f.rules[i].width)
	}
	core, astray := middleOf(b.Bounds(), frameDepth), 0
	for i, part := range f.parts.split(&f.writing) {
		atSide := f.sidesReached(part.Box) != [4]bool{}
		isSpeck := longer(part.Box) < min(leastGlyphSide, shorter(core)/2) || isBlot(&part) && ratio(longer(part.Box), shorter(b.Bounds())) < maxBlot
		isStub := atSide && !part.Box.Overlaps(core) && shorter(part.Box) <= 2*(widest+fringe) &&
			(longer(part.Box) <= shorter(core)/2 || isBroadAtBorder(&part))
		// A scrap is a line or a corner. Short tangents would fit a ring too.
		isScrap := (atSide || part.Area <= fringe*longer(part.Box)) && (isPlain(&part) || !part.Box.Overlaps(core))
		switch {
		case isScrap && f.liesOnRules(i, core):
			f.parts.Erase(&f.writing, i)
			erased = erased || atSide && !isSpeck
		case isStub:
			f.parts.Erase(&f.writing, i)
			astray += part.Area
		case isSpeck && atSide:
			astray += part.Area
		case !isSpeck:
			writing = writing.Union(part.Box)
		}
	}
	return writing, erased && ratio(astray, b.Count()-f.writing.Count()) <= f.allow(maxAstray)
}

// liesOnRules reports whether nearly all of a part lies along the lines found.
func (f *frame) liesOnRules(index int, core image.Rectangle) bool {
	allowed := share(maxAstray, f.parts.All[index].Area)
	for r := range f.parts.RunsOf(index) {
		if r.Box().Overlaps(core.Inset(fringe)) {
			return false
		}
		for at := r.Box().Min; at.X < int(r.Right) && allowed >= 0; at.X++ {
			if !slices.ContainsFunc(f.rules, func(r frameRule) bool { return r.isPrinted() && r.covers(at) }) {
				allowed--
			}
		}
	}
	return allowed >= 0
}

// sidesReached tells, for the left, top, right and bottom, whether a box touches the
// rule that spans that side, or else nears the border.
func (f *frame) sidesReached(box image.Rectangle) (reached [4]bool) {
	bounds := f.writing.Bounds()
	inner := bounds.Inset(borderSlack(bounds) + 1)
	limits := [4]int{inner.Min.X, inner.Min.Y, inner.Max.X, inner.Max.Y}
	var ruled [4]bool
	for _, r := range f.rules {
		if !r.spans {
			continue
		}
		u, _ := r.coordinates(box.Min.Add(box.Max).Div(2))
		side, clearance := r.side(), int(r.reach())+fringe
		if !ruled[side] {
			limits[side], ruled[side] = r.at(u, r.length), true
		}
		if side < 2 {
			limits[side] = max(limits[side], r.at(u, r.length)+clearance)
		} else {
			limits[side] = min(limits[side], r.at(u, r.length)+1-clearance)
		}
	}
	return [4]bool{box.Min.X < limits[0], box.Min.Y < limits[1], box.Max.X > limits[2], box.Max.Y > limits[3]}
}

func (f *frame) ruledSides() (ruled [4]bool) {
	for _, r := range f.rules {
		ruled[r.side()] = ruled[r.side()] || r.spans
	}
	return ruled
}

func (f *frame) isClosed() bool { return f.ruledSides() == [4]bool{true, true, true, true} }

// standsClear reports whether writing lies in the frame as in a cell, and is not the
// rest of a glyph that the lines belong to. It may touch a rule, but not span the cell.
func (f *frame) standsClear(writing image.Rectangle) bool {
	reached, ruled := f.sidesReached(writing), f.ruledSides()
	isFlat := ratio(writing.Dy(), f.writing.Height) < leastAttachedHeight
	for side := range reached {
		if reached[side] && (!ruled[side] || reached[side^2] || isFlat) {
			return false
		}
	}
	return !slices.ContainsFunc(f.rules, func(r frameRule) bool {
		along, _ := r.coordinates(writing.Size())
		return r.spans && reached[r.side()] && ratio(along, r.end-r.begin) > maxAttachedLength
	})
}

// eachErased visits the index of each pixel of the ruling that was found in b, and of
// its fringe, but for the writing.
func (f *frame) eachErased(b *bitmap.Bitmap, visit func(index int)) {
	var erased, fringed bitmap.Bitmap
	erased.Reset(b.Width, b.Height)
	for i, word := range b.Words {
		erased.Words[i] = word &^ f.writing.Words[i]
	}
	fringed.Reset(b.Width, b.Height)
	for y := range b.Height {
		for start, end := range erased.Runs(y) {
			for near := y - fringe; near <= y+fringe; near++ {
				fringed.FillRun(near, start-fringe, end+fringe)
			}
		}
	}
	for y := range b.Height {
		for start, end := range fringed.Runs(y) {
			for x := start; x < end; x++ {
				if !f.writing.Ink(x, y) {
					visit(y*b.Width + x)
				}
			}
		}
	}
}

// ruling appends the lines that were erased.
func (f *frame) ruling(rules []Rule) []Rule {
	for _, r := range f.rules {
		from, to := r.point(r.begin, r.at(r.begin, r.length)), r.point(r.end-1, r.at(r.end-1, r.length))
		middle := from.Add(to).Div(2)
		if r.spans || !f.writing.Ink(middle.X, middle.Y) && f.sidesReached(image.Rectangle{from, to}.Canon()) != [4]bool{} {
			rules = append(rules, Rule{from, to, r.width})
		}
	}
	return rules
}

// isEmptyBox reports whether b is one thin rectangle, straighter and squarer than a hand draws.
func (f *frame) isEmptyBox(b *bitmap.Bitmap) bool {
	const (
		leastBoxSide = 14
		hollowDepth  = 1.0 / 6 // within which the sides of a tilted box stay
	)
	box := b.InkBounds()
	if shorter(box) < leastBoxSide {
		return false
	}
	hollow := middleOf(box, hollowDepth).Inset(1)
	for y := hollow.Min.Y; y < hollow.Max.Y; y++ {
		if b.CountRun(y, hollow.Min.X, hollow.Max.X) > 0 {
			return false
		}
	}
	f.noisy = false
	f.box.Reset(box.Dx(), box.Dy())
	parts := f.parts.split(b)
	if len(parts) != 1 {
		return false
	}
	f.parts.Draw(&f.box, 0, box.Min.Mul(-1))
	f.findRules(&f.box, widestRule(f.box.Bounds()))
	if !f.isClosed() {
		return false
	}
	writing, erased := f.eraseRuling(&f.box)
	return erased && writing.Empty()
}
