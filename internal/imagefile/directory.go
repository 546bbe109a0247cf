package imagefile

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// The TIFF tags that bear on a page's pixels.
const (
	tagNewSubfileType, tagSubfileType                                      = 254, 255
	tagWidth, tagHeight, tagOrientation, tagXResolution, tagYResolution    = 256, 257, 274, 282, 283
	tagBitsPerSample, tagSamplesPerPixel, tagExtraSamples, tagSampleFormat = 258, 277, 338, 339
	tagPhotometric, tagColorMap, tagPlanar, tagFillOrder                   = 262, 320, 284, 266
	tagCompression, tagGroup3Options, tagPredictor                         = 259, 292, 317
	tagJPEGTables, tagOldJPEG, tagOldJPEGLength                            = 347, 513, 514
	tagStripOffsets, tagStripByteCounts, tagRowsPerStrip                   = 273, 279, 278
	tagTileOffsets, tagTileByteCounts, tagTileWidth, tagTileHeight         = 324, 325, 322, 323
)

const tiffHeaderSize, entrySize, fractionSize = 8, 12, 8

// A directory is the list of tags of one TIFF page or Exif block.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	offset  uint32
	entries []byte
	next    uint32 // 0 after the last page
}

func firstDirectory(file []byte) (directory, error) {
	d := directory{file: file, order: binary.LittleEndian}
	if len(file) < tiffHeaderSize {
		return d, io.ErrUnexpectedEOF
	}
	if file[0] == 'M' {
		d.order = binary.BigEndian
	}
	d.next = d.order.Uint32(file[4:])
	return d.following()
}

// following reads the directory that d points to.
func (d directory) following() (directory, error) {
	if d.offset = d.next; d.offset < tiffHeaderSize {
		return d, errors.New("a page's directory is missing")
	}
	at := int64(d.offset)
	count, err := section(d.file, at, 2)
	if err != nil {
		return d, err
	}
	if d.entries, err = section(d.file, at+2, entrySize*int64(d.order.Uint16(count))); err != nil {
		return d, err
	}
	d.next = 0
	if next, err := section(d.file, at+2+int64(len(d.entries)), 4); err == nil {
		d.next = d.order.Uint32(next)
	}
	return d, nil
}

// section returns data[at:at+size], if the file is that long.
func section(data []byte, at, size int64) ([]byte, error) {
	if at < 0 || size < 0 || at+size > int64(len(data)) {
		return nil, io.ErrUnexpectedEOF
	}
	return data[at : at+size : at+size], nil
}

// A field is a tag's list of numbers.
type field struct {
	data  []byte
	size  int // of one number
	order binary.ByteOrder
}

// The types of fields that hold numbers.
const typeByte, typeShort, typeLong, typeRational, typeUndefined = 1, 3, 4, 5, 7

var numberSizes = [...]int{typeByte: 1, typeShort: 2, typeLong: 4, typeRational: fractionSize, typeUndefined: 1}

// field returns a tag's numbers: none if it is missing, damaged or of another type.
func (d directory) field(tag uint16) field {
	for entry := d.entries; len(entry) > 0; entry = entry[entrySize:] {
		kind := int(d.order.Uint16(entry[2:]))
		if d.order.Uint16(entry) != tag || kind >= len(numberSizes) {
			continue
		}
		f := field{size: numberSizes[kind], order: d.order}
		if size := int64(d.order.Uint32(entry[4:])) * int64(f.size); size <= 4 {
			f.data = entry[8 : 8+size]
		} else {
			f.data, _ = section(d.file, int64(d.order.Uint32(entry[8:])), size)
		}
		return f
	}
	return field{}
}

// number returns the first of a tag's numbers, or the default.
func (d directory) number(tag uint16, byDefault int) int {
	if f := d.field(tag); f.len() > 0 {
		return f.at(0)
	}
	return byDefault
}

// fraction returns a tag's rational number, or NaN.
func (d directory) fraction(tag uint16) float64 {
	if f := d.field(tag); f.size == fractionSize && f.len() > 0 {
		return float64(d.order.Uint32(f.data)) / float64(d.order.Uint32(f.data[4:]))
	}
	return math.NaN()
}

func (f field) len() int { return len(f.data) / max(f.size, 1) }

func (f field) at(i int) int {
	switch f.size {
	case 1:
		return int(f.data[i])
	case 2:
		return int(f.order.Uint16(f.data[2*i:]))
	}
	return int(f.order.Uint32(f.data[f.size*i:]))
}
