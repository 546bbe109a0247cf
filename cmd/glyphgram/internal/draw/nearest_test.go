package draw

import (
	"maps"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
)

func TestEditsAreFoundInTheEditedString(t *testing.T) {
	// abcde becomes XYaZdW.
	got := putIn([]infer.Edit{
		{Op: infer.Insert, At: 0}, {Op: infer.Insert, At: 0},
		{Op: infer.Delete, At: 1}, {Op: infer.Substitute, At: 2},
		{Op: infer.Delete, At: 4}, {Op: infer.Insert, At: 5},
	})
	want := map[int]infer.Op{0: infer.Insert, 1: infer.Insert, 3: infer.Substitute, 5: infer.Insert}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
