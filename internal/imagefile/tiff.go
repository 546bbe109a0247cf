package imagefile

import (
	"errors"
	"fmt"
	"image"
)

// maxPages is as many as TIFF's PageNumber tag can count.
const maxPages = 1 << 16

// The values of the Compression tag.
const (
	tiffRaw        = 1
	tiffGroup3     = 3
	tiffGroup4     = 4
	tiffLZW        = 5
	tiffJPEG       = 7
	tiffDeflate    = 8
	tiffPackBits   = 32773
	tiffOldDeflate = 32946
)

var otherCompressions = map[int]string{
	2: "CCITT run-length", 6: "old-style JPEG", 34661: "JBIG", 34712: "JPEG 2000",
	34925: "LZMA", 50000: "Zstandard", 50001: "WebP",
}

// The values of the PhotometricInterpretation tag.
const (
	whiteIsZero = 0
	blackIsZero = 1
	tiffRGB     = 2
	tiffPalette = 3
)

var otherColours = map[int]string{5: "CMYK", 6: "YCbCr", 8: "CIELAB"}

// tiffPages walks the chain of directories. A break in the chain is one last,
// failed page, so that the pages before it can still be read.
func tiffPages(data []byte) []Page {
	var pages, thumbnails []Page
	seen := map[uint32]bool{}
	// Directories do not overlap in a sound file; if they could, reading them all
	// would take time in the square of its size.
	room := len(data)
	d, err := firstDirectory(data)
	for ; err == nil; d, err = d.following() {
		seen[d.offset] = true
		if room -= len(d.entries); room < 0 {
			return []Page{{err: errors.New("its pages overlap")}}
		}
		if len(seen) > maxPages {
			return []Page{{err: fmt.Errorf("it has more than the limit of %d pages", maxPages)}}
		}
		if d.isThumbnailOrMask() {
			thumbnails = append(thumbnails, d.page())
		} else {
			pages = append(pages, d.page())
		}
		if d.next == 0 || seen[d.next] {
			break
		}
	}
	if err != nil {
		return append(pages, Page{err: err})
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

func (d directory) size() image.Point {
	return image.Pt(d.number(tagWidth, 0), d.number(tagHeight, 0))
}

func (d directory) samples() int      { return d.number(tagSamplesPerPixel, 1) }
func (d directory) depth() int        { return d.number(tagBitsPerSample, 1) }
func (d directory) colours() int      { return d.number(tagPhotometric, whiteIsZero) }
func (d directory) lowBitFirst() bool { return d.number(tagFillOrder, 1) == 2 }

func (d directory) page() Page {
	size := d.size()
	p := Page{width: size.X, height: size.Y, orientation: d.orientation()}
	samples, depth := d.samples(), d.depth()
	switch compression := d.number(tagCompression, tiffRaw); compression {
	case tiffGroup3, tiffGroup4:
		p.bytesPerPixel, p.decode = 1, d.decodeFax
	case tiffJPEG:
		p.bytesPerPixel, p.minBitsPerPixel, p.decode = 4+3, jpegMinBitsPerPixel, d.decodeJPEG
	case tiffRaw, tiffLZW, tiffDeflate, tiffOldDeflate, tiffPackBits:
		p.decode, p.err = d.plainDecoder()
		p.minBitsPerPixel = float64(samples*depth) / maxLZWRatio
		// Beside the picture there is one strip, in a buffer that grows by
		// doubling, and there may be the rows still packed.
		strips := max(d.field(tagStripOffsets).len(), d.field(tagTileOffsets).len(), 1)
		p.bytesPerPixel = pixelBytes(samples, depth) + 3*samples*depth/8/strips + 1
	default:
		p.err = unsupportedTIFF("compression", compression, otherCompressions)
	}
	if samples > 1 && d.number(tagPlanar, 1) != 1 {
		p.err = unsupportedError("TIFF with separate colour planes")
	}
	return p
}

func unsupportedTIFF(property string, code int, names map[int]string) error {
	if name, ok := names[code]; ok {
		return unsupportedError(fmt.Sprintf("TIFF with %s %s", name, property))
	}
	return unsupportedError(fmt.Sprintf("TIFF with %s of code %d", property, code))
}
