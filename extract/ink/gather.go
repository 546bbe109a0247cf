package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	// maxPieces is more than any glyph falls into, and bounds the cost of
	// measuring between them.
	maxPieces = 64
	// maxGlyphParts is more than a glyph has unless its strokes are broken.
	maxGlyphParts = 12
	// maxDots is the most that a letter has. More are dirt.
	maxDots = 3
	// maxPenRatio is how much two strokes of one pen differ in width.
	maxPenRatio = 1.7
)

// What belongs to a glyph. Lengths and gaps are shares of the glyph's size, and areas
// shares of its main part's.
const (
	// maxPenWidth stands in for the pen of a silhouette.
	maxPenWidth = 1.0 / 6
	// A shorter piece is a dot, and a longer one a stroke.
	leastStrokeLength = 1.0 / 4
	// A piece within maxBreak is the rest of a broken stroke.
	maxBreak                      = 1.0 / 12
	maxStrokeGap, leastStrokeArea = 2.0 / 3, 1.0 / 16
	maxDotGap, leastDotArea       = 1.0 / 2, 1.0 / 40
	// In a clean picture a part of leastSizeableArea belongs however far off it is.
	leastSizeableArea = 1.0 / 12
	// In a photo a part over maxStrokeLength is a margin, or the page's edge.
	maxStrokeLength = 2
	// leastPieceWidths is the length, in widths of the pen, under which a part is a speck.
	leastPieceWidths = 0.6
)

// A piece is a part that may belong to the glyph.
type piece struct {
	*part
	index int
	gap   int // to the nearest kept ink
}

// A gathering is a glyph whose pieces are being collected.
type gathering struct {
	body     *part
	box      image.Rectangle // of all that is kept so far
	bounds   image.Rectangle // of the picture
	penWidth float64
	dots     int
	clean    bool
}

// gather marks as kept the part with index main and those that make one glyph with it
// and with any that are kept already: pieces of a broken stroke, further strokes, and dots.
func (p *partition) gather(main int, clean bool) {
	body := &p.All[main]
	g := gathering{body: body, bounds: p.Bounds, clean: clean}
	g.penWidth = min(body.StrokeWidth(), maxPenWidth*float64(longer(body.Box)))
	var store [maxPieces]piece
	pieces := store[:0]
	for i := range p.All {
		part := &p.All[i]
		if i == main || !clean && p.isScenery(part) {
			continue
		}
		if clean && len(p.All) == 2 && isDotOver(part, body) {
			p.kept[i] = true
		}
		if float64(longer(part.Box)) < leastPieceWidths*g.penWidth {
			continue
		}
		if clean && ratio(part.Area, body.Area) >= leastSizeableArea {
			p.kept[i] = true
		}
		if ratio(longer(part.Box), longer(body.Box)) < leastStrokeLength {
			g.dots++
		}
		pieces = append(pieces, piece{part, i, math.MaxInt})
	}
	p.kept[main] = true
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.Area, a.Area) })
	pieces = pieces[:min(len(pieces), maxPieces)]

	g.box = p.keptBox()
	for newest := main; len(pieces) > 0; {
		p.narrowGaps(pieces, newest)
		next := slices.IndexFunc(pieces, func(c piece) bool { return p.kept[c.index] || g.admits(c) })
		if next < 0 {
			return
		}
		newest, g.box = pieces[next].index, g.box.Union(pieces[next].Box)
		p.kept[newest] = true
		pieces = slices.Delete(pieces, next, next+1)
	}
}

func (g *gathering) admits(c piece) bool {
	size := longer(g.box)
	length, distance, weight := ratio(longer(c.Box), size), ratio(c.gap, size), ratio(c.Area, g.body.Area)
	samePen := alike(c.StrokeWidth(), g.body.StrokeWidth(), maxPenRatio)
	switch {
	case !g.clean && c.Contact > 0: // most likely a neighbour, a finger or a line
		return samePen && c.gap <= int(2*g.penWidth) && sidesTouched(c.Box, g.bounds) == 1
	case !g.clean && length > maxStrokeLength:
		return false
	case distance <= maxBreak || c.gap <= int(g.penWidth):
		return true
	case length >= leastStrokeLength:
		return distance <= maxStrokeGap && weight >= leastStrokeArea && (g.clean || samePen)
	default:
		leastDot := g.penWidth * g.penWidth / 2 // a touch of the pen
		return distance <= maxDotGap && weight >= leastDotArea && float64(c.Area) >= leastDot && g.dots <= maxDots
	}
}

// isDotOver reports whether a part, however small, stands where the dot of an i does.
func isDotOver(dot, stem *part) bool {
	const leastStemAspect = 2
	return ratio(stem.Box.Dy(), stem.Box.Dx()) >= leastStemAspect && dot.Box.Max.Y <= stem.Box.Min.Y &&
		dot.Box.Min.X < stem.Box.Max.X && stem.Box.Min.X < dot.Box.Max.X && ratio(gap(dot.Box, stem.Box), stem.Box.Dy()) <= maxDotGap
}

// narrowGaps takes account of a part that has just been kept.
func (p *partition) narrowGaps(pieces []piece, kept int) {
	for r := range p.RunsOf(kept) {
		for i := range pieces {
			pieces[i].gap = min(pieces[i].gap, gap(r.Box(), pieces[i].Box))
		}
	}
}

// How other writing compares with the glyph in a photo.
const (
	// How many times taller, longer or darker either may be, and how much wider its strokes.
	maxHeightRatio, maxLengthRatio = 1.6, 2.5
	maxDepthRatio, maxPeerPenRatio = 2.2, 2.8
)

// keepPeers keeps the writing that is like the part with index main, however far off,
// and reports whether there is any.
func (p *photo) keepPeers(main int) (found bool) {
	depth := float64(p.depthOf(main))
	for i := range p.parts.All {
		other := &p.parts.All[i]
		if i != main && !p.isScrap(other) && p.parts.arePeers(other, &p.parts.All[main]) && alike(float64(p.depthOf(i)), depth, maxDepthRatio) {
			p.parts.kept[i], found = true, true
		}
	}
	return found
}

func (p *partition) arePeers(other, body *part) bool {
	samePen := alike(other.StrokeWidth(), body.StrokeWidth(), maxPeerPenRatio)
	sameHeight := alike(float64(other.Box.Dy()), float64(body.Box.Dy()), maxHeightRatio)
	inLine := other.Box.Min.Y < body.Box.Max.Y && body.Box.Min.Y < other.Box.Max.Y &&
		alike(float64(other.Box.Dy()), float64(body.Box.Dy()), maxLengthRatio)
	switch {
	case !p.isWriting(other) || !inLine && p.staysAtSide(other):
		return false
	case other.Contact > 0:
		isRule := other.Box.Dy() == p.Bounds.Dy() && !isBar(p.Bounds) && isPlain(other) && body.Contact == 0
		return samePen && inLine && !isRule && !isCutOff(other, p.Bounds)
	case isPlain(other):
		return samePen && (sameHeight || inLine && !isBlot(other))
	}
	return sameHeight || samePen && alike(float64(longer(other.Box)), float64(longer(body.Box)), maxLengthRatio)
}

// isCutOff reports whether a part is a sliver of something beside the picture.
func isCutOff(part *part, bounds image.Rectangle) bool {
	const maxLineHeight = 2 // in heights of the part: a lower picture is a line cropped tight
	return (part.Box.Min.X == 0 || part.Box.Max.X == bounds.Max.X) && ratio(bounds.Dy(), part.Box.Dy()) > maxLineHeight &&
		(isBroadAtBorder(part) || isBar(part.Box))
}
