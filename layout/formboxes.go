package layout

import (
	"cmp"
	"hash/crc32"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// Fields returns the blank's places to write in, in reading order and without names. A row of
// boxes for one glyph each is one field, and so is a line to write on after a label.
func (b *Blank) Fields() []Field {
	fields := slices.Clone(b.boxes)
	for i, field := range fields {
		fields[i].Box = moveBox(field.Box, b.toPicture, b.scale).Intersect(b.bounds)
	}
	return fields
}

// Checksum tells one blank from another.
func (b *Blank) Checksum() uint32 { return crc32.ChecksumIEEE(b.half.Pix) }

// Bounds returns those of the blank's picture.
func (b *Blank) Bounds() image.Rectangle { return b.bounds }

// Sizes in a form of formSide, which on A4 has 7 pixels to the millimetre.
const (
	smallestHole, largestTick = 12, 48
	// lowestField is the least height that can be written in, and usualField that above a bare line.
	lowestField, usualField = 26, 60
)

// A frame is paper that a printed outline encloses.
type frame struct {
	hole, outer image.Rectangle
	isRound     bool
	// captions bounds the words in it, from the left.
	captions []image.Rectangle
}

func (b *Blank) findBoxes(printed *writing) []Field {
	frames := findFrames(&printed.bits)
	var words []image.Rectangle
	for _, m := range printed.marks {
		if !printed.isPale(m.peak) && m.box.Dy() <= tallestLine {
			words = append(words, m.box)
		}
	}
	slices.SortStableFunc(words, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	for i, f := range frames {
		for _, word := range words {
			if word.In(f.hole) {
				frames[i].captions = append(frames[i].captions, word)
			}
		}
	}
	var boxes []image.Rectangle
	for _, f := range frames {
		boxes = append(boxes, f.spaces(frames)...)
	}
	fields := classify(joinCombs(inReadingOrder(boxes), words))
	for _, box := range b.underlined(frames, words) {
		fields = append(fields, Field{Box: box})
	}
	return sortedByRows(fields, func(f Field) image.Rectangle { return f.Box })
}

// findFrames returns the holes in the print that are rectangles or rings, and are not those of letters.
func findFrames(printed *bitmap.Bitmap) (frames []frame) {
	const (
		// The share of its bounds that a hole fills, with what is in it.
		leastSquare, leastRound, mostRound = 0.9, 0.72, 0.85
		// A letter is taller than wide, has bold sides, and stands close to the next.
		leastAspect, boldestSide, leastClearance = 0.92, 0.27, 0.18
		// closing mends the breaks of a pixel or two in an outline.
		closing = 1
	)
	paper := grown(printed, closing, closing)
	paper.Invert()
	var holes bitmap.Components
	for i, c := range holes.Find(paper) {
		side := min(c.Box.Dx(), c.Box.Dy())
		if c.Contact > 0 || side < smallestHole {
			continue
		}
		filled, row := 0, image.Rectangle{}
		for r := range holes.RunsOf(i) {
			if int(r.Y) != row.Min.Y {
				filled, row = filled+row.Dx(), image.Rectangle{}
			}
			row = row.Union(r.Box())
		}
		fill := float64(filled+row.Dx()) / float64(c.Box.Dx()*c.Box.Dy())
		f := frame{hole: c.Box.Inset(-closing), isRound: fill < leastSquare}
		f.outer = outline(printed, f.hole)
		isThin := float64(f.outer.Dx()-f.hole.Dx()) <= 2*boldestSide*float64(side) && float64(f.outer.Dy()-f.hole.Dy()) <= 2*boldestSide*float64(side)
		isWide := float64(c.Box.Dx()) >= leastAspect*float64(c.Box.Dy())
		switch clearance := int(leastClearance * float64(f.outer.Dy())); {
		case !isThin:
		case !f.isRound && (isWide || side >= lowestField && fill > (1+leastSquare)/2),
			fill >= leastRound && fill <= mostRound && isWide && side <= 2*largestTick && isClearBeside(printed, f.outer, clearance):
			frames = append(frames, f)
		}
	}
	return frames
}

// outline returns a hole with the lines round it.
func outline(printed *bitmap.Bitmap, hole image.Rectangle) image.Rectangle {
	width := func(start, along, outwards image.Point) int {
		var widths []int
		for _, eighths := range []int{3, 4, 5} {
			p, n := start.Add(along.Mul(eighths).Div(8)), 0
			for skipped := 0; skipped < boldestLine/2 && !printed.Ink(p.X, p.Y); skipped++ {
				p = p.Sub(outwards)
			}
			for ; n < 2*boldestLine && printed.Ink(p.X, p.Y); n++ {
				p = p.Add(outwards)
			}
			widths = append(widths, n)
		}
		return median(widths)
	}
	across, down := image.Pt(hole.Dx(), 0), image.Pt(0, hole.Dy())
	return image.Rect(
		hole.Min.X-width(hole.Min.Sub(image.Pt(1, 0)), down, image.Pt(-1, 0)), hole.Min.Y-width(hole.Min.Sub(image.Pt(0, 1)), across, image.Pt(0, -1)),
		hole.Max.X+width(hole.Min.Add(across), down, image.Pt(1, 0)), hole.Max.Y+width(hole.Min.Add(down), across, image.Pt(0, 1)))
}

func isClearBeside(printed *bitmap.Bitmap, box image.Rectangle, clearance int) bool {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if printed.CountRun(y, box.Min.X-clearance-1, box.Min.X-1)+printed.CountRun(y, box.Max.X+1, box.Max.X+clearance+1) > 0 {
			return false
		}
	}
	return true
}

// spaces returns the parts of a frame that are for writing: none if it only groups other frames, or holds a heading.
func (f frame) spaces(all []frame) (spaces []image.Rectangle) {
	var lettered image.Rectangle
	for _, word := range f.captions {
		lettered = lettered.Union(word)
	}
	switch {
	case slices.ContainsFunc(all, func(other frame) bool { return other.hole != f.hole && other.hole.In(f.hole) }):
		return nil
	case f.isRound || lettered.Empty() && (f.outer.Dy() >= lowestField || isSquare(f.outer)):
		return []image.Rectangle{f.outer}
	case lettered.Empty():
		return nil
	case f.hole.Max.Y-lettered.Max.Y >= max(lowestField, 2*f.hole.Dy()/5, 2*(lettered.Min.Y-f.hole.Min.Y)):
		return []image.Rectangle{f.outer} // under a caption
	case f.isHeading(all):
		return nil
	}
	// There may be room after a label, and on both sides of a point, a slash or a unit.
	height, left, written := f.hole.Dy(), f.outer.Min.X, 0
	add := func(right int) {
		if right-left >= height {
			spaces = append(spaces, image.Rect(left, f.outer.Min.Y, right, f.outer.Max.Y))
		}
	}
	for i := 0; i < len(f.captions); {
		phrase := f.captions[i]
		for i++; i < len(f.captions) && f.captions[i].Min.X-phrase.Max.X < height; i++ {
			phrase = phrase.Union(f.captions[i])
		}
		if left == f.outer.Min.X && phrase.Min.X-left >= height && phrase.Dx() > height {
			return nil // a centred heading
		}
		add(phrase.Min.X)
		left, written = phrase.Max.X, written+phrase.Dx()
	}
	if add(f.outer.Max.X); 2*written > f.hole.Dx() || height > tallestLine {
		return nil
	}
	return spaces
}

// isHeading reports whether an empty cell adjoins f on the right or beneath, or f is the corner beside such headings.
func (f frame) isHeading(all []frame) bool {
	heads := func(f frame, d direction) bool {
		return slices.ContainsFunc(all, func(cell frame) bool { return len(cell.captions) == 0 && follows(f.outer, cell.outer, d, printSlack) })
	}
	return heads(f, horizontal) || heads(f, vertical) ||
		slices.ContainsFunc(all, func(next frame) bool {
			return follows(f.outer, next.outer, horizontal, printSlack) && heads(next, vertical)
		})
}

// follows reports whether b comes after a in the given direction, in line with it and within a gap.
func follows(a, b image.Rectangle, d direction, gap int) bool {
	const leastOverlap = 0.85
	alongA, acrossA := d.extents(a)
	alongB, acrossB := d.extents(b)
	return alongB.start > (alongA.start+alongA.end)/2 && alongB.start <= alongA.end+gap &&
		float64(acrossA.overlap(acrossB)) >= leastOverlap*float64(max(acrossA.size(), acrossB.size()))
}

func isSquare(box image.Rectangle) bool { return 4*longer(box) <= 5*min(box.Dx(), box.Dy()) }

func inReadingOrder(boxes []image.Rectangle) []image.Rectangle {
	return sortedByRows(boxes, func(box image.Rectangle) image.Rectangle { return box })
}

// sortedByRows sorts things into rows from the top, and each row from the left.
func sortedByRows[T any](things []T, box func(T) image.Rectangle) []T {
	// A tall box stands in the row of its first line.
	level := func(t T) int { return box(t).Min.Y + min(box(t).Dy(), usualField)/2 }
	slices.SortStableFunc(things, func(a, b T) int { return cmp.Compare(level(a), level(b)) })
	for first, end := 0, 0; first < len(things); first = end {
		end++
		for end < len(things) && 2*(level(things[end])-level(things[first])) < min(box(things[end]).Dy(), box(things[first]).Dy(), usualField) {
			end++
		}
		slices.SortStableFunc(things[first:end], func(a, b T) int { return cmp.Compare(box(a).Min.X, box(b).Min.X) })
	}
	return things
}

// joinCombs makes one box of each row of boxes for a glyph each, unless something is printed
// between them, or they are cells of a table. The boxes are in reading order.
func joinCombs(boxes, words []image.Rectangle) (joined []image.Rectangle) {
	const widestCell, widestGap = 1.25, 0.35 // in heights, and in widths
	isCell := func(box image.Rectangle) bool {
		return float64(box.Dx()) <= widestCell*float64(box.Dy()) && box.Dy() >= lowestField && box.Dy() <= 2*tallestLine &&
			!slices.ContainsFunc(boxes, func(other image.Rectangle) bool {
				return follows(box, other, vertical, 0) || follows(other, box, vertical, 0)
			})
	}
	for i, box := range boxes {
		if i > 0 && follows(boxes[i-1], box, horizontal, int(widestGap*float64(box.Dx()))) && isCell(box) && isCell(boxes[i-1]) {
			between := image.Rect(boxes[i-1].Max.X, box.Min.Y, box.Min.X, box.Max.Y+printSlack).Inset(-printSlack)
			if !slices.ContainsFunc(words, func(word image.Rectangle) bool { return word.In(between) }) {
				joined[len(joined)-1] = joined[len(joined)-1].Union(box)
				continue
			}
		}
		joined = append(joined, box)
	}
	return joined
}

// classify takes for tick boxes the squares that are small, or are so beside the boxes for text.
func classify(boxes []image.Rectangle) (fields []Field) {
	const mostHeight = 0.7
	var heights []int
	for _, box := range boxes {
		if !isSquare(box) {
			heights = append(heights, box.Dy())
		}
	}
	largest := max(largestTick, int(mostHeight*float64(min(median(heights), 2*tallestLine))))
	for _, box := range boxes {
		fields = append(fields, Field{Box: box, Tick: box.Dy() <= largest && (isSquare(box) || box.Dy() < lowestField)})
	}
	return fields
}

// underlined returns the space above each line that is no side of a frame, and has a label before it or teeth.
func (b *Blank) underlined(frames []frame, words []image.Rectangle) (boxes []image.Rectangle) {
	const shortest, leastTeeth = 3 * shortestLine, 3
	for _, line := range b.lines {
		if line.direction != horizontal || line.box.Dx() < shortest || slices.ContainsFunc(frames, func(f frame) bool {
			return f.outer.Inset(-printSlack).Overlaps(line.box) && !line.box.In(f.hole)
		}) {
			continue
		}
		box := image.Rect(line.box.Min.X, max(line.box.Max.Y-usualField, 0), line.box.Max.X, line.box.Max.Y)
		before, isLabelled := image.Rect(box.Min.X-usualField, box.Max.Y-lowestField, box.Min.X, box.Max.Y), false
		for _, word := range words {
			if isLabelled = isLabelled || word.Overlaps(before); word.Overlaps(box) && !line.box.In(word) {
				box.Min.Y = min(max(box.Min.Y, word.Max.Y), box.Max.Y)
			}
		}
		teeth := 0
		for left, right := range b.nearPrint.Runs(max(line.box.Min.Y-2*printSlack-2, 0)) {
			if left >= box.Min.X-printRadius && right <= box.Max.X+printRadius {
				teeth++
			}
		}
		if box.Dy() >= lowestField && (isLabelled || teeth >= leastTeeth) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}
