package ink

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// The weights of the evidence that a colour is the ink. They come from a
// logistic regression on tight, thickened, stretched and clipped crops of NIST
// and MNIST training digits, Omniglot letters, MPEG-7 shapes and printed type.
const (
	areaWeight    = -11.0 // its share of the picture, less the other colour's
	cornerWeight  = -3.0  // the same for the four corners
	contactWeight = -2.8  // the log of how much more of it than of the other lies on the border
	spanWeight    = 5.9   // one part of it spans the picture both ways
	// bilevelDarkBias settles close cases by the custom of scanners and faxes. Grey
	// glyphs come both ways.
	bilevelDarkBias = 1.5
	// photoDarkBias does the same for photos, few of which are of chalk.
	photoDarkBias = 6
)

// leastJudgedSide: a smaller picture holds too little evidence to go against custom.
const leastJudgedSide = 8

// inkIsDark tells which of two colours is the ink, given the light pixels.
func (f *Finder) inkIsDark(light *bitmap.Bitmap, darkBias float64) bool {
	if f.Polarity == Dark || f.Polarity == Light {
		return f.Polarity == Dark
	}
	width, height := light.Width, light.Height
	if max(width, height) < leastJudgedSide || min(width, height) < 3 {
		return true
	}
	total, border := float64(width*height), float64(2*(width+height))
	contact := float64(borderCount(light))
	if contact == border {
		return true
	}
	area := float64(light.Count())
	if contact == 0 {
		return area > total/5 && f.isPageOnDesk(light)
	}
	corners := 0.0
	for corner := range 4 {
		if light.Ink(corner%2*(width-1), corner/2*(height-1)) {
			corners++
		}
	}
	forLight := areaWeight*(2*area/total-1) + cornerWeight*(corners/2-1) - darkBias +
		contactWeight*math.Log(contact/area*(total-area)/(border-contact))
	if isBar(width, height) && min(width, height) < leastJudgedSide {
		// So narrow a picture is nearly all border, and can only be a stroke cropped tight.
		forLight = max(-spanWeight/2, min(forLight, spanWeight/2))
	}
	if math.Abs(forLight) <= spanWeight {
		spans := func(p part) bool { return 20*p.Box.Dx() >= 19*width && 20*p.Box.Dy() >= 19*height }
		for _, weight := range [...]float64{spanWeight, -spanWeight} {
			if slices.ContainsFunc(f.partition.split(light), spans) {
				forLight += weight
			}
			light.Invert()
		}
	}
	return forLight <= 0 || area > total/5 && f.isPageOnDesk(light)
}

// isPageOnDesk reports whether the light pixels are a sheet with writing on it
// rather than a silhouette: either it holds more marks than a glyph has parts, or
// it is a quadrilateral with a thin mark well inside.
func (f *Finder) isPageOnDesk(light *bitmap.Bitmap) bool {
	page, area, p := light.InkBounds(), light.Count(), &f.partition
	if shorter(page) <= thumbnailSide || 3*area < 2*page.Dx()*page.Dy() {
		return false
	}
	light.Invert()
	written, letters := false, 0
	for _, mark := range p.split(light) {
		if mark.Box.In(page.Inset(shorter(page)/50 + 1)) {
			area += mark.Area
			if longer(mark.Box) >= leastGlyphSide {
				letters++
			}
			written = written || 8*longer(mark.Box) >= shorter(page) && 6*mark.StrokeWidth() < float64(shorter(page))
		}
	}
	if light.Invert(); letters > maxPieces || !written {
		return letters > maxPieces
	}
	p.split(light)
	corners := p.corners(p.Largest())
	centre := corners[0].Add(corners[2]).Div(2)
	for i, corner := range corners {
		side := corner.Add(corners[(i+1)%4]).Div(2)
		if inside := side.Add(centre.Sub(side).Div(20)); !light.Ink(inside.X, inside.Y) {
			return false
		}
	}
	a, b := corners[2].Sub(corners[0]), corners[3].Sub(corners[1])
	a, b = a.Add(image.Pt(1, 1)), b.Add(image.Pt(-1, 1)) // to the pixels' outer corners
	return math.Abs(float64(a.X*b.Y-a.Y*b.X)/2/float64(area)-1) < 0.02
}

// corners returns a part's four outermost pixels along the diagonals, clockwise.
func (p *partition) corners(index int) (corners [4]image.Point) {
	farthest := [4]int{math.MinInt, math.MinInt, math.MinInt, math.MinInt}
	for _, r := range p.Runs {
		if int(r.Component) != index {
			continue
		}
		left, right, y := int(r.Left), int(r.Right)-1, int(r.Y)
		for i, reach := range [...]int{-left - y, right - y, right + y, y - left} {
			if reach > farthest[i] {
				farthest[i], corners[i] = reach, image.Pt([...]int{left, right, right, left}[i], y)
			}
		}
	}
	return corners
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
func (f *Finder) isSolidInk(dark bool, width, height int) bool {
	switch f.Polarity {
	case Dark:
		return dark
	case Light:
		return !dark
	}
	const leastCanvasSide = 16
	return dark && (min(width, height) < leastCanvasSide || isBar(width, height))
}

func isBar(width, height int) bool { return max(width, height) >= 3*min(width, height) }
