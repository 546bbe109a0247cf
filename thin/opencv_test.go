package thin

import (
	"bytes"
	"image"
	"image/color"
	"os/exec"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/testset"
)

const openCVThinning = `
import sys, cv2, numpy
page = numpy.frombuffer(sys.stdin.buffer.read(), numpy.uint8).reshape(-1, 128)
rule = getattr(cv2.ximgproc, sys.argv[1])
for top in range(0, len(page), 128):
    sys.stdout.buffer.write(cv2.ximgproc.thinning(page[top:top + 128] * 255, None, rule).tobytes())
`

// paddedDigits returns NIST digits, each on 128×128 pixels of paper.
func paddedDigits(tb testing.TB, perClass int) []*bitmap.Bitmap {
	var digits []*bitmap.Bitmap
	for _, img := range testset.Images(tb, "nist/digits-train.zip", perClass) {
		digit, size := bitmap.New(128, 128), img.Bounds().Size()
		for y := range min(size.Y, 126) {
			for x := range min(size.X, 126) {
				digit.SetInk(x+1, y+1, color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y < 128)
			}
		}
		digits = append(digits, digit)
	}
	return digits
}

func TestAgainstOpenCV(t *testing.T) {
	t.Parallel()
	digits := paddedDigits(t, 20)
	python := testset.Python(t, "cv2; cv2.ximgproc")
	var input []byte
	for _, digit := range digits {
		for i := range 128 * 128 {
			input = append(input, digit.ColorIndexAt(i%128, i/128))
		}
	}
	for rule, name := range map[Rule]string{ZhangSuen: "THINNING_ZHANGSUEN", GuoHall: "THINNING_GUOHALL"} {
		command := exec.CommandContext(t.Context(), python, "-c", openCVThinning, name)
		command.Stdin = bytes.NewReader(input)
		output, err := command.Output()
		if err != nil || len(output) != len(input) {
			t.Fatalf("OpenCV gave %d of %d bytes: %v", len(output), len(input), err)
		}
		for n, digit := range digits {
			want := bitmap.New(128, 128)
			for i, value := range output[n*128*128:][:128*128] {
				want.SetInk(i%128, i/128, value != 0)
			}
			got := thinned(t, digit, rule)
			for _, component := range components(digit, true) {
				if inkAmong(want, component) == nil { // OpenCV erased it
					dot := inkAmong(got, component)
					want.SetInk(dot[0].X, dot[0].Y, true)
				}
			}
			if !got.Equal(want) {
				t.Fatalf("%s, digit %d: got\n%v\nwant\n%v", rule, n, got, want)
			}
		}
	}
}

func inkAmong(b *bitmap.Bitmap, points []image.Point) (ink []image.Point) {
	for _, p := range points {
		if b.Ink(p.X, p.Y) {
			ink = append(ink, p)
		}
	}
	return ink
}

func BenchmarkThin(b *testing.B) {
	digits := paddedDigits(b, 50)
	for _, rule := range allRules {
		b.Run(string(rule), func(b *testing.B) {
			var thinner Thinner
			work := bitmap.New(128, 128)
			for i := 0; b.Loop(); i++ {
				copy(work.Words, digits[i%len(digits)].Words)
				if err := thinner.Thin(work, rule); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
