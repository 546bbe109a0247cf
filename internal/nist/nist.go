// Package nist reads the files of NIST's handwriting databases: IHead images,
// MIS files, which stack many glyphs in one IHead image, and CLS files, which
// give the class of each.
package nist

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A file starts with Signature, which is the length of the ASCII fields that follow.
const (
	Signature  = "288\x00"
	HeaderSize = 8 + 288
)

// The offsets of the fields that decoding needs.
const widthAt, heightAt, depthAt, compressAt, sigbitAt, parXAt, parYAt = 114, 122, 130, 146, 178, 280, 288

// The values of the compress field.
const uncompressed, group4 = 0, 2

var otherCompressions = map[int]string{1: "CCITT Group 3", 5: "run-length", 6: "lossless JPEG", 7: "WSQ"}

// A Header describes an IHead file. A plain image is a stack of one entry.
type Header struct {
	raster.Layout // of one entry
	Entries       int
	Stacked       bool // it is a MIS file

	compression int
	lowBitFirst bool
}

// ParseHeader reads the first [HeaderSize] bytes of a file.
func ParseHeader(head []byte) (Header, error) {
	if len(head) < HeaderSize || !bytes.HasPrefix(head, []byte(Signature)) {
		return Header{}, errors.New("the IHead header is missing or cut short")
	}
	h := Header{Entries: 1, compression: number(head, compressAt), lowBitFirst: head[sigbitAt] == '1'}
	h.Width, h.Height, h.Depth = number(head, widthAt), number(head, heightAt), number(head, depthAt)
	if h.Colours = raster.Grey; h.Depth == 1 {
		h.Palette = color.Palette{color.White, color.Black}
	}
	if min(h.Width, h.Height, h.Depth, h.compression) < 0 {
		return Header{}, errors.New("a size or code in the IHead header is not a number")
	}
	// In a MIS file these fields hold an entry's size. In a plain image they hold
	// its place in a parent image, or nothing.
	if height := number(head, parYAt); number(head, parXAt) == h.Width && height > 0 && h.Height%height == 0 {
		h.Height, h.Entries, h.Stacked = height, h.Height/height, true
	}
	return h, nil
}

// number reads a decimal field, which ends at its first NUL. An empty one is 0, and a bad one -1.
func number(head []byte, at int) int {
	text, _, _ := bytes.Cut(head[at:at+8], []byte{0})
	n, err := strconv.Atoi("0" + string(bytes.TrimSpace(text)))
	if err != nil {
		return -1
	}
	return n
}

// A Reader streams the entries of an IHead or MIS file, however tall the stack is.
type Reader struct {
	Header
	rows *bufio.Reader
	fax  *raster.FaxDecoder // nil if the rows are uncompressed
}

// NewReader reads the header and prepares to read the entries.
func NewReader(file io.Reader) (*Reader, error) {
	head, err := io.ReadAll(io.LimitReader(file, HeaderSize))
	if err != nil {
		return nil, err
	}
	r := &Reader{rows: bufio.NewReader(file)}
	switch r.Header, err = ParseHeader(head); {
	case err != nil:
		return nil, err
	case r.compression == group4 && r.Depth == 1:
		r.fax = raster.Fax{Coding: raster.Group4, LowBitFirst: r.lowBitFirst}.NewDecoder(r.rows, r.Width)
	case r.compression != uncompressed || r.Depth != 1 && r.Depth != 8:
		return nil, fmt.Errorf("IHead of depth %d with %s compression is not supported: only uncompressed depths 1 and 8, and Group 4, are",
			r.Depth, cmp.Or(otherCompressions[r.compression], fmt.Sprint("code ", r.compression)))
	}
	return r, raster.CheckSize(r.Width, r.Height)
}

// An Entry returns a [*bitmap.Bitmap], or an [*image.Gray] in a file of depth 8. It
// works on any goroutine, and is where uncompressed bits are unpacked.
type Entry = func() image.Image

// Next reads the next of the entries. Nothing can be read after an error.
func (r *Reader) Next() (Entry, error) {
	if r.fax != nil {
		entry := bitmap.New(r.Width, r.Height)
		return func() image.Image { return entry }, r.fax.Decode(entry, entry.Bounds())
	}
	rows := make([]byte, r.RowBytes()*r.Height)
	_, err := io.ReadFull(r.rows, rows)
	if r.lowBitFirst && r.Depth == 1 {
		raster.ReverseBits(rows)
	}
	return func() image.Image { return r.Image(rows) }, err
}

// ReadClasses reads a CLS file: a count, then a line for each entry of a MIS
// file with its character's ASCII code in hex. It returns the characters.
func ReadClasses(r io.Reader) (classes []rune, err error) {
	words := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	words.Split(bufio.ScanWords)
	words.Scan()
	count, err := strconv.Atoi(words.Text())
	if err != nil {
		return nil, cmp.Or(words.Err(), fmt.Errorf("%.20q is not a count of labels", words.Text()))
	}
	for len(classes) <= count && words.Scan() {
		code, err := strconv.ParseUint(words.Text(), 16, 8)
		if err != nil || code < ' ' || code > '~' {
			return nil, fmt.Errorf("label %d: %.20q is not a character's ASCII code in hex, such as 37 for 7", len(classes)+1, words.Text())
		}
		classes = append(classes, rune(code))
	}
	if len(classes) != count {
		return nil, cmp.Or(words.Err(), fmt.Errorf("the file does not have the %d labels that it announces", count))
	}
	return classes, words.Err()
}
