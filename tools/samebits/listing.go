package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	fused = regexp.MustCompile(`^FN?M(ADD|SUB)[SD]\t`)
	// inexact matches the standard functions that differ. Exported ones are often inlined.
	inexact = regexp.MustCompile(`(?i)^math\.(arch)?(a?(sin|cos|tan)|s?atan|exp|log[^b]|log$|pow(·f)?$|hypot|cbrt|erf|l?gamma)` +
		`|^math/cmplx\.|^math/rand.*\.(Norm|Exp)Float64`)
)

type place struct {
	file string
	line int
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.file, q.file), cmp.Compare(p.line, q.line))
}

// A use is a reference to a symbol, or to fusing itself.
type use struct{ place, user, used string }

const fusing = "a fused multiply-add"

// A program has the uses in the packages that are checked, and in those that they import.
type program struct{ checked, imported []use }

// parse reads lines of these kinds:
//
//	# package
//	symbol STEXT size=48
//		0x0008 00008 (file.go:12)	CALL	other(SB)
//		rel 8+4 t=R_CALLARM64 other+0
//
// Code that was inlined from outside the root folder gets the place of the code before it.
func parse(listing, root string, checked map[string]bool) (p program) {
	var uses *[]use
	var symbol, place string
	places := map[int]string{} // by offset in the symbol
	for line := range strings.Lines(listing) {
		switch {
		case strings.HasPrefix(line, "# "):
			if uses = &p.imported; checked[strings.TrimSpace(line[1:])] {
				uses = &p.checked
			}
		case line[0] != '\t':
			symbol, place = line[:max(0, strings.LastIndex(line, " S"))], ""
			clear(places)
		case strings.HasPrefix(line, "\trel "):
			// A type refers to all its methods, whether or not they are called.
			words := strings.SplitN(line, " ", 4)
			if used := words[3][:strings.LastIndexByte(words[3], '+')]; used != "" && !strings.HasPrefix(symbol, "type:") {
				offset, _, _ := strings.Cut(words[1], "+")
				*uses = append(*uses, use{places[number(offset)], symbol, used})
			}
		default:
			if head, operation, ok := strings.Cut(line, ")\t"); ok {
				offsets, here, _ := strings.Cut(head, " (")
				if place == "" || strings.HasPrefix(here, root) {
					place = here
				}
				_, offset, _ := strings.Cut(offsets, " ")
				if places[number(offset)] = place; operation[0] == 'F' && fused.MatchString(operation) {
					*uses = append(*uses, use{place, symbol, fusing})
				}
			}
		}
	}
	return p
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// faults returns the reason for each place in the checked packages that is at fault.
func (p program) faults() map[place]string {
	differs, users := map[string]bool{}, map[string][]string{}
	for _, u := range p.imported {
		users[u.used] = append(users[u.used], u.user)
	}
	var spread func(symbol string)
	spread = func(symbol string) {
		if !differs[symbol] {
			differs[symbol] = true
			for _, user := range users[symbol] {
				spread(user)
			}
		}
	}
	spread(fusing)
	for _, u := range slices.Concat(p.imported, p.checked) {
		if strings.HasPrefix(u.used, "math") && inexact.MatchString(u.used) {
			spread(u.used)
		}
	}
	faults := map[place]string{}
	for _, u := range p.checked {
		if file, line, ok := strings.Cut(u.place, ".go:"); ok && differs[u.used] {
			faults[place{file + ".go", number(line)}] = "uses " + u.used
		}
	}
	return faults
}
