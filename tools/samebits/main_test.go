package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFaultsAreNamedByLine(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles for arm64")
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"go.mod": "module m\ngo 1.26",
		"other/other.go": `package other
			type Scaler interface{ Scale(float32) float32 }
			type fusing struct{}
			func (fusing) Scale(x float32) float32 { return x*x - 1 }
			var Default Scaler = fusing{}
			//go:noinline
			func Safe(x float32) float32 { return x * x }`,
		"a.go": `package m; import ("math"; "m/other")
			func Fused(a, b float64) float64 { return a*b + 1 }
			func Rounded(a, b float64) float64 { return float64(a*b) + math.Sqrt(a) }
			func Exp(a float64) float64 { return math.Exp(a) }
			func Through(a float32) float32 { return other.Default.Scale(a) }
			func Safe(a float32) float32 { return other.Safe(a) }
			func Drawn(a float64) float64 { return math.Sin(a) } // inexact: only drawn`,
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	faults, err := check([]string{"m"})
	var places []string
	for _, fault := range faults {
		place, _, _ := strings.Cut(fault, ": ")
		places = append(places, filepath.Base(place))
	}
	if want := []string{"a.go:2", "a.go:4", "a.go:5"}; err != nil || !slices.Equal(places, want) {
		t.Errorf("faults %q, error %v; want %q", faults, err, want)
	}
}
