// Package nist reads the files of NIST's handwriting databases: IHead images,
// MIS files, which stack many glyphs in one IHead image, and CLS files, which
// give the class of each.
package nist

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

// HeaderSize is the number of bytes before the raster: a length, then 288 bytes
// of ASCII fields.
const HeaderSize = 8 + 288

// The offsets of the fields that decoding needs.
const (
	widthAt    = 114
	heightAt   = 122
	depthAt    = 130
	compressAt = 146
	sigbitAt   = 178
	parXAt     = 280
	parYAt     = 288

	numberSize = 8
)

// The values of the compress field that can be read.
const (
	uncompressed = 0
	group4       = 2
)

var otherCompressions = map[int]string{
	1: "CCITT Group 3",
	5: "run-length",
	6: "lossless JPEG",
	7: "WSQ",
}

// A Header describes an IHead file. A plain image is a stack of one entry.
type Header struct {
	// Width and Height are the size of one entry.
	Width, Height int
	Entries       int
	// Stacked reports whether the file is a MIS file.
	Stacked bool

	depth, compression int
	lowBitFirst        bool
}

// IsIHead reports whether a file that begins with head is an IHead or MIS file.
func IsIHead(head []byte) bool {
	return bytes.HasPrefix(head, []byte("288\x00"))
}

// ParseHeader reads the first [HeaderSize] bytes of a file.
func ParseHeader(head []byte) (Header, error) {
	if !IsIHead(head) {
		return Header{}, errors.New("not an IHead file")
	}
	if len(head) < HeaderSize {
		return Header{}, errors.New("the IHead header is cut short")
	}
	h := Header{Entries: 1, lowBitFirst: head[sigbitAt] == '1'}
	for _, field := range []struct {
		name  string
		at    int
		value *int
	}{
		{"width", widthAt, &h.Width},
		{"height", heightAt, &h.Height},
		{"depth", depthAt, &h.depth},
		{"compress", compressAt, &h.compression},
	} {
		var ok bool
		if *field.value, ok = number(head, field.at); !ok {
			return Header{}, fmt.Errorf("the IHead header's %s is not a number", field.name)
		}
	}
	// In a MIS file these fields hold an entry's size. In a plain image they hold
	// its place in a parent image, or nothing.
	entryWidth, _ := number(head, parXAt)
	entryHeight, _ := number(head, parYAt)
	if entryWidth == h.Width && entryHeight > 0 && h.Height%entryHeight == 0 {
		h.Height, h.Entries, h.Stacked = entryHeight, h.Height/entryHeight, true
	}
	return h, nil
}

// number reads a decimal field, which ends at its first NUL. An empty one is 0.
func number(head []byte, at int) (value int, ok bool) {
	text, _, _ := bytes.Cut(head[at:at+numberSize], []byte{0})
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return 0, true
	}
	n, err := strconv.ParseUint(string(text), 10, 31)
	return int(n), err == nil
}

// checkCoding returns an error that names a depth or compression we cannot read.
func (h Header) checkCoding() error {
	if name, known := otherCompressions[h.compression]; known {
		return fmt.Errorf("IHead with %s compression (code %d) is not supported: only uncompressed and Group 4 are", name, h.compression)
	}
	switch {
	case h.compression != uncompressed && h.compression != group4:
		return fmt.Errorf("the IHead header has the unknown compression code %d", h.compression)
	case h.depth != 1 && h.depth != 8:
		return fmt.Errorf("IHead with %d bits a pixel is not supported: only 1 and 8 are", h.depth)
	case h.depth != 1 && h.compression == group4:
		return errors.New("the IHead header gives Group 4 compression, which is for one bit a pixel, with a depth of 8")
	}
	return nil
}
