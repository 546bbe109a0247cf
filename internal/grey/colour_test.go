package grey

import (
	"image"
	"image/color"
	"testing"
)

func TestColourSurvivesInAVeryLargePicture(t *testing.T) {
	if testing.Short() {
		t.Skip("makes a picture of 17 megapixels")
	}
	yellow := color.NRGBA{R: 255, G: 255, A: 255}
	img := image.NewPaletted(image.Rect(0, 0, 4200, maxColourPixels/4096), color.Palette{color.White, yellow})
	for i := range len(img.Pix) / 2 {
		img.Pix[i] = 1
	}
	var c Converter
	c.Gray(img, false)
	small := new(Shrinker).Shrink(c.Colours(), img.Rect, 100)
	if top, bottom := small.NRGBAAt(50, 10), small.NRGBAAt(50, 90); top != yellow || bottom.B != 255 {
		t.Errorf("yellow over white became %v over %v", top, bottom)
	}
}
