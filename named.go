package glyphgram

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// builtins is a function so that only the programs that ask for a model by name link them all.
func builtins() map[string]func() *Model {
	return map[string]func() *Model{"digits": Digits, "letters": Letters, "alnum": Alnum}
}

// BuiltinNames returns the names of the built-in models, sorted.
func BuiltinNames() []string { return slices.Sorted(maps.Keys(builtins())) }

// LoadNamed opens a model file or else, by its name, a built-in model.
func LoadNamed(name string) (*Model, error) { return loadNamed("", name) }

// loadNamed takes a relative path from a folder.
func loadNamed(dir, name string) (*Model, error) {
	path := name
	if dir != "" && !filepath.IsAbs(name) {
		path = filepath.Join(dir, name)
	}
	builtin := builtins()[strings.ToLower(name)]
	if info, err := os.Stat(path); builtin != nil && (err != nil || !info.Mode().IsRegular()) {
		return builtin(), nil
	}
	model, err := Load(path)
	switch {
	case builtin != nil && errors.Is(err, ErrNotModel):
		return builtin(), nil
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`):
		return nil, fmt.Errorf("%w; the built-in models are %s", err, strings.Join(BuiltinNames(), ", "))
	}
	return model, err
}
