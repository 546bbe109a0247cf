package layout

import (
	"image"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A page is a picture as dark ink on light paper, reduced to a size that is quick to work on.
type page struct {
	// shade has its top left at (0, 0), and may share the picture's memory.
	shade *image.Gray
	// toPicture maps shade to the picture that it came from.
	toPicture homography
	// paper is what shade would show without its writing, as last measured.
	paper image.Gray

	finder   ink.Finder
	shrinker grey.Shrinker
	dilator  grey.Dilator
}

// load makes p the picture, reduced by a whole factor until no side is longer than the given one.
func (p *page) load(img image.Image, polarity ink.Polarity, side int) {
	p.finder.Polarity = polarity
	shade := *p.finder.DarkOnLight(img)
	shade.Rect = shade.Rect.Sub(shade.Rect.Min)
	p.shade = &shade
	if factor := (longer(shade.Rect) + side - 1) / side; factor > 1 {
		p.shade = p.shrinker.Gray(&shade, image.Pt(max(shade.Rect.Dx()/factor, 1), max(shade.Rect.Dy()/factor, 1)))
	}
	p.toPicture = homographyOf(cornersOf(p.shade.Rect), cornersOf(img.Bounds()))
}

// turn rotates the page a quarter clockwise.
func (p *page) turn() {
	size := p.shade.Rect.Size()
	turned := image.NewGray(image.Rect(0, 0, size.Y, size.X))
	for y := range size.Y {
		for x, v := range grey.Row(p.shade, y) {
			turned.Pix[x*turned.Stride+size.Y-1-y] = v
		}
	}
	p.shade, p.toPicture = turned, homography{0, 1, 0, -1, 0, float64(size.Y), 0, 0, 1}.then(p.toPicture)
}

// dimPaper is added to the paper's shade, so that the noise in a dark corner does not pass for ink.
const dimPaper = 24

// reciprocals holds, for each shade of paper, the strength of one step darker, in 65,536ths.
var reciprocals = func() (table [256]uint32) {
	for shade := range table {
		table[shade] = (255 + dimPaper) << 16 / uint32(shade+dimPaper)
	}
	return table
}()

// measure sets dst to the strength of the ink: the share of the paper's light that each
// pixel lacks, from 0 to 255. That undoes shadows and tints. Whatever is wider than
// twice the radius counts as paper.
func (p *page) measure(dst *image.Gray, radius int) *image.Gray {
	p.dilator.Closing(&p.paper, p.shade, radius)
	grey.Reshape(dst, p.shade.Rect.Size())
	for y := range dst.Rect.Dy() {
		compare(grey.Row(dst, y), grey.Row(p.shade, y), grey.Row(&p.paper, y))
	}
	return dst
}

func compare(strengths, shades, papers []uint8) {
	strengths, papers = strengths[:len(shades)], papers[:len(shades)]
	clear(strengths)
	for x := 0; x < len(shades); x += 8 {
		if x+8 <= len(shades) && [8]uint8(shades[x:]) == [8]uint8(papers[x:]) {
			continue // as most of a scan does
		}
		for i, shade := range shades[x:min(x+8, len(shades))] {
			strengths[x+i] = uint8(uint32(papers[x+i]-shade) * reciprocals[papers[x+i]] >> 16)
		}
	}
}

// A direction is that in which a rule runs.
type direction int

const (
	horizontal direction = iota
	vertical
)

func (d direction) other() direction { return 1 - d }

// point returns the place that lies so far along the direction, and so far across it.
func (d direction) point(along, across float64) point {
	if d == vertical {
		return point{across, along}
	}
	return point{along, across}
}

// split is the inverse of point.
func (d direction) split(p point) (along, across float64) {
	p = d.point(p.x, p.y)
	return p.x, p.y
}

// extents returns the stretch that a box covers along the direction, and across it.
func (d direction) extents(box image.Rectangle) (along, across interval) {
	along, across = interval{box.Min.X, box.Max.X}, interval{box.Min.Y, box.Max.Y}
	if d == vertical {
		return across, along
	}
	return along, across
}

// A view shows a picture so that the rules of one direction run along its first coordinate.
type view struct {
	pix                   []uint8
	length, breadth       int
	alongStep, acrossStep int
}

func viewOf(g *image.Gray, d direction) view {
	if d == vertical {
		return view{g.Pix, g.Rect.Dy(), g.Rect.Dx(), g.Stride, 1}
	}
	return view{g.Pix, g.Rect.Dx(), g.Rect.Dy(), 1, g.Stride}
}

func (v *view) holds(along, across int) bool {
	return uint(along) < uint(v.length) && uint(across) < uint(v.breadth)
}

// at returns 0 outside the picture.
func (v *view) at(along, across int) int {
	if !v.holds(along, across) {
		return 0
	}
	return int(v.pix[along*v.alongStep+across*v.acrossStep])
}

// limit lowers a pixel to the given strength, if it is above it.
func (v *view) limit(along, across, strength int) {
	if v.at(along, across) > strength {
		v.pix[along*v.alongStep+across*v.acrossStep] = uint8(strength)
	}
}

// shadesOf counts a sample of the pixels within a box.
func shadesOf(g *image.Gray, box image.Rectangle) (counts grey.Histogram) {
	const rowStep = 5
	box = box.Intersect(g.Rect)
	for y := box.Min.Y; y < box.Max.Y; y += rowStep {
		counts.Add(grey.Row(g, y)[box.Min.X:box.Max.X])
	}
	return counts
}

// removeGrain lowers the strength of the ink by what bare paper has within a box, since
// its lightest grains set the paper's shade. It returns a strength that paper then seldom passes.
func removeGrain(strength *image.Gray, box image.Rectangle) (grain int) {
	// Writing may cover nearly half of a page, so the grain is judged by its lighter side.
	const usualPercent, lightPercent, spreads, coarsest = 45, 15, 4, 120
	counts := shadesOf(strength, box)
	// In a full and blurred table even that is ink, but it is smooth, as grain is not.
	roughness := roughnessOf(strength, box)
	usual := min(counts.Percentile(usualPercent), roughness)
	if usual > 0 {
		for i, v := range strength.Pix {
			strength.Pix[i] = uint8(max(int(v)-usual, 0))
		}
	}
	return min(spreads*(counts.Percentile(usualPercent)-counts.Percentile(lightPercent)), 2*roughness, coarsest)
}

// roughnessOf returns a generous measure of the noise within a box, from the second differences along some rows.
func roughnessOf(strength *image.Gray, box image.Rectangle) int {
	const rowStep, step, smoothPercent, gain = 17, 2, 30, 4
	var counts grey.Histogram
	box = box.Intersect(strength.Rect)
	for y := box.Min.Y; y < box.Max.Y; y += rowStep {
		row := grey.Row(strength, y)[box.Min.X:box.Max.X]
		for x := 2 * step; x < len(row); x++ {
			bend := int(row[x]) - 2*int(row[x-step]) + int(row[x-2*step])
			counts[min(max(bend, -bend), 255)]++
		}
	}
	return gain * (counts.Percentile(smoothPercent) + 1)
}
