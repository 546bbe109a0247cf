package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/sample"
)

// A parser makes a sample of a line, on any goroutine.
type parser = func(Line) (*sample.Sample, error)

// A cutter returns the label and the pattern of a line, on any goroutine.
type cutter func(Line) (label, pattern string, err error)

// findStrings finds the strings or trees of a file that no header has given away.
func (f *File) findStrings(isTable bool) error {
	if f.HeaderRows != nil {
		f.lines.skip(*f.HeaderRows)
	} else { // Lines that start as comments do are strings if the whole file is like that.
		f.lines.skip(slices.IndexFunc(f.lines.head(), func(l Line) bool { return !isComment(l.Text) }))
	}
	head := f.lines.head()
	if count, parse := findCounted(head, f.lines.ended, f.Class); parse != nil && f.Notation == "" {
		f.lines.next()
		f.Announced, f.Sample = count, parse
		return nil
	}
	isQuoted := func(text string) bool { return strings.HasPrefix(text, `"`) }
	delimiters := []delimiter{bareTab}
	if isTable && f.Extension != ".tsv" || every(head, isQuoted) {
		delimiters = csvDelimiters
	}
	if t, err := f.findPairs(head, delimiters...); t != nil && !every(head, isWholeTree) {
		f.useSamples(t)
		return err
	}
	if f.Extension == ".csv" && some(head, func(text string) bool { return strings.ContainsAny(text, ",;\t") && !isWholeTree(text) }) {
		return ErrUnknownTable
	}
	f.usePatterns(head, f.plainCutter(head))
	return nil
}

func isWholeTree(text string) bool {
	_, err := sample.ParseTree(text)
	return err == nil
}

var (
	signedLine = regexp.MustCompile(`^[-+]( \S+)?\s*$`)
	// A comma between digits, or before a space, is as much a part of a string as any symbol.
	pairLine    = regexp.MustCompile(`^[^,;]+[,;][^,;]*$`)
	writtenLine = regexp.MustCompile(`\d,\d|[,;] `)
)

// plainCutter returns how to cut the lines of a file that has no tab after a label.
func (f *File) plainCutter(head []Line) cutter {
	class, whole := f.Class, strings.EqualFold(f.LabelColumn, "none")
	hasLabel := func(text string) bool {
		label, _ := sample.CutLabel(strings.TrimSpace(text))
		return label != ""
	}
	switch {
	case f.LabelColumn != "" && !whole || !whole && every(head, signedLine.MatchString):
		return func(l Line) (label, pattern string, _ error) {
			text := strings.TrimSpace(l.Text)
			if at := strings.LastIndexByte(text, ' '); at > 0 && strings.EqualFold(f.LabelColumn, "last") {
				return composed(text[at+1:]), text[:at], l.Err
			}
			label, pattern, _ = strings.Cut(text, " ")
			return composed(label), pattern, l.Err
		}
	case some(head, hasLabel):
		class = ""
	case !whole && f.Notation == "" && len(head) > 1 && every(head, pairLine.MatchString) && !every(head, writtenLine.MatchString) && !some(head, sample.IsTree):
		f.Doubt = cmp.Or(f.Doubt, fmt.Errorf("%q could be a label and a string, or one string: choose with --label-column first or --label-column none", head[0].Text))
	}
	return func(l Line) (label, pattern string, err error) {
		label, pattern = sample.CutLabel(strings.TrimSpace(l.Text))
		if strings.Contains(pattern, "\t") && !sample.IsTree(pattern) {
			err = errors.New("the line has more than a label, a tab and a string")
		}
		return cmp.Or(composed(label), class), pattern, cmp.Or(l.Err, err)
	}
}

func parseJSON(l Line) (*sample.Sample, error) {
	s, err := sample.ParseJSON([]byte(l.Text))
	s.Label = composed(s.Label)
	return &s, err
}

// findCounted finds a file whose first line counts its strings and their symbols.
// The others are Abbadingo's label, length and symbols, or PAutomaC's length and symbols.
func findCounted(head []Line, isWhole bool, class string) (count int, _ parser) {
	if len(head) == 0 {
		return 0, nil
	}
	count, ok := sample.ParseAbbadingoHeader([]byte(head[0].Text))
	if !ok || len(head) == 1 && head[0].Text != "0 0" {
		return 0, nil
	}
	abbadingo := func(l Line) (*sample.Sample, error) {
		s, err := sample.ParseAbbadingo([]byte(composed(l.Text)))
		return &s, err
	}
	pautomac := func(l Line) (*sample.Sample, error) {
		s, err := abbadingo(Line{Text: "-1 " + l.Text})
		s.Label = class
		return s, err
	}
	faults := func(parse parser) int {
		return len(slices.DeleteFunc(slices.Clone(head[1:]), func(l Line) bool {
			_, err := parse(l)
			return err == nil
		}))
	}
	// Either the count bears the header out, or the lines do, but for one that is cut short or mistyped.
	body := len(head) - 1
	counted := count == body || !isWhole && count > body
	switch a, p := faults(abbadingo), faults(pautomac); {
	case p < a && counted && (isWhole || p <= 1):
		return count, pautomac
	case a == 0 || a < body && (a == 1 || count == body):
		return count, abbadingo
	}
	return 0, nil
}

func (f *File) useSamples(t *sampleTable) {
	f.use(t.table)
	f.usePatterns(f.lines.ahead[min(t.above, len(f.lines.ahead)):], t.cut)
}

// usePatterns makes the file one of strings or trees, of which head holds the first.
func (f *File) usePatterns(head []Line, cut cutter) {
	notation := f.Notation
	if notation == "" {
		notation = f.findNotation(head, cut)
	}
	f.Sample = func(l Line) (*sample.Sample, error) {
		label, pattern, err := cut(l)
		if err != nil {
			return nil, err
		}
		s, err := notation.Parse(composed(pattern))
		if s.Label = strings.Clone(label); f.Notation != "" {
			s.Written = "" // The user's word stands.
		}
		return &s, err
	}
}

// findNotation takes a file to be in words if its first string has spaces, or is a word of another.
func (f *File) findNotation(head []Line, cut cutter) sample.Notation {
	var first string
	var lone []string
	words, spaced := map[string]bool{}, 0
	for _, l := range head {
		_, pattern, err := cut(l)
		fields := strings.Fields(pattern)
		if err != nil || len(fields) == 0 || sample.IsTree(pattern) {
			continue
		}
		if first = cmp.Or(first, fields[0]); len(fields) == 1 {
			lone = append(lone, fields[0])
			continue
		}
		spaced++
		for _, word := range fields {
			words[word] = true
		}
	}
	if !words[first] {
		return ""
	}
	// A list of names may happen to start with one of two words.
	if len(lone) > 2*spaced && !slices.ContainsFunc(lone[1:], func(text string) bool { return words[text] }) {
		f.Doubt = cmp.Or(f.Doubt, fmt.Errorf("%q could be one symbol or a symbol for each character: choose with --notation %s or --notation %s", lone[1], sample.InWords, sample.InCharacters))
	}
	return sample.InWords
}
