package raster

import (
	"errors"
	"image"
	"io"
	"math/bits"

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
	codeTables
	width int
	// A row is the places where its colour changes, starting with white.
	above, row []int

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
	d := &FaxDecoder{Fax: f, codeTables: faxTables(), source: source, width: width}
	d.refill()
	d.lineCodes = f.Coding != Group4 && bits.LeadingZeros64(d.bits) >= endOfLineZeros
	return d
}

// A received fax often has a few rows spoilt on the line, and end-of-line codes are
// there to survive them. A page with more than one in spoiltRowShare is refused.
const spoiltRowShare = 20

var errFax = errors.New("its fax data is damaged")

// Decode draws the next rows on a blank part of a page, which may reach past the
// page's edge. What is lost of a spoilt row stays white. Data that is cut short
// gives [io.EOF].
func (d *FaxDecoder) Decode(page *bitmap.Bitmap, part image.Rectangle) error {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		sound := d.readRow()
		if d.available < 0 || !sound && d.available < longestCode {
			return d.sourceErr
		}
		if !sound {
			if d.spoiltRows++; !d.lineCodes || d.spoiltRows > page.Height/spoiltRowShare {
				return errFax
			}
		}
		for i := 0; i+1 < len(d.row); i += 2 {
			page.FillRun(y, part.Min.X+d.row[i], part.Min.X+d.row[i+1])
		}
	}
	return nil
}

func (d *FaxDecoder) readRow() (sound bool) {
	d.above, d.row = append(d.row, d.width, d.width, d.width), d.above[:0]
	if d.lineCodes {
		d.skipToNextLine()
	} else if d.Aligned {
		d.skip(d.available % 8)
	}
	if d.Coding == Group3 || d.Coding == Group3Mixed && d.bit() == 1 {
		return d.readRuns()
	}
	return d.readChanges()
}

// skipToNextLine passes fill bits, the rest of a spoilt row, and an end-of-line code.
func (d *FaxDecoder) skipToNextLine() {
	// A spoilt row's last code may have taken so many of the zeros.
	const takenZeros = 3
	for zeros := takenZeros; d.available >= 0; zeros++ {
		if d.bit() == 1 {
			if zeros >= endOfLineZeros {
				return
			}
			zeros = -1
		}
	}
}

// readRuns reads a row that is coded alone.
func (d *FaxDecoder) readRuns() (sound bool) {
	for x := 0; x < d.width; {
		if x, sound = d.readRun(x); !sound {
			return false
		}
	}
	return true
}

// readChanges reads a row that is coded against the one above. The names are those
// of T.4: a0 is how far the row is known, and b1 the next change to the other colour above.
func (d *FaxDecoder) readChanges() (sound bool) {
	for a0, b1 := -1, 0; a0 < d.width; {
		colour := len(d.row) & 1
		for b1 = max(b1-2, 0)&^1 | colour; d.above[b1] <= a0; {
			b1 += 2
		}
		mode, ok := d.code(d.modes)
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
	for table := d.runs[len(d.row)&1]; x <= d.width; {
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
		if b, d.sourceErr = d.source.ReadByte(); d.sourceErr != nil {
			return
		}
		if d.LowBitFirst {
			b = bits.Reverse8(b)
		}
		d.bits |= uint64(b) << (64 - 8 - d.available)
		d.available += 8
	}
}
