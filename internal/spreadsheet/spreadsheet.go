// Package spreadsheet keeps users' text from running as a formula.
package spreadsheet

import (
	"regexp"
	"strings"
)

// signedNumber has points or commas, as any country writes them.
var signedNumber = regexp.MustCompile(`^[-+][.,]?\d[\d.,]*([eE][-+]?\d+)?$`)

// Defuse puts an apostrophe before what a spreadsheet would run as a formula.
// A number and a lone sign, which are common labels, are none.
func Defuse(cell string) string {
	start := strings.TrimLeft(cell, " \t\r\n")
	if len(start) < 2 || !strings.ContainsRune("=+-@", rune(start[0])) || signedNumber.MatchString(cell) {
		return cell
	}
	return "'" + cell
}
