package main

import (
	"regexp"

	"github.com/glyphgram/glyphgram/infer/line"
)

func usage(texts string, odds float64) line.Usage {
	return line.Usage{Texts: regexp.MustCompile(`^(?:` + texts + `)$`), Odds: odds}
}

// numberUsages were chosen on the ORAND training cheques, and on composed dates.
func numberUsages() []line.Usage {
	const (
		dayOrMonth  = `(?:0?[1-9]|[12]\d|3[01])`
		dayAndMonth = dayOrMonth + `/` + dayOrMonth
		wholeYear   = `(?:19|20)\d\d`
		year        = `(?:19|20)?\d\d`
		closing     = `[.,]?(?:-|//)?`
	)
	return []line.Usage{
		// A run of digits is far less likely to pass for a date with a whole year.
		usage(dayAndMonth+`/`+wholeYear+`|`+wholeYear+`/`+dayAndMonth, 300),
		usage(dayAndMonth+`/\d\d`, 15),
		usage(`-?[1-9]\d{0,2}(?:(?:\.\d{3})+(?:,\d\d)?|(?:,\d{3})+(?:\.\d\d)?)`+closing, 2),
		usage(`-?\d+(?:[.,]\d{1,2})?`+closing+`|\d+(?:-\d+)+|\d\d?(?::\d\d)+|\d\d?\.\d\d?\.\d+|x*\d*x*|.*[A-Z].*`, 1),
		usage(`-?\d+[.,]\d+|\d+(?:[.,]\d{3})+`+closing, 0.3),
		usage(`(?:0?[1-9]|1[0-2])/`+year+`|[1-9]/[1-9]`, 0.1),
		usage(`.*`, 0.03),
	}
}
