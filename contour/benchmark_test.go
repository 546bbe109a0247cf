package contour_test

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/internal/pen"
)

// digits returns drawn digits, light on dark. There are enough of them that the
// processor cannot learn their branches by heart.
func digits(side int, bilevel bool) []*image.Gray {
	random := rand.New(rand.NewPCG(1, 1))
	pictures := make([]*image.Gray, 500)
	for i := range pictures {
		pictures[i] = pen.Digits[i%10].Draw(random, side)
		for j, v := range pictures[i].Pix {
			if pictures[i].Pix[j] = ^v; bilevel {
				pictures[i].Pix[j] = ^v / 128 * 255
			}
		}
	}
	return pictures
}

func BenchmarkThresholdAndTrace(b *testing.B) {
	run := func(name string, pictures ...*image.Gray) {
		b.Run(name, func(b *testing.B) {
			var bits bitmap.Bitmap
			var tracer contour.Tracer
			for i := 0; b.Loop(); i++ {
				gray := pictures[i%len(pictures)]
				bits.Threshold(gray, bitmap.Otsu(gray))
				tracer.Trace(&bits)
			}
		})
	}
	large, page := digits(128, true), image.NewGray(image.Rect(0, 0, 2560, 3300))
	for i, digit := range large {
		draw.Draw(page, digit.Rect.Add(image.Pt(i%20, i/20).Mul(128)), digit, image.Point{}, draw.Src)
	}
	run("28x28", digits(28, true)...)
	run("128x128", large...)
	run("page", page)
}

func BenchmarkTraceNoise(b *testing.B) {
	for _, side := range []int{100, 1000, 3000} {
		bits := noise(rand.New(rand.NewPCG(1, 1)), side, side, 0.5)
		b.Run(bits.Bounds().Max.String(), func(b *testing.B) {
			var tracer contour.Tracer
			b.SetBytes(int64(side * side))
			for b.Loop() {
				tracer.Trace(bits)
			}
		})
	}
}

func BenchmarkOutline(b *testing.B) {
	pictures := digits(28, false)
	var bits bitmap.Bitmap
	var tracer contour.Tracer
	var outline contour.Outline
	for i := 0; b.Loop(); i++ {
		gray := pictures[i%len(pictures)]
		bits.Threshold(gray, 127)
		tracer.Outline(&bits, gray, 127, &outline)
	}
}
