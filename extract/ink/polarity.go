package ink

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// The weights of the evidence that a colour is the ink. They come from a
// logistic regression on tight, thickened, stretched and clipped crops of NIST
// and MNIST training digits, Omniglot letters, MPEG-7 shapes and printed type.
const (
	areaWeight    = -11.0 // its share of the picture, less the other colour's
	cornerWeight  = -3.0  // the same for the four corners
	contactWeight = -2.8  // the log of how much more of it than of the other lies on the border
	spanWeight    = 5.9   // one part of it spans the picture both ways
	leastSpan     = 0.95
	// bilevelDarkBias settles close cases by the custom of scanners and faxes. Grey
	// glyphs come both ways.
	bilevelDarkBias = 1.5
	// photoDarkBias does the same for photos, few of which are of chalk.
	photoDarkBias = 6
)

// leastJudgedSide: a smaller picture holds too little evidence to go against custom.
const leastJudgedSide = 8

// inkIsDark tells which of two colours is the ink, given the light pixels and
// their borderCount.
func (f *Finder) inkIsDark(light *bitmap.Bitmap, onBorder int, darkBias float64) bool {
	if f.Polarity == Dark || f.Polarity == Light {
		return f.Polarity == Dark
	}
	width, height := light.Width, light.Height
	if max(width, height) < leastJudgedSide || min(width, height) < 3 {
		return true
	}
	total, border := float64(width*height), float64(2*(width+height))
	contact := float64(onBorder)
	if contact == border {
		return true
	}
	lit := float64(light.Count())
	if contact == 0 {
		return f.isPaper(light, lit/total)
	}
	corners := 0.0
	for corner := range 4 {
		if light.Ink(corner%2*(width-1), corner/2*(height-1)) {
			corners++
		}
	}
	forLight := float64(areaWeight*(2*lit/total-1)) + float64(cornerWeight*(float64(corners/2)-1)) - darkBias +
		float64(contactWeight*exact.Log(contact/lit*(total-lit)/(border-contact)))
	if isBar(light.Bounds()) && min(width, height) < leastJudgedSide {
		// So narrow a picture is nearly all border, and can only be a stroke cropped tight.
		forLight = max(-spanWeight/2, min(forLight, spanWeight/2))
	}
	if math.Abs(forLight) <= spanWeight {
		spans := func(p part) bool { return f.spare.spans(&p, leastSpan) }
		for _, weight := range [...]float64{spanWeight, -spanWeight} {
			if slices.ContainsFunc(f.spare.split(light), spans) {
				forLight += weight
			}
			light.Invert()
		}
	}
	return forLight <= 0 || f.isPaper(light, lit/total)
}

// isPaper reports whether light pixels that look like a silhouette, and cover a share of
// the picture, are paper after all: a sheet on a desk, or a cell between dark rules.
func (f *Finder) isPaper(light *bitmap.Bitmap, cover float64) bool {
	const leastSheetCover, leastCellCover, leastScrapCover = 0.2, 0.6, 0.8
	if cover > leastCellCover && !isBar(light.Bounds()) {
		light.Invert()
		f.spare.split(light)
		isCell := f.frame.find(light, &f.spare) != uncluttered && (cover > leastScrapCover || f.frame.ruledSides() != [4]bool{})
		light.Invert()
		if isCell {
			return true
		}
	}
	return cover > leastSheetCover && f.isPageOnDesk(light)
}

// leastPageFill is how much of its box a sheet fills, though it is tilted and written on.
const leastPageFill = 2.0 / 3

// isPageOnDesk reports whether the light pixels are a sheet with writing on it
// rather than a silhouette: either it holds more marks than a glyph has parts, or
// it is a quadrilateral with a thin mark well inside.
func (f *Finder) isPageOnDesk(light *bitmap.Bitmap) bool {
	const pageMargin, leastGlyphSize = 1.0 / 50, 1.0 / 8 // of the sheet's shorter side
	page, sheetArea := light.InkBounds(), light.Count()
	side := shorter(page)
	if side <= thumbnailSide || ratio(sheetArea, area(page)) < leastPageFill {
		return false
	}
	light.Invert()
	marks := f.spare.split(light)
	light.Invert()
	written, letters := false, 0
	for _, mark := range marks {
		if !mark.Box.In(page.Inset(share(pageMargin, side) + 1)) {
			continue
		}
		sheetArea += mark.Area
		if longer(mark.Box) >= leastGlyphSide {
			letters++
		}
		written = written || ratio(longer(mark.Box), side) >= leastGlyphSize && mark.StrokeWidth() < maxPenWidth*float64(side)
	}
	return letters > maxPieces || written && f.isQuadrilateral(light, sheetArea)
}

// isQuadrilateral reports whether the largest part of b, which has the given area with
// its holes, has four straight sides.
func (f *Finder) isQuadrilateral(b *bitmap.Bitmap, filled int) bool {
	const maxAreaError = 0.02
	const insetParts = 20 // each side is tried this fraction of the way to the centre
	f.spare.split(b)
	if len(f.spare.All) == 0 {
		return false
	}
	corners := f.spare.corners(f.spare.Largest())
	centre := corners[0].Add(corners[2]).Div(2)
	for i, corner := range corners {
		side := corner.Add(corners[(i+1)%4]).Div(2)
		if inside := side.Add(centre.Sub(side).Div(insetParts)); !b.Ink(inside.X, inside.Y) {
			return false
		}
	}
	// The diagonals, to the pixels' outer corners.
	falling, rising := corners[2].Sub(corners[0]).Add(image.Pt(1, 1)), corners[3].Sub(corners[1]).Add(image.Pt(-1, 1))
	return math.Abs(ratio(falling.X*rising.Y-falling.Y*rising.X, 2*filled)-1) < maxAreaError
}

// borderCount counts the ink along the four sides of b, and so the corners twice.
func borderCount(b *bitmap.Bitmap) (count int) {
	top, bottom := b.Row(0), b.Row(b.Height-1)
	for i := range top {
		count += bits.OnesCount64(top[i]) + bits.OnesCount64(bottom[i])
	}
	words, stride, lastBit := b.Words, b.Stride, (b.Width-1)&63
	for end := stride; end <= len(words); end += stride {
		count += int(words[end-stride]&1 + words[end-1]>>lastBit)
	}
	return count
}

// isSolidInk decides about a picture of one shade. Black is ink where the picture
// is too small or too narrow to be an empty canvas: a dot or a bar, cropped tight.
func (f *Finder) isSolidInk(dark bool, bounds image.Rectangle) bool {
	switch f.Polarity {
	case Dark:
		return dark
	case Light:
		return !dark
	}
	const leastCanvasSide = 16
	return dark && (shorter(bounds) < leastCanvasSide || isBar(bounds))
}
