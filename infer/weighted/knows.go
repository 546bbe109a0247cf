package weighted

// Knows reports whether a symbol was in the strings that the model learned.
func (m *Model) Knows(symbol string) bool { return m.vocabulary.Knows(symbol) }
