package ttss

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/sample"
)

// A Language is L_{k,r}(S), the smallest (k,r)-TTSS language that contains a
// positive sample S (section 4). It never changes.
type Language struct {
	alphabet *infer.Alphabet
	// table holds T_{k,r}(S) and g. A segment that it lacks is forbidden.
	table *segmentTable
	// initial is Pr(I_k(S)), the prefixes of up to k-1 symbols, and final is F_k(S).
	initial, final map[segment]bool
}

// Smallest returns the smallest (k,r)-TTSS language that contains the strings.
func Smallest(k, r int, strings ...sample.String) (*Language, error) {
	if err := checkSettings(k, r); err != nil {
		return nil, err
	}
	l := &Language{infer.NewAlphabet(), newSegmentTable(k, r), map[segment]bool{}, map[segment]bool{}}
	for _, s := range strings {
		l.alphabet.AddAll(s)
		last := empty
		for i, window := range l.table.add(l.alphabet.Encode(nil, s)) {
			if last = window; i < k-1 {
				l.initial[window] = true
			}
		}
		l.final[l.table.suffix(last)] = true
	}
	return l, nil
}

// read slides the window over one more symbol. It calls count to add one to each
// restricted segment that ends there, and fails if that passes the segment's level.
func (l *Language) read(suffix segment, symbol int32, count func(segment) int32) (next segment, ok bool) {
	t := l.table
	window, seen := t.numbers[extension{suffix, symbol}]
	if !seen || int(t.segments[window].length) < t.k && !l.initial[window] {
		return empty, false
	}
	for w := window; w != empty; w = t.segments[w].tail {
		if t.restricted(w) && count(w) > t.segments[w].most {
			return empty, false
		}
	}
	return t.suffix(window), true
}

// Contains reports whether s is in the language, by scanning it once.
func (l *Language) Contains(s sample.String) bool {
	counts := map[segment]int32{}
	count := func(w segment) int32 {
		counts[w]++
		return counts[w]
	}
	suffix := empty
	for _, symbol := range l.alphabet.Encode(nil, s) {
		var ok bool
		if suffix, ok = l.read(suffix, symbol, count); !ok {
			return false
		}
	}
	return l.final[suffix]
}

// A configuration is a state [v, v] of section 4.2: the last k-1 symbols, and the
// count of each restricted segment, kept as a sorted list of its occurrences.
type configuration struct {
	suffix      segment
	occurrences []segment
}

func (c *configuration) count(w segment) int32 {
	first, _ := slices.BinarySearch(c.occurrences, w)
	end, _ := slices.BinarySearch(c.occurrences, w+1)
	c.occurrences = slices.Insert(c.occurrences, end, w)
	return int32(end + 1 - first)
}

func (c *configuration) key() string {
	key := binary.AppendUvarint(nil, uint64(c.suffix))
	for _, w := range c.occurrences {
		key = binary.AppendUvarint(key, uint64(w))
	}
	return string(key)
}

// Automaton returns the deterministic automaton of section 4.2, or an error if it
// has more than maxStates states. Their number can grow exponentially with that of
// the restricted segments.
func (l *Language) Automaton(maxStates int) (*automaton.Automaton, error) {
	found := make([]configuration, 1)
	stateOf := map[string]int32{found[0].key(): 0}
	var states []automaton.State
	var arcs []automaton.Arc
	for from := 0; from < len(found); from++ {
		if len(found) > maxStates {
			return nil, fmt.Errorf("the automaton of the (%d,%d)-TTSS language has more than %d states", l.table.k, l.table.r, maxStates)
		}
		c := found[from]
		found[from].occurrences = nil
		states = append(states, automaton.State{Final: l.final[c.suffix]})
		for symbol := range int32(len(l.alphabet.Symbols())) {
			next := configuration{occurrences: slices.Clip(c.occurrences)} // so that counting copies it
			suffix, ok := l.read(c.suffix, symbol, next.count)
			if !ok {
				continue
			}
			next.suffix = suffix
			key := next.key()
			if _, known := stateOf[key]; !known {
				stateOf[key], found = int32(len(found)), append(found, next)
			}
			arcs = append(arcs, automaton.Arc{From: int32(from), To: stateOf[key], Symbol: symbol})
		}
	}
	return automaton.New(l.alphabet, states, arcs)
}
