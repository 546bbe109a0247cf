package extract

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/glyphgram/glyphgram/extract/ink"
)

// Settings say how an image becomes a sample. The zero value is the most
// accurate choice, and a zero field stands for its default.
type Settings struct {
	Features Features     `json:"features"`
	Ink      ink.Polarity `json:"ink"`

	// Grid is the side, in pixels, of the grid of Ruiz, España and García. Without
	// it a chain code is normalised for size and slant.
	Grid float64 `json:"grid,omitempty"`
	// OuterOnly keeps, as that paper does, only the outer contour of the largest
	// component in a chain code.
	OuterOnly bool `json:"outer-only,omitempty"`
	// AnyRotation is for the chain codes of silhouettes, whose class stays the
	// same when they are turned or flipped.
	AnyRotation bool `json:"any-rotation,omitempty"`

	// Depth is the depth limit of the quadtree of López and España, which covers
	// the ink's box. Without it the glyph is first normalised for slant and pen width.
	Depth int `json:"depth,omitempty"`

	// Window is the length, in the image's pixels, of the segments in that paper's
	// segment tree. Without it the glyph is first normalised for size and slant.
	Window int `json:"window,omitempty"`
	// Thin names the rule that makes the skeleton for a segment tree.
	Thin string `json:"thin,omitempty"`
}

// Resolve returns the settings with their defaults filled in. A setting that is
// out of range, or does not apply to the features, is an error.
func (s Settings) Resolve() (Settings, error) {
	s.Features, s.Ink = cmp.Or(s.Features, Chain), cmp.Or(s.Ink, ink.Auto)
	if s.Ink != ink.Auto && s.Ink != ink.Dark && s.Ink != ink.Light {
		return Settings{}, fmt.Errorf("unknown ink %q: want %s, %s or %s", s.Ink, ink.Auto, ink.Dark, ink.Light)
	}
	kind, err := s.Features.representation()
	if err != nil {
		return Settings{}, err
	}
	resolved, err := kind.resolve(s)
	if err != nil {
		return Settings{}, err
	}
	resolved.Features, resolved.Ink = s.Features, s.Ink
	given, kept := reflect.ValueOf(s), reflect.ValueOf(resolved)
	for field, value := range given.Fields() {
		if !value.IsZero() && kept.FieldByIndex(field.Index).IsZero() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return Settings{}, fmt.Errorf("%s does not apply to %s features", name, s.Features)
		}
	}
	return resolved, nil
}

// version rises whenever the same settings come to give other samples, which
// models trained before would misread.
const version = 1

type versionedSettings struct {
	Version int `json:"version"`
	Settings
}

// String returns the resolved settings as compact JSON. Settings that give the
// same samples have the same text.
func (s Settings) String() string {
	if resolved, err := s.Resolve(); err == nil {
		s = resolved
	}
	text, err := json.Marshal(versionedSettings{version, s})
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// ParseSettings reads what [Settings.String] writes, and resolves it.
func ParseSettings(text string) (Settings, error) {
	var parsed versionedSettings
	if err := json.Unmarshal([]byte(text), &parsed); parsed.Version > version {
		return Settings{}, fmt.Errorf("the extractor's settings are of version %d, but this glyphgram reads version %d: update it", parsed.Version, version)
	} else if err != nil {
		return Settings{}, fmt.Errorf("the extractor's settings: %w", err)
	}
	if parsed.Version != version {
		return Settings{}, errors.New("the extractor's settings name no valid version")
	}
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&parsed); err != nil {
		return Settings{}, fmt.Errorf("the extractor's settings: %w", err)
	}
	return parsed.Resolve()
}
