package imagefile

import (
	"fmt"
	"image"
	"image/color/palette"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

func TestExifOrientationSetsThePictureUpright(t *testing.T) {
	for tag, stored := range []string{
		0: ell,
		1: ell,
		2: "....#/....#/.####",
		3: ".####/....#/....#",
		4: "####./#..../#....",
		5: "###/..#/..#/..#/...",
		6: ".../..#/..#/..#/###",
		7: ".../#../#../#../###",
		8: "###/#../#../#../...",
		9: ell,
	} {
		t.Run(fmt.Sprint(tag), func(t *testing.T) {
			checkInk(t, mustDecode(t, makeJPEG(t, bitmap.Parse(stored), tag)), ell)
			const afterHeader = 33
			file := slices.Insert(encodePNG(t, bitmap.Parse(stored)), afterHeader, chunk("eXIf", exif(tag))...)
			checkInk(t, mustDecode(t, file), ell)
		})
	}
}

func noisyPhoto(bounds image.Rectangle, ratio image.YCbCrSubsampleRatio) image.Image {
	photo := image.NewYCbCr(bounds, ratio)
	rest := noise(3 * len(photo.Y))
	for _, plane := range [][]byte{photo.Y, photo.Cb, photo.Cr} {
		rest = rest[copy(plane, rest):]
	}
	return photo
}

func TestTurningInPlanesEqualsImaging(t *testing.T) {
	for o := mirrorX; int(o) < len(imagingTurns); o++ {
		for _, bounds := range []image.Rectangle{image.Rect(0, 0, turnBand+6, 4), image.Rect(0, 0, 3, turnBand+1)} {
			width, pix := bounds.Dx(), noise(8*bounds.Dx()*bounds.Dy())
			pictures := []image.Image{
				&image.Gray{Pix: pix, Stride: width + 1, Rect: bounds},
				&image.Paletted{Pix: pix, Stride: width, Rect: bounds, Palette: palette.Plan9},
				&image.Gray16{Pix: pix, Stride: 2 * width, Rect: bounds},
				&image.NRGBA64{Pix: pix, Stride: 8 * width, Rect: bounds},
			}
			for ratio := range image.YCbCrSubsampleRatio410 + 1 {
				pictures = append(pictures, noisyPhoto(bounds, ratio))
			}
			for _, picture := range pictures {
				t.Run(fmt.Sprintf("%d %T", o, picture), func(t *testing.T) {
					want := imagingTurns[o](picture)
					checkPixels(t, o.apply(picture), want, 1) // imaging rounds to 8 bits
				})
			}
		}
	}
}

func TestTurningKeepsSixteenBits(t *testing.T) {
	turned := swapXY.apply(&image.Gray16{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: image.Rect(0, 0, 2, 1)})
	checkPixels(t, turned, &image.Gray16{Pix: []byte{1, 2, 3, 4}, Stride: 2, Rect: image.Rect(0, 0, 1, 2)}, 0)
}

func BenchmarkTurn(b *testing.B) {
	photo := noisyPhoto(image.Rect(0, 0, 4032, 3024), image.YCbCrSubsampleRatio420).(*image.YCbCr)
	b.Run("planes", func(b *testing.B) {
		for b.Loop() {
			stored := *photo
			orientations[6].apply(&stored)
		}
	})
	b.Run("imaging", func(b *testing.B) {
		for b.Loop() {
			imagingTurns[orientations[6]](photo)
		}
	})
}
