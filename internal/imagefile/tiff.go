package imagefile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/glyphgram/glyphgram/internal/raster"
)

// The values of the Compression tag.
const (
	tiffRaw, tiffPackBits, tiffLZW, tiffDeflate, tiffOldDeflate = 1, 32773, 5, 8, 32946
	tiffFaxRuns, tiffGroup3, tiffGroup4                         = 2, 3, 4
	tiffOldJPEG, tiffJPEG                                       = 6, 7
)

// maxLZWRatio is more than LZW can reach, with 4,096 bytes for a code of 12 bits. The others do less.
const maxLZWRatio = 4096

var otherCompressions = map[int]string{34661: "JBIG", 34712: "JPEG 2000", 34925: "LZMA", 50000: "Zstandard", 50001: "WebP"}

// The values of the PhotometricInterpretation tag.
const whiteIsZero, blackIsZero, tiffRGB, tiffPalette, tiffCMYK = 0, 1, 2, 3, 5

var otherColours = map[int]string{6: "YCbCr", 8: "CIELAB"}

// tiffPages walks the chain of directories. A break in the chain is one last,
// failed page, so that the pages before it can still be read.
//
// TIFF is read here, on the libraries' decompressors, because x/image/tiff and
// hhrutter/tiff refuse many faxes and scanners' files (2-D Group 3, old-style JPEG,
// missing byte counts), and the latter takes any spare channel for alpha.
func tiffPages(data []byte) []Page {
	var pages, thumbnails []Page
	// Directories do not overlap in a sound file; if they could, reading them all
	// would take time in the square of its size.
	seen, room := map[uint32]bool{}, len(data)
	for d := fileHeader(data); len(seen) == 0 || d.next != 0 && !seen[d.next]; {
		seen[d.next] = true
		var err error
		d, err = d.following()
		switch room -= len(d.entries); {
		case err != nil:
			return append(pages, Page{Err: err})
		case room < 0:
			return []Page{{Err: errors.New("its pages overlap")}}
		case len(seen) > MaxPages:
			return []Page{{Err: ErrTooManyPages}}
		case d.isThumbnailOrMask():
			thumbnails = append(thumbnails, d.page())
		default:
			pages = append(pages, d.page())
		}
	}
	if len(pages) == 0 {
		return thumbnails[:1]
	}
	return pages
}

func (d directory) isThumbnailOrMask() bool {
	const reduced, mask, oldReduced = 1, 4, 2
	return d.number(tagNewSubfileType, 0)&(reduced|mask) != 0 || d.number(tagSubfileType, 0) == oldReduced
}

func (d directory) size() image.Point { return image.Pt(d.number(tagWidth, 0), d.number(tagHeight, 0)) }
func (d directory) compression() int  { return d.number(tagCompression, tiffRaw) }
func (d directory) colours() int      { return d.number(tagPhotometric, whiteIsZero) }
func (d directory) lowBitFirst() bool { return d.number(tagFillOrder, 1) == 2 }

func (d directory) page() Page {
	p := Page{Shown: image.Rectangle{Max: d.size()}}
	switch d.compression() {
	case tiffFaxRuns, tiffGroup3, tiffGroup4:
		p.BytesPerPixel, p.Pixels = 1, d.decodeFax
	case tiffJPEG, tiffOldJPEG:
		p.BytesPerPixel, p.minBitsPerPixel, p.Pixels = 4+3, jpegMinBitsPerPixel, d.decodeJPEG
	case tiffRaw, tiffLZW, tiffDeflate, tiffOldDeflate, tiffPackBits:
		layout, err := d.layout()
		p = layoutPage(layout, maxLZWRatio, func() (image.Image, error) { return d.decodeRows(layout) })
		p.Err = err
	default:
		p.Err = unsupportedTIFF("compression", d.compression(), otherCompressions)
	}
	p.Orientation = orientations[d.number(tagOrientation, 1)]
	if x, y := d.numbers(tagXResolution, 2), d.numbers(tagYResolution, 2); len(x) == 2 && len(y) == 2 {
		p.PixelShape = float64(x[0]) * float64(y[1]) / (float64(x[1]) * float64(y[0]))
	}
	if d.number(tagSamplesPerPixel, 1) > 1 && d.number(tagPlanar, 1) != 1 {
		p.Err = unsupportedError("TIFF with separate colour planes")
	}
	return p
}

// layout describes a page that is neither a fax nor a JPEG, but for its palette's colours.
func (d directory) layout() (raster.Layout, error) {
	const maxSamples = 16 // more than a layout has
	size, depths := d.size(), d.numbers(tagBitsPerSample, maxSamples)
	l := raster.Layout{Width: size.X, Height: size.Y, Depth: d.number(tagBitsPerSample, 1), Colours: raster.Grey}
	switch d.colours() {
	case whiteIsZero:
		l.Inverted = true
	case blackIsZero:
	case tiffPalette:
		l.Palette = color.Palette{}
	case tiffRGB:
		l.Colours = raster.RGB
	case tiffCMYK:
		l.Colours = raster.CMYK
	default:
		return l, unsupportedTIFF("colours", d.colours(), otherColours)
	}
	l.Extra = d.number(tagSamplesPerPixel, max(len(depths), 1)) - l.Colours
	if alpha := raster.Alpha(d.number(tagExtraSamples, 0)); l.Extra > 0 && alpha <= raster.Straight {
		l.Alpha = alpha
	}
	switch {
	case d.number(tagSampleFormat, 1) != 1:
		return l, unsupportedError("TIFF with signed or floating-point samples")
	case !l.Supported() || len(slices.Compact(depths)) > 1:
		return l, unsupportedError(fmt.Sprintf("TIFF with such pixels of %d×%d bits", l.Samples(), l.Depth))
	}
	return l, nil
}

func unsupportedTIFF(property string, code int, names map[int]string) error {
	return unsupportedError(fmt.Sprintf("TIFF with %s %s", cmp.Or(names[code], fmt.Sprint("code ", code)), property))
}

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

const tiffHeaderSize, entrySize = 8, 12

// A directory is the list of tags of one TIFF page or Exif block.
type directory struct {
	file, entries []byte
	order         binary.ByteOrder
	next          uint32 // the offset of another, or 0
}

// fileHeader returns a directory without tags, which the first follows.
func fileHeader(file []byte) directory {
	d := directory{file: file, order: binary.LittleEndian}
	if hasPrefix(file, "M") {
		d.order = binary.BigEndian
	}
	d.next = d.order.Uint32(append(d.section(4, 4), 0, 0, 0, 0))
	return d
}

// following reads the directory that d points to.
func (d directory) following() (directory, error) {
	at := int64(d.next)
	size := entrySize * int64(d.order.Uint16(append(d.section(at, 2), 0, 0)))
	if d.entries = d.section(at+2, size); at < tiffHeaderSize || d.entries == nil {
		return directory{}, io.ErrUnexpectedEOF
	}
	d.next = d.order.Uint32(append(d.section(at+2+size, 4), 0, 0, 0, 0))
	return d, nil
}

// section returns a part of the file, with no room to append, or nil if the file is too short.
func (d directory) section(at, size int64) []byte {
	if at+size > int64(len(d.file)) {
		return nil
	}
	return d.file[at : at+size : at+size]
}

// The types of fields that hold numbers. A rational is two longs.
const typeByte, typeShort, typeLong, typeRational, typeUndefined = 1, 3, 4, 5, 7

var typeSizes = [...]int{typeByte: 1, typeShort: 2, typeLong: 4, typeRational: 8, typeUndefined: 1}

// field returns a tag's numbers as they are stored, and the size of one. There
// are none if it is missing, damaged or of another type.
func (d directory) field(tag uint16) (data []byte, size int) {
	for entry := range slices.Chunk(d.entries, entrySize) {
		if kind := int(d.order.Uint16(entry[2:])); d.order.Uint16(entry) == tag && kind < len(typeSizes) {
			length, size := int64(d.order.Uint32(entry[4:]))*int64(typeSizes[kind]), min(typeSizes[kind], 4)
			if length <= 4 {
				return entry[8 : 8+length], size
			}
			return d.section(int64(d.order.Uint32(entry[8:])), length), size
		}
	}
	return nil, 0
}

// numbers returns the first few of a tag's numbers.
func (d directory) numbers(tag uint16, most int) (numbers []int) {
	for data, size := d.field(tag); len(data) > 0 && len(numbers) < most; data = data[size:] {
		switch size {
		case 1:
			numbers = append(numbers, int(data[0]))
		case 2:
			numbers = append(numbers, int(d.order.Uint16(data)))
		default:
			numbers = append(numbers, int(d.order.Uint32(data)))
		}
	}
	return numbers
}

// number returns the first of a tag's numbers, or the default.
func (d directory) number(tag uint16, byDefault int) int {
	return append(d.numbers(tag, 1), byDefault)[0]
}
