package layout

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/pen"
)

// inParts are symbols whose strokes do not touch: i, ÷, =, 八, 三 and a Korean syllable.
var inParts = []pen.Symbol{
	{{5, 0, 5.2, 0.3}, {5, 3.5, 5, 10}},
	{{5, 1, 5.2, 1.3}, {1, 5, 9, 5}, {5, 9, 5.2, 9.3}},
	{{1, 3, 9, 3}, {1, 7, 9, 7}},
	{{3.5, 0, 3, 6, 0.5, 10}, {6.5, 0, 7, 6, 9.5, 10}},
	{{1, 0, 9, 0}, {2, 5, 8, 5}, {0, 10, 10, 10}},
	{{0, 0, 4, 0, 3, 3, 0, 5}, {7, 0, 7, 5.5}, {7, 3, 10, 3}, {2, 8, 2, 10}, {2, 10, 9, 10}},
}

var sheets = map[string]sheet{
	"scan":               {rows: 6, columns: 8, blanks: 0.3},
	"sparse":             {rows: 9, columns: 7, blanks: 0.9},
	"one row":            {rows: 1, columns: 9, ruleWidth: 2},
	"one column":         {rows: 9, columns: 1, digits: 4},
	"two by two":         {rows: 2, columns: 2, glyph: 60, ruleWidth: 4},
	"numbers":            {rows: 8, columns: 4, digits: 5, blanks: 0.2, uneven: true, caption: true},
	"print":              {rows: 14, columns: 6, glyph: 14, digits: 4, blanks: 0.1, printed: true, caption: true},
	"small print":        {rows: 20, columns: 12, glyph: 10, printed: true},
	"bold rules":         {rows: 5, columns: 6, glyph: 30, ruleWidth: 6, blanks: 0.3, tilt: 1},
	"marker":             {rows: 2, columns: 3, glyph: 60, ruleWidth: 14, blanks: 0.3},
	"faint rules":        {rows: 7, columns: 7, ruleShade: 225, blanks: 0.3, photo: true, tilt: -3},
	"pencil":             {rows: 6, columns: 6, ruleWidth: 2, inkShade: 170, blanks: 0.3, caption: true},
	"broken rules":       {rows: 8, columns: 8, broken: true, blanks: 0.3, tilt: 2},
	"dashed rules":       {rows: 6, columns: 7, dashed: true, blanks: 0.3},
	"double border":      {rows: 5, columns: 6, double: true, blanks: 0.3, tilt: -1},
	"no border":          {rows: 5, columns: 6, open: true, blanks: 0.3, tilt: 4},
	"strokes over rules": {rows: 7, columns: 7, ruleWidth: 2, stray: 0.7, blanks: 0.6},
	"tilted":             {rows: 6, columns: 8, ruleWidth: 2, blanks: 0.3, tilt: 17, photo: true},
	"perspective":        {rows: 9, columns: 7, ruleWidth: 2, blanks: 0.3, perspective: 0.25, tilt: -6, photo: true, caption: true},
	"bent":               {rows: 7, columns: 9, digits: 2, blanks: 0.3, bend: 0.025, perspective: 0.1, photo: true, uneven: true},
	"on squared paper":   {rows: 5, columns: 5, glyph: 30, digits: 2, ruleWidth: 2, blanks: 0.3, tilt: 2, on: &sheet{squared: true, glyph: 30, ruleWidth: 1, ruleShade: 180}},
	"on lined paper":     {rows: 5, columns: 5, glyph: 30, ruleWidth: 2, blanks: 0.3, photo: true, on: &sheet{squared: true, lined: true, glyph: 39, ruleWidth: 1, ruleShade: 170}},
	"ruled symbols":      {rows: 5, columns: 6, glyph: 36, symbols: inParts, blanks: 0.2},

	"plain":                 {plain: true, rows: 6, columns: 9, stray: 0.2},
	"plain gaps":            {plain: true, rows: 8, columns: 6, blanks: 0.25, stray: 0.15},
	"plain line":            {plain: true, rows: 1, columns: 7, digits: 3},
	"plain list":            {plain: true, rows: 7, columns: 1, digits: 5},
	"plain numbers":         {plain: true, rows: 7, columns: 4, digits: 5, stray: 0.15},
	"plain print":           {plain: true, rows: 16, columns: 5, glyph: 14, digits: 4, printed: true, blanks: 0.1},
	"plain symbols":         {plain: true, rows: 6, columns: 8, glyph: 36, symbols: inParts, stray: 0.1},
	"packed":                {plain: true, packed: true, rows: 12, columns: 30, glyph: 16},
	"sloping rows":          {plain: true, rows: 6, columns: 10, wander: 0.025, tilt: 7, stray: 0.1},
	"plain photo":           {plain: true, rows: 6, columns: 8, perspective: 0.15, bend: 0.015, tilt: -5, photo: true},
	"plain photo with gaps": {plain: true, rows: 8, columns: 8, blanks: 0.2, perspective: 0.2, tilt: 4, photo: true},
	"lined paper":           {plain: true, lined: true, rows: 7, columns: 7, ruleShade: 150, stray: 0.3, tilt: 2},
	"squared paper":         {plain: true, squared: true, rows: 5, columns: 7, glyph: 36, ruleShade: 180, stray: 0.2, photo: true},
}

// faults lists how a table differs from the drawing that it was found in.
func (d drawing) faults(table *Table, s sheet) (faults []string) {
	if want := (Size{s.rows, s.columns}); !table.isFull(want) || table.Ruled == s.plain {
		return []string{fmt.Sprintf("found %v (ruled: %t), want %v", table.Size(), table.Ruled, want)}
	}
	for row, cells := range table.Rows {
		for column, cell := range cells {
			area, want, centre := inkOf(cell.Picture), d.ink[row][column], d.centres[row][column]
			if area < (0.75-2*s.perspective)*want || area > 1.5*want {
				faults = append(faults, fmt.Sprintf("row %d, column %d has %.0f pixels of ink, want %.0f", row, column, area, want))
			}
			if want > 0 && !image.Pt(int(centre.x), int(centre.y)).In(cell.Box) {
				faults = append(faults, fmt.Sprintf("row %d, column %d is at %v, which does not hold %.0f", row, column, cell.Box, centre))
			}
		}
	}
	return faults
}

func inkOf(picture *image.Gray) (area float64) {
	if picture != nil {
		for _, shade := range picture.Pix {
			area += float64(255-shade) / 255
		}
	}
	return area
}

func TestEachKindOfSheet(t *testing.T) {
	var finder Finder // one for all, since no page may affect the next
	for name, s := range sheets {
		d := s.draw(seeded())
		table, err := finder.Table(d.Gray, Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for _, fault := range d.faults(table, s) {
			t.Errorf("%s: %s", name, fault)
		}
	}
}

func find(t *testing.T, img image.Image, options Options) *Table {
	t.Helper()
	table, err := new(Finder).Table(img, options)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func (d drawing) check(t *testing.T, table *Table, s sheet) {
	t.Helper()
	for _, fault := range d.faults(table, s) {
		t.Error(fault)
	}
}

// paint fills a box with a shade that may depend on the place.
func paint(g *image.Gray, box image.Rectangle, shade func(x, y int, old uint8) uint8) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			g.Pix[g.PixOffset(x, y)] = shade(x, y, g.GrayAt(x, y).Y)
		}
	}
}

func white(int, int, uint8) uint8 { return 255 }

// In a plain scan of the default size, the rules are cellSide apart, from firstRule.
const firstRule, cellSide, cellWidth = 72, 48, 50

// wipeColumnRule erases a vertical rule, but for where the others cross it.
func wipeColumnRule(d drawing, column int) {
	x := firstRule + column*cellWidth
	paint(d.Gray, image.Rect(x, 0, x+1, d.Rect.Dy()), func(x, y int, _ uint8) uint8 { return d.GrayAt(x-1, y).Y })
}

func TestWritingShowsWhereRulesHaveFaded(t *testing.T) {
	s := sheet{rows: 6, columns: 7}
	d := s.draw(seeded())
	for _, column := range []int{2, 3, 5} {
		wipeColumnRule(d, column)
	}
	d.check(t, find(t, d.Gray, Options{}), s)
}

func TestStatedGrid(t *testing.T) {
	t.Run("in a frame", func(t *testing.T) {
		s := sheet{rows: 4, columns: 6, blanks: 1}
		d := s.draw(seeded())
		for _, column := range []int{1, 2, 4, 5} {
			wipeColumnRule(d, column)
		}
		if size := find(t, d.Gray, Options{}).Size(); size != (Size{4, 2}) {
			t.Errorf("without the grid it is %v", size)
		}
		d.check(t, find(t, d.Gray, Options{Grid: Size{4, 6}}), s)
		for _, wrong := range []Size{{3, 6}, {4, 5}} {
			if _, err := new(Finder).Table(d.Gray, Options{Grid: wrong}); err == nil || !strings.Contains(err.Error(), "4x2") {
				t.Errorf("a grid of %v gives %v", wrong, err)
			}
		}
	})
	t.Run("in a bare frame", func(t *testing.T) {
		s := sheet{rows: 4, columns: 6, blanks: 1}
		d := s.draw(seeded())
		inside := image.Rect(1, 1, s.columns*cellWidth, s.rows*cellSide).Add(image.Pt(firstRule, firstRule))
		paint(d.Gray, inside, func(x, y int, old uint8) uint8 {
			if (x-firstRule)%cellWidth == 0 || (y-firstRule)%cellSide == 0 {
				return 255
			}
			return old
		})
		table := find(t, d.Gray, Options{Grid: Size{4, 6}})
		s.plain = !table.Ruled // the writing may show it too
		d.check(t, table, s)
	})
	t.Run("tiles that touch", func(t *testing.T) {
		const side = 30
		tiles, random := image.NewGray(image.Rect(0, 0, 8*side, 5*side)), seeded()
		for i := range 5*8 - 3 {
			digit := pen.Digits[8*(i%2)].Draw(random, 3*side/2)
			corner := image.Pt(i%8, i/8).Mul(side)
			paint(tiles, image.Rect(0, 0, side, side).Add(corner), func(x, y int, _ uint8) uint8 {
				return 255 - digit.GrayAt((x-corner.X)*3/4+3*side/8, y-corner.Y+side/4).Y
			})
		}
		table := find(t, tiles, Options{Grid: Size{5, 8}, Ink: ink.Light})
		for i, cell := range slices.Concat(table.Rows...) {
			if middle := image.Pt(i%8*side+side/2, i/8*side+side/2); !middle.In(cell.Box) || (cell.Picture == nil) != (i >= 5*8-3) {
				t.Errorf("tile %d is at %v, and empty: %t", i, cell.Box, cell.Picture == nil)
			}
		}
	})
}

func TestNumberInMergedCellsStaysWhole(t *testing.T) {
	d := sheet{rows: 6, columns: 4, blanks: 1}.draw(seeded())
	x, y := firstRule+3*cellWidth, firstRule+cellSide
	paint(d.Gray, image.Rect(x, y+1, x+1, y+cellSide), white)
	var want float64
	for _, off := range []float64{-11, 11} {
		want += stamp(d.Gray, sheet{glyph: 24, digits: 1, symbols: pen.Digits[:1]}.item(seeded(), nil), point{float64(x) + off, float64(y + cellSide/2)}, 0)
	}
	row := find(t, d.Gray, Options{}).Rows[1]
	if got := inkOf(row[2].Picture); got < 0.9*want || row[3].Picture != nil {
		t.Errorf("the two cells have %.0f and %.0f of %.0f pixels of ink", got, inkOf(row[3].Picture), want)
	}
}

func TestShadedCellsAreEmptyUnlessWrittenIn(t *testing.T) {
	s := sheet{rows: 5, columns: 6, blanks: 0.6}
	d := s.draw(seeded())
	band := func(row int) image.Rectangle {
		return image.Rect(firstRule, firstRule+row*cellSide, firstRule+s.columns*cellWidth, firstRule+(row+1)*cellSide)
	}
	paint(d.Gray, band(0), func(_, _ int, old uint8) uint8 { return uint8(int(old) * 6 / 10) })
	paint(d.Gray, band(2), func(x, y int, old uint8) uint8 { // a printer's screen
		if x%4 < 2 && y%4 < 2 {
			return min(old, 140)
		}
		return old
	})
	d.check(t, find(t, d.Gray, Options{}), s)
}

func TestBlurredLoopsAreOpened(t *testing.T) {
	s := sheet{rows: 3, columns: 4, glyph: 18, ruleWidth: 2, symbols: []pen.Symbol{{{5, 1, 2, 5, 5, 9, 8, 5, 5, 1}}}}
	d := s.draw(seeded())
	d.blur(12)
	sum := 0
	for _, cell := range slices.Concat(find(t, d.Gray, Options{}).Rows...) {
		if cell.Picture == nil {
			t.Fatalf("the cell at %v is empty", cell.Box)
		}
		inked := inkBounds(cell.Picture)
		middle := inked.Min.Add(inked.Max).Div(2)
		sum += int(cell.Picture.GrayAt(middle.X, middle.Y).Y)
	}
	if mean := sum / (s.rows * s.columns); mean < 180 {
		t.Errorf("the middles of the loops have the shade %d", mean)
	}
}

func inkBounds(picture *image.Gray) (box image.Rectangle) {
	for i, shade := range picture.Pix {
		if shade < 128 {
			box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%picture.Stride, i/picture.Stride)))
		}
	}
	return box
}

func TestFilledShapesStayFilled(t *testing.T) {
	for _, s := range []sheet{{rows: 3, columns: 4, glyph: 40, blanks: 1}, {rows: 3, columns: 4, glyph: 40, blanks: 1, plain: true}} {
		d := s.draw(seeded())
		for row, centres := range d.centres {
			for column, centre := range centres {
				const radius = 27
				paint(d.Gray, image.Rect(-radius, -radius, radius, radius).Add(image.Pt(int(centre.x), int(centre.y))), func(x, y int, _ uint8) uint8 {
					if distance(point{float64(x), float64(y)}, centre) < radius {
						return 20
					}
					return 255
				})
				d.ink[row][column] = math.Pi * radius * radius
			}
		}
		d.check(t, find(t, d.Gray, Options{}), s)
	}
}

func TestPointsAreKeptAndDustIsNot(t *testing.T) {
	s := sheet{rows: 3, columns: 3, digits: 3, blanks: 1}
	d := s.draw(seeded())
	before := find(t, d.Gray, Options{})
	spot := func(p point) {
		paint(d.Gray, image.Rect(0, 0, 3, 3).Add(image.Pt(int(p.x), int(p.y))), func(int, int, uint8) uint8 { return 0 })
	}
	spot(d.centres[0][1])
	inked := before.Rows[1][1].OnPage(inkBounds(before.Rows[1][1].Picture))
	spot(point{float64(inked.Max.X + 5), float64(inked.Max.Y - 3)})
	after := find(t, d.Gray, Options{})
	if gain := inkOf(after.Rows[1][1].Picture) - inkOf(before.Rows[1][1].Picture); gain < 7 || gain > 11 {
		t.Errorf("a point of 9 pixels added %.1f", gain)
	}
	if after.Rows[0][1].Picture != nil {
		t.Error("a speck filled an empty cell")
	}
}

func TestOnlyTheLargestTableIsTaken(t *testing.T) {
	s := sheet{rows: 6, columns: 6, blanks: 0.2}
	d, small := s.draw(seeded()), sheet{rows: 6, columns: 4}.draw(seeded())
	// Their rows line up, with half a cell between them.
	left := firstRule + s.columns*cellWidth + cellWidth/2
	page := image.NewGray(image.Rect(0, 0, left+small.Rect.Dx(), d.Rect.Dy()))
	paint(page, page.Rect, white)
	draw.Draw(page, d.Rect, d, image.Point{}, draw.Src)
	draw.Draw(page, page.Rect.Add(image.Pt(left, 0)), small, image.Pt(firstRule, 0), draw.Src)
	table := find(t, page, Options{})
	if d.check(t, table, s); len(table.Others) != 1 || table.Others[0].Min.X < left-2 {
		t.Errorf("the others are %v", table.Others)
	}
}

func TestPlacesAreThoseOfThePicture(t *testing.T) {
	s := sheet{rows: 3, columns: 5, blanks: 0.2}
	d := s.draw(seeded())
	// Six times as large, so that it is reduced; on its side; and with its corner elsewhere.
	const scale = 6
	origin := image.Pt(-40, 70)
	lying := image.NewGray(image.Rect(0, 0, d.Rect.Dy()*scale, (d.Rect.Dx()+50)*scale).Add(origin))
	paint(lying, lying.Rect, func(x, y int, _ uint8) uint8 {
		return d.GrayAt(max(d.Rect.Dx()-1-(y-origin.Y)/scale, 0), (x-origin.X)/scale).Y
	})
	for row, centres := range d.centres {
		for i, c := range centres {
			centres[i] = point{c.y*scale + float64(origin.X), (float64(d.Rect.Dx())-c.x)*scale + float64(origin.Y)}
			d.ink[row][i] *= scale * scale / 4
		}
	}
	d.check(t, find(t, lying, Options{Turns: 1}), s)
}

func TestBlankPaperHasNoTable(t *testing.T) {
	for _, s := range []sheet{{plain: true}, {plain: true, photo: true}, {plain: true, squared: true, ruleShade: 180}} {
		s.glyph = 60
		if table, err := new(Finder).Table(s.draw(seeded()).Gray, Options{}); s.squared && err == nil {
			if slices.ContainsFunc(slices.Concat(table.Rows...), func(c Cell) bool { return c.Picture != nil }) {
				t.Error("blank squared paper has writing")
			}
		} else if !errors.Is(err, ErrNoTable) {
			t.Errorf("%+v: got %v", s, err)
		}
	}
}

// Whatever a picture holds, the cells that are found lie near it and can be used.
func TestScribbles(t *testing.T) {
	var finder Finder
	const scribbles uint64 = 100
	found := 0
	for seed := range scribbles {
		random := rand.New(rand.NewPCG(seed, 2))
		g := image.NewGray(image.Rect(0, 0, 1+random.IntN(1<<random.IntN(10)+200), 1+random.IntN(300)))
		paint(g, g.Rect, func(int, int, uint8) uint8 { return 255 - uint8(random.IntN(1+int(seed%5*seed%5*60))) })
		for range random.IntN(30) {
			v, slope := viewOf(g, direction(random.IntN(2))), random.NormFloat64()*0.08
			across, width := random.IntN(v.breadth), 1+random.IntN(4)
			for along, end := random.IntN(v.length)/4, v.length-random.IntN(v.length)/(1+random.IntN(9)); along < end; along++ {
				for i := range width {
					v.limit(along, across+i+int(slope*float64(along)), 0)
				}
			}
		}
		var options Options
		if seed%3 == 0 {
			options.Grid = Size{1 + random.IntN(6), 1 + random.IntN(6)}
		}
		table, err := finder.Table(g, options)
		if err != nil {
			continue
		}
		if found++; seed%3 == 0 && !table.isFull(options.Grid) || slices.ContainsFunc(table.Rows, func(row []Cell) bool { return len(row) == 0 }) {
			t.Errorf("seed %d: the size is %v", seed, table.Size())
		}
		near := g.Rect.Inset(-2 * longer(g.Rect))
		for _, cell := range slices.Concat(table.Rows...) {
			if !cell.Box.In(near) || cell.Picture != nil && longer(cell.Picture.Rect) > longer(near) {
				t.Fatalf("seed %d: a cell is at %v", seed, cell.Box)
			}
		}
	}
	if found < int(scribbles)/4 {
		t.Errorf("only %d pictures gave cells", found)
	}
}

func TestHomography(t *testing.T) {
	from, to := quad{{1, 2}, {90, -4}, {100, 70}, {-5, 60}}, quad{{10, 10}, {50, 14}, {44, 90}, {12, 80}}
	h := homographyOf(from, to)
	for i := range from {
		if there, back := h.apply(from[i]), h.inverse().apply(to[i]); distance(there, to[i])+distance(back, from[i]) > 1e-9 {
			t.Errorf("corner %d goes to %v and comes back to %v", i, there, back)
		}
	}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }
