package imagefile

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/glyphgram/glyphgram/internal/nist"
)

// A Format is the name of a kind of image file.
type Format string

// Unknown is the format of a file that is not an image.
const Unknown Format = ""

// The formats that [Pages] reads.
const (
	PNG    Format = "PNG"
	JPEG   Format = "JPEG"
	GIF    Format = "GIF"
	BMP    Format = "BMP"
	WebP   Format = "WebP"
	Netpbm Format = "Netpbm"
	TIFF   Format = "TIFF"
	IHead  Format = "IHead"
	PDF    Format = "PDF"
)

// HasPages reports whether a file of this format may hold several pictures.
func (f Format) HasPages() bool { return f == TIFF || f == PDF }

// MIS is a stack of glyphs, which package nist streams.
const MIS Format = "MIS"

// The formats that are known only so that an error can name them.
const (
	heic     Format = "HEIC"
	avif     Format = "AVIF"
	jpegXL   Format = "JPEG XL"
	jpeg2000 Format = "JPEG 2000"
	svg      Format = "SVG"
	psd      Format = "Photoshop PSD"
	xcf      Format = "GIMP XCF"
	djvu     Format = "DjVu"
	bigTIFF  Format = "BigTIFF"
)

// SniffLen is the number of bytes at the start of a file that [Sniff] looks at.
const SniffLen = 512

const pngSignature = "\x89PNG\r\n\x1a\n"

var signatures = []struct {
	prefix string
	format Format
}{
	{pngSignature, PNG},
	{"\xff\xd8\xff", JPEG},
	{"GIF87a", GIF},
	{"GIF89a", GIF},
	{"II*\x00", TIFF},
	{"MM\x00*", TIFF},
	{"II+\x00", bigTIFF},
	{"MM\x00+", bigTIFF},
	{"\xff\x0a", jpegXL},
	{"\x00\x00\x00\x0cJXL ", jpegXL},
	{"\xff\x4f\xff\x51", jpeg2000},
	{"\x00\x00\x00\x0cjP  ", jpeg2000},
	{"%PDF-", PDF},
	{"8BPS\x00", psd},
	{"gimp xcf ", xcf},
	{"AT&TFORM", djvu},
}

// Sniff tells a file's format from its first [SniffLen] bytes.
func Sniff(head []byte) Format {
	head = head[:min(len(head), SniffLen)]
	for _, s := range signatures {
		if hasAt(head, 0, s.prefix) {
			return s.format
		}
	}
	switch {
	case hasAt(head, 0, "RIFF") && hasAt(head, 8, "WEBP"):
		return WebP
	case hasAt(head, 4, "ftyp"):
		return sniffBrands(head)
	case isBMP(head):
		return BMP
	case isNetpbm(head):
		return Netpbm
	case isSVG(head):
		return svg
	case nist.IsIHead(head):
		if header, err := nist.ParseHeader(head); err == nil && header.Stacked {
			return MIS
		}
		return IHead
	}
	return Unknown
}

// sniffBrands tells still pictures from the videos that share their container.
func sniffBrands(head []byte) Format {
	format := Unknown
	box := head[:min(binary.BigEndian.Uint32(head), uint32(len(head)))]
	for brand := range slices.Chunk(box, 4) {
		switch string(brand) {
		case "avif", "avis":
			return avif
		case "heic", "heix", "hevc", "mif1", "msf1":
			format = heic
		}
	}
	return format
}

// isSVG reports whether head is XML whose first element is svg.
func isSVG(head []byte) bool {
	rest := bytes.TrimLeft(head, "\ufeff \t\r\n")
	for hasAt(rest, 0, "<?") || hasAt(rest, 0, "<!") {
		end := ">"
		if hasAt(rest, 0, "<!--") {
			end = "-->"
		}
		_, rest, _ = bytes.Cut(rest, []byte(end))
		rest = bytes.TrimSpace(rest)
	}
	return hasAt(rest, 0, "<svg")
}

func hasAt(data []byte, at int, text string) bool {
	return len(data) >= at+len(text) && string(data[at:at+len(text)]) == text
}
