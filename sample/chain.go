package sample

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"
)

// steps holds the move of each of Freeman's codes, with y growing downwards:
//
//	5 6 7
//	4 · 0
//	3 2 1
var steps = [8]Node{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Step returns the move that a Freeman code stands for. The code is a number from
// 0 (east) clockwise to 7, or that digit.
func Step(code byte) image.Point { return Node{}.Next(code).Point() }

// Next returns the node to which a Freeman code leads from n.
func (n Node) Next(code byte) Node {
	step := steps[code&7]
	return Node{n.X + step.X, n.Y + step.Y}
}

// Point returns n as a point.
func (n Node) Point() image.Point { return image.Pt(int(n.X), int(n.Y)) }

// A Contour is one closed walk of a chain code.
type Contour struct {
	Start Node
	// Codes holds the digits '0' to '7', which begin at Offset in the string's Text.
	Codes  []byte
	Offset int
}

// Walk yields each code with the node that it leaves.
func (c Contour) Walk() iter.Seq2[Node, byte] {
	return func(yield func(Node, byte) bool) {
		node := c.Start
		for _, code := range c.Codes {
			if !yield(node, code) {
				return
			}
			node = node.Next(code)
		}
	}
}

// IsChain reports whether s is a chain code: only Freeman's digits, and a start
// for each contour.
func (s *String) IsChain() bool {
	contours, end := 0, 0
	for c := range s.Contours() {
		if !areCodes(c.Codes) {
			return false
		}
		contours, end = contours+1, c.Offset+len(c.Codes)
	}
	return end == len(s.Text) && contours == len(s.Starts)
}

// areCodes reports whether all bytes are from '0' to '7'. It takes eight at a time.
func areCodes(text []byte) bool {
	const ones = 0x0101010101010101
	var strays uint64
	for ; len(text) >= 8; text = text[8:] {
		strays |= binary.LittleEndian.Uint64(text) ^ '0'*ones
	}
	for _, code := range text {
		strays |= uint64(code ^ '0')
	}
	return strays&^(7*ones) == 0
}

// Contours yields the contours of a chain code, empty ones too.
func (s *String) Contours() iter.Seq[Contour] {
	return func(yield func(Contour) bool) {
		for i, offset := 0, 0; i < len(s.Starts) && offset <= len(s.Text); i++ {
			codes, _, _ := bytes.Cut(s.Text[offset:], []byte{Separator})
			if !yield(Contour{s.Starts[i], codes, offset}) {
				return
			}
			offset += len(codes) + 1
		}
	}
}
