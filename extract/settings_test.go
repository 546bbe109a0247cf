package extract

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestSettingsAreChecked(t *testing.T) {
	for want, settings := range map[string]Settings{
		"unknown features":                       {Features: "pixels"},
		"unknown ink":                            {Ink: "red"},
		"not 0.01":                               {Grid: 0.01},
		"not NaN":                                {Grid: math.NaN()},
		"depth does not apply to chain features": {Depth: 3},
		"outer-only does not apply to quadtree features": {Features: Quadtree, OuterOnly: true},
		"any-rotation does not apply to a grid":          {Grid: 6, AnyRotation: true},
	} {
		if _, err := New(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", settings, err, want)
		}
	}
}

func TestGivenKnowsEverySetting(t *testing.T) {
	for field := range reflect.TypeFor[Settings]().Fields() {
		var settings Settings
		value := reflect.ValueOf(&settings).Elem().FieldByIndex(field.Index)
		if field.Type.Kind() == reflect.Bool {
			value.SetBool(true)
		} else {
			value.Set(reflect.ValueOf('a').Convert(field.Type))
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if given := settings.Given(); len(given) != 1 || given[name] != value.Interface() {
			t.Errorf("with %s set, Given is %v", field.Name, given)
		}
	}
}

func TestParseSettingsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":2,"novelty":1}`: "update",
		`{"version":1,"novelty":1}`: "unknown field",
		`{"features":"chain"}`:      "no valid version",
		`{"version":1,"grid":-1}`:   "the grid must be",
		`{"version":1}{}`:           "after top-level value",
	} {
		if _, err := ParseSettings(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseSettings(f *testing.F) {
	for _, settings := range append(chainSettings, treeSettings...) {
		if _, err := ParseSettings(settings.String()); err != nil {
			f.Fatal(err)
		}
		f.Add(settings.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		settings, err := ParseSettings(text)
		if err != nil {
			return
		}
		if again, err := ParseSettings(settings.String()); err != nil || again != settings {
			t.Errorf("%v was read back as %v, error %v", settings, again, err)
		}
		extractOne(t, settings, eight(30, 0.12, 0))
	})
}
