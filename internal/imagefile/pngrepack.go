package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A repacker hands image/png an equivalent file that it decodes several times
// faster (BenchmarkPNG):
//
//   - The rows are already inflated, by klauspost/compress.
//   - Black-and-white rows are labelled as 8-bit grey, an eighth as wide, so that
//     they come back still packed. PNG filters both alike.
//   - RGB rows whose channels are all equal, as in NIST's SD19, keep one channel.
//     PNG filters each channel alone, so equal channels stay equal.
//
// Undoing the filters, and all else about pixels, is left to image/png.
type repacker struct {
	inflater         io.Reader
	reader           bytes.Reader
	zlib, rows, file []byte
}

var repackers = sync.Pool{New: func() any { return &repacker{inflater: flate.NewReader(nil)} }}

// maxRepacked bounds the bytes of rows that a repacker holds, twice over. It
// admits a colour A4 page at 300 dpi.
const maxRepacked = 32 << 20

// What zlib puts around deflate data.
const zlibHeaderSize, zlibSumSize = 2, 4

func (f *pngFile) canRepack() bool {
	return !f.header.interlaced() && int64(f.header.rowSize())*int64(f.header.height()) <= maxRepacked
}

// inkBit returns the bit that stands for black, if the picture has one bit a
// pixel and is black and white.
func (f *pngFile) inkBit() (bit uint64, ok bool) {
	const black, white = "\x00\x00\x00", "\xff\xff\xff"
	if f.header.depth() != 1 || f.transparency != nil {
		return 0, false
	}
	if f.header.colours() == pngPalette && f.palette != nil {
		colours := string(f.palette.body())
		if colours == white+black {
			return 1, true
		}
		return 0, colours == black+white
	}
	return 0, f.header.colours() == pngGrey
}

func (r *repacker) decode(f *pngFile) (picture image.Image, ok bool) {
	if !r.gather(f) || !r.inflate(f.header) {
		return nil, false
	}
	h, sum := f.header, binary.BigEndian.Uint32(r.zlib[len(r.zlib)-zlibSumSize:])
	ink, bilevel := f.inkBit()
	switch {
	case bilevel:
		r.write(h.asGrey(raster.RowBytes(h.width())), sum)
	case h.colours() == pngRGB && h.depth() == 8 && f.transparency == nil && r.dropEqualChannels(h):
		r.write(h.asGrey(h.width()), adler32.Checksum(r.rows))
	default:
		r.write(h, sum, f.palette, f.transparency)
	}
	r.reader.Reset(r.file)
	picture, err := png.Decode(&r.reader)
	if err != nil || !bilevel {
		return picture, err == nil
	}
	packed, b := picture.(*image.Gray), bitmap.New(h.width(), h.height())
	for y := range b.Height {
		raster.SetRow(b, y, packed.Pix[y*packed.Stride:], ink)
	}
	return b, true
}

// gather joins the IDAT chunks, and reports whether all checksums are right.
func (r *repacker) gather(f *pngFile) bool {
	r.zlib = r.zlib[:0]
	for chunk := range f.chunks {
		end := len(chunk) - crc32.Size
		if crc32.ChecksumIEEE(chunk[4:end]) != binary.BigEndian.Uint32(chunk[end:]) {
			return false
		}
		if chunk.name() == "IDAT" {
			r.zlib = append(r.zlib, chunk.body()...)
		}
	}
	return len(r.zlib) > zlibHeaderSize+zlibSumSize
}

func (r *repacker) inflate(h pngHeader) bool {
	size := h.rowSize() * h.height()
	r.rows = slices.Grow(r.rows[:0], size)[:size]
	r.reader.Reset(r.zlib[zlibHeaderSize:])
	if r.inflater.(flate.Resetter).Reset(&r.reader, nil) != nil {
		return false
	}
	_, err := io.ReadFull(r.inflater, r.rows)
	return err == nil
}

// dropEqualChannels makes RGB rows grey, unless there is any colour in them.
func (r *repacker) dropEqualChannels(h pngHeader) bool {
	width := h.width()
	grey := slices.Grow(r.file[:0], (1+width)*h.height())
	r.file = grey
	for row := range slices.Chunk(r.rows, h.rowSize()) {
		grey = append(grey, row[0])[:len(grey)+1+width]
		if !copyGrey(grey[len(grey)-width:], row[1:]) {
			return false
		}
	}
	r.rows, r.file = grey, r.rows
	return true
}

// copyGrey copies one byte of every three, as long as the three are equal.
func copyGrey(grey, rgb []byte) bool {
	for len(grey) > 0 {
		// A filter leaves mostly zeros, which go eight pixels at a time.
		for len(grey) >= 8 && len(rgb) >= 24 &&
			binary.LittleEndian.Uint64(rgb)|binary.LittleEndian.Uint64(rgb[8:])|binary.LittleEndian.Uint64(rgb[16:]) == 0 {
			binary.LittleEndian.PutUint64(grey, 0)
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

// write makes a file of the rows, in deflate's uncompressed blocks. sum is their
// Adler-32 checksum.
func (r *repacker) write(h pngHeader, sum uint32, chunks ...pngChunk) {
	r.file = append(slices.Grow(r.file[:0], len(r.rows)+len(r.rows)/8), pngSignature...)
	start := r.beginChunk("IHDR")
	r.file = append(r.file, h[:]...)
	r.endChunk(start)
	for _, chunk := range chunks {
		r.file = append(r.file, chunk...)
	}

	start = r.beginChunk("IDAT")
	r.file = append(r.file, r.zlib[:zlibHeaderSize]...)
	for block := range slices.Chunk(r.rows, math.MaxUint16) {
		r.storeBlock(0, block)
	}
	r.storeBlock(1, nil)
	r.file = binary.BigEndian.AppendUint32(r.file, sum)
	r.endChunk(start)

	r.endChunk(r.beginChunk("IEND"))
}

func (r *repacker) storeBlock(final byte, block []byte) {
	n := uint16(len(block))
	r.file = append(r.file, final, byte(n), byte(n>>8), ^byte(n), ^byte(n>>8))
	r.file = append(r.file, block...)
}

func (r *repacker) beginChunk(name string) (start int) {
	start = len(r.file)
	r.file = append(append(r.file, 0, 0, 0, 0), name...)
	return start
}

func (r *repacker) endChunk(start int) {
	chunk := r.file[start:]
	binary.BigEndian.PutUint32(chunk, uint32(len(chunk)-8))
	r.file = binary.BigEndian.AppendUint32(r.file, crc32.ChecksumIEEE(chunk[4:]))
}
