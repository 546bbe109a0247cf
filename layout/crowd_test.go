package layout

import (
	"errors"
	"image"
	"testing"

	"github.com/glyphgram/glyphgram/internal/pen"
)

func TestABlurredCrowdIsDividedRightlyOrNotAtAll(t *testing.T) {
	const mostLegible = 5 // rounds of blur
	var finder Finder
	for _, tilt := range []float64{3, -8} {
		for _, rounds := range []int{2, mostLegible, 8, 10} {
			s := sheet{plain: true, packed: true, rows: 12, columns: 30, glyph: 16, tilt: tilt, symbols: pen.Digits[:]}
			d, size := s.draw(seeded()), Size{s.rows, s.columns}
			d.blur(rounds)
			table, err := finder.Table(d.Gray, Options{})
			if errors.Is(err, ErrCrowded) && rounds > mostLegible {
				table, err = finder.Table(d.Gray, Options{Grid: size})
			}
			if err != nil || !table.isFull(size) {
				t.Errorf("tilted by %g°, and blurred %d times: a wrong size, or %v", tilt, rounds, err)
			} else if last := d.centres[s.rows-1][s.columns-1]; !image.Pt(int(last.x), int(last.y)).In(table.Rows[s.rows-1][s.columns-1].Box) {
				t.Errorf("tilted by %g°, and blurred %d times: the last cell does not hold %.0f", tilt, rounds, last)
			}
		}
	}
}
