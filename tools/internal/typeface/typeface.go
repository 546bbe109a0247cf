// Package typeface draws glyphs in freely licensed fonts, for the generators of
// the built-in models and for the tests that measure them. The fonts are those
// of the Debian packages in packages.go.
package typeface

import (
	"fmt"
	"image"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A Style is a broad kind of font.
type Style int

// The styles.
const (
	Printed Style = iota
	Handwritten
	SevenSegment
)

// A Family is the fonts of one package. Families differ much in size, so pick a
// family first and then one of its fonts.
type Family struct {
	Package string
	Style   Style
	Fonts   []Font
}

// A Font is one weight and slope of a design. It serves any number of goroutines.
type Font struct {
	Name     string
	outlines *opentype.Font
}

// Training returns the families that a model may learn from.
func Training() ([]Family, error) { return load(training) }

// HeldOut returns the families that are kept for measuring.
func HeldOut() ([]Family, error) { return load(heldOut) }

func load(sources []source) ([]Family, error) {
	var families []Family
	for _, s := range sources {
		listing, err := exec.Command("dpkg-query", "--listfiles", s.name).Output()
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w; install the fonts with: apt-get install %s", s.name, err, packageNames(sources))
		}
		family := Family{Package: s.name, Style: s.style}
		for _, path := range slices.Sorted(slices.Values(strings.Split(string(listing), "\n"))) {
			name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
			again := slices.ContainsFunc(family.Fonts, func(f Font) bool { return f.Name == name })
			if !fontFile.MatchString(path) || unfit.MatchString(name) || again {
				continue
			}
			data, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			outlines, err := opentype.Parse(data)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			family.Fonts = append(family.Fonts, Font{name, outlines})
		}
		families = append(families, family)
	}
	return families, nil
}

func packageNames(sources []source) string {
	var names []string
	for _, s := range sources {
		names = append(names, s.name)
	}
	return strings.Join(names, " ")
}

// Draw returns a rune at a size, in pixels to the em, as light ink on 0, and how
// far it moves the pen. The picture is tight round the ink, with the pen at x=0
// and the baseline at y=0. It is nil if the font lacks the rune.
func (f Font) Draw(r rune, size float64) (picture *image.Gray, advance float64) {
	const pointsPerInch = 72 // so that a point is a pixel
	face, err := opentype.NewFace(f.outlines, &opentype.FaceOptions{Size: size, DPI: pointsPerInch})
	if err != nil {
		return nil, 0
	}
	box, mask, corner, step, ok := face.Glyph(fixed.Point26_6{}, r)
	if !ok {
		return nil, 0
	}
	picture = image.NewGray(box)
	draw.DrawMask(picture, box, image.White, image.Point{}, mask, corner, draw.Src)
	return picture, float64(step) / float64(fixed.I(1))
}
