package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"slices"
	"sync"
)

const jpegStart, jpegEnd = "\xff\xd8", "\xff\xd9"

// jpegMinBitsPerPixel is one bit for each block of 8×8.
const jpegMinBitsPerPixel = 1.0 / 64

// The markers of JPEG segments. There are eight for restarts.
const (
	markerBaseline, markerExtended, markerProgressive, markerHuffman           = 0xc0, 0xc1, 0xc2, 0xc4
	markerRestart, markerScan, markerHeight, markerRestartInterval, markerExif = 0xd0, 0xda, 0xdc, 0xdd, 0xe1
)

// A jpegFile is what the segments before the first scan say.
type jpegFile struct {
	data, huffman, exif   []byte
	components            []byte // three bytes each
	width, height         int
	heightAt, scanAt, end int // the offsets of the height, and of the first and last coded bytes
	progressive, oneScan  bool
}

func jpegPage(data []byte) Page {
	f, err := parseJPEG(data)
	p := Page{
		Shown: image.Rect(0, 0, f.width, f.height), Orientation: exifOrientation(f.exif), Pixels: f.decode, Err: err,
		BytesPerPixel: len(f.components) / 3, minBitsPerPixel: jpegMinBitsPerPixel,
	}
	if f.progressive {
		p.BytesPerPixel *= 1 + 4 // every coefficient waits as an int32
	}
	if len(f.components)/3 > 3 {
		p.BytesPerPixel += 4 // CMYK is put together in a second picture
	}
	return p
}

// DecodeJPEG decodes JPEG data within a TIFF or PDF file, which states its size.
// The data may be taller, or wider by its padding, which is kept.
func DecodeJPEG(data []byte, size image.Point) (image.Image, error) {
	const maxPadding = 15
	f, err := parseJPEG(data)
	if err != nil {
		return nil, err
	}
	if f.width < size.X || f.width > size.X+maxPadding || 0 < f.height && f.height < size.Y {
		return nil, errors.New("its JPEG data does not have the stated size")
	}
	f.height = size.Y
	return f.decode()
}

func parseJPEG(data []byte) (jpegFile, error) {
	f := jpegFile{data: data, end: len(data)}
	if !hasPrefix(data, jpegStart) {
		return f, errors.New("its JPEG data is damaged")
	}
	for rest := data[len(jpegStart):]; f.scanAt == 0; {
		var marker byte
		var body []byte
		switch marker, body, rest = nextSegment(rest); marker {
		case 0:
			return f, io.ErrUnexpectedEOF
		case markerHuffman:
			f.huffman = body
		case markerExif:
			if f.exif == nil && hasPrefix(body, exifPrefix) {
				f.exif = body
			}
		case markerBaseline, markerExtended, markerProgressive:
			const precisionAt, heightAt, widthAt, componentsAt = 0, 1, 3, 6
			if len(body) <= componentsAt || f.components != nil {
				return f, errNoSize
			}
			if body[precisionAt] != 8 {
				return f, unsupportedError("JPEG with more than 8 bits a sample")
			}
			f.height, f.width = int(binary.BigEndian.Uint16(body[heightAt:])), int(binary.BigEndian.Uint16(body[widthAt:]))
			f.heightAt, f.components = len(data)-len(rest)-len(body)+heightAt, body[componentsAt:]
			f.progressive = marker == markerProgressive
		case 0xc3, 0xc5, 0xc6, 0xc7:
			return f, unsupportedError("lossless or hierarchical JPEG")
		case 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf:
			return f, unsupportedError("JPEG with arithmetic coding")
		case markerScan:
			if f.components == nil || len(body) == 0 {
				return f, errNoSize
			}
			f.scanAt, f.oneScan = len(data)-len(rest), !f.progressive && int(body[0]) == len(f.components)/3
		}
	}
	if f.oneScan {
		f.endAfterScan()
	}
	return f, nil
}

// endAfterScan drops what follows the only scan: phones put a trailer there with no
// end marker before it, and sheet feeders the height, which they learn last.
func (f *jpegFile) endAfterScan() {
	for at := f.scanAt; ; {
		skip := bytes.IndexByte(f.data[at:], 0xff)
		if at += skip + 1; skip < 0 || at == len(f.data) {
			return
		}
		if isSegmentMarker(f.data[at]) {
			if marker, body, _ := nextSegment(f.data[at-1:]); marker == markerHeight && len(body) == 2 {
				f.height = int(binary.BigEndian.Uint16(body))
			}
			f.end = at - 1
			return
		}
	}
}

// decode gives image/jpeg the file with what devices leave out of it.
func (f jpegFile) decode() (image.Image, error) {
	var tables, end []byte
	if f.huffman == nil {
		tables = standardHuffmanTables()
	}
	if f.oneScan {
		end = []byte(jpegEnd)
	}
	height := binary.BigEndian.AppendUint16(nil, uint16(f.height))
	head := slices.Concat([]byte(jpegStart), tables, f.data[len(jpegStart):f.heightAt], height)
	picture, err := jpeg.Decode(io.MultiReader(bytes.NewReader(head), bytes.NewReader(f.data[f.heightAt+2:f.end]), bytes.NewReader(end)))
	if err != nil && !bytes.Contains(f.data[f.scanAt:], []byte(jpegEnd)) {
		err = io.ErrUnexpectedEOF // image/jpeg does not tell that from damage
	}
	return picture, err
}

// standardHuffmanTables returns the segment that webcams leave out, and image/jpeg writes.
var standardHuffmanTables = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil)
	f, _ := parseJPEG(file.Bytes())
	return segment(markerHuffman, f.huffman)
})

func segment(marker byte, body []byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(2+len(body))), body...)
}

// isSegmentMarker reports whether a byte after 0xff is other than stuffing, fill or a restart.
func isSegmentMarker(b byte) bool { return b != 0 && b != 0xff && b&^7 != markerRestart }

// nextSegment finds segments as image/jpeg does, passing over stray bytes. The
// marker is 0 if the file ends first.
func nextSegment(data []byte) (marker byte, body, rest []byte) {
	for ; len(data) >= 4; data = data[1:] {
		if data[0] != 0xff || !isSegmentMarker(data[1]) {
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(data[2:]))
		if end < 4 || end > len(data) {
			break
		}
		return data[1], data[4:end], data[end:]
	}
	return 0, nil, nil
}
