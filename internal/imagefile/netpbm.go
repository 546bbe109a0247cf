package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/internal/raster"
)

const (
	netpbmGap    = `(?:\s|#[^\r\n]*[\r\n])`
	netpbmNumber = netpbmGap + `+(\d+)`
)

var (
	// netpbmStart asks for some of a header, since a text may start with "P1" too.
	netpbmStart = regexp.MustCompile(`^P(?:[1-7]\s*#|[1-3](?:` + netpbmNumber + `){3}|[4-6](?:` + netpbmNumber + `){2}|7\s+[A-Z]{5,8}\s)`)
	// netpbmHeader captures the sizes of P1 and P4, then those of P2 to P6, then the fields of P7.
	netpbmHeader  = regexp.MustCompile(`^P(?:[14]` + strings.Repeat(netpbmNumber, 2) + netpbmGap + `|[2356]` + strings.Repeat(netpbmNumber, 3) + netpbmGap + `|7((?s:.*?))\nENDHDR.*\n)`)
	netpbmComment = regexp.MustCompile(`#[^\r\n]*`)
)

// A netpbmFile is a PBM, PGM, PPM or PAM file. It is decoded here because
// kovidgoyal/imaging/netpbm misreads the plain PBM that Netpbm writes, and refuses
// a header on one line, or a first pixel with the value of a space.
type netpbmFile struct {
	raster.Layout
	maxval int
	plain  bool // the samples are text
	body   []byte
}

func netpbmPage(data []byte) Page {
	header := netpbmHeader.FindSubmatch(data)
	if header == nil {
		return Page{Err: errNoSize}
	}
	number := func(digits []byte) int {
		n, _ := strconv.ParseInt(string(digits), 10, 32) // the greatest, if it is too large
		return int(n)
	}
	f, samples := netpbmFile{plain: data[1] <= '3', body: data[len(header[0]):]}, 1
	f.Width, f.Height, f.maxval, f.Depth = number(header[3]), number(header[4]), number(header[5]), 8
	switch data[1] {
	case '1', '4':
		f.Width, f.Height, f.maxval, f.Depth, f.Inverted = number(header[1]), number(header[2]), 1, 1, true
	case '3', '6':
		samples = raster.RGB
	case '7':
		fields, words := map[string]int{}, bytes.Fields(netpbmComment.ReplaceAll(header[6], nil))
		for i := 1; i < len(words); i++ {
			if fields[string(words[i-1])] = number(words[i]); hasPrefix(words[i], "CMYK") {
				return Page{Err: unsupportedError("PAM with CMYK colours")}
			}
		}
		f.Width, f.Height, f.maxval, samples = fields["WIDTH"], fields["HEIGHT"], fields["MAXVAL"], fields["DEPTH"]
	}
	if samples < 1 || samples > 4 || f.maxval < 1 || f.maxval > math.MaxUint16 {
		return Page{Err: unsupportedError(fmt.Sprintf("Netpbm with %d channels of values up to %d", samples, f.maxval))}
	}
	if f.maxval > math.MaxUint8 {
		f.Depth = 16
	}
	if f.Colours = samples; samples%2 == 0 {
		f.Colours, f.Extra, f.Alpha = samples-1, 1, raster.Straight
	}
	return layoutPage(f.Layout, 1, f.decode)
}

func (f netpbmFile) decode() (image.Image, error) {
	rows, rest := make([]byte, f.RowBytes()*f.Height), f.body
	size, full := f.Depth/8, 1<<f.Depth-1
	if f.plain {
		rest = netpbmComment.ReplaceAll(rest, nil)
	} else if rest = rest[copy(rows, rest):]; len(f.body) < len(rows) {
		return nil, io.ErrUnexpectedEOF
	}
	for i := 0; i < f.Width*f.Height*f.Samples() && (f.plain || f.maxval != full); i++ {
		var value int
		if f.plain {
			value, rest = f.nextNumber(rest)
		} else {
			value = int(rows[i*size])<<(f.Depth-8) | int(rows[i*size+size-1])
		}
		switch {
		case value < 0 && len(rest) == 0:
			return nil, io.ErrUnexpectedEOF
		case value < 0 || value > f.maxval:
			return nil, errors.New("a sample is no number, or above the stated greatest value")
		case f.Depth == 1:
			rows[i/f.Width*f.RowBytes()+i%f.Width/8] |= byte(value) << (7 - i%f.Width%8)
		default:
			stretched := (uint32(value)*uint32(full) + uint32(f.maxval/2)) / uint32(f.maxval)
			rows[i*size] = byte(stretched >> 8)
			rows[i*size+size-1] = byte(stretched)
		}
	}
	if Sniff(bytes.TrimSpace(rest)) == Netpbm {
		return nil, unsupportedError("a Netpbm file of several images") // lest they be lost unnoticed
	}
	return f.Image(rows), nil
}

// nextNumber returns -1 if there is none. Bits need no spaces between them.
func (f netpbmFile) nextNumber(text []byte) (value int, rest []byte) {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	for value = -1; len(text) > 0 && '0' <= text[0] && text[0] <= '9' && (value < 0 || f.Depth > 1); text = text[1:] {
		value = min(10*max(value, 0)+int(text[0]-'0'), f.maxval+1)
	}
	return value, text
}
