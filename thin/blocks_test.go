package thin

import (
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

// deletableInBlock finds a pixel of a solid 2×2 block whose neighbours stay one group without it.
func deletableInBlock(b *bitmap.Bitmap) (x, y int, found bool) {
	for i := range b.Width * b.Height {
		x, y := i%b.Width, i/b.Width
		ink := func(d direction) bool { return b.Ink(x+d.step().X, y+d.step().Y) }
		groups, inBlock := 0, false
		for d := east; d <= northEast; d += 2 {
			if !ink(d) && (ink(d+1) || ink(d+2)) {
				groups++
			}
			inBlock = inBlock || ink(d) && ink(d+1) && ink(d+2)
		}
		if b.Ink(x, y) && inBlock && groups == 1 {
			return x, y, true
		}
	}
	return 0, 0, false
}

func TestDefaultRuleLeavesNoBlockBetweenPinholes(t *testing.T) {
	random, stuck := rand.New(rand.NewPCG(9, 9)), 0
	var thinner Thinner
	for range 12 {
		picture, pinholes := bitmap.New(20+random.IntN(130), 20+random.IntN(40)), 0.05+0.25*random.Float64()
		for i := range picture.Width * picture.Height {
			picture.SetInk(i%picture.Width, i/picture.Width, random.Float64() > pinholes)
		}
		if _, _, found := deletableInBlock(plainThin(picture, CarrascoForcada)); found {
			stuck++
		}
		var got *bitmap.Bitmap
		for _, vectorKernels.Best = range vectorKernels.All() { // the best comes last
			skeleton := picture.Clone()
			if err := thinner.Thin(skeleton, ""); err != nil {
				t.Fatal(err)
			}
			if got != nil && !skeleton.Equal(got) {
				t.Fatalf("the kernels disagree:\n%v\n\n%v", got, skeleton)
			}
			got = skeleton
		}
		if x, y, found := deletableInBlock(got); found || topologyOf(got) != topologyOf(picture) {
			t.Fatalf("%+v became %+v, and (%d, %d) can go (%v):\n%v", topologyOf(picture), topologyOf(got), x, y, found, got)
		}
	}
	if stuck == 0 {
		t.Error("the published rule thins all these pictures, so they show nothing")
	}
}
