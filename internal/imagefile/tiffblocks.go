package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"

	"github.com/disintegration/imaging"
	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A tile's sides are rounded up to tileUnit. Writers use up to maxSpareTile whatever the page.
const tileUnit, maxSpareTile = 16, 1024

// A block is a strip or a tile: a part of a TIFF page that is coded on its own.
type block struct {
	bounds image.Rectangle // a tile may reach past the page
	data   []byte
}

// blocks lists the strips or tiles of a page whose size has been checked.
func (d directory) blocks() ([]block, error) {
	page := d.size()
	size := image.Pt(page.X, d.number(tagRowsPerStrip, 0))
	if size.Y <= 0 || size.Y > page.Y {
		size.Y = page.Y
	}
	offsetsTag, lengthsTag := uint16(tagStripOffsets), uint16(tagStripByteCounts)
	tiled := d.number(tagTileWidth, 0) != 0
	if tiled {
		size = image.Pt(d.number(tagTileWidth, 0), d.number(tagTileHeight, 0))
		offsetsTag, lengthsTag = tagTileOffsets, tagTileByteCounts
	}
	if size.X <= 0 || size.Y <= 0 || size.X > max(page.X+tileUnit, maxSpareTile) || size.Y > max(page.Y+tileUnit, maxSpareTile) {
		return nil, errors.New("its tiles have an impossible size")
	}
	across, down := (page.X+size.X-1)/size.X, (page.Y+size.Y-1)/size.Y
	offsets, lengths := d.numbers(offsetsTag, across*down), d.numbers(lengthsTag, across*down)
	if across*down > len(offsets) || int64(across*size.X)*int64(down*size.Y) > 2*raster.MaxPixels {
		return nil, errors.New("its strips or tiles do not fit the page")
	}
	blocks, room := make([]block, across*down), len(d.file)
	for i := range blocks {
		b := &blocks[i]
		b.bounds = image.Rectangle{Max: size}.Add(image.Pt(i%across*size.X, i/across*size.Y))
		if !tiled {
			b.bounds.Max.Y = min(b.bounds.Max.Y, page.Y)
		}
		// Some scanners give no lengths, or zeros. Each coding knows where it ends.
		start, end := offsets[i], len(d.file)
		if i < len(lengths) && lengths[i] > 0 {
			end = start + lengths[i]
		} else if i+1 < len(blocks) && offsets[i+1] > start {
			end = offsets[i+1]
		}
		if start < 0 || start >= min(end, len(d.file)) {
			return nil, io.ErrUnexpectedEOF
		}
		b.data = d.file[start:min(end, len(d.file))]
		if room -= len(b.data); room < 0 {
			return nil, errors.New("its strips or tiles overlap")
		}
	}
	return blocks, nil
}

func (d directory) decodeFax() (image.Image, error) {
	const twoDimensional = 1
	fax := raster.Fax{Coding: raster.Group3, Aligned: d.compression() == tiffFaxRuns, LowBitFirst: d.lowBitFirst()}
	if d.compression() == tiffGroup4 {
		fax.Coding = raster.Group4
	} else if d.compression() == tiffGroup3 && d.number(tagGroup3Options, 0)&twoDimensional != 0 {
		fax.Coding = raster.Group3Mixed
	}
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	page := bitmap.New(d.size().X, d.size().Y)
	for _, b := range blocks {
		if err := fax.NewDecoder(bytes.NewReader(b.data), b.bounds.Dx()).Decode(page, b.bounds); err != nil {
			return nil, err
		}
	}
	// A fax with a palette has its darker colour for ink.
	if levels := d.numbers(tagColorMap, 2); d.colours() == blackIsZero || d.colours() == tiffPalette && len(levels) > 1 && levels[0] < levels[1] {
		page.Invert()
	}
	return page, nil
}

func (d directory) decodeRows(l raster.Layout) (image.Image, error) {
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	if l.Palette != nil {
		n, levels := 1<<l.Depth, d.numbers(tagColorMap, 3<<l.Depth+1)
		if len(levels) != 3*n {
			return nil, errors.New("its palette has the wrong size")
		}
		for i := range n {
			l.Palette = append(l.Palette, color.RGBA64{R: uint16(levels[i]), G: uint16(levels[n+i]), B: uint16(levels[2*n+i]), A: 0xffff})
		}
	}
	coded := l
	if coded.Width = blocks[0].bounds.Dx(); coded.Width < l.Width && coded.Width*l.Depth%8 != 0 {
		return nil, errors.New("its tiles do not end on whole bytes")
	}
	const differences = 2
	predicted := d.number(tagPredictor, 1) == differences && d.compression() != tiffRaw && d.compression() != tiffPackBits
	if predicted && l.Depth < 8 {
		return nil, unsupportedError("TIFF with a predictor for samples of under 8 bits")
	}
	stride := l.RowBytes()
	rows, row := make([]byte, stride*l.Height), make([]byte, coded.RowBytes())
	for _, b := range blocks {
		stream, err := d.decompress(b.data)
		if err != nil {
			return nil, err
		}
		for y := b.bounds.Min.Y; y < min(b.bounds.Max.Y, l.Height); y++ {
			if _, err := io.ReadFull(stream, row); err != nil {
				return nil, err
			}
			if l.Depth == 16 {
				d.readDeepSamples(row, l.Samples(), predicted)
			} else if predicted {
				addLeft(row, l.Samples())
			}
			copy(rows[y*stride:][b.bounds.Min.X*l.Samples()*l.Depth/8:stride], row)
		}
		// Deflate's checksum is tested at its end.
		if _, err := io.CopyN(io.Discard, stream, 1); errors.Is(err, zlib.ErrChecksum) {
			return nil, err
		}
	}
	return l.Image(rows), nil
}

// readDeepSamples puts the high bytes first, and undoes the predictor.
func (d directory) readDeepSamples(row []byte, samples int, predicted bool) {
	for at := 0; at < len(row); at += 2 {
		value := d.order.Uint16(row[at:])
		if predicted && at >= 2*samples {
			value += binary.BigEndian.Uint16(row[at-2*samples:])
		}
		binary.BigEndian.PutUint16(row[at:], value)
	}
}

func (d directory) decompress(data []byte) (io.Reader, error) {
	if d.lowBitFirst() {
		data = slices.Clone(data)
		raster.ReverseBits(data)
	}
	switch d.compression() {
	case tiffLZW:
		return lzw.NewReader(bytes.NewReader(data), lzw.MSB, 8), nil
	case tiffDeflate, tiffOldDeflate:
		return zlib.NewReader(bytes.NewReader(data))
	case tiffPackBits:
		return &packBits{rest: data}, nil
	}
	return bytes.NewReader(data), nil
}

// packBits reads runs, each after a signed count: of bytes as they are, or of repeats of one.
type packBits struct {
	rest []byte
	run  bytes.Buffer
}

func (p *packBits) Read(out []byte) (int, error) {
	for p.run.Len() == 0 && len(p.rest) >= 2 {
		count, used := int(int8(p.rest[0])), 1
		if count >= 0 {
			used = min(count+2, len(p.rest))
			p.run.Write(p.rest[1:used])
		} else if count != math.MinInt8 {
			used = 2
			p.run.Write(bytes.Repeat(p.rest[1:2], 1-count))
		}
		p.rest = p.rest[used:]
	}
	return p.run.Read(out)
}

// maxJPEGTables bounds the bytes that are read again for every block. All the
// tables that JPEG allows take under 3 KB.
const maxJPEGTables = 8 << 10

// adobeRGB is the segment which says that a JPEG's three components are not YCbCr.
const adobeRGB = "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"

// decodeJPEG reads a page whose blocks are JPEG files, as colour scanners write.
func (d directory) decodeJPEG() (image.Image, error) {
	if samples := d.number(tagSamplesPerPixel, 1); samples != 1 && samples != 3 {
		return nil, unsupportedError("TIFF with JPEG compression and CMYK colours or alpha")
	}
	if at := d.number(tagOldJPEG, 0); d.compression() == tiffOldJPEG && 0 < at && at < len(d.file) && hasPrefix(d.file[at:], jpegStart) {
		return d.decodeOldJPEG(d.file[at:])
	}
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	if d.compression() == tiffOldJPEG && !hasPrefix(blocks[0].data, jpegStart) {
		return nil, unsupportedError("TIFF with old-style JPEG compression and no JPEG header")
	}
	// The blocks' shared tables are a JPEG file with no picture. Each block
	// continues it, without the markers that end the one and start the other.
	start := []byte(jpegStart)
	if tables, _ := d.field(tagJPEGTables); len(tables) > maxJPEGTables {
		return nil, errors.New("its JPEG tables are too long")
	} else if len(tables) > 0 {
		start = bytes.TrimSuffix(tables, []byte(jpegEnd))
	}
	if d.colours() == tiffRGB && d.compression() == tiffJPEG {
		start = slices.Concat(start, []byte(adobeRGB))
	}
	page := image.NewRGBA(image.Rectangle{Max: d.size()})
	for _, b := range blocks {
		part, err := DecodeJPEG(slices.Concat(start, bytes.TrimPrefix(b.data, []byte(jpegStart))), b.bounds.Size())
		if err != nil {
			return nil, err
		}
		draw.Draw(page, b.bounds, part, image.Point{}, draw.Src)
	}
	if d.number(tagPhotometric, blackIsZero) == whiteIsZero {
		return imaging.Invert(page), nil
	}
	return page, nil
}

// decodeOldJPEG reads a page of TIFF 6.0's own kind. Its tag points to a whole JPEG
// file, or to the header of one whose restart intervals are the strips.
func (d directory) decodeOldJPEG(file []byte) (image.Image, error) {
	header := file
	if length := d.number(tagOldJPEGLength, 0); 0 < length && length < len(file) {
		header = file[:length]
	}
	if f, err := parseJPEG(header); err == nil && f.scanAt < f.end {
		return DecodeJPEG(file, d.size())
	}
	strips, err := d.blocks()
	if err != nil {
		return nil, err
	}
	joined := slices.Concat(bytes.TrimSuffix(header, []byte(jpegEnd)), strips[0].data)
	if f, _ := parseJPEG(joined); len(strips) > 1 && len(f.components) >= 3 {
		across, down := 8, 8 // the pixels of a coded unit
		if sampling := int(f.components[1]); len(f.components) > 3 {
			across, down = 8*max(sampling>>4, 1), 8*max(sampling&15, 1)
		}
		units := binary.BigEndian.AppendUint16(nil, uint16((f.width+across-1)/across*(strips[0].bounds.Dy()/down)))
		joined = slices.Insert(joined, len(jpegStart), segment(markerRestartInterval, units)...)
	}
	for i, strip := range strips[1:] {
		restart := []byte{0xff, markerRestart + byte(i%8)}
		joined = append(append(bytes.TrimSuffix(joined, restart), restart...), bytes.TrimPrefix(strip.data, restart)...)
	}
	return DecodeJPEG(joined, d.size())
}
