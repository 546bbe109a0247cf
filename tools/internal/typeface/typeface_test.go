package typeface

import (
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

func TestGlyphsStandOnTheBaseline(t *testing.T) {
	outlines, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	font := Font{"Go", outlines}
	if h, advance := font.Draw('H', 40); h.Rect.Max.Y != 0 || h.Rect.Min.X <= 0 || advance <= float64(h.Rect.Max.X) {
		t.Errorf("H lies in %v and moves the pen by %v", h.Rect, advance)
	}
	if p, _ := font.Draw('p', 40); p.Rect.Max.Y <= 0 {
		t.Errorf("p lies in %v, with no descender", p.Rect)
	}
	if missing, _ := font.Draw('한', 40); missing != nil {
		t.Error("a rune that the font lacks was drawn")
	}
}
