package thin

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/sample"
)

// A direction is the Freeman code of the step to a neighbour.
type direction uint8

const (
	east direction = iota
	southEast
	south
	southWest
	west
	northWest
	north
	northEast
)

func (d direction) step() image.Point { return sample.Step(byte(d)) }

func (d direction) opposite() direction { return d ^ 4 }

// links has a bit for each direction in which a pixel is linked to a neighbour.
type links uint8

func (l links) count() int { return bits.OnesCount8(uint8(l)) }

func (l links) without(d direction) links { return l &^ (1 << d) }

// after returns the first link clockwise from d.
func (l links) after(d direction) direction {
	return (d + 1 + direction(bits.TrailingZeros8(bits.RotateLeft8(uint8(l), -int(d+1))))) % 8
}

// A mesh links the pixels of a skeleton to their neighbours, leaving out just
// enough links that every cycle goes round a hole. It covers the ink's bounding
// box and a blank border. Tracing uses it up, and so leaves it blank.
type mesh struct {
	pixels []pixel
	inked  []int // indexes of pixels, in reading order
	box    image.Rectangle
	offset [8]int // from a pixel's index to its neighbours'
	spurs  []spur
}

type pixel struct {
	ink   bool
	links links
}

func (m *mesh) point(i int) image.Point {
	return m.box.Min.Add(image.Pt(i%m.box.Dx(), i/m.box.Dx()))
}

func (m *mesh) load(skeleton *bitmap.Bitmap) {
	ink := skeleton.InkBounds()
	m.box, m.inked = ink.Inset(-1), m.inked[:0]
	if size := m.box.Dx() * m.box.Dy(); size > len(m.pixels) {
		m.pixels = make([]pixel, size)
	}
	for d := range direction(8) {
		step := d.step()
		m.offset[d] = step.Y*m.box.Dx() + step.X
	}
	for y := ink.Min.Y; y < ink.Max.Y; y++ {
		rowStart := (y-m.box.Min.Y)*m.box.Dx() - m.box.Min.X
		for i, word := range skeleton.Row(y) {
			for ; word != 0; word &= word - 1 {
				m.add(rowStart + 64*i + bits.TrailingZeros64(word))
			}
		}
	}
}

// add links a pixel to those before it in reading order. It leaves out the
// diagonals that cut a corner, and the bottom side of each 2×2 square.
func (m *mesh) add(i int) {
	m.pixels[i].ink, m.inked = true, append(m.inked, i)
	inked := func(d direction) bool { return m.pixels[i+m.offset[d]].ink }
	if inked(north) {
		m.link(i, north)
		if inked(west) && !inked(northWest) {
			m.link(i, west)
			m.unlink(i+m.offset[west], northEast) // this pixel makes it cut a corner
		}
		return
	}
	if inked(west) {
		m.link(i, west)
	} else if inked(northWest) {
		m.link(i, northWest)
	}
	if inked(northEast) {
		m.link(i, northEast)
	}
}

func (m *mesh) link(i int, d direction) {
	m.pixels[i].links |= 1 << d
	m.pixels[i+m.offset[d]].links |= 1 << d.opposite()
}

func (m *mesh) unlink(i int, d direction) {
	m.pixels[i].links &^= 1 << d
	m.pixels[i+m.offset[d]].links &^= 1 << d.opposite()
}

// A spur is a short stroke from a free end to a junction.
type spur struct{ end, length int }

// prune removes the spurs of up to limit pixels. The shortest go first, and so
// the longer prong of a fork stays as the end of its stroke.
func (m *mesh) prune(limit int) {
	m.spurs = m.spurs[:0]
	for _, i := range m.inked {
		if m.pixels[i].links.count() == 1 {
			if length := m.spurLength(i, limit); length > 0 {
				m.spurs = append(m.spurs, spur{i, length})
			}
		}
	}
	slices.SortFunc(m.spurs, func(a, b spur) int { return cmp.Or(a.length-b.length, a.end-b.end) })
	for _, s := range m.spurs {
		i := s.end
		for range m.spurLength(i, s.length) {
			d := m.pixels[i].links.after(east)
			m.unlink(i, d)
			m.pixels[i].ink = false
			i += m.offset[d]
		}
	}
}

// spurLength counts the pixels from a free end up to a junction, or returns 0
// if there is none within the limit.
func (m *mesh) spurLength(end, limit int) int {
	i, onward := end, m.pixels[end].links
	for length := 1; length <= limit && onward != 0; length++ {
		d := onward.after(east)
		i += m.offset[d]
		onward = m.pixels[i].links.without(d.opposite())
		if onward.count() > 1 {
			return length
		}
	}
	return 0
}
