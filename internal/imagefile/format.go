package imagefile

import (
	"regexp"

	"github.com/glyphgram/glyphgram/internal/nist"
)

// A Format is the name of a kind of image file.
type Format string

// The formats that are read. Others are known only so that an error can name them.
const (
	Unknown Format = "" // not an image
	PNG     Format = "PNG"
	JPEG    Format = "JPEG"
	GIF     Format = "GIF"
	BMP     Format = "BMP"
	WebP    Format = "WebP"
	Netpbm  Format = "Netpbm"
	TIFF    Format = "TIFF"
	PDF     Format = "PDF"
	IHead   Format = "IHead"
	MIS     Format = "MIS" // a stack of glyphs, which package nist streams
)

// HasPages reports whether a file of this format may hold several pictures.
func (f Format) HasPages() bool { return f == TIFF || f == PDF }

// SniffLen is the number of bytes at the start of a file that [Sniff] looks at.
const SniffLen = 512

const pngSignature = "\x89PNG\r\n\x1a\n"

// In a signature, "?" is any byte.
var signatures = []struct {
	prefix string
	format Format
}{
	{pngSignature, PNG}, {"\xff\xd8\xff", JPEG}, {"GIF87a", GIF}, {"GIF89a", GIF}, {"II*\x00", TIFF}, {"MM\x00*", TIFF},
	{"BM?????????????\x00\x00\x00", BMP}, {"RIFF????WEBP", WebP}, {"%PDF-", PDF},
	{"II+\x00", "BigTIFF"}, {"MM\x00+", "BigTIFF"}, {"8BPS\x00", "Photoshop PSD"}, {"gimp xcf ", "GIMP XCF"}, {"AT&TFORM", "DjVu"},
	{"\xff\x0a", "JPEG XL"}, {"\x00\x00\x00\x0cJXL ", "JPEG XL"}, {"\xff\x4f\xff\x51", "JPEG 2000"}, {"\x00\x00\x00\x0cjP  ", "JPEG 2000"},
	{"????ftypavi", "AVIF"}, {"????ftyphe", "HEIC"}, {"????ftypm?f1", "HEIC or AVIF"},
}

// svgStart matches XML whose first element is svg.
var svgStart = regexp.MustCompile(`^\x{feff}?(?:\s|<!--(?s:.*?)-->|<[?!][^->][^>]*>)*<svg`)

// Sniff tells a file's format from its first [SniffLen] bytes.
func Sniff(head []byte) Format {
	head = head[:min(len(head), SniffLen)]
	for _, s := range signatures {
		if hasPrefix(head, s.prefix) {
			return s.format
		}
	}
	switch {
	case hasPrefix(head, nist.Signature):
		if header, err := nist.ParseHeader(head); err == nil && header.Stacked {
			return MIS
		}
		return IHead
	case netpbmStart.Match(head):
		return Netpbm
	case svgStart.Match(head):
		return "SVG"
	}
	return Unknown
}

func hasPrefix(data []byte, signature string) bool {
	for i := range len(signature) {
		if i == len(data) || signature[i] != '?' && signature[i] != data[i] {
			return false
		}
	}
	return true
}
