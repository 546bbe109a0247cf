// Package bitmap provides a bit-packed binary image, and thresholding to make
// one from a grey image.
//
// A [Bitmap] holds 64 pixels in a word, so that algorithms can treat them
// together, or by runs as [Bitmap.Runs] and [Bitmap.FillRun] do.
// [Bitmap.Threshold] fills one from a grey image, at a level that
// [Otsu] can choose. [Components] splits one into its connected pieces.
// [Parse] and [Bitmap.String] read and write pictures drawn
// as text, for tests and examples.
package bitmap

import (
	"image"
	"image/color"
	"math/bits"
	"slices"
	"strings"
)

// A Bitmap is a picture of ink on paper, one bit a pixel, with its top left
// corner at (0, 0). As an [image.Image] it is black on white. The zero value is
// an empty picture.
type Bitmap struct {
	Width, Height int
	// Stride is the number of words in a row.
	Stride int
	// Words holds the rows from the top. Pixel (x, y) is bit x%64 of
	// Words[y*Stride+x/64], and 1 is ink. Bits past Width must stay 0.
	Words []uint64
}

// New returns a blank bitmap. A negative size counts as 0.
func New(width, height int) *Bitmap {
	b := new(Bitmap)
	b.Reset(width, height)
	return b
}

// Parse reads a picture drawn as text: '#' is ink and anything else is paper.
// White space or '/' separates the rows.
func Parse(drawing string) *Bitmap {
	rows := strings.Fields(strings.ReplaceAll(drawing, "/", " "))
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	b := New(width, len(rows))
	for y, row := range rows {
		for x := range len(row) {
			b.SetInk(x, y, row[x] == '#')
		}
	}
	return b
}

// Reset makes b a blank bitmap of the given size, reusing its memory.
func (b *Bitmap) Reset(width, height int) {
	b.resize(width, height)
	clear(b.Words)
}

// Clone returns a copy that shares no memory with b.
func (b *Bitmap) Clone() *Bitmap {
	clone := *b
	clone.Words = slices.Clone(b.Words)
	return &clone
}

// Row returns the words of row y.
func (b *Bitmap) Row(y int) []uint64 {
	return b.Words[y*b.Stride : (y+1)*b.Stride]
}

// Ink reports whether (x, y) is ink. Outside the picture is paper.
func (b *Bitmap) Ink(x, y int) bool {
	return b.holds(x, y) && b.Words[y*b.Stride+x>>6]>>(x&63)&1 != 0
}

// SetInk makes (x, y) ink or paper. Outside the picture it does nothing.
func (b *Bitmap) SetInk(x, y int, ink bool) {
	if !b.holds(x, y) {
		return
	}
	if word := &b.Words[y*b.Stride+x>>6]; ink {
		*word |= 1 << (x & 63)
	} else {
		*word &^= 1 << (x & 63)
	}
}

func (b *Bitmap) holds(x, y int) bool {
	return uint(x) < uint(b.Width) && uint(y) < uint(b.Height)
}

// Count returns the number of ink pixels.
func (b *Bitmap) Count() int {
	count := 0
	for _, word := range b.Words {
		count += bits.OnesCount64(word)
	}
	return count
}

// InkBounds returns the smallest rectangle that holds all the ink.
func (b *Bitmap) InkBounds() image.Rectangle {
	first := slices.IndexFunc(b.Words, func(word uint64) bool { return word != 0 })
	if first < 0 {
		return image.Rectangle{}
	}
	last := len(b.Words) - 1
	for b.Words[last] == 0 {
		last--
	}
	top, bottom := first/b.Stride, last/b.Stride+1
	rows := b.Words[top*b.Stride : bottom*b.Stride]
	column := func(i int) (union uint64) {
		for ; i < len(rows); i += b.Stride {
			union |= rows[i]
		}
		return union
	}
	var left, right int
	for i, union := 0, uint64(0); union == 0; i++ {
		union = column(i)
		left = 64*i + bits.TrailingZeros64(union)
	}
	for i, union := b.Stride-1, uint64(0); union == 0; i-- {
		union = column(i)
		right = 64*i + bits.Len64(union)
	}
	return image.Rect(left, top, right, bottom)
}

// Equal reports whether two bitmaps have the same size and pixels.
func (b *Bitmap) Equal(other *Bitmap) bool {
	return b.Width == other.Width && b.Height == other.Height && slices.Equal(b.Words, other.Words)
}

// String draws the bitmap in the form that [Parse] reads, a line for each row.
func (b *Bitmap) String() string {
	var text strings.Builder
	for y := range b.Height {
		if y > 0 {
			text.WriteByte('\n')
		}
		for x := range b.Width {
			text.WriteByte(".#"[b.ColorIndexAt(x, y)])
		}
	}
	return text.String()
}

var paperAndInk = color.Palette{color.Gray{Y: 255}, color.Gray{Y: 0}}

// ColorModel returns the palette white, black, so that encoders write one bit a pixel.
func (b *Bitmap) ColorModel() color.Model { return paperAndInk }

// Bounds implements [image.Image].
func (b *Bitmap) Bounds() image.Rectangle { return image.Rect(0, 0, b.Width, b.Height) }

// At implements [image.Image].
func (b *Bitmap) At(x, y int) color.Color { return paperAndInk[b.ColorIndexAt(x, y)] }

// ColorIndexAt implements [image.PalettedImage]: 1 is ink.
func (b *Bitmap) ColorIndexAt(x, y int) uint8 {
	if b.Ink(x, y) {
		return 1
	}
	return 0
}
