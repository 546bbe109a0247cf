package infer

// A SettingsError is a fault in what the caller asked for, rather than in the data.
type SettingsError struct{ Err error }

func (e *SettingsError) Error() string { return e.Err.Error() }
func (e *SettingsError) Unwrap() error { return e.Err }
