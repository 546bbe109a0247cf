package contour_test

import (
	"math"
	"testing"

	"github.com/glyphgram/glyphgram/contour"
)

// oblong returns the outline of a box of 10 by 40 under a map, with a point at every unit.
func oblong(a contour.Affine) *contour.Outline {
	o := new(contour.Outline)
	var p contour.Point
	for _, side := range []struct{ dx, dy, length int }{{1, 0, 10}, {0, 1, 40}, {-1, 0, 10}, {0, -1, 40}} {
		for range side.length {
			p.X, p.Y = p.X+float32(side.dx), p.Y+float32(side.dy)
			o.Points = append(o.Points, a.Apply(p))
		}
	}
	o.Loops = []contour.Loop{{End: len(o.Points)}}
	return o
}

func within(tolerance float64, a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance }

func TestMomentsOfABox(t *testing.T) {
	m := oblong(contour.Affine{XX: 1, YY: 1}).Moments()
	// The sides across add 20 × 10²/12 and those down 80 × 5², in a length of 100.
	if m.Length != 100 || m.Area != 400 || m.Centre != (contour.Point{X: 5, Y: 20}) || !within(0.1, m.XX, 21.67) || m.XY != 0 {
		t.Errorf("%+v", m)
	}
}

func TestNormalisingUndoesAMap(t *testing.T) {
	for name, c := range map[string]struct {
		move      contour.Affine
		normalize func(contour.Moments) contour.Affine
	}{
		"slant and size": {contour.Affine{XX: 3, XY: -1.2, X: 70, YY: 3, Y: -9}, contour.Moments.Upright},
		"turn and size":  {contour.Affine{XX: 1.6, XY: 1.2, X: 5, YX: -1.2, YY: 1.6}, contour.Moments.Aligned},
	} {
		got, want := oblong(c.move), oblong(contour.Affine{XX: 1, YY: 1})
		got.Transform(c.normalize(got.Moments()), got)
		want.Transform(want.Moments().Upright(), want)
		for i, p := range got.Points {
			if q := want.Points[i]; !within(0.01, p.X, q.X) || !within(0.01, p.Y, q.Y) {
				t.Fatalf("%s: point %d is at %v, want %v", name, i, p, q)
			}
		}
	}
}

func TestInverseUndoesAnAffine(t *testing.T) {
	a, p := contour.Affine{XX: 2, XY: 1, X: 3, YX: -1, YY: 0.5, Y: 7}, contour.Point{X: 4, Y: -6}
	if got := a.Then(a.Inverse()).Apply(p); got != p {
		t.Errorf("%v came back as %v", p, got)
	}
}
