package nist

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/testset"
)

func readOutside(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.ReadFile(testset.Path(tb, "nist/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func mustReadAll(tb testing.TB, file []byte) []image.Image {
	tb.Helper()
	entries, err := readAll(file)
	if err != nil {
		tb.Fatal(err)
	}
	return entries
}

// crop returns the ink of a picture within bounds.
func crop(bounds image.Rectangle, ink func(x, y int) bool) *bitmap.Bitmap {
	b := bitmap.New(bounds.Dx(), bounds.Dy())
	for y := range b.Height {
		for x := range b.Width {
			b.SetInk(x, y, ink(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return b
}

func blackOf(picture image.Image) *bitmap.Bitmap {
	grey := picture.(*image.Gray)
	return crop(grey.Rect, func(x, y int) bool { return grey.Pix[y*grey.Stride+x] == 0 })
}

func TestFormEqualsItsPNG(t *testing.T) {
	t.Parallel()
	want, err := png.Decode(bytes.NewReader(readOutside(t, "form.png")))
	if err != nil {
		t.Fatal(err)
	}
	if got := mustReadAll(t, readOutside(t, "form.pct"))[0].(*bitmap.Bitmap); !got.Equal(blackOf(want)) {
		t.Error("the pixels differ")
	}
}

func TestStackEqualsItsPNGs(t *testing.T) {
	t.Parallel()
	entries := mustReadAll(t, readOutside(t, "digits.mis"))
	classes, err := ReadClasses(bytes.NewReader(readOutside(t, "digits.cls")))
	if err != nil || len(classes) != len(entries) {
		t.Fatalf("got %d classes for %d entries, and error %v", len(classes), len(entries), err)
	}
	key := func(label string, b *bitmap.Bitmap) string { return label + crop(b.InkBounds(), b.Ink).String() }
	unmatched := map[string]int{}
	for i, entry := range entries {
		unmatched[key(string(classes[i:i+1]), entry.(*bitmap.Bitmap))]++
	}
	for _, archive := range []string{"nist/digits-train.zip", "nist/digits-test.zip"} {
		for _, digit := range testset.Images(t, archive, 0) {
			unmatched[key(digit.Label, blackOf(digit.Image))]--
		}
	}
	for drawing, count := range unmatched {
		if count != 0 {
			t.Fatalf("the stack has %d more than the PNGs of\n%s", count, drawing)
		}
	}
}

func TestGreyFilesAreTheirBytesAfterTheHeader(t *testing.T) {
	paths, err := filepath.Glob(testset.Path(t, "nist/ihead/*.pct"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, path := range paths {
		file := readOutside(t, "ihead/"+filepath.Base(path))
		if got := mustReadAll(t, file)[0].(*image.Gray); !bytes.Equal(got.Pix, file[HeaderSize:]) {
			t.Errorf("%s: the pixels differ", path)
		}
	}
}

func BenchmarkStack(b *testing.B) {
	file := readOutside(b, "digits.mis")
	for b.Loop() {
		mustReadAll(b, file)
	}
}
