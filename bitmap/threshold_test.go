package bitmap

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// randomGray returns a picture of a few or many shades, half of the time as a
// part of a larger one.
func randomGray(random *rand.Rand) (gray *image.Gray, pixels []uint8) {
	width, height, margin := 1+random.IntN(200), 1+random.IntN(70), 3*random.IntN(2)
	whole := image.NewGray(image.Rect(0, 0, width, height).Inset(-margin))
	shades := make([]uint8, 1<<random.IntN(8))
	for i := range shades {
		shades[i] = uint8(random.Uint32())
	}
	for i := range whole.Pix {
		whole.Pix[i] = shades[random.IntN(len(shades))]
	}
	gray = whole.SubImage(image.Rect(0, 0, width, height)).(*image.Gray)
	for y := range height {
		pixels = append(pixels, grey.Row(gray, y)...)
	}
	return gray, pixels
}

func TestThresholdKernelsEqualPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var got Bitmap
	for range 200 {
		gray, pixels := randomGray(random)
		level := []uint8{0, 127, 128, 255, pixels[0], uint8(random.Uint32())}[random.IntN(6)]
		want := New(gray.Rect.Dx(), gray.Rect.Dy())
		for i, v := range pixels {
			want.SetInk(i%want.Width, i/want.Width, v > level)
		}
		if got.Threshold(gray, level); !got.Equal(want) {
			t.Fatalf("Threshold of %v at %d:\n%v\nwant\n%v", gray.Rect, level, &got, want)
		}
		for set, form := range threshold.All() {
			got.Invert()
			if form(&got, gray, level); !got.Equal(want) {
				t.Fatalf("%v threshold of %v at %d:\n%v\nwant\n%v", set, gray.Rect, level, &got, want)
			}
		}
	}
}

func TestSurveyKernelsEqualPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		gray, pixels := randomGray(random)
		var counts [256]int
		for _, v := range pixels {
			counts[v]++
		}
		darkest, lightest := slices.Min(pixels), slices.Max(pixels)
		want := Shades{darkest, lightest, counts[darkest], counts[lightest], len(pixels)}
		for set, form := range survey.All() {
			if got := form(pixels); got != want || Survey(gray) != want {
				t.Fatalf("Survey = %+v, in %v %+v, want %+v", Survey(gray), set, got, want)
			}
		}
	}
}

// scatter is what Otsu's level makes least: the squared distances of the pixels
// from the means of their classes.
func scatter(pixels []uint8, level uint8) (total float64) {
	var count, sum [2]float64
	for _, v := range pixels {
		class := countIf(v > level, 1)
		count[class]++
		sum[class] += float64(v)
		total += float64(v) * float64(v)
	}
	return total - sum[0]*sum[0]/max(count[0], 1) - sum[1]*sum[1]/max(count[1], 1)
}

func TestOtsuLeavesTheLeastScatter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 15 {
		gray, pixels := randomGray(random)
		level := Otsu(gray)
		least := scatter(pixels, level)
		for other := range 256 {
			if scatter(pixels, uint8(other)) < least-1e-3 {
				t.Fatalf("Otsu = %d, but %d splits better", level, other)
			}
		}
	}
}

func TestOtsu(t *testing.T) {
	for _, test := range []struct {
		pixels []uint8
		want   uint8
	}{
		{nil, 0},
		{[]uint8{0}, 0},
		{[]uint8{90, 90}, 90},
		{[]uint8{0, 1}, 0},
		{[]uint8{0, 255, 255}, 127},
		{[]uint8{10, 20, 200, 210}, 109},
	} {
		gray := &image.Gray{Pix: test.pixels, Stride: len(test.pixels), Rect: image.Rect(0, 0, len(test.pixels), 1)}
		if got := Otsu(gray); got != test.want {
			t.Errorf("Otsu(%v) = %d, want %d", test.pixels, got, test.want)
		}
	}
}
