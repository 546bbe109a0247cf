package strip

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

// A Piece is the ink of one glyph that was read in a strip.
type Piece struct {
	// Box is in the strip's pixels.
	Box image.Rectangle
	// Alone tells whether it touches no other glyph and no rule.
	Alone bool

	own, shared int // pixels
}

// A Divider shares the ink of a strip among the glyphs that were read in it. It serves
// one goroutine at a time, and the zero value is ready to use.
type Divider struct {
	bits, glyph bitmap.Bitmap
	components  bitmap.Components
	owners      []int // for each component, a glyph or else one of the values below
	pieces      []Piece
	places      []float32
}

const (
	nobody  = -1
	several = -2
)

// These lengths are in a strip's pixels.
const (
	// A glyph's own ink is centred within reach of where it was read.
	reach = writingRows / 2
	// What is wider than widestGlyph is a rule, or several glyphs.
	widestGlyph = 3 * writingRows / 2
	// What lies outside these rows, or runs through both, is not of the line.
	firstRow, lastRow = (stripRows-writingRows)/2 - 8, (stripRows+writingRows)/2 + 8
)

// inkLevel is where the ink of a glyph ends.
const inkLevel = Pen * 2 / 5

// Divide returns a piece for each column at which a glyph was read, from the left, in the
// strip that the counter last counted. They are valid until the next call.
func (d *Divider) Divide(s *Strip, counter *Counter, columns []float32) []Piece {
	// Places along the line are measured with its slant taken out, in pixels.
	cellSize := 1 / counter.toGrid.XX
	along := func(x, y float32) float32 { return float32(cellSize * counter.Column(contour.Point{X: x, Y: y})) }
	d.places, d.pieces = d.places[:0], append(d.pieces[:0], make([]Piece, len(columns))...)
	for _, column := range columns {
		d.places = append(d.places, cellSize*column)
	}
	d.bits.Threshold(&s.Ink, inkLevel)
	d.owners = d.owners[:0]
	for i := range d.components.Find(&d.bits) {
		left, right := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for run := range d.components.RunsOf(i) {
			place := along(float32(run.Left), float32(run.Y))
			left, right = min(left, place), max(right, place+float32(run.Right-run.Left))
		}
		d.owners = append(d.owners, d.owner(i, left, right))
	}
	for _, run := range d.components.Runs {
		if owner := d.owners[run.Component]; owner >= 0 {
			p := &d.pieces[owner]
			p.Box, p.own = p.Box.Union(run.Box()), p.own+run.Box().Dx()
		} else if owner == several && run.Box().Dx() < widestGlyph && run.Y >= firstRow && run.Y < lastRow {
			d.share(run.Box(), along(float32(run.Left), float32(run.Y)))
		}
	}
	for i := range d.pieces {
		p := &d.pieces[i]
		if p.Alone = p.own > 0 && p.shared == 0; p.Box.Empty() {
			x := int(d.places[i])
			p.Box = image.Rect(x-cell, (stripRows-writingRows)/2, x+cell, (stripRows+writingRows)/2)
		}
	}
	return d.pieces
}

// share gives each pixel of a run, which begins at a place, to the nearest glyph within reach.
func (d *Divider) share(run image.Rectangle, place float32) {
	first, _ := slices.BinarySearch(d.places, place-reach)
	for i := first; i < len(d.places) && d.places[i]-reach < place+float32(run.Dx()); i++ {
		from, to := d.places[i]-reach, d.places[i]+reach
		if i > 0 {
			from = max(from, (d.places[i-1]+d.places[i])/2)
		}
		if i+1 < len(d.places) {
			to = min(to, (d.places[i]+d.places[i+1])/2)
		}
		after := func(edge float32) int { return run.Min.X + int(math.Floor(float64(edge-place))) + 1 }
		if part := run.Intersect(image.Rect(after(from), run.Min.Y, after(to), run.Max.Y)); !part.Empty() {
			p := &d.pieces[i]
			p.Box, p.shared = p.Box.Union(part), p.shared+part.Dx()
		}
	}
}

// owner returns the glyph of a component that runs from left to right along the line.
func (d *Divider) owner(component int, left, right float32) int {
	const speck = 4 // pixels
	c := &d.components.All[component]
	middle := (c.Box.Min.Y + c.Box.Max.Y) / 2
	first, _ := slices.BinarySearch(d.places, left)
	switch end, _ := slices.BinarySearch(d.places, right); {
	case c.Area < speck || middle < firstRow || middle >= lastRow || d.isBox(component):
		return nobody
	case right-left > widestGlyph && c.Box.Dy() < writingRows/3 && end-first != 1:
		return nobody // an underline
	case end-first > 1 || right-left > widestGlyph || c.Box.Min.Y < firstRow && c.Box.Max.Y > lastRow:
		return several
	case end-first == 1:
		return first
	}
	return d.nearest((left + right) / 2)
}

// isBox reports whether a component is drawn round a glyph.
func (d *Divider) isBox(component int) bool {
	box := d.components.All[component].Box
	return box.Dx() < 2*widestGlyph && box.Dy() > writingRows/2 && slices.ContainsFunc(d.components.All[component+1:], func(inner bitmap.Component) bool {
		return inner.Box.In(box.Inset(1)) && 5*inner.Box.Dy() > 2*box.Dy()
	})
}

// nearest returns the glyph that was read nearest to a place, if any is within reach.
func (d *Divider) nearest(place float32) int {
	after, _ := slices.BinarySearch(d.places, place)
	glyph, least := nobody, float32(reach)
	for i := max(after-1, 0); i < min(after+1, len(d.places)); i++ {
		if distance := max(place-d.places[i], d.places[i]-place); distance < least {
			glyph, least = i, distance
		}
	}
	return glyph
}

// Ink returns the ink of a piece of the last strip divided that stands alone.
func (d *Divider) Ink(piece int) *bitmap.Bitmap {
	box := d.pieces[piece].Box
	d.glyph.Reset(box.Dx(), box.Dy())
	for component, owner := range d.owners {
		if owner == piece {
			d.components.Draw(&d.glyph, component, box.Min.Mul(-1))
		}
	}
	return &d.glyph
}

// InPicture returns the place of a piece in the picture that its strip was cut from.
func (s *Strip) InPicture(p Piece) image.Rectangle { return figure.Cover(s.ToPicture, p.Box) }
