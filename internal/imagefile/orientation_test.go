package imagefile

import (
	"fmt"
	"image"
	"image/color/palette"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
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

var imagingTurns = [...]func(image.Image) *image.NRGBA{
	MirrorX: imaging.FlipH, MirrorY: imaging.FlipV, MirrorX | MirrorY: imaging.Rotate180,
	SwapXY: imaging.Transpose, SwapXY | MirrorX: imaging.Rotate90, SwapXY | MirrorY: imaging.Rotate270,
	SwapXY | MirrorX | MirrorY: imaging.Transverse,
}

func show(tb testing.TB, o Orientation, stored image.Image) image.Image {
	tb.Helper()
	picture, err := Page{Shown: stored.Bounds(), Orientation: o, Pixels: func() (image.Image, error) { return stored, nil }}.Decode()
	if err != nil {
		tb.Fatal(err)
	}
	return picture
}

func TestTurningInPlanesEqualsImaging(t *testing.T) {
	for o := MirrorX; int(o) < len(imagingTurns); o++ {
		for _, bounds := range []image.Rectangle{image.Rect(0, 0, band+6, 4), image.Rect(0, 0, 2, band+2)} {
			width, pix := bounds.Dx(), noise(8*bounds.Dx()*bounds.Dy())
			pictures := []image.Image{
				&image.Gray{Pix: pix, Stride: width + 1, Rect: bounds},
				&image.Paletted{Pix: pix, Stride: width, Rect: bounds, Palette: palette.Plan9},
				&image.Gray16{Pix: pix, Stride: 2 * width, Rect: bounds},
				&image.NRGBA64{Pix: pix, Stride: 8 * width, Rect: bounds},
			}
			pictures = append(pictures, raster.Layout{Width: width, Height: bounds.Dy(), Depth: 1, Colours: raster.Grey}.Image(pix))
			for ratio := range image.YCbCrSubsampleRatio410 + 1 {
				pictures = append(pictures, noisyPhoto(bounds, ratio))
			}
			for _, picture := range pictures {
				t.Run(fmt.Sprintf("%d %T", o, picture), func(t *testing.T) {
					want := imagingTurns[o](picture)
					checkPixels(t, show(t, o, picture), want, 1) // imaging rounds to 8 bits
				})
			}
		}
	}
}

func TestTurningKeepsSixteenBits(t *testing.T) {
	turned := show(t, SwapXY, &image.Gray16{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: image.Rect(0, 0, 2, 1)})
	checkPixels(t, turned, &image.Gray16{Pix: []byte{1, 2, 3, 4}, Stride: 2, Rect: image.Rect(0, 0, 1, 2)}, 0)
}

func BenchmarkTurn(b *testing.B) {
	photo := noisyPhoto(image.Rect(0, 0, 4032, 3024), image.YCbCrSubsampleRatio420).(*image.YCbCr)
	b.Run("planes", func(b *testing.B) {
		for b.Loop() {
			show(b, orientations[6], photo)
		}
	})
	b.Run("imaging", func(b *testing.B) {
		for b.Loop() {
			imagingTurns[orientations[6]](photo)
		}
	})
}
