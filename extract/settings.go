package extract

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// Settings say how an image becomes a sample. The zero value is the most
// accurate choice, and a zero field stands for its default.
type Settings struct {
	Features Features     `json:"features"`
	Ink      ink.Polarity `json:"ink"`

	// KeepBox takes a box round the glyph, or a lone straight line, for ink and not for ruling.
	KeepBox bool `json:"keep-box,omitempty"`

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

// Given returns the settings that are not zero, by their names in JSON.
func (s Settings) Given() map[string]any {
	given := map[string]any{}
	note(given, "features", s.Features)
	note(given, "ink", s.Ink)
	note(given, "keep-box", s.KeepBox)
	note(given, "grid", s.Grid)
	note(given, "outer-only", s.OuterOnly)
	note(given, "any-rotation", s.AnyRotation)
	note(given, "depth", s.Depth)
	note(given, "window", s.Window)
	note(given, "thin", s.Thin)
	return given
}

func note[T comparable](given map[string]any, name string, value T) {
	if value != *new(T) {
		given[name] = value
	}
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
	resolved.Features, resolved.Ink, resolved.KeepBox = s.Features, s.Ink, s.KeepBox
	kept := resolved.Given()
	for _, name := range slices.Sorted(maps.Keys(s.Given())) {
		if kept[name] == nil {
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
	text, err := lastPrinted.get(s, Settings.print)
	if err != nil {
		return err.Error()
	}
	return text
}

func (s Settings) print() (string, error) {
	if resolved, err := s.Resolve(); err == nil {
		s = resolved
	}
	text, err := json.Marshal(versionedSettings{version, s})
	return string(text), err
}

// SettingsOf returns the resolved settings that made a sample, or the zero value
// if it is not from an image.
func SettingsOf(s *sample.Sample) (Settings, error) {
	switch settings := s.Extractor.(type) {
	case nil:
		return Settings{}, nil
	case Settings:
		return settings, nil
	default:
		return lastParsed.get(settings.String(), ParseSettings)
	}
}

// Every line of a samples file has the same settings, and converting them would
// cost more than the rest of the line.
var (
	lastPrinted memo[Settings, string]
	lastParsed  memo[string, Settings]
)

// A memo remembers the last good result of a function.
type memo[In comparable, Out any] struct {
	last atomic.Pointer[call[In, Out]]
}

type call[In, Out any] struct {
	in  In
	out Out
}

func (m *memo[In, Out]) get(in In, f func(In) (Out, error)) (Out, error) {
	if last := m.last.Load(); last != nil && last.in == in {
		return last.out, nil
	}
	out, err := f(in)
	if err == nil {
		m.last.Store(&call[In, Out]{in, out})
	}
	return out, err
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
