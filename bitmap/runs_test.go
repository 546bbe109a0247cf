package bitmap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

func TestRunsAgreeWithPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int{-70, 0, 1, 63, 64, 65, 128, 200} {
		got, want := bitmap.New(width, 8), bitmap.New(width, 8)
		for range 40 {
			y, start := random.IntN(10)-1, random.IntN(want.Width+20)-10
			end, count := start-2+random.IntN(2+random.IntN(140)), 0
			for x := start; x < end; x++ {
				count += int(want.ColorIndexAt(x, y))
				want.SetInk(x, y, true)
			}
			counted := got.CountRun(y, start, end)
			if got.FillRun(y, start, end); counted != count || !got.Equal(want) {
				t.Fatalf("row %d from %d to %d: counted %d of %d, and drew\n%v\nwant\n%v", y, start, end, counted, count, got, want)
			}
		}
		got.Reset(width, 8)
		for y := range want.Height {
			for start, end := range want.Runs(y) {
				if got.FillRun(y, start, end); want.Ink(start-1, y) || want.Ink(end, y) || !want.Ink(end-1, y) {
					t.Fatalf("row %d from %d to %d is no whole run of\n%v", y, start, end, want)
				}
			}
		}
		if !got.Equal(want) {
			t.Errorf("the runs of\n%v\ngive\n%v", want, got)
		}
	}
}
