package strip

import (
	"encoding/binary"
	"image"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A Strip is a line of writing, cut out, levelled and scaled.
type Strip struct {
	// Ink holds the strength of the ink: 0 for paper, and about [Pen] for the pen.
	Ink image.Gray
	// ToPicture maps the pixels of Ink to the coordinates of the picture.
	ToPicture contour.Affine

	contrast int // of the pen, in the picture's shades
}

// Pen is the strength of a typical stroke.
const Pen = 160

// The size of a strip, in pixels.
const (
	stripRows   = 54
	writingRows = 30
	sideMargin  = 14
	// penReach is the radius of the window in which paper is looked for. Anything wider is not a stroke.
	penReach = 10
)

// faintestInk is the least contrast that is enlarged to a full pen.
const faintestInk = 10

// Cut sets dst to a band of the last picture, whose ink is darker than the paper or else lighter.
func (f *Finder) Cut(b Band, light bool, dst *Strip) {
	f.sample(b, dst)
	if light {
		grey.Invert(&f.band, &f.band)
	}
	ink := f.subtractPaper(&dst.Ink)
	var shades grey.Histogram
	shades.Add(writing(ink))
	floor := shades.Percentile(40)
	pen := max(typical(&shades, floor)-floor, faintestInk)
	dst.contrast = pen
	var strength [256]uint8
	for shade := floor; shade < len(strength); shade++ {
		strength[shade] = uint8(min((shade-floor)*Pen/pen, 255))
	}
	pixels := ink.Pix
	for i, shade := range pixels {
		pixels[i] = strength[shade]
	}
}

// IsBusy reports whether a strip is too thickly and strongly marked to be blank paper, however it is ruled.
func (s *Strip) IsBusy() bool {
	const leastContrast, markedPercent, marked = 56, 33, Pen / 6
	var shades grey.Histogram
	shades.Add(writing(&s.Ink))
	return s.contrast >= leastContrast && shades.Percentile(100-markedPercent) > marked
}

// writing returns the rows of a strip that the writing fills.
func writing(g *image.Gray) []uint8 {
	return g.Pix[(stripRows-writingRows)/2*g.Stride:][:writingRows*g.Stride]
}

// IsLight guesses whether a band's ink is lighter than its paper. Ink is the rarer
// shade, so fewer pixels lie on its side of the mean of those round it.
func (f *Finder) IsLight(b Band) bool {
	const (
		darkOdds = 1.25 // most ink is dark
		samples  = 12   // along each side of a block
	)
	size := f.gray.Rect.Size()
	var lighter, darker int
	for left := b.Left; left < b.Right; left += b.Height {
		var block [samples * samples]int
		count, sum := 0, 0
		for i := range block {
			x := left + float32(b.Height*float32(i)/float32(len(block)))
			y := b.Middle + float32(b.Slope*x) + float32(1.3*b.Height*(float32(i%samples)/(samples-1)-0.5))
			if x < float32(size.X) && y >= 0 && y < float32(size.Y) {
				block[count] = int(f.gray.Pix[int(y)*f.gray.Stride+int(x)])
				count, sum = count+1, sum+block[count]
			}
		}
		// A block counts by its contrast, so that blank ones do not.
		var above, below, contrast int
		for _, shade := range block[:count] {
			excess := count*shade - sum
			above, below, contrast = above+min(max(excess, 0), 1), below+min(max(-excess, 0), 1), contrast+max(excess, 0)/count
		}
		lighter, darker = lighter+above*contrast, darker+below*contrast
	}
	return float64(darker) > darkOdds*float64(lighter)
}

// sample sets f.band to the band's pixels, and f.inside to 255 where they lie within the picture.
func (f *Finder) sample(b Band, dst *Strip) {
	toPicture, width := b.toPicture()
	dst.ToPicture = toPicture.Then(figure.Shift(float32(f.origin.X), float32(f.origin.Y)))
	size := image.Pt(width, stripRows)
	grey.Reshape(&f.band, size)
	clear(grey.Reshape(&f.inside, size).Pix)

	factor := max(1, int(toPicture.XX+0.6))
	part := figure.Cover(toPicture, f.band.Rect).Inset(-factor).Intersect(image.Rectangle{Max: f.gray.Rect.Size()})
	if part.Empty() {
		return
	}
	source := f.shrunk(part, factor)
	toSource := toPicture.Then(figure.Shift(-float32(part.Min.X), -float32(part.Min.Y))).Then(figure.Scaling(1 / float32(factor)))

	step := image.Pt(int(toSource.XX*grey.Unit), int(toSource.YX*grey.Unit))
	for v := range stripRows {
		start := toSource.Apply(contour.Point{X: 0.5, Y: float32(v) + 0.5})
		grey.InterpolateRow(grey.Row(&f.band, v), grey.Row(&f.inside, v), source, image.Pt(int(start.X*grey.Unit), int(start.Y*grey.Unit)), step)
	}
}

// subtractPaper sets dst to how much darker the band is than its morphological closing.
// What lies outside the picture plays no part, so a stroke along the edge of a tight crop is still a stroke.
func (f *Finder) subtractPaper(dst *image.Gray) *image.Gray {
	grey.Invert(dst, f.dilator.Dilate(dst, f.masked(&f.band), penReach))
	grey.Invert(dst, f.dilator.Dilate(dst, f.masked(dst), penReach))
	// No pixel is lighter than the paper, so none borrows from the next.
	paper, band, i := dst.Pix, f.band.Pix[:len(dst.Pix)], 0
	for ; i < len(paper)-7; i += 8 {
		binary.NativeEndian.PutUint64(paper[i:i+8:i+8], eight(paper, i)-eight(band, i))
	}
	for ; i < len(paper); i++ {
		paper[i] -= band[i]
	}
	return f.masked(dst)
}

// masked makes g black outside the picture.
func (f *Finder) masked(g *image.Gray) *image.Gray {
	pixels, inside, i := g.Pix, f.inside.Pix[:len(g.Pix)], 0
	for ; i < len(pixels)-7; i += 8 {
		binary.NativeEndian.PutUint64(pixels[i:i+8:i+8], eight(pixels, i)&eight(inside, i))
	}
	for ; i < len(pixels); i++ {
		pixels[i] &= inside[i]
	}
	return g
}

func eight(pixels []uint8, at int) uint64 {
	return binary.NativeEndian.Uint64(pixels[at : at+8 : at+8])
}
