package nist

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/ccitt"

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

func blackOf(picture image.Image) *bitmap.Bitmap {
	b := new(bitmap.Bitmap)
	b.Threshold(picture.(*image.Gray), 127)
	b.Invert()
	return b
}

// glyph describes a label and the rows of a bitmap's ink, wherever that lies.
func glyph(label string, b *bitmap.Bitmap) string {
	text, bounds := []byte(label), b.InkBounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		text = append(text, '\n')
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			text = append(text, ".#"[b.ColorIndexAt(x, y)])
		}
	}
	return string(text)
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

func TestOriginalGroup4PagesEqualTheLibrary(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"blank.pct", "pages/f0000_14.pct", "pages/f0001_41.pct", "pages/f0002_01.pct", "pages/f0003_42.pct"} {
		file := readOutside(t, "../forms/"+name)
		got := mustReadAll(t, file)[0].(*bitmap.Bitmap)
		want := image.NewGray(got.Bounds())
		if err := ccitt.DecodeIntoGray(want, bytes.NewReader(file[HeaderSize:]), ccitt.MSB, ccitt.Group4, nil); err != nil {
			t.Fatal(err)
		}
		if mostlyPaper := got.Count() < got.Width*got.Height/2; !mostlyPaper || !got.Equal(blackOf(want)) {
			t.Errorf("%s: the pixels differ", name)
		}
	}
}

func TestStackEqualsItsPNGs(t *testing.T) {
	t.Parallel()
	entries := mustReadAll(t, readOutside(t, "digits.mis"))
	classes, err := ReadClasses(bytes.NewReader(readOutside(t, "digits.cls")))
	if err != nil || len(classes) != len(entries) {
		t.Fatalf("got %d classes for %d entries, and error %v", len(classes), len(entries), err)
	}
	// Group 4 codes each row against the last, so a fault would spoil all later entries.
	stacked := map[string]bool{}
	for i, entry := range entries {
		stacked[glyph(string(classes[i:i+1]), entry.(*bitmap.Bitmap))] = true
	}
	for _, archive := range []string{"nist/digits-train.zip", "nist/digits-test.zip"} {
		for _, digit := range testset.Images(t, archive, 100) {
			if !stacked[glyph(digit.Label, blackOf(digit.Image))] {
				t.Fatalf("%s is not in the stack", digit.Name)
			}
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
