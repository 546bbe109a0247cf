package ink

import (
	"image"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

const (
	// workingSide is the size to which a photo is reduced. A pencil line still
	// shows at it, and a small glyph gets a second, closer look.
	workingSide = 384
	// grain is the blur, in pixels, that evens out the paper's fibres.
	grain = 0.7
	// leastGlyphSide: a smaller mark is a speck.
	leastGlyphSide = 6
	// inkLevel is where the strength of ink is cut once the pen has been scaled to 255.
	inkLevel = 127
)

// A photo finds ink on unevenly lit paper.
type photo struct {
	shade      image.Gray // the reduced picture, as dark ink on light paper
	edges      image.Gray // how sharply shade changes, less towards the border
	background image.Gray // shade without its marks
	strength   image.Gray // how far shade falls short of background
	nearby     image.Gray // the greatest strength nearby
	claimed    image.Gray // where rules have been found
	glyph      image.Gray
	dark       bool
	paperShade int
	// floor is the strength that the paper's own noise does not reach.
	floor int
	bare  int  // the strength of bare paper, which has been taken off
	ruled bool // the paper is
	// atBorder tells that the glyph found runs out of the picture.
	atBorder bool

	ink             Ink
	bits, glyphBits bitmap.Bitmap
	scores          []int
	shrinker        grey.Shrinker
	dilator         grey.Dilator
	partition       partition
	rules           ruleFinder
}

// find returns the glyph in img, or nil. Its Source is measured from the top left of img.
func (p *photo) find(img image.Image, polarity Polarity) *Ink {
	whole := image.Rectangle{Max: img.Bounds().Size()}
	if !p.look(img, whole, polarity) {
		return nil
	}
	p.atBorder = sidesTouched(p.partition.keptBox(), p.shade.Rect) > 0
	if size := longer(p.ink.Source); longer(whole) > workingSide && 5*size < longer(whole) {
		// If this finds nothing, the first result still stands.
		p.look(img, p.ink.Source.Inset(-size).Intersect(whole), p.polarity())
	}
	if p.isSpeck(whole) {
		return nil
	}
	return &p.ink
}

// isSpeck reports whether p.ink is a small, solid blot.
func (p *photo) isSpeck(whole image.Rectangle) bool {
	box := p.glyphBits.InkBounds()
	return 10*longer(p.ink.Source) < longer(whole) && 2*shorter(box) > longer(box) && 3*p.glyphBits.Count() > 2*box.Dx()*box.Dy()
}

func (p *photo) polarity() Polarity {
	if p.dark {
		return Dark
	}
	return Light
}

// look sets p.ink to the glyph within a view of img, if there is one.
func (p *photo) look(img image.Image, view image.Rectangle, polarity Polarity) bool {
	p.load(imaging.Blur(p.shrinker.Shrink(img, view, workingSide), grain), polarity)
	p.eraseLines()
	radius, pen := p.findPen()
	if pen == 0 {
		return false
	}
	p.measure(radius)
	p.evenOut(radius, pen)
	main, _ := p.bestPart(inkLevel)
	if main < 0 {
		return false
	}
	p.partition.gather(main, false)
	for i, kept := range p.partition.kept {
		p.partition.kept[i] = kept && p.isOutlined(i)
	}
	box := p.partition.cutOut(&p.glyph, &p.strength)
	p.ink = Ink{Bits: &p.glyphBits, Gray: &p.glyph, Level: inkLevel, Source: rescale(box, p.shade.Rect.Size(), view)}
	p.glyphBits.Threshold(&p.glyph, inkLevel)
	return true
}

// rescale maps a box in a picture of the given size to the view that it shows.
func rescale(box image.Rectangle, size image.Point, view image.Rectangle) image.Rectangle {
	at := func(p image.Point) image.Point {
		return view.Min.Add(image.Pt(p.X*view.Dx()/size.X, p.Y*view.Dy()/size.Y))
	}
	return image.Rectangle{at(box.Min), at(box.Max)}
}

// load sets p.shade from a reduced picture.
func (p *photo) load(reduced *image.NRGBA, polarity Polarity) {
	paper := estimatePaper(reduced)
	p.dark = polarity == Dark || polarity != Light && paper.inkIsDark(reduced)
	p.paperShade = paper.shade(&p.shade, reduced, p.dark)
}

// measure sets p.strength and p.floor for marks up to twice radius wide.
func (p *photo) measure(radius int) {
	background := p.dilator.Closing(&p.background, &p.shade, radius).Pix
	// Ink takes a share of the light, so a shadow weakens it. But what is much darker
	// than the paper is more likely a desk, whose grain must not be magnified.
	var gains [256]int
	for v := range gains {
		gains[v] = 255 << 8 / max(v, 2*p.paperShade/3, 32)
	}
	strength := grey.Reshape(&p.strength, p.shade.Rect.Size()).Pix
	for i, v := range p.shade.Pix {
		strength[i] = uint8(int(background[i]-v) * gains[background[i]] >> 8)
	}
	// The background rides on the peaks of the noise, so even bare paper has some strength.
	var all grey.Histogram
	for y := 0; y < p.strength.Rect.Dy(); y += 4 {
		all.Add(grey.Row(&p.strength, y))
	}
	bare := all.Percentile(40)
	p.bare = bare
	p.floor = min(max(5*(bare-all.Percentile(10)), leastContrast), 254)
	for i, v := range strength {
		strength[i] = uint8(max(int(v)-bare, 0))
	}
}

// evenOut scales p.strength so that strokes reach 255, even where the pen faded
// to half of its usual strength.
func (p *photo) evenOut(radius, pen int) {
	var gains [256]int
	for nearby := range gains {
		gains[nearby] = 255 << 8 / max(min(nearby, pen), 5*pen/8, 3*p.floor/2)
	}
	for i, nearby := range p.dilator.Dilate(&p.nearby, &p.strength, radius/2).Pix {
		p.strength.Pix[i] = uint8(min(int(p.strength.Pix[i])*gains[nearby]>>8, 255))
	}
}
