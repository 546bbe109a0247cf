// Package jsontext appends JSON strings without reflection, for rows that are
// written by the hundred thousand a second.
package jsontext

import "encoding/json"

var needsEscape = func() (table [256]uint8) {
	for c := range table {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			table[c] = 1
		}
	}
	return table
}()

// AppendString appends text in quotes.
func AppendString[T string | []byte](dst []byte, text T) []byte {
	var special uint8
	for i := range len(text) {
		special |= needsEscape[text[i]]
	}
	if special == 0 {
		return append(append(append(dst, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(string(text)) // a string always encodes
	return append(dst, quoted...)
}
