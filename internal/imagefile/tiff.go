package imagefile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"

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
	seen := map[uint32]bool{}
	// Directories do not overlap in a sound file; if they could, reading them all
	// would take time in the square of its size.
	room := len(data)
	d, err := firstDirectory(data)
	for ; err == nil; d, err = d.following() {
		seen[d.offset] = true
		if room -= len(d.entries); room < 0 {
			return []Page{{Err: errors.New("its pages overlap")}}
		}
		if len(seen) > MaxPages {
			return []Page{{Err: ErrTooManyPages}}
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
		return append(pages, Page{Err: err})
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
	p.PixelShape = d.fraction(tagXResolution) / d.fraction(tagYResolution)
	if d.number(tagSamplesPerPixel, 1) > 1 && d.number(tagPlanar, 1) != 1 {
		p.Err = unsupportedError("TIFF with separate colour planes")
	}
	return p
}

// layout describes a page that is neither a fax nor a JPEG, but for its palette's colours.
func (d directory) layout() (raster.Layout, error) {
	size, depths := d.size(), d.field(tagBitsPerSample)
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
	l.Extra = d.number(tagSamplesPerPixel, max(depths.len(), 1)) - l.Colours
	if alpha := raster.Alpha(d.number(tagExtraSamples, 0)); l.Extra > 0 && alpha <= raster.Straight {
		l.Alpha = alpha
	}
	switch {
	case d.number(tagSampleFormat, 1) != 1:
		return l, unsupportedError("TIFF with signed or floating-point samples")
	case !l.Supported() || depths.len() > 1 && (depths.at(1) != l.Depth || depths.at(depths.len()-1) != l.Depth):
		return l, unsupportedError(fmt.Sprintf("TIFF with such pixels of %d×%d bits", l.Samples(), l.Depth))
	}
	return l, nil
}

func unsupportedTIFF(property string, code int, names map[int]string) error {
	return unsupportedError(fmt.Sprintf("TIFF with %s %s", cmp.Or(names[code], fmt.Sprint("code ", code)), property))
}
