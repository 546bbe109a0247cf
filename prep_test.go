package glyphgram_test

import (
	"errors"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/thin"
)

// A prepRun is a folder of images and the folder that Prep fills from it.
type prepRun struct {
	*testing.T
	in, out string
}

func newPrepRun(t *testing.T) prepRun { return prepRun{t, t.TempDir(), t.TempDir()} }

func (r prepRun) put(name string, img image.Image) {
	path := filepath.Join(r.in, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), imaging.Save(img, path)); err != nil {
		r.Fatal(err)
	}
}

// prep checks the counts of a run, and returns the errors of its items.
func (r prepRun) prep(options shape.Options, wantWritten, wantCurrent int) (failures []error) {
	r.Helper()
	job := glyphgram.Job{OnError: func(err error) { failures = append(failures, err) }}
	written, current, err := glyphgram.Prep(r.Context(), source.Read(source.Options{}, r.in), r.out, glyphgram.PrepOptions{Shape: options, Job: job})
	if err != nil || written != wantWritten || current != wantCurrent {
		r.Fatalf("%d written and %d current (%v, %v), want %d and %d", written, current, err, failures, wantWritten, wantCurrent)
	}
	return failures
}

func (r prepRun) result(name string) *bitmap.Bitmap {
	file := must(os.Open(filepath.Join(r.out, name)))
	defer file.Close()
	img := must(png.Decode(file))
	b := bitmap.New(img.Bounds().Dx(), img.Bounds().Dy())
	for i := range b.Width * b.Height {
		red, _, _, _ := img.At(i%b.Width, i/b.Width).RGBA()
		b.SetInk(i%b.Width, i/b.Width, red == 0)
	}
	return b
}

func TestPrepWritesBlackOnWhiteInTheSameTree(t *testing.T) {
	r, seven := newPrepRun(t), bitmap.Parse("........../.#######../......#.../.....#..../....#...../..........")
	r.put("7/a.png", seven)
	r.put("7/a.bmp", imaging.Invert(seven))
	r.put("blank/b.png", bitmap.New(40, 30))
	r.prep(shape.Options{}, 3, 0)
	for name, want := range map[string]*bitmap.Bitmap{"7/a.png": seven, "7/a.bmp.png": seven, "blank/b.png": bitmap.New(40, 30)} {
		if got := r.result(name); !got.Equal(want) {
			t.Errorf("%s is\n%v\nwant\n%v", name, got, want)
		}
	}
}

func TestPrepRedoesOnlyWhatChangedAndSparesOtherFiles(t *testing.T) {
	r, random := newPrepRun(t), rand.New(rand.NewPCG(1, 2))
	r.put("a.png", pen.Digits[1].Draw(random, 40))
	r.put("b.png", pen.Digits[2].Draw(random, 40))
	r.prep(shape.Options{}, 2, 0)
	r.prep(shape.Options{}, 0, 2)
	r.put("b.png", pen.Digits[3].Draw(random, 40))
	r.prep(shape.Options{}, 1, 1)
	r.prep(shape.Options{Crop: true}, 2, 0)

	foreign := filepath.Join(r.out, "a.png")
	if err := os.WriteFile(foreign, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	failures := r.prep(shape.Options{}, 1, 0)
	if len(failures) != 1 || !strings.Contains(failures[0].Error(), "a.png") || string(must(os.ReadFile(foreign))) != "mine" {
		t.Errorf("a file in the way gave %v", failures)
	}
}

func TestPrepSkeletonsReadAsTheirDigits(t *testing.T) {
	r, random := newPrepRun(t), rand.New(rand.NewPCG(3, 4))
	for digit, symbol := range pen.Digits {
		r.put(string(rune('0'+digit))+".jpg", symbol.Draw(random, 120))
	}
	r.prep(shape.Options{Crop: true, Deskew: true, Size: image.Pt(64, 64), Thin: thin.CarrascoForcada}, 10, 0)
	for _, digit := range "0123456789" {
		skeleton := r.result(string(digit) + ".jpg.png")
		got := must(glyphgram.Digits().Classify(skeleton))
		if got.Label != string(digit) || skeleton.Bounds().Size() != image.Pt(64, 64) || skeleton.Count() > 4*64 {
			t.Errorf("%c reads as %q:\n%v", digit, got.Label, skeleton)
		}
	}
}

func TestPrepSkeletonsOfRealPhotosReadNearlyAsWell(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a whole data set")
	}
	photos, skeletons := testset.Path(t, "photos"), t.TempDir()
	options := glyphgram.PrepOptions{Shape: shape.Options{Crop: true, Deskew: true, Size: image.Pt(64, 64), Thin: thin.CarrascoForcada}}
	if _, _, err := glyphgram.Prep(t.Context(), source.Read(source.Options{}, photos), skeletons, options); err != nil {
		t.Fatal(err)
	}
	accuracy := func(folder string) float64 {
		return must(glyphgram.Evaluate(t.Context(), glyphgram.Digits(), source.Read(source.Options{}, folder), glyphgram.Job{})).Accuracy()
	}
	if before, after := accuracy(photos), accuracy(skeletons); after < before-0.015 {
		t.Errorf("the accuracy falls from %.4f to %.4f", before, after)
	}
}

func TestPrepStraightensAPage(t *testing.T) {
	r, page := newPrepRun(t), bitmap.New(300, 200)
	for x := 20; x < 280; x++ {
		for y := 40 + x/10; y < 140+x/10; y += 30 {
			page.SetInk(x, y, true)
		}
	}
	r.put("page.png", page)
	r.prep(shape.Options{Straighten: true}, 1, 0)
	if box := r.result("page.png").InkBounds(); box.Dy() > 95 || box.Dx() < 260 {
		t.Errorf("four lines over 90 rows now fill %v", box)
	}
}

func TestPrepRefusesBadOptionsBeforeAnyWork(t *testing.T) {
	out := filepath.Join(t.TempDir(), "new")
	for _, options := range []glyphgram.PrepOptions{{Ink: "blue"}, {Shape: shape.Options{Thin: "none"}}, {Shape: shape.Options{Size: image.Pt(0, 5)}}} {
		_, _, err := glyphgram.Prep(t.Context(), source.Read(source.Options{}, "testdata/digits"), out, options)
		if _, isSettings := errors.AsType[*glyphgram.SettingsError](err); !isSettings {
			t.Errorf("%+v: %v", options, err)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("the folder was made")
	}
}
