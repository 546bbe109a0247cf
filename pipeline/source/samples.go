package source

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/sample"
)

// A parser makes a sample of a line, on any goroutine.
type parser func(line) (*sample.Sample, error)

// A cutter returns the label and the pattern of a line, on any goroutine.
type cutter func(line) (label, pattern string, err error)

// readSamples yields a sample for each line, and counts the lines.
func (r *reader) readSamples(f file, lines iter.Seq[line], parse parser) (count int) {
	type parsed struct {
		number int
		sample *sample.Sample
		err    error
	}
	stream := func(yield func(line, error) bool) { lines(func(l line) bool { return yield(l, nil) }) }
	results := pipeline.Map(r.Context, stream, r.Workers, func(l line) (parsed, error) {
		if l.err != nil {
			return parsed{l.number, nil, l.err}, nil
		}
		s, err := parse(l)
		return parsed{l.number, s, err}, nil
	})
	names := newEntryNamer(f, ":")
	wanted, started := false, false
	for p, err := range results {
		if r.fail(f.name, err); r.stopped || err != nil {
			break
		}
		if count++; p.err != nil {
			r.fail(lineName(f, p.number), p.err)
			continue
		}
		if p.sample.Copy == 0 || !started {
			wanted, started = r.take(p.sample.Label), true
		}
		if wanted {
			item := names.item(p.number, p.sample.Label)
			item.Sample, p.sample.Source = p.sample, cmp.Or(p.sample.Source, item.Name)
			r.emit(item)
		}
	}
	return count
}

func parseJSON(l line) (*sample.Sample, error) {
	s, err := sample.ParseJSON([]byte(l.text))
	s.Label = composed(s.Label)
	return &s, err
}

// findCounted finds a file whose first line counts its strings and their symbols.
// The others are Abbadingo's label, length and symbols, or PAutomaC's length and symbols.
func findCounted(head []line, isWhole bool, class string) (count int, _ parser) {
	if len(head) == 0 {
		return 0, nil
	}
	count, ok := sample.ParseAbbadingoHeader([]byte(head[0].text))
	if !ok || len(head) == 1 && head[0].text != "0 0" {
		return 0, nil
	}
	abbadingo := func(l line) (*sample.Sample, error) {
		s, err := sample.ParseAbbadingo([]byte(composed(l.text)))
		return &s, err
	}
	pautomac := func(l line) (*sample.Sample, error) {
		s, err := abbadingo(line{text: "-1 " + l.text})
		s.Label = class
		return s, err
	}
	faults := func(parse parser) int {
		return len(slices.DeleteFunc(slices.Clone(head[1:]), func(l line) bool {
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

func (r *reader) readSampleTable(f file, lines *lineReader, t *sampleTable, err error) error {
	if err == nil {
		r.doubtTable(f, t.table)
		r.readPatterns(f, lines.ahead[min(t.above, len(lines.ahead)):], t.rows(lines), t.cut)
	}
	return err
}

// readPatterns reads rows of strings or trees, of which head holds the first.
func (r *reader) readPatterns(f file, head []line, rows iter.Seq[line], cut cutter) {
	notation := r.Notation
	if notation == "" {
		notation = r.findNotation(f, head, cut)
	}
	r.readSamples(f, rows, func(l line) (*sample.Sample, error) {
		label, pattern, err := cut(l)
		if err != nil {
			return nil, err
		}
		s, err := notation.Parse(composed(pattern))
		if s.Label = strings.Clone(label); r.Notation != "" {
			s.Written = "" // The user's word stands.
		}
		return &s, err
	})
}

// findNotation takes a file to be in words if its first string has spaces, or is a word of another.
func (r *reader) findNotation(f file, head []line, cut cutter) sample.Notation {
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
		r.doubtLabels(f.name, fmt.Errorf("%q could be one symbol or a symbol for each character: choose with --notation %s or --notation %s", lone[1], sample.InWords, sample.InCharacters))
	}
	return sample.InWords
}
