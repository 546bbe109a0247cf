package raster

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

func TestCheckSize(t *testing.T) {
	for size, allowed := range map[[2]int]bool{
		{1, 1}: true, {10000, 10000}: true, {1 << 14, 1 << 13}: true, {MaxSide, 1}: true,
		{0, 1}: false, {-1, -1}: false, {1<<14 + 1, 1 << 13}: false, {1, MaxSide + 1}: false, {math.MaxInt, math.MaxInt}: false,
	} {
		if err := CheckSize(size[0], size[1]); (err == nil) != allowed {
			t.Errorf("%v: error is %v", size, err)
		}
	}
}

func TestSetRowEqualsSettingEachPixel(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for width := 1; width <= 130; width++ {
		packed := make([]byte, (width+7)/8)
		_, _ = random.Read(packed)
		for ink := range uint64(2) {
			got, want := bitmap.New(width, 2), bitmap.New(width, 2)
			setRow(got, 1, packed, ink)
			for x := range width {
				want.SetInk(x, 1, uint64(packed[x/8]>>(7-x%8)&1) == ink)
			}
			if !got.Equal(want) {
				t.Fatalf("ink %d: got\n%v\nwant\n%v", ink, got, want)
			}
		}
	}
}
