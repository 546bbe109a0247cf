package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io"
)

// The colour types of PNG.
const (
	pngGrey      = 0
	pngRGB       = 2
	pngPalette   = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

// maxDeflateRatio is the most that deflate can reach: 258 bytes for two bits.
const maxDeflateRatio = 1032

// A pngHeader is the body of the IHDR chunk.
type pngHeader [13]byte

func (h pngHeader) width() int       { return int(binary.BigEndian.Uint32(h[0:])) }
func (h pngHeader) height() int      { return int(binary.BigEndian.Uint32(h[4:])) }
func (h pngHeader) depth() int       { return int(h[8]) }
func (h pngHeader) colours() byte    { return h[9] }
func (h pngHeader) interlaced() bool { return h[12] != 0 }

func (h pngHeader) samples() int {
	switch h.colours() {
	case pngGreyAlpha:
		return 2
	case pngRGB:
		return 3
	case pngRGBA:
		return 4
	}
	return 1
}

// rowSize counts the byte that names a row's filter too.
func (h pngHeader) rowSize() int { return 1 + (h.width()*h.samples()*h.depth()+7)/8 }

// asGrey returns the header of an 8-bit grey picture with the same height.
func (h pngHeader) asGrey(width int) pngHeader {
	binary.BigEndian.PutUint32(h[0:], uint32(width))
	h[8], h[9] = 8, pngGrey
	return h
}

// A pngChunk is a length, a name, a body and a checksum.
type pngChunk []byte

const chunkOverhead = 12

func (c pngChunk) name() string { return string(c[4:8]) }
func (c pngChunk) body() []byte { return c[8 : len(c)-4] }

// A pngFile is a whole file, with the chunks that bear on its pixels.
type pngFile struct {
	data                  []byte
	header                pngHeader
	palette, transparency pngChunk // nil if missing
}

// chunks yields the chunks up to IEND, or as many as are whole.
func (f *pngFile) chunks(yield func(pngChunk) bool) {
	for rest := f.data[len(pngSignature):]; len(rest) >= chunkOverhead; {
		chunk, err := section(rest, 0, chunkOverhead+int64(binary.BigEndian.Uint32(rest)))
		if err != nil || !yield(chunk) || pngChunk(chunk).name() == "IEND" {
			return
		}
		rest = rest[len(chunk):]
	}
}

func pngPage(data []byte) Page {
	const nameAt, headerAt = 12, 16
	if len(data) < headerAt+len(pngHeader{}) {
		return Page{err: io.ErrUnexpectedEOF}
	}
	if hasAt(data, nameAt, "CgBI") {
		return Page{err: unsupportedError("Apple's CgBI variant of PNG")}
	}
	if !hasAt(data, nameAt, "IHDR") {
		return Page{err: errNoSize}
	}
	f := &pngFile{data: data, header: pngHeader(data[headerAt:])}
	h := f.header
	p := Page{
		width: h.width(), height: h.height(), decode: f.decode,
		bytesPerPixel:   pixelBytes(h.samples(), h.depth()),
		minBitsPerPixel: float64(h.samples()*h.depth()) / maxDeflateRatio,
	}
	p.err = io.ErrUnexpectedEOF
	for chunk := range f.chunks {
		switch chunk.name() {
		case "IEND":
			p.err = nil
		case "PLTE":
			f.palette = chunk
		case "tRNS":
			f.transparency = chunk
			p.bytesPerPixel = pixelBytes(4, h.depth())
		case "eXIf":
			p.orientation = exifOrientation(chunk.body())
		}
	}
	if h.interlaced() {
		p.bytesPerPixel *= 2 // each pass is a picture of its own
	} else if f.canRepack() {
		p.bytesPerPixel += (2*h.samples()*h.depth() + 7) / 8
	}
	return p
}

// decode takes the short cut where it can. A file that is odd in any way goes
// to image/png as it is, which accepts it or says what is wrong.
func (f *pngFile) decode() (image.Image, error) {
	if f.canRepack() {
		r := repackers.Get().(*repacker)
		defer repackers.Put(r)
		if picture, ok := r.decode(f); ok {
			return picture, nil
		}
	}
	return png.Decode(bytes.NewReader(f.data))
}
