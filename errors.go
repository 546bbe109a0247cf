package glyphgram

import (
	"errors"
	"fmt"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A SettingsError is a fault in what the caller asked for, rather than in the data.
type SettingsError = infer.SettingsError

func settingsErrorf(format string, args ...any) error {
	return &SettingsError{Err: fmt.Errorf(format, args...)}
}

// IsRefusal reports whether err is a [*SettingsError] or a [*source.Refusal]: the
// job cannot be done as it was asked for.
func IsRefusal(err error) bool {
	_, ofSettings := errors.AsType[*SettingsError](err)
	_, ofInputs := errors.AsType[*source.Refusal](err)
	return ofSettings || ofInputs
}

// An ItemError is the failure of one item, which need not stop the others.
type ItemError struct {
	Name string
	Err  error
}

func (e *ItemError) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *ItemError) Unwrap() error { return e.Err }

// itemError puts the item's name before err, unless err is nil.
func itemError(item source.Item, err error) error {
	if err == nil {
		return nil
	}
	return &ItemError{item.Name, err}
}
