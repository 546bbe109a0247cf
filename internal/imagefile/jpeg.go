package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"io"
)

const (
	jpegStart = "\xff\xd8"
	jpegEnd   = "\xff\xd9"
	// jpegMinBitsPerPixel is one bit for each block of 8×8.
	jpegMinBitsPerPixel = 1.0 / 64
)

// The markers of JPEG segments.
const (
	markerBaseline    = 0xc0
	markerExtended    = 0xc1
	markerProgressive = 0xc2
	markerScan        = 0xda
	markerExif        = 0xe1
)

// jpegPage reads the segments before the first scan.
func jpegPage(data []byte) Page {
	p := Page{minBitsPerPixel: jpegMinBitsPerPixel}
	framed := false
	for rest := data[len(jpegStart):]; p.err == nil; {
		var marker byte
		var body []byte
		switch marker, body, rest = nextSegment(rest); marker {
		case 0:
			p.err = io.ErrUnexpectedEOF
		case markerScan:
			if !framed {
				p.err = errNoSize
			}
			p.decode = func() (image.Image, error) { return decodeJPEG(data, rest) }
			return p
		case markerExif:
			if p.orientation == upright && hasAt(body, 0, exifPrefix) {
				p.orientation = exifOrientation(body)
			}
		case markerBaseline, markerExtended, markerProgressive:
			if !framed {
				framed, p.err = true, p.readFrame(body, marker == markerProgressive)
			}
		case 0xc3, 0xc5, 0xc6, 0xc7:
			p.err = unsupportedError("lossless or hierarchical JPEG")
		case 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf:
			p.err = unsupportedError("JPEG with arithmetic coding")
		}
	}
	return p
}

// decodeJPEG tells a file that is cut short from a damaged one, which image/jpeg
// does not. scans is the part of data after the headers.
func decodeJPEG(data, scans []byte) (image.Image, error) {
	picture, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil && !bytes.Contains(scans, []byte(jpegEnd)) {
		err = io.ErrUnexpectedEOF
	}
	return picture, err
}

// nextSegment finds segments as image/jpeg does, passing over stray bytes, fill
// and restart markers. The marker is 0 if the file ends first.
func nextSegment(data []byte) (marker byte, body, rest []byte) {
	for ; len(data) >= 4; data = data[1:] {
		marker = data[1]
		if data[0] != 0xff || marker == 0 || marker == 0xff || 0xd0 <= marker && marker <= 0xd7 {
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(data[2:]))
		if end < 4 || end > len(data) {
			break
		}
		return marker, data[4:end], data[end:]
	}
	return 0, nil, nil
}

// readFrame reads a frame header: the precision, height and width, and the
// number of components.
func (p *Page) readFrame(frame []byte, progressive bool) error {
	if len(frame) < 6 {
		return io.ErrUnexpectedEOF
	}
	if frame[0] != 8 {
		return unsupportedError("JPEG with more than 8 bits a sample")
	}
	p.height, p.width = int(binary.BigEndian.Uint16(frame[1:])), int(binary.BigEndian.Uint16(frame[3:]))
	components := int(frame[5])
	p.bytesPerPixel = components
	if components > 3 {
		p.bytesPerPixel += 4 // CMYK is put together in a second picture
	}
	if progressive {
		p.bytesPerPixel += 4 * components // every coefficient waits as an int32
	}
	return nil
}
