package imagefile

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"slices"

	"github.com/glyphgram/glyphgram/internal/raster"
)

// A block is a strip or a tile: a part of a TIFF page that is coded on its own.
type block struct {
	bounds image.Rectangle // a tile may reach past the page
	offset int64
	data   []byte
}

// blocks lists the strips or tiles of a page whose size has been checked.
func (d directory) blocks() ([]block, error) {
	page := d.size()
	size := image.Pt(page.X, d.number(tagRowsPerStrip, 0))
	if size.Y <= 0 || size.Y > page.Y {
		size.Y = page.Y
	}
	offsets, lengths := d.field(tagStripOffsets), d.field(tagStripByteCounts)
	tiled := d.number(tagTileWidth, 0) != 0
	if tiled {
		size = image.Pt(d.number(tagTileWidth, 0), d.number(tagTileHeight, 0))
		offsets, lengths = d.field(tagTileOffsets), d.field(tagTileByteCounts)
		if raster.CheckSize(size.X, size.Y) != nil {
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
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	page := image.NewRGBA(image.Rectangle{Max: d.size()})
	// The blocks' shared tables are a JPEG file with no picture. Each block
	// continues it, without the markers that end the one and start the other.
	start := []byte(jpegStart)
	if tables := d.field(tagJPEGTables).data; len(tables) > 0 {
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
		draw.Draw(page, b.bounds, part, image.Point{}, draw.Src)
	}
	return page, nil
}
