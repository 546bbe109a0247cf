package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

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

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func (f *pngFile) decode() (_ image.Image, err error) {
	z := inflaters.Get().(io.Reader)
	defer inflaters.Put(z)
	// zlib's header is passed over, and its checksum would add nothing to those of the chunks.
	const zlibHeaderSize = 2
	data := bytes.Join(f.data, nil)
	_ = z.(flate.Resetter).Reset(bytes.NewReader(data[min(zlibHeaderSize, len(data)):]), nil) // it cannot fail
	layout := f.Layout
	var rows []byte
	if f.interlaced {
		rows, err = readInterlaced(z, layout)
	} else {
		rows, layout.Colours, err = readRows(z, layout, f.key == nil)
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

// readRows reads rows, each after a byte that names its filter. If it may, it keeps one channel
// of three that are equal, as in NIST's SD19. Each is filtered alone, so that shows at once.
func readRows(z io.Reader, l raster.Layout, mayBeGrey bool) (rows []byte, colours int, err error) {
	filtered := make([]byte, (1+l.RowBytes())*l.Height)
	if _, err := io.ReadFull(z, filtered); err != nil {
		return nil, 0, err
	}
	if isGrey := mayBeGrey && l.Samples() == raster.RGB && l.Depth == 8; isGrey {
		grey := make([]byte, (1+l.Width)*l.Height)
		for y := 0; y < l.Height && isGrey; y++ {
			from, to := filtered[y*(1+3*l.Width):], grey[y*(1+l.Width):]
			to[0], isGrey = from[0], copyGrey(to[1:1+l.Width], from[1:])
		}
		if isGrey {
			filtered, l.Colours = grey, raster.Grey
		}
	}
	rows, err = unfilter(filtered, l)
	return rows, l.Colours, err
}

// copyGrey copies one byte of every three to a blank row, as long as the three are equal.
func copyGrey(grey, rgb []byte) bool {
	le := binary.LittleEndian
	for len(grey) > 0 {
		// A filter leaves mostly zeros, which go eight pixels at a time.
		for len(grey) >= 8 && len(rgb) >= 24 && le.Uint64(rgb)|le.Uint64(rgb[8:])|le.Uint64(rgb[16:]) == 0 {
			grey, rgb = grey[8:], rgb[24:]
		}
		for n := 0; n < 8 && len(grey) > 0 && len(rgb) >= 3; n++ {
			if (rgb[0]^rgb[1])|(rgb[0]^rgb[2]) != 0 {
				return false
			}
			grey[0] = rgb[0]
			grey, rgb = grey[1:], rgb[3:]
		}
	}
	return true
}

// adam7 gives the first pixel of each pass of an interlaced file, and its steps.
var adam7 = [...]struct{ x, y, stepX, stepY int }{
	{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2},
}

func readInterlaced(z io.Reader, l raster.Layout) ([]byte, error) {
	rows, bits := make([]byte, l.RowBytes()*l.Height), l.Samples()*l.Depth
	for _, pass := range adam7 {
		part := l
		part.Width, part.Height = (l.Width-pass.x+pass.stepX-1)/pass.stepX, (l.Height-pass.y+pass.stepY-1)/pass.stepY
		if part.Width == 0 {
			continue
		}
		partRows, _, err := readRows(z, part, false)
		if err != nil {
			return nil, err
		}
		for y := range part.Height {
			in, out := partRows[y*part.RowBytes():], rows[(pass.y+y*pass.stepY)*l.RowBytes():]
			for x := range part.Width {
				if from, to := x*bits, (pass.x+x*pass.stepX)*bits; bits < 8 {
					out[to/8] |= in[from/8] << (from % 8) >> (8 - bits) << (8 - bits - to%8)
				} else {
					copy(out[to/8:][:bits/8], in[from/8:])
				}
			}
		}
	}
	return rows, nil
}

// unfilter undoes the filters and closes up the rows, in place.
func unfilter(filtered []byte, l raster.Layout) ([]byte, error) {
	const none, sub, up, average, paeth = 0, 1, 2, 3, 4
	size, step := l.RowBytes(), max(l.Samples()*l.Depth/8, 1)
	above := make([]byte, size)
	for y := range l.Height {
		filter, row := filtered[y*(1+size)], filtered[y*size:][:size]
		copy(row, filtered[y*(1+size)+1:])
		switch filter {
		case none:
		case sub:
			addLeft(row, step)
		case up:
			addAbove(row, above)
		case average:
			addAverage(row, above, step)
		case paeth:
			addPaeth(row, above, step)
		default:
			return nil, errors.New("a row has an unknown filter")
		}
		above = row
	}
	return filtered[:size*l.Height], nil
}

func addLeft(row []byte, step int) {
	for first := range step {
		var left byte
		for i := first; i < len(row); i += step {
			left += row[i]
			row[i] = left
		}
	}
}

func addAbove(row, above []byte) {
	const highBits = 0x8080808080808080
	for ; len(row) >= 8 && len(above) >= 8; row, above = row[8:], above[8:] {
		a, b := binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(above)
		binary.LittleEndian.PutUint64(row, (a&^highBits+b&^highBits)^(a^b)&highBits) // no carry between bytes
	}
	for i := range row {
		row[i] += above[i]
	}
}

func addAverage(row, above []byte, step int) {
	for first := range step {
		var left byte
		for i := first; i < len(row); i += step {
			left = row[i] + byte((int(left)+int(above[i]))>>1)
			row[i] = left
		}
	}
}

// addPaeth adds whichever of the bytes to the left, above and in the corner between
// them is nearest to left+above-corner.
func addPaeth(row, above []byte, step int) {
	above = above[:len(row)]
	for first := range step {
		left, corner, lastFour := 0, 0, uint32(0)
		for i := first; i < len(row); i += step {
			top := int(above[i])
			// On plain paper it is the left one. Two equal bytes would show that, but grain often has two.
			if lastFour = lastFour<<8 | uint32(top); lastFour != uint32(top)*0x01010101 {
				left = nearest(left, top, corner)
			}
			left, corner = (left+int(row[i]))&0xff, top
			row[i] = byte(left)
		}
	}
}

// nearest takes the corner if that lies in the middle third between the other two, and
// else the one farther from it.
func nearest(left, top, corner int) int {
	low, high, third := min(left, top), max(left, top), 3*corner-top-left
	if third >= high {
		corner = low
	}
	if third <= low {
		corner = high
	}
	return corner
}
