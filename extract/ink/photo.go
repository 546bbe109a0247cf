package ink

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

const (
	// workingSide is the size to which a photo is reduced. A pencil line still
	// shows at it, and a glyph under closerLookSize of the picture gets a second look.
	workingSide, closerLookSize = 384, 1.0 / 5
	// leastGlyphSide: a smaller mark is a speck.
	leastGlyphSide = 6
	// inkLevel is where the strength of ink is cut once the pen has been scaled to 255.
	inkLevel = 127
)

// A photo finds ink on unevenly lit paper.
type photo struct {
	keepBox bool

	gray       image.Gray // the reduced picture, as dark ink on light paper
	edges      image.Gray // how sharply gray changes, less towards the border
	background image.Gray // gray without its marks
	strength   image.Gray // how far gray falls short of background
	nearby     image.Gray // the greatest strength nearby
	claimed    image.Gray // where rules have been found
	glyph      image.Gray
	dark       bool
	paperShade int
	// floor is the strength that the paper's own noise does not reach.
	floor int
	bare  int // the strength of bare paper, which has been taken off

	// ruling holds the lines that have been erased. They show ruled paper, a cell's sides or a box.
	ruling               []Rule
	ruled, framed, boxed bool
	// What is known of the glyph that was found.
	atBorder     bool // it runs out of the picture
	hasPeers     bool // there is other writing like it
	crowded      bool // it is one of many
	showsThrough bool // it is on the back of the sheet

	ink             Ink
	bits, glyphBits bitmap.Bitmap
	scores          []int
	shrinker        grey.Shrinker
	dilator         grey.Dilator
	parts           partition
	hough           hough
	frame           frame
	tips            tipEraser
}

// find returns the glyph in img, or nil. Its places are measured from the top left of img.
func (p *photo) find(img image.Image, polarity Polarity) *Ink {
	whole := image.Rectangle{Max: img.Bounds().Size()}
	p.frame.noisy = true
	p.ruling, p.ruled, p.boxed, p.hasPeers, p.crowded = p.ruling[:0], false, false, false, false
	if !p.look(img, whole, polarity) {
		return nil
	}
	p.atBorder = sidesTouched(p.parts.keptBox(), p.gray.Rect) > 0
	ruling, boxed := p.ruling, p.boxed
	if size := longer(p.ink.Source); longer(whole) > workingSide && ratio(size, longer(whole)) < closerLookSize {
		// If this finds nothing, the first result still stands.
		p.look(img, p.ink.Source.Inset(-size).Intersect(whole), p.polarity())
	}
	if p.showsThrough || p.isSpeck(whole) {
		return nil
	}
	p.ink.Ruling, p.ink.Boxed, p.ink.Crowded = ruling, boxed, p.crowded
	return &p.ink
}

func (p *photo) polarity() Polarity {
	if p.dark {
		return Dark
	}
	return Light
}

// look sets p.ink to the glyph within a view of img, if there is one.
func (p *photo) look(img image.Image, view image.Rectangle, polarity Polarity) bool {
	p.load(grey.Smooth(p.shrinker.Shrink(img, view, workingSide)), polarity)
	known := len(p.ruling)
	p.eraseLines()
	for i, r := range p.ruling[known:] {
		p.ruling[known+i] = r.rescaled(p.gray.Rect.Size(), view)
	}
	radius, penStrength := p.findPen()
	if penStrength == 0 {
		return false
	}
	p.measure(radius)
	p.evenOut(radius, penStrength)
	p.eraseShadowTips()
	if !p.keepWriting(view, penStrength) {
		return false
	}
	box := p.parts.cutOut(&p.glyph, &p.strength)
	p.glyphBits.Threshold(&p.glyph, inkLevel)
	p.ink = Ink{Bits: &p.glyphBits, Gray: &p.glyph, Level: inkLevel, Source: rescale(box, p.gray.Rect.Size(), view)}
	p.showsThrough = p.isFaintAndBlurred(penStrength)
	return true
}

// keepWriting picks the glyph and its like from the evened-out ink, if it holds one.
func (p *photo) keepWriting(view image.Rectangle, penStrength int) bool {
	main, _ := p.bestPart(inkLevel)
	if main < 0 {
		return false
	}
	oneOfMany := p.isOneOfMany(main, penStrength)
	if oneOfMany && p.isGrain(main, penStrength) {
		return false
	}
	hasPeers := p.keepPeers(main)
	p.parts.gather(main, false)
	for i, kept := range p.parts.kept {
		p.parts.kept[i] = kept && p.isOutlined(i)
	}
	if box := p.parts.All[main].Box; !p.keepBox && p.parts.keptBox() == box && p.parts.isRule(&p.bits, main, smoothedWidth) {
		edge, _ := p.parts.bar(&p.bits, main, smoothedWidth)
		p.ruling = append(p.ruling, Rule{edge.from, edge.to, edge.edgeWidth(&p.bits)}.rescaled(p.gray.Rect.Size(), view))
		return false
	}
	p.hasPeers, p.crowded = p.hasPeers || hasPeers, p.crowded || oneOfMany || p.parts.isCrowded()
	return !p.framed || !p.isDirtInCell(main, penStrength)
}

// rescale maps a box in a picture of the given size to the view that it shows.
func rescale(box image.Rectangle, size image.Point, view image.Rectangle) image.Rectangle {
	at := func(p image.Point) image.Point {
		return view.Min.Add(image.Pt(p.X*view.Dx()/size.X, p.Y*view.Dy()/size.Y))
	}
	return image.Rectangle{at(box.Min), at(box.Max)}
}

func (r Rule) rescaled(size image.Point, view image.Rectangle) Rule {
	ends := rescale(image.Rectangle{r.From, r.To}, size, view)
	return Rule{ends.Min, ends.Max, max(r.Width*view.Dx()/size.X, 1)}
}

// load sets p.gray from a reduced picture.
func (p *photo) load(reduced *image.NRGBA, polarity Polarity) {
	paper := estimatePaper(reduced, &p.shrinker)
	p.dark = polarity == Dark || polarity != Light && paper.inkIsDark(reduced)
	p.paperShade = paper.toGray(&p.gray, reduced, p.dark)
}

// measure sets p.strength and p.floor for marks up to twice radius wide.
func (p *photo) measure(radius int) {
	const (
		// Ink takes a share of the light, so a shadow weakens it. But what is darker than this
		// share of the paper, or this shade, is more likely a desk, whose grain must not be magnified.
		deepestShadow, darkestShadow = 2.0 / 3, 32
		// The background rides on the peaks of the noise, so even bare paper has some
		// strength. These percentiles of it give its level, and the noise below that.
		barePercentile, noisePercentile = 40, 10
		noiseMargin                     = 5
	)
	background := p.dilator.Closing(&p.background, &p.gray, radius).Pix
	var gains [256]int
	for v := range gains {
		gains[v] = 255 << 8 / max(v, share(deepestShadow, p.paperShade), darkestShadow)
	}
	strength := grey.Reshape(&p.strength, p.gray.Rect.Size()).Pix
	for i, v := range p.gray.Pix {
		strength[i] = uint8(int(background[i]-v) * gains[background[i]] >> 8)
	}
	var all grey.Histogram
	for y := 0; y < p.strength.Rect.Dy(); y += sampledRows {
		all.Add(grey.Row(&p.strength, y))
	}
	bare := all.Percentile(barePercentile)
	p.bare = bare
	p.floor = min(max(noiseMargin*(bare-all.Percentile(noisePercentile)), leastContrast), 254)
	for i, v := range strength {
		strength[i] = uint8(max(int(v)-bare, 0))
	}
}

// sampledRows: one row in so many is enough to judge the noise.
const sampledRows = 4

// leastPen returns the strength of the faintest pen that stands out from the noise.
func (p *photo) leastPen() int {
	const leastAboveFloor = 1.5
	return share(leastAboveFloor, p.floor)
}

// evenOut scales p.strength so that strokes reach 255, even where the pen faded.
func (p *photo) evenOut(radius, penStrength int) {
	const faintestStroke = 5.0 / 8 // of the pen's usual strength
	var gains [256]int
	for nearby := range gains {
		gains[nearby] = 255 << 8 / max(min(nearby, penStrength), share(faintestStroke, penStrength), p.leastPen())
	}
	for i, nearby := range p.dilator.Dilate(&p.nearby, &p.strength, radius/2).Pix {
		p.strength.Pix[i] = uint8(min(int(p.strength.Pix[i])*gains[nearby]>>8, 255))
	}
}
