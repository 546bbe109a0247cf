package compose

import (
	"image"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/strokes"
)

// A Specimen is one drawing of a symbol.
type Specimen struct {
	written, thinned *Glyph
	size             int // the longer side of its ink, in pixels
}

// NewSpecimen takes a specimen from ink, of which there must be some.
func NewSpecimen(ink *bitmap.Bitmap) Specimen {
	const side = 40 // pixels, about the largest that a glyph is composed
	box := ink.InkBounds()
	size := max(box.Dx(), box.Dy())
	factor := (size + side - 1) / side
	picture := image.NewGray(image.Rectangle{Max: box.Size().Div(factor).Add(image.Pt(1, 1))})
	// A pixel is inked once a stroke crosses it, so that a hairline is not lost.
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := grey.Row(picture, (y-box.Min.Y)/factor)
		for x := range row {
			left := box.Min.X + x*factor
			row[x] = uint8(min(int(row[x])+255*ink.CountRun(y, left, left+factor)/factor, 255))
		}
	}
	if darkest := slices.Max(picture.Pix); darkest <= half {
		picture.Pix[slices.Index(picture.Pix, darkest)] = 255
	}
	written := Written(picture)
	return Specimen{written, written.Thinned(), size}
}

// An Alphabet writes random lines of some symbols. It serves any number of goroutines.
type Alphabet struct {
	labels    []string
	specimens [][]Specimen
	shrinks   []float32 // for a symbol that is drawn far smaller than the rest, such as a point
}

// NewAlphabet returns the alphabet of some specimens, by label. It adds drawings of its
// own for the digits and marks among the further labels that have none.
func NewAlphabet(specimens map[string][]Specimen, further []string) *Alphabet {
	const small = 0.55
	medianSize := func(of []Specimen) float32 {
		return float32(slices.SortedFunc(slices.Values(of), func(a, b Specimen) int { return a.size - b.size })[len(of)/2].size)
	}
	a := &Alphabet{labels: slices.Sorted(maps.Keys(specimens))}
	usual := medianSize(slices.Concat(slices.Collect(maps.Values(specimens))...))
	for _, label := range a.labels {
		var shrink float32
		if size := medianSize(specimens[label]) / usual; size < small {
			shrink = 1 - size
		}
		a.specimens, a.shrinks = append(a.specimens, specimens[label]), append(a.shrinks, shrink)
	}
	for _, label := range further {
		if drawings := drawingsOf(label); drawings != nil && specimens[label] == nil {
			a.labels, a.specimens, a.shrinks = append(a.labels, label), append(a.specimens, drawings), append(a.shrinks, 0)
		}
	}
	return a
}

func drawingsOf(label string) (drawings []Specimen) {
	const copies = 300
	if len(label) != 1 {
		return nil
	}
	r := rune(label[0])
	forms := slices.Concat(strokes.School[r], strokes.Marks[r])
	if r >= '0' && r <= '9' {
		forms = append(forms, slices.Repeat([]strokes.Symbol{strokes.Digits[r-'0']}, len(forms))...)
	}
	var d dice.Dice
	d.Seed(uint64(r))
	for i := 0; i < copies && len(forms) > 0; i++ {
		g := Drawn(dice.Pick(&d, forms...).Varied(&d, 0.35))
		drawings = append(drawings, Specimen{written: g, thinned: g})
	}
	return drawings
}

// Line returns a random line, which now and then is blank or has a scribble in it.
func (a *Alphabet) Line(d *dice.Dice) Line {
	line := Line{Boxed: d.Chance(0.1)}
	if line.Clutter = d.Chance(0.01); line.Clutter || d.Chance(0.02) {
		return line
	}
	if line.Chars = a.chars(d); d.Chance(0.03) {
		line.Chars[d.Between(0, len(line.Chars)-1)] = Char{Glyph: Drawn(strokes.Scribble(d)), Label: Unknown}
	}
	if !line.Boxed && d.Chance(0.08) {
		line.Below, line.Whole = a.chars(d), d.Chance(0.4)
	}
	return line
}

func (a *Alphabet) chars(d *dice.Dice) []Char {
	chars, thinned := make([]Char, d.Between(1, 7)), d.Chance(0.4)
	for i := range chars {
		class := d.Between(0, len(a.labels)-1)
		specimen, shrink := dice.Pick(d, a.specimens[class]...), a.shrinks[class]
		chars[i] = Char{Glyph: specimen.written, Label: a.labels[class], Clear: d.Chance(0.8), Shrink: shrink, Rise: shrink * dice.Pick[float32](d, 0, 0, 0.5)}
		if thinned && specimen.thinned != nil {
			chars[i].Glyph = specimen.thinned
		}
	}
	return chars
}
