// Package wire holds the few encodings that the bodies of model files are made
// of: unsigned varints, little-endian floats, and bytes preceded by their count.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrDamaged is the error for bytes that no [Writer] of this version wrote.
var ErrDamaged = errors.New("the model is damaged")

// A Writer appends values to itself.
type Writer []byte

// Int writes a number that is not negative.
func (w *Writer) Int(n int) { *w = binary.AppendUvarint(*w, uint64(n)) }

// Bool writes 0 or 1.
func (w *Writer) Bool(b bool) {
	if b {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

// Float writes a finite number.
func (w *Writer) Float(f float64) { *w = binary.LittleEndian.AppendUint64(*w, math.Float64bits(f)) }

// Bytes writes the length of data, then data.
func (w *Writer) Bytes(data []byte) {
	w.Int(len(data))
	*w = append(*w, data...)
}

// String writes s like Bytes.
func (w *Writer) String(s string) { w.Bytes([]byte(s)) }

// Strings writes the length of list, then each string.
func (w *Writer) Strings(list []string) {
	w.Int(len(list))
	for _, s := range list {
		w.String(s)
	}
}

// A Reader reads what a [Writer] wrote. After the first fault every method
// returns zero, so a decoder need only check [Reader.Err] before it indexes by
// what it read, and [Reader.Close] at the end.
type Reader struct {
	rest []byte
	err  error
}

// NewReader returns a reader of data.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// Require marks the data as damaged unless ok.
func (r *Reader) Require(ok bool) {
	if !ok {
		r.rest, r.err = nil, ErrDamaged
	}
}

// Err returns [ErrDamaged] after a fault.
func (r *Reader) Err() error { return r.err }

// Close returns [ErrDamaged] after a fault, or if bytes are left over.
func (r *Reader) Close() error {
	r.Require(len(r.rest) == 0)
	return r.err
}

// Below reads a number that must be less than limit, such as an index.
func (r *Reader) Below(limit int) int {
	n, size := binary.Uvarint(r.rest)
	if r.Require(size > 0 && limit > 0 && n < uint64(limit)); r.err != nil {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// Int reads a number that fits an int32.
func (r *Reader) Int() int { return r.Below(math.MaxInt32) }

// Len reads the length of a list whose elements take a byte or more each, so
// that a damaged length cannot allocate much more than the file's size.
func (r *Reader) Len() int { return r.Below(len(r.rest)) }

// Bool reads 0 or 1.
func (r *Reader) Bool() bool { return r.Below(2) == 1 }

// Float reads a finite number.
func (r *Reader) Float() float64 {
	data := r.take(8)
	if r.err != nil {
		return 0
	}
	f := math.Float64frombits(binary.LittleEndian.Uint64(data))
	if r.Require(!math.IsNaN(f) && !math.IsInf(f, 0)); r.err != nil {
		return 0
	}
	return f
}

// Bytes returns a slice of the reader's data.
func (r *Reader) Bytes() []byte { return r.take(r.Len()) }

// String reads what Bytes reads, as a string.
func (r *Reader) String() string { return string(r.Bytes()) }

// Strings reads a list of strings.
func (r *Reader) Strings() []string {
	list := make([]string, r.Len())
	for i := range list {
		list[i] = r.String()
	}
	return list
}

func (r *Reader) take(n int) []byte {
	if r.Require(n <= len(r.rest)); r.err != nil {
		return nil
	}
	data := r.rest[:n:n]
	r.rest = r.rest[n:]
	return data
}
