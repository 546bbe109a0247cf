package wire

import (
	"errors"
	"fmt"
	"math"
	"testing"
)

func TestWholeDataComesBackAndCutDataIsDamaged(t *testing.T) {
	var w Writer
	w.Int(300)
	w.Bool(true)
	w.Float(-1.5)
	w.Strings([]string{"é", "", "b"})
	read := func(data []byte) (string, error) {
		r := NewReader(data)
		return fmt.Sprintf("%v %v %v %q", r.Int(), r.Bool(), r.Float(), r.Strings()), r.Close()
	}
	if got, err := read(w); err != nil || got != `300 true -1.5 ["é" "" "b"]` {
		t.Errorf("got %s, %v", got, err)
	}
	for size := range w {
		if _, err := read(w[:size]); !errors.Is(err, ErrDamaged) {
			t.Errorf("cut to %d bytes: %v", size, err)
		}
	}
	if _, err := read(append(w, 0)); !errors.Is(err, ErrDamaged) {
		t.Errorf("with a byte left over: %v", err)
	}
}

func TestValuesOutOfRangeAreDamaged(t *testing.T) {
	for name, test := range map[string]struct {
		write func(*Writer)
		read  func(*Reader)
	}{
		"an index at its limit":   {func(w *Writer) { w.Int(3) }, func(r *Reader) { r.Below(3) }},
		"an index into nothing":   {func(w *Writer) { w.Int(0) }, func(r *Reader) { r.Below(0) }},
		"a negative number":       {func(w *Writer) { w.Int(-1) }, func(r *Reader) { r.Int() }},
		"a length past the end":   {func(w *Writer) { w.Int(1 << 30) }, func(r *Reader) { r.Len() }},
		"a third value of a bool": {func(w *Writer) { w.Int(2) }, func(r *Reader) { r.Bool() }},
		"not a number":            {func(w *Writer) { w.Float(math.NaN()) }, func(r *Reader) { r.Float() }},
		"infinity":                {func(w *Writer) { w.Float(math.Inf(-1)) }, func(r *Reader) { r.Float() }},
	} {
		var w Writer
		test.write(&w)
		w.Int(7)
		r := NewReader(w)
		if test.read(r); !errors.Is(r.Err(), ErrDamaged) || r.Int() != 0 {
			t.Errorf("%s: reading went on, with the error %v", name, r.Err())
		}
	}
}
