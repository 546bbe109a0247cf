package thin

import (
	"image"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

const (
	tileRows  = 4  // a tile is as many words as a vector holds
	bandTiles = 64 // a band is as many tiles as a word has bits
)

// A sheet is the engine that runs every rule. It holds the ink's bounding box
// as upright strips, one word wide, so that the words of successive rows lie
// side by side in memory. Blank words surround the strips.
//
// A strip is cut into tiles. A pass visits only the tiles in or beside which one
// of the last two passes deleted something: the others are settled.
type sheet struct {
	box           image.Rectangle
	strips, bands int
	pitch         int // words from one strip to the next

	// A pass reads from ink and writes to other, and then the two change places.
	ink, other []uint64
	// erased gathers the components that a pass deleted whole.
	erased []uint64

	// These have a bit for each tile and a word for each band, again with a
	// blank border.
	inked                []uint64
	changed, lastChanged []uint64 // by this pass and by the one before
	unsettled            []uint64 // changed by either of the two passes before this one
	blocks               []uint64 // with a solid 2×2 block of ink

	memory []uint64
}

// word returns the index of row y of a strip.
func (s *sheet) word(strip, y int) int { return (strip+1)*s.pitch + 1 + y }

// band returns the index of a strip's ith band.
func (s *sheet) band(strip, i int) int { return (strip+1)*(s.bands+1) + 1 + i }

func (s *sheet) thin(b *bitmap.Bitmap, passes [2]pass, openBlocks bool) {
	s.reset(b.InkBounds())
	s.load(b)
	s.settle(passes, s.inked)
	if openBlocks {
		s.openBlocks(passes)
	}
	s.store(b)
}

// settle makes the two passes in turn until both are idle, starting round the given
// tiles. It reports whether they deleted anything.
func (s *sheet) settle(passes [2]pass, tiles []uint64) (deleted bool) {
	copy(s.lastChanged, tiles)
	copy(s.unsettled, tiles)
	i := 0
	for ; s.peel(passes[i%2]); i++ {
		s.ink, s.other = s.other, s.ink
	}
	return i > 1
}

func (s *sheet) reset(box image.Rectangle) {
	tiles := (box.Dy() + tileRows - 1) / tileRows
	s.box, s.pitch = box, tiles*tileRows+1
	s.strips, s.bands = (box.Dx()+63)/64, (tiles+bandTiles-1)/bandTiles

	words, bands := s.word(s.strips+1, 0), s.band(s.strips+1, 0)
	s.memory = slices.Grow(s.memory[:0], 3*words+5*bands)[:3*words+5*bands]
	clear(s.memory)
	free := s.memory
	take := func(n int) (part []uint64) {
		part, free = free[:n], free[n:]
		return part
	}
	s.ink, s.other, s.erased = take(words), take(words), take(words)
	s.inked, s.changed, s.lastChanged, s.unsettled, s.blocks = take(bands), take(bands), take(bands), take(bands), take(bands)
}

// load copies the ink of b.
func (s *sheet) load(b *bitmap.Bitmap) {
	shift := uint(s.box.Min.X % 64)
	for strip := range s.strips {
		column := s.box.Min.X/64 + strip
		words, inked := s.ink[s.word(strip, 0):][:s.box.Dy()], s.inked[s.band(strip, 0):]
		from := b.Words[s.box.Min.Y*b.Stride+column:]
		for y := range words {
			word := from[y*b.Stride] >> shift
			if column+1 < b.Stride {
				word |= from[y*b.Stride+1] << (64 - shift)
			}
			words[y] = word
			if tile := uint(y) / tileRows; word != 0 {
				inked[tile/bandTiles] |= 1 << (tile % bandTiles)
			}
		}
	}
}

// peel makes one pass, and reports whether another is needed.
func (s *sheet) peel(p pass) bool {
	for strip := range s.strips {
		for i := range s.bands {
			band := s.band(strip, i)
			s.changed[band] = 0
			if tiles := s.nearUnsettled(band) & s.inked[band]; tiles != 0 {
				s.changed[band] = s.peelTiles(p, s.word(strip, i*bandTiles*tileRows), tiles)
			}
		}
	}
	var unsettled uint64
	for band, changed := range s.changed {
		s.unsettled[band], s.lastChanged[band] = changed|s.lastChanged[band], changed
		unsettled |= s.unsettled[band]
	}
	return unsettled != 0
}

// nearUnsettled returns the tiles of a band that are unsettled or touch one that is.
func (s *sheet) nearUnsettled(band int) uint64 {
	across := func(band int) uint64 {
		return s.unsettled[band-s.bands-1] | s.unsettled[band] | s.unsettled[band+s.bands+1]
	}
	level := across(band)
	return level | level<<1 | level>>1 | across(band-1)>>63 | across(band+1)<<63
}

// A vectorKernel does the work of [sheet.peelTiles] for one predicate.
type vectorKernel func(ink, other, erased *uint64, pitch int, tiles uint64) (changed uint64)

// peelTiles applies a pass to some tiles of the band whose first word is at top,
// and returns those in which it deleted something.
//
// Until it is overwritten, other holds the ink as it was one pass earlier. A pixel
// that has gone since and left no neighbour was part of an erased component.
func (s *sheet) peelTiles(p pass, top int, tiles uint64) (changed uint64) {
	if p.vector != nil {
		return p.vector(&s.ink[top], &s.other[top], &s.erased[top], s.pitch, tiles)
	}
	for ; tiles != 0; tiles &= tiles - 1 {
		tile := bits.TrailingZeros64(tiles)
		first := top + tile*tileRows
		p7, p0, p1 := s.beside(s.ink, first-1)
		p6, ink, p2 := s.beside(s.ink, first)
		for i := first; i < first+tileRows; i++ {
			p5, p4, p3 := s.beside(s.ink, i+1)
			s.erased[i] |= s.other[i] &^ ink & alone(p0, p1, p2, p3, p4, p5, p6, p7)
			s.other[i] = ink &^ p.deletes(p0, p1, p2, p3, p4, p5, p6, p7)
			if s.other[i] != ink {
				changed |= 1 << tile
			}
			p7, p0, p1, p6, ink, p2 = p6, ink, p2, p5, p4, p3
		}
	}
	return changed
}

// beside returns word i of a plane between the neighbours of its pixels.
func (s *sheet) beside(plane []uint64, i int) (west, word, east uint64) {
	word = plane[i]
	return word<<1 | plane[i-s.pitch]>>63, word, word>>1 | plane[i+s.pitch]<<63
}

// store replaces the ink of b with what is left of it, and with the first pixel
// of each erased component.
func (s *sheet) store(b *bitmap.Bitmap) {
	clear(b.Words[s.box.Min.Y*b.Stride : s.box.Max.Y*b.Stride])
	shift := uint(s.box.Min.X % 64)
	for strip := range s.strips {
		column, top := s.box.Min.X/64+strip, s.word(strip, 0)
		to := b.Words[s.box.Min.Y*b.Stride+column:]
		for y, word := range s.ink[top:][:s.box.Dy()] {
			if s.erased[top+y] != 0 {
				word |= s.firstErased(top + y)
			}
			to[y*b.Stride] |= word << shift
			if column+1 < b.Stride {
				to[y*b.Stride+1] |= word >> (64 - shift)
			}
		}
	}
}

// firstErased returns the pixels of word i that begin an erased component. Such
// a component fits in a 2×2 square, so all its other pixels touch that one.
func (s *sheet) firstErased(i int) uint64 {
	p7, p0, p1 := s.beside(s.erased, i-1)
	p6, erased, _ := s.beside(s.erased, i)
	return erased &^ (p6 | p7 | p0 | p1)
}
