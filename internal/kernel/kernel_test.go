package kernel

import (
	"runtime"
	"slices"
	"testing"
)

func TestBestIsTheFastestAvailable(t *testing.T) {
	k, want := New(Portable), []Set{Portable}
	for _, set := range []Set{AVX512, NEON, AVX2} {
		if k.Add(set, set); set.Available() {
			want = append(want, set)
		}
	}
	slices.Sort(want)
	var got []Set
	for _, form := range k.All() {
		got = append(got, form)
	}
	if !slices.Equal(got, want) || k.Best != slices.Max(want) || k.Portable != Portable {
		t.Errorf("the forms are %v and the best is %v, want %v", got, k.Best, want)
	}
	if NEON.Available() != (runtime.GOARCH == "arm64") {
		t.Errorf("NEON is available: %t, on %s", NEON.Available(), runtime.GOARCH)
	}
}
