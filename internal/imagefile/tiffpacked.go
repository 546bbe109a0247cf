package imagefile

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// decodeRows has x/image/tiff decompress a page whose pixels it does not know,
// or unpacks slowly, by labelling them as plain grey. Samples of 16 bits come
// back big-endian, and the predictor is not undone.
func (d directory) decodeRows() (pix []byte, stride int, err error) {
	blocks, err := d.blocks()
	if err != nil {
		return nil, 0, err
	}
	size, depth := blocks[0].bounds.Size(), max(d.depth(), 8)
	rowBits := size.X * d.samples() * d.depth()
	across := (d.size().X + size.X - 1) / size.X
	if across > 1 && rowBits%8 != 0 {
		return nil, 0, errors.New("its tiles do not end on whole bytes")
	}
	// Tiles may now be narrower than the library allows, so they go as strips.
	if d.tiled() {
		d = d.swapped(tagTileOffsets, tagStripOffsets).swapped(tagTileByteCounts, tagStripByteCounts)
	}
	column, err := d.with(map[uint16]int{
		tagWidth: (rowBits + depth - 1) / depth, tagHeight: across * blocks[len(blocks)-1].bounds.Max.Y,
		tagRowsPerStrip: size.Y, tagTileWidth: 0,
		tagBitsPerSample: depth, tagPhotometric: blackIsZero, tagPredictor: 1,
	}).decodePlain()
	switch column := column.(type) {
	case *image.Gray:
		pix, stride = column.Pix, column.Stride
	case *image.Gray16:
		pix, stride = column.Pix, column.Stride
	}
	if err != nil || across == 1 {
		return pix, stride, err
	}
	page := make([]byte, len(pix))
	for i, b := range blocks {
		for y := range size.Y {
			copy(page[((b.bounds.Min.Y+y)*across+i%across)*stride:], pix[(i*size.Y+y)*stride:][:stride])
		}
	}
	return page, across * stride, nil
}

// decodePacked reads a page of 1, 2 or 4 bits a pixel.
func (d directory) decodePacked() (image.Image, error) {
	pix, stride, err := d.decodeRows()
	if err != nil {
		return nil, err
	}
	size, depth := d.size(), d.depth()
	if depth == 1 && d.colours() != tiffPalette {
		page, ink := bitmap.New(size.X, size.Y), uint64(0)
		if d.colours() == whiteIsZero {
			ink = 1
		}
		for y := range size.Y {
			raster.SetRow(page, y, pix[y*stride:], ink)
		}
		return page, nil
	}
	palette, err := d.palette()
	if err != nil {
		return nil, err
	}
	page := image.NewPaletted(image.Rectangle{Max: size}, palette)
	for y := range size.Y {
		unpack(page.Pix[y*page.Stride:][:size.X], pix[y*stride:], depth)
	}
	return page, nil
}

// palette returns the colour of each value of a sample.
func (d directory) palette() (color.Palette, error) {
	n, levels := 1<<d.depth(), d.field(tagColorMap)
	if d.colours() == tiffPalette && levels.len() != 3*n {
		return nil, errors.New("its palette has the wrong size")
	}
	palette := make(color.Palette, n)
	for i := range palette {
		palette[i] = color.Gray{Y: uint8(i * 0xff / (n - 1))}
		if d.colours() == tiffPalette {
			palette[i] = color.RGBA64{R: uint16(levels.at(i)), G: uint16(levels.at(n + i)), B: uint16(levels.at(2*n + i)), A: 0xffff}
		}
	}
	if d.colours() == whiteIsZero {
		slices.Reverse(palette)
	}
	return palette, nil
}

// decodeGreyAlpha reads a page of grey and alpha, of 8 or 16 bits each.
func (d directory) decodeGreyAlpha() (image.Image, error) {
	pix, stride, err := d.decodeRows()
	if err != nil {
		return nil, err
	}
	const differences = 2
	size, sampleSize := d.size(), d.depth()/8
	if d.number(tagPredictor, 1) == differences {
		for blockRow := range slices.Chunk(pix, d.blockWidth()*2*sampleSize) {
			addUp(blockRow, sampleSize)
		}
	}
	page, setRow := newPicture(size.X, size.Y, 2, sampleSize)
	for y := range size.Y {
		setRow(y, pix[y*stride:])
	}
	return page, nil
}

// addUp undoes the predictor, which stores each pixel of two big-endian samples
// less the one before it.
func addUp(row []byte, size int) {
	for at := 2 * size; at < len(row); at += size {
		carry := 0
		for i := at + size - 1; i >= at; i-- {
			sum := int(row[i]) + int(row[i-2*size]) + carry
			row[i], carry = byte(sum), sum>>8
		}
	}
}
