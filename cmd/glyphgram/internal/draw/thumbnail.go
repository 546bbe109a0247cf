package draw

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/disintegration/imaging"
)

// Thumbnail returns a data URL of the image, reduced if need be to fit a box.
func Thumbnail(img image.Image, width, height int) (template.URL, error) {
	var lossy bytes.Buffer
	if size := img.Bounds().Size(); size.X > width || size.Y > height {
		small := imaging.Fit(img, width, height, imaging.Box)
		if img = small; small.Opaque() {
			if err := jpeg.Encode(&lossy, small, &jpeg.Options{Quality: 85}); err != nil {
				return "", err
			}
		}
	}
	var exact bytes.Buffer
	if err := png.Encode(&exact, img); err != nil {
		return "", err
	}
	kind, data := "png", exact.Bytes()
	if lossy.Len() > 0 && lossy.Len() < exact.Len() {
		kind, data = "jpeg", lossy.Bytes()
	}
	return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)), nil
}
