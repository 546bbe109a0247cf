// Package spreadsheet keeps users' text from running as a formula.
package spreadsheet

import (
	"strconv"
	"strings"
	"unicode"
)

// Defuse puts an apostrophe before what a spreadsheet would run as a formula.
// A number and a lone sign, which are common labels, are none.
func Defuse(cell string) string {
	start := strings.TrimLeft(cell, " \t\r\n")
	if len(start) < 2 || !strings.ContainsRune("=+-@", rune(start[0])) {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil && unicode.IsDigit(rune(start[1])) {
		return cell
	}
	return "'" + cell
}
