// Package dot writes users' text into Graphviz files.
package dot

import (
	"strings"
	"unicode"
)

// Graphviz expands backslash escapes and HTML entities inside quoted strings.
var escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`, "\n", `\n`)

// Quote returns a DOT string that Graphviz shows as text.
func Quote(text string) string {
	// Control characters would make Graphviz's SVG invalid.
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	return `"` + escape.Replace(text) + `"`
}
