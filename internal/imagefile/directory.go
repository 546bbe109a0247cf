package imagefile

import (
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"
)

// The TIFF tags that are read here; x/image/tiff reads the rest.
const (
	tagNewSubfileType  = 254
	tagSubfileType     = 255
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagFillOrder       = 266
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagSamplesPerPixel = 277
	tagRowsPerStrip    = 278
	tagStripByteCounts = 279
	tagPlanar          = 284
	tagGroup3Options   = 292
	tagPredictor       = 317
	tagColorMap        = 320
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileByteCounts  = 325
	tagSampleFormat    = 339
	tagJPEGTables      = 347
)

const (
	tiffHeaderSize = 8
	entrySize      = 12
)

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

// A field is a tag's list of whole numbers.
type field struct {
	data  []byte
	size  int // of one number
	order binary.ByteOrder
}

// The types of fields that hold whole numbers.
const (
	typeByte      = 1
	typeShort     = 3
	typeLong      = 4
	typeUndefined = 7
)

var numberSizes = [...]int{typeByte: 1, typeShort: 2, typeLong: 4, typeUndefined: 1}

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

// with returns a copy in which the given tags hold new values, and in which the
// tags are in order, as not every writer leaves them.
func (d directory) with(values map[uint16]int) directory {
	entries := map[uint16][]byte{}
	for entry := range slices.Chunk(d.entries, entrySize) {
		if tag := d.order.Uint16(entry); entries[tag] == nil {
			entries[tag] = entry
		}
	}
	for tag, value := range values {
		entry := make([]byte, entrySize)
		d.order.PutUint16(entry, tag)
		d.order.PutUint16(entry[2:], typeLong)
		d.order.PutUint32(entry[4:], 1)
		d.order.PutUint32(entry[8:], uint32(value))
		entries[tag] = entry
	}
	d.entries = nil
	for _, tag := range slices.Sorted(maps.Keys(entries)) {
		d.entries = append(d.entries, entries[tag]...)
	}
	return d
}

// swapped returns a copy in which two tags have changed places.
func (d directory) swapped(a, b uint16) directory {
	d.entries = slices.Clone(d.entries)
	for entry := range slices.Chunk(d.entries, entrySize) {
		switch d.order.Uint16(entry) {
		case a:
			d.order.PutUint16(entry, b)
		case b:
			d.order.PutUint16(entry, a)
		}
	}
	return d
}

func (f field) len() int { return len(f.data) / max(f.size, 1) }

func (f field) at(i int) int {
	switch f.size {
	case 1:
		return int(f.data[i])
	case 2:
		return int(f.order.Uint16(f.data[2*i:]))
	}
	return int(f.order.Uint32(f.data[4*i:]))
}
