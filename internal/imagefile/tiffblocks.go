package imagefile

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/internal/raster"
)

const (
	// tileUnit is what a tile's sides are rounded up to.
	tileUnit = 16
	// maxSpareTile is the longest side allowed to a tile that is larger than its
	// page needs. Writers use 128 to 512 whatever the page.
	maxSpareTile = 1024
	// maxJPEGTables bounds the bytes that are read again for every block. All the
	// tables that JPEG allows take under 3 KB.
	maxJPEGTables = 8 << 10
)

// A block is a strip or a tile: a part of a TIFF page that is coded on its own.
type block struct {
	bounds image.Rectangle // a tile may reach past the page
	offset int64
	data   []byte
}

func (d directory) tiled() bool     { return d.number(tagTileWidth, 0) != 0 }
func (d directory) blockWidth() int { return cmp.Or(d.number(tagTileWidth, 0), d.size().X) }

// blocks lists the strips or tiles of a page whose size has been checked.
func (d directory) blocks() ([]block, error) {
	page := d.size()
	size := image.Pt(d.blockWidth(), d.number(tagRowsPerStrip, 0))
	if size.Y <= 0 || size.Y > page.Y {
		size.Y = page.Y
	}
	offsets, lengths := d.field(tagStripOffsets), d.field(tagStripByteCounts)
	tiled := d.tiled()
	if tiled {
		size.Y = d.number(tagTileHeight, 0)
		offsets, lengths = d.field(tagTileOffsets), d.field(tagTileByteCounts)
		if size.X <= 0 || size.Y <= 0 || size.X > max(page.X+tileUnit, maxSpareTile) || size.Y > max(page.Y+tileUnit, maxSpareTile) {
			return nil, errors.New("its tiles have an impossible size")
		}
	}
	across, down := (page.X+size.X-1)/size.X, (page.Y+size.Y-1)/size.Y
	if across*down > min(offsets.len(), lengths.len()) {
		return nil, errors.New("its list of strips or tiles is incomplete")
	}
	if int64(across*size.X)*int64(down*size.Y) > 2*raster.MaxPixels {
		return nil, errors.New("its tiles reach far past the page")
	}
	blocks := make([]block, across*down)
	room := len(d.file)
	for i := range blocks {
		b := &blocks[i]
		b.bounds = image.Rectangle{Max: size}.Add(image.Pt(i%across*size.X, i/across*size.Y))
		if !tiled {
			b.bounds.Max.Y = min(b.bounds.Max.Y, page.Y)
		}
		b.offset = int64(offsets.at(i))
		var err error
		if b.data, err = section(d.file, b.offset, int64(lengths.at(i))); err != nil {
			return nil, err
		}
		if room -= len(b.data); room < 0 {
			return nil, errors.New("its strips or tiles overlap")
		}
	}
	return blocks, nil
}

func sortBlocks(blocks []block) {
	slices.SortFunc(blocks, func(a, b block) int { return cmp.Compare(a.offset, b.offset) })
}

// inBlock reports whether one of the sorted blocks holds the byte at an offset.
func inBlock(blocks []block, at int64) bool {
	i, starts := slices.BinarySearchFunc(blocks, at, func(b block, at int64) int { return cmp.Compare(b.offset, at) })
	return starts || i > 0 && at < blocks[i-1].offset+int64(len(blocks[i-1].data))
}

// decodeJPEG reads a page whose blocks are JPEG files, as colour scanners write.
func (d directory) decodeJPEG() (image.Image, error) {
	if d.samples() != 1 && d.samples() != 3 {
		return nil, unsupportedError("TIFF with JPEG compression and CMYK colours or alpha")
	}
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	page := image.NewRGBA(image.Rectangle{Max: d.size()})
	// The blocks' shared tables are a JPEG file with no picture. Each block
	// continues it, without the markers that end the one and start the other.
	start := []byte(jpegStart)
	if tables := d.field(tagJPEGTables).data; len(tables) > maxJPEGTables {
		return nil, errors.New("its JPEG tables are too long")
	} else if len(tables) > 0 {
		start = bytes.TrimSuffix(tables, []byte(jpegEnd))
	}
	for _, b := range blocks {
		file := slices.Concat(start, bytes.TrimPrefix(b.data, []byte(jpegStart)))
		config, err := jpeg.DecodeConfig(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		// The last strip may be coded as tall as the first.
		if config.Width != b.bounds.Dx() || config.Height < b.bounds.Dy() || config.Height > blocks[0].bounds.Dy() {
			return nil, errors.New("a JPEG strip or tile has the wrong size")
		}
		part, err := jpeg.Decode(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		// Only the directory says that the three components are not YCbCr.
		if planes, ok := part.(*image.YCbCr); ok && d.colours() == tiffRGB {
			part = planesAsRGB{planes}
		}
		draw.Draw(page, b.bounds, part, image.Point{}, draw.Src)
	}
	if d.colours() == whiteIsZero {
		return imaging.Invert(page), nil
	}
	return page, nil
}

type planesAsRGB struct{ *image.YCbCr }

func (p planesAsRGB) RGBA64At(x, y int) color.RGBA64 {
	c := p.YCbCrAt(x, y)
	return color.RGBA64{R: 0x101 * uint16(c.Y), G: 0x101 * uint16(c.Cb), B: 0x101 * uint16(c.Cr), A: 0xffff}
}

func (p planesAsRGB) At(x, y int) color.Color { return p.RGBA64At(x, y) }
