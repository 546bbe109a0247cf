package raster

import (
	"errors"
	"image"
	"io"
	"math/bits"
	"strconv"
	"strings"
	"sync"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A FaxCoding is a way to code rows of black and white.
type FaxCoding int

// The codings of ITU-T T.6 and T.4.
const (
	Group4      FaxCoding = iota // each row against the one above
	Group3                       // each row alone
	Group3Mixed                  // either, as a bit before each row says
)

// A Fax describes fax data. It is decoded here because x/image/ccitt, on which the
// other libraries rest, reads no 2-D Group 3, fill bits or spoilt rows.
type Fax struct {
	Coding      FaxCoding
	Aligned     bool // each row starts on a byte
	LowBitFirst bool
}

// A FaxDecoder reads rows of one width.
type FaxDecoder struct {
	Fax
	tables     [3]*codeTable
	width      int
	above, row []int // the places where the colour changes, starting with white
	source     io.ByteReader
	sourceErr  error
	bits       uint64 // the next is the highest
	available  int    // negative if codes were taken from past the end
	lineCodes  bool   // end-of-line codes stand between the rows
	spoiltRows int
}

// endOfLineZeros is the least number of zeros in an end-of-line code, which a one ends.
const endOfLineZeros = 11

// NewDecoder returns a decoder for the rows in source.
func (f Fax) NewDecoder(source io.ByteReader, width int) *FaxDecoder {
	d := &FaxDecoder{Fax: f, tables: faxTables(), source: source, width: width}
	d.refill()
	d.lineCodes = f.Coding != Group4 && bits.LeadingZeros64(d.bits) >= endOfLineZeros
	return d
}

// A received fax often has a few rows spoilt on the line, and end-of-line codes are
// there to survive them. A page with more than one in spoiltRowShare is refused.
const spoiltRowShare = 20

// Decode draws the next rows on a blank part of a page, which may reach past the
// page's edge. What is lost of a spoilt row stays white. Data that is cut short
// gives [io.EOF].
func (d *FaxDecoder) Decode(page *bitmap.Bitmap, part image.Rectangle) error {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		if d.Coding == Group4 && !d.Aligned && len(d.row) == 0 && d.bits>>63 == 1 { // a blank row below another, as most are
			d.skip(1)
			continue
		}
		if sound := d.readRow(); d.available < 0 || !sound && d.available < longestCode {
			return d.sourceErr
		} else if !sound {
			d.spoiltRows++
		}
		if d.Coding != Group4 && !d.Aligned { // the first end-of-line code may be missing, or follow noise
			d.lineCodes = d.lineCodes || d.spoiltRows > 0 || bits.LeadingZeros64(d.bits) >= endOfLineZeros
		}
		if d.spoiltRows > 0 && !d.lineCodes || d.spoiltRows > page.Height/spoiltRowShare {
			return errors.New("its fax data is damaged")
		}
		for i := 0; i+1 < len(d.row); i += 2 {
			page.FillRun(y, part.Min.X+d.row[i], part.Min.X+d.row[i+1])
		}
	}
	return nil
}

func (d *FaxDecoder) readRow() (sound bool) {
	d.above, d.row = d.row, d.above[:0]
	d.above = append(d.above, d.width, d.width, d.width) // so that b1 and b2 are always found
	if d.lineCodes {
		d.skipToNextLine()
	} else if d.Aligned {
		d.skip(d.available % 8)
	}
	if d.Coding == Group4 || d.Coding == Group3Mixed && d.bit() == 0 {
		return d.readChanges()
	}
	x, sound := d.readRun(0)
	for sound && x < d.width {
		x, sound = d.readRun(x)
	}
	return sound
}

// skipToNextLine passes fill bits, the rest of a spoilt row, and an end-of-line code.
func (d *FaxDecoder) skipToNextLine() {
	const takenZeros = 3 // at most, by a spoilt row's last code
	for zeros := takenZeros; d.available >= 0; zeros++ {
		if one := d.bit() == 1; one && zeros >= endOfLineZeros {
			return
		} else if one {
			zeros = -1
		}
	}
}

// readChanges reads a row that is coded against the one above. The names are those
// of T.4: a0 is how far the row is known, and b1 the next change to the other colour above.
func (d *FaxDecoder) readChanges() (sound bool) {
	for a0, b1 := -1, 0; a0 < d.width; {
		colour := len(d.row) & 1
		for b1 = max(b1-2, 0)&^1 | colour; d.above[b1] <= a0; {
			b1 += 2
		}
		mode, ok := d.code(d.tables[2])
		switch {
		case !ok:
		case mode == passMode:
			a0 = d.above[min(b1+1, len(d.above)-1)]
		case mode == horizontalMode:
			if a0, ok = d.readRun(max(a0, 0)); ok {
				a0, ok = d.readRun(a0)
			}
		default:
			a1 := d.above[b1] + mode - straightDown
			if ok = max(a0, 0) <= a1 && a1 <= d.width; ok {
				d.change(a1)
				a0 = a1
			}
		}
		if !ok {
			return false
		}
	}
	if len(d.row)&1 == 1 { // the pass mode took black to the edge
		d.change(d.width)
	}
	return true
}

// readRun reads the length of a run that starts at x, and returns where it ends.
func (d *FaxDecoder) readRun(x int) (end int, sound bool) {
	for table := d.tables[len(d.row)&1]; x <= d.width; {
		index, ok := d.code(table)
		if !ok {
			return x, false
		}
		if index < makeUpUnit {
			d.change(min(x+index, d.width))
			return x + index, x+index <= d.width
		}
		x += (index - makeUpUnit + 1) * makeUpUnit
	}
	return x, false
}

// change notes a change of colour. Two in one place cancel.
func (d *FaxDecoder) change(x int) {
	if last := len(d.row) - 1; last >= 0 && d.row[last] == x {
		d.row = d.row[:last]
	} else {
		d.row = append(d.row, x)
	}
}

func (d *FaxDecoder) code(table *codeTable) (index int, ok bool) {
	entry := table[d.bits>>(64-longestCode)]
	d.skip(int(entry.length))
	return int(entry.index), entry.length > 0
}

func (d *FaxDecoder) bit() uint64 {
	bit := d.bits >> 63
	d.skip(1)
	return bit
}

func (d *FaxDecoder) skip(n int) {
	d.bits <<= n
	if d.available -= n; d.available < longestCode {
		d.refill()
	}
}

// refill tops up the bits. Past the end they are zeros, which make no code.
func (d *FaxDecoder) refill() {
	for d.available <= 64-8 && d.sourceErr == nil {
		var b byte
		if b, d.sourceErr = d.source.ReadByte(); d.LowBitFirst {
			b = bits.Reverse8(b)
		}
		if d.sourceErr == nil {
			d.bits, d.available = d.bits|uint64(b)<<(64-8-d.available), d.available+8
		}
	}
}

// The codes of ITU-T T.4 for runs of 0 to 63 pixels, and then for the multiples of
// 64, which another code follows. Both colours share those from 1,792 on.
const (
	whiteCodes = `
		00110101 000111 0111 1000 1011 1100 1110 1111 10011 10100 00111 01000 001000 000011 110100 110101 101010 101011 0100111
		0001100 0001000 0010111 0000011 0000100 0101000 0101011 0010011 0100100 0011000 00000010 00000011 00011010 00011011 00010010
		00010011 00010100 00010101 00010110 00010111 00101000 00101001 00101010 00101011 00101100 00101101 00000100 00000101 00001010
		00001011 01010010 01010011 01010100 01010101 00100100 00100101 01011000 01011001 01011010 01011011 01001010 01001011 00110010
		00110011 00110100 11011 10010 010111 0110111 00110110 00110111 01100100 01100101 01101000 01100111 011001100 011001101
		011010010 011010011 011010100 011010101 011010110 011010111 011011000 011011001 011011010 011011011 010011000 010011001
		010011010 011000 010011011`
	blackCodes = `
		0000110111 010 11 10 011 0011 0010 00011 000101 000100 0000100 0000101 0000111 00000100 00000111 000011000 0000010111
		0000011000 0000001000 00001100111 00001101000 00001101100 00000110111 00000101000 00000010111 00000011000 000011001010
		000011001011 000011001100 000011001101 000001101000 000001101001 000001101010 000001101011 000011010010 000011010011
		000011010100 000011010101 000011010110 000011010111 000001101100 000001101101 000011011010 000011011011 000001010100
		000001010101 000001010110 000001010111 000001100100 000001100101 000001010010 000001010011 000000100100 000000110111
		000000111000 000000100111 000000101000 000001011000 000001011001 000000101011 000000101100 000001011010 000001100110
		000001100111 0000001111 000011001000 000011001001 000001011011 000000110011 000000110100 000000110101 0000001101100
		0000001101101 0000001001010 0000001001011 0000001001100 0000001001101 0000001110010 0000001110011 0000001110100 0000001110101
		0000001110110 0000001110111 0000001010010 0000001010011 0000001010100 0000001010101 0000001011010 0000001011011 0000001100100
		0000001100101`
	sharedCodes = `
		00000001000 00000001100 00000001101 000000010010 000000010011 000000010100 000000010101 000000010110 000000010111
		000000011100 000000011101 000000011110 000000011111`
	makeUpUnit = 64
)

// modeCodes place a change of colour from 3 pixels before the one in the row above
// to 3 after it. The last two are for the pass and horizontal modes.
const modeCodes = "0000010 000010 010 1 011 000011 0000011 0001 001"

const straightDown, passMode, horizontalMode = 3, 7, 8

const longestCode = 13

// A codeTable gives the code with which the next bits start. No code has length 0.
type codeTable [1 << longestCode]struct{ length, index uint8 }

func newCodeTable(codes string) *codeTable {
	table := new(codeTable)
	for index, code := range strings.Fields(codes) {
		value, _ := strconv.ParseUint(code, 2, longestCode)
		free := longestCode - len(code)
		for i := value << free; i < (value+1)<<free; i++ {
			table[i].length, table[i].index = uint8(len(code)), uint8(index)
		}
	}
	return table
}

// faxTables returns the tables of white runs, black runs and modes.
var faxTables = sync.OnceValue(func() [3]*codeTable {
	return [...]*codeTable{newCodeTable(whiteCodes + sharedCodes), newCodeTable(blackCodes + sharedCodes), newCodeTable(modeCodes)}
})
