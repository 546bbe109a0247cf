package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A netpbmFile is a PBM, PGM, PPM or PAM file, read as far as rest.
type netpbmFile struct {
	kind                            byte // the digit after the P
	width, height, channels, maxval int
	rest                            []byte
	err                             error // the first
}

// isNetpbm asks for a header, since a text may start with "P1" too. One that
// runs past the end of head is given the benefit of the doubt.
func isNetpbm(head []byte) bool {
	if len(head) < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '7' || !isSpace(head[2]) && head[2] != '#' {
		return false
	}
	f := readNetpbmHeader(head)
	if f.kind == '7' && f.width > 0 {
		return true
	}
	if f.err == nil && f.isPlain() {
		f.number()
	}
	return f.err == nil || errors.Is(f.err, io.ErrUnexpectedEOF) && (f.width > 0 || len(head) == SniffLen)
}

func netpbmPage(data []byte) Page {
	f := readNetpbmHeader(data)
	switch {
	case f.err != nil:
		return Page{err: f.err}
	case f.channels < 1 || f.channels > 4:
		return Page{err: unsupportedError(fmt.Sprintf("PAM with %d channels", f.channels))}
	case f.maxval < 1 || f.maxval > math.MaxUint16:
		return Page{err: fmt.Errorf("its greatest sample value is %d, not from 1 to 65535", f.maxval)}
	}
	p := Page{
		width: f.width, height: f.height,
		bytesPerPixel: pixelBytes(f.channels, 8*f.sampleSize()), minBitsPerPixel: float64(8 * f.sampleSize() * f.channels),
		decode: f.decode,
	}
	if f.kind == '4' {
		p.minBitsPerPixel = 1
	}
	return p
}

func readNetpbmHeader(data []byte) netpbmFile {
	f := netpbmFile{kind: data[1], channels: 1, maxval: 1, rest: data[2:]}
	if f.kind == '7' {
		f.readPAMHeader()
	} else {
		f.width, f.height = f.number(), f.number()
		if !f.isBilevel() {
			f.maxval = f.number()
		}
		if f.kind == '3' || f.kind == '6' {
			f.channels = 3
		}
	}
	// One white space character, or a comment and its line break, ends the header.
	f.skipComment()
	f.take(1)
	return f
}

func (f *netpbmFile) readPAMHeader() {
	for f.err == nil {
		switch word := f.word(); string(word) {
		case "WIDTH":
			f.width = f.number()
		case "HEIGHT":
			f.height = f.number()
		case "DEPTH":
			f.channels = f.number()
		case "MAXVAL":
			f.maxval = f.number()
		case "TUPLTYPE":
			if bytes.HasPrefix(f.line(), []byte(" CMYK")) {
				f.fail(unsupportedError("PAM with CMYK colours"))
			}
		case "ENDHDR":
			f.line()
			return
		default:
			f.fail(fmt.Errorf("%.20q is not a PAM keyword", word))
		}
	}
}

func (f *netpbmFile) isPlain() bool   { return f.kind <= '3' }
func (f *netpbmFile) isBilevel() bool { return f.kind == '1' || f.kind == '4' }

func (f *netpbmFile) sampleSize() int {
	if f.maxval > math.MaxUint8 {
		return 2
	}
	return 1
}

// decode reads the raster. It works on a copy of f, so that it can be repeated.
func (f netpbmFile) decode() (image.Image, error) {
	if f.isBilevel() {
		b := f.readBitmap()
		return b, f.finish()
	}
	picture, setRow := newPicture(f.width, f.height, f.channels, f.sampleSize())
	row := make([]byte, f.width*f.channels*f.sampleSize())
	for y := 0; y < f.height && f.err == nil; y++ {
		f.readSamples(row)
		setRow(y, row)
	}
	return picture, f.finish()
}

// finish returns the first error. A further image is one, lest it be lost unnoticed.
func (f *netpbmFile) finish() error {
	if f.skipSpace(); f.err == nil && isNetpbm(f.rest) {
		return unsupportedError("a Netpbm file of several images")
	}
	return f.err
}

func (f *netpbmFile) readBitmap() *bitmap.Bitmap {
	b := bitmap.New(f.width, f.height)
	for y := 0; y < f.height && f.err == nil; y++ {
		if f.isPlain() {
			for x := range f.width {
				b.SetInk(x, y, f.sample() == 1)
			}
		} else if row := f.take(raster.RowBytes(f.width)); row != nil {
			raster.SetRow(b, y, row, 1)
		}
	}
	return b
}

// readSamples fills row with samples, big-endian and stretched to their full range.
func (f *netpbmFile) readSamples(row []byte) {
	size := f.sampleSize()
	full := 1<<(8*size) - 1
	if f.maxval == full && !f.isPlain() {
		copy(row, f.take(len(row)))
		return
	}
	for ; len(row) > 0; row = row[size:] {
		value := (uint32(f.sample())*uint32(full) + uint32(f.maxval/2)) / uint32(f.maxval)
		row[0] = byte(value >> 8)
		row[size-1] = byte(value)
	}
}

func (f *netpbmFile) sample() (value int) {
	switch {
	case f.kind == '1':
		f.skipSpace() // none is needed between the digits
		value = f.parse(f.take(1))
	case f.isPlain():
		value = f.number()
	default:
		for _, b := range f.take(f.sampleSize()) {
			value = value<<8 | int(b)
		}
	}
	if value > f.maxval {
		f.fail(fmt.Errorf("a sample of %d is above the stated greatest value of %d", value, f.maxval))
	}
	return value
}

func (f *netpbmFile) number() int { return f.parse(f.word()) }

func (f *netpbmFile) parse(digits []byte) (value int) {
	for _, digit := range digits {
		if digit < '0' || digit > '9' {
			f.fail(fmt.Errorf("%.20q is not a number", digits))
			return 0
		}
		value = int(min(10*int64(value)+int64(digit-'0'), math.MaxInt32))
	}
	return value
}

func (f *netpbmFile) word() []byte {
	f.skipSpace()
	end := 1
	for end < len(f.rest) && !isSpace(f.rest[end]) && f.rest[end] != '#' {
		end++
	}
	return f.take(end)
}

// line returns what comes before the next line break.
func (f *netpbmFile) line() []byte {
	if end := bytes.IndexAny(f.rest, "\r\n"); end >= 0 {
		return f.take(end)
	}
	return f.take(len(f.rest))
}

func (f *netpbmFile) skipComment() {
	if len(f.rest) > 0 && f.rest[0] == '#' {
		f.line()
	}
}

func (f *netpbmFile) skipSpace() {
	for f.skipComment(); len(f.rest) > 0 && isSpace(f.rest[0]); f.skipComment() {
		f.rest = f.rest[1:]
	}
}

// take returns the next n bytes, or nil if the file ends first.
func (f *netpbmFile) take(n int) []byte {
	if n > len(f.rest) {
		f.fail(io.ErrUnexpectedEOF)
		return nil
	}
	taken := f.rest[:n]
	f.rest = f.rest[n:]
	return taken
}

func (f *netpbmFile) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }
