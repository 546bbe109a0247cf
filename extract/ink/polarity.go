package ink

import (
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
	spanWeight    = 5.9   // one part of it reaches all four sides
	// darkBias settles close cases by custom.
	darkBias = 1.5
)

const (
	// leastJudgedSide: a smaller picture holds too little evidence to go against custom.
	leastJudgedSide = 8
	// mostLightInk: more than this within a dark border is paper in a frame. The
	// fullest MPEG-7 silhouette covers 0.80.
	mostLightInk = 0.85
)

// inkIsDark tells which of two colours is the ink, given the light pixels.
func (f *Finder) inkIsDark(light *bitmap.Bitmap) bool {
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
		return area > mostLightInk*total
	}
	corners := 0.0
	for corner := range 4 {
		if light.Ink(corner%2*(width-1), corner/2*(height-1)) {
			corners++
		}
	}
	forLight := areaWeight*(2*area/total-1) + cornerWeight*(corners/2-1) - darkBias +
		contactWeight*math.Log(contact/area*(total-area)/(border-contact))
	if math.Abs(forLight) <= spanWeight {
		for _, weight := range [...]float64{spanWeight, -spanWeight} {
			if slices.ContainsFunc(f.partition.split(light), func(p part) bool { return p.box == light.Bounds() }) {
				forLight += weight
			}
			light.Invert()
		}
	}
	return forLight <= 0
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
	const leastCanvasSide, leastBarAspect = 16, 3
	short, long := min(width, height), max(width, height)
	return dark && (short < leastCanvasSide || long >= leastBarAspect*short)
}
