package imagefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"io"
	"slices"

	"github.com/disintegration/imaging"
)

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
	if tables := d.field(tagJPEGTables).data; len(tables) > maxJPEGTables {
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
	if d.colours() == whiteIsZero && d.field(tagPhotometric).len() > 0 {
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
	f, err := parseJPEG(joined)
	if err != nil || len(f.components) < 3 {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	if len(strips) > 1 {
		unit := image.Pt(8, 8)
		if sampling := int(f.components[1]); len(f.components) > 3 {
			unit = image.Pt(8*max(sampling>>4, 1), 8*max(sampling&15, 1))
		}
		interval := (f.width + unit.X - 1) / unit.X * (strips[0].bounds.Dy() / unit.Y)
		joined = slices.Insert(joined, len(jpegStart), segment(markerRestartInterval, binary.BigEndian.AppendUint16(nil, uint16(interval)))...)
	}
	for i, strip := range strips[1:] {
		restart := []byte{0xff, markerRestart + byte(i%8)}
		joined = append(append(bytes.TrimSuffix(joined, restart), restart...), bytes.TrimPrefix(strip.data, restart)...)
	}
	return DecodeJPEG(joined, d.size())
}
