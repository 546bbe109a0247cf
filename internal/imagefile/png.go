package imagefile

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/glyphgram/glyphgram/internal/raster"
)

// The colour types of PNG.
const pngGrey, pngRGB, pngPalette, pngGreyAlpha, pngRGBA = 0, 2, 3, 4, 6

// maxDeflateRatio is the most that deflate can reach: 258 bytes for two bits.
const maxDeflateRatio = 1032

// A pngFile is a file's chunks. They are decoded here because image/png takes five times
// as long over a folder of glyphs (BenchmarkPNG), which loses the race with OpenCV.
type pngFile struct {
	raster.Layout
	interlaced bool
	data       [][]byte // the IDAT chunks
	key        []byte   // the samples of a transparent colour, 16 bits each
}

func pngPage(data []byte) Page {
	var f pngFile
	var header, palette, transparency, exif []byte
	for rest, ended := data[len(pngSignature):], false; !ended; {
		// A chunk is a length, a name, a body and a checksum.
		const nameAt, bodyAt = 4, 8
		if len(rest) < bodyAt || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-bodyAt-crc32.Size) {
			return Page{Err: io.ErrUnexpectedEOF}
		}
		end := bodyAt + int(binary.BigEndian.Uint32(rest))
		if crc32.ChecksumIEEE(rest[nameAt:end]) != binary.BigEndian.Uint32(rest[end:]) {
			return Page{Err: errors.New("it is damaged: a checksum is wrong")}
		}
		switch body := rest[bodyAt:end]; string(rest[nameAt:bodyAt]) {
		case "CgBI":
			return Page{Err: unsupportedError("Apple's CgBI variant of PNG")}
		case "IHDR":
			header = body
		case "PLTE":
			palette = body
		case "tRNS":
			transparency = body
		case "eXIf":
			exif = body
		case "IDAT":
			f.data = append(f.data, body)
		case "IEND":
			ended = true
		}
		rest = rest[end+crc32.Size:]
	}
	err := f.readHeader(header, palette, transparency)
	p := layoutPage(f.Layout, maxDeflateRatio, f.decode)
	p.Orientation, p.Err = exifOrientation(exif), err
	if f.interlaced || f.key != nil {
		p.BytesPerPixel += 8
	}
	return p
}

func (f *pngFile) readHeader(header, palette, transparency []byte) error {
	const headerSize, depthAt, coloursAt, interlaceAt = 13, 8, 9, 12
	if len(header) != headerSize {
		return errNoSize
	}
	f.Width, f.Height = int(binary.BigEndian.Uint32(header)), int(binary.BigEndian.Uint32(header[4:]))
	f.Depth, f.Colours, f.interlaced = int(header[depthAt]), raster.Grey, header[interlaceAt] != 0
	kind := header[coloursAt]
	if kind == pngRGB || kind == pngRGBA {
		f.Colours = raster.RGB
	}
	if kind == pngGreyAlpha || kind == pngRGBA {
		f.Extra, f.Alpha = 1, raster.Straight
	}
	if !f.Supported() || !slices.Contains([]byte{pngGrey, pngRGB, pngPalette, pngGreyAlpha, pngRGBA}, kind) ||
		kind == pngPalette && (f.Depth > 8 || palette == nil) {
		return errors.New("its header is impossible")
	}
	switch keyed := f.Alpha == raster.Opaque && len(transparency) == 2*f.Colours; {
	case kind == pngPalette:
		f.Palette = slices.Repeat(color.Palette{color.Black}, 1<<f.Depth)
		for i := range min(len(f.Palette), len(palette)/3) {
			c := color.NRGBA{R: palette[3*i], G: palette[3*i+1], B: palette[3*i+2], A: 0xff}
			if i < len(transparency) {
				c.A = transparency[i]
			}
			f.Palette[i] = c
		}
	case keyed && kind == pngGrey && f.Depth <= 8:
		f.Palette = raster.GreyPalette(f.Depth)
		f.Palette[int(transparency[1])%len(f.Palette)] = color.Transparent
	case keyed:
		f.key = transparency
	}
	return nil
}

func (f *pngFile) decode() (image.Image, error) {
	z := inflaters.Get().(*inflater)
	defer inflaters.Put(z)
	z.start(f.data)
	layout := f.Layout
	var rows []byte
	var err error
	switch {
	case f.interlaced:
		rows, err = z.readInterlaced(layout)
	case f.Colours == raster.RGB && f.Samples()*f.Depth == 24 && f.key == nil:
		rows, layout.Colours, err = z.readRGB(layout)
	default:
		rows, err = z.readRows(layout)
	}
	if err != nil {
		return nil, err
	}
	if f.key != nil {
		rows = addKeyAlpha(&layout, rows, f.key)
	}
	return layout.Image(rows), nil
}

// addKeyAlpha gives each pixel an alpha sample, which is 0 where it has the key's colour.
func addKeyAlpha(l *raster.Layout, rows, key []byte) []byte {
	size := l.Depth / 8
	if size == 1 {
		key = []byte{key[1], key[3], key[5]}
	}
	pixels := make([]byte, 0, l.Width*l.Height*(l.Colours+1)*size)
	for pixel := range slices.Chunk(rows, l.Colours*size) {
		alpha := "\xff\xff"
		if string(pixel) == string(key) {
			alpha = "\x00\x00"
		}
		pixels = append(append(pixels, pixel...), alpha[:size]...)
	}
	l.Extra, l.Alpha = 1, raster.Straight
	return pixels
}
