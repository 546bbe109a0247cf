package ttss

import (
	"math/rand/v2"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/stringmodel"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// ttssi is the (k,r)-TTSSI algorithm of Fig. 1, in its incremental form. New
// samples can only lift restrictions, so the old states can only merge, and the
// old automaton can stand in for its samples' part of the prefix tree.
func (l Learner) ttssi(old stringmodel.Class, samples []*sample.Sample, next func() error) (stringmodel.Class, error) {
	alphabet := old.Automaton.Alphabet()
	table, err := l.readUnrestricted(old)
	if err != nil {
		return stringmodel.Class{}, err
	}
	windows := make([][]segment, len(samples))
	for i, s := range samples {
		windows[i] = table.add(alphabet.Encode(nil, s.String))
	}
	q := newQuotient(table)
	q.addAutomaton(old.Automaton)
	for _, word := range windows {
		if err := next(); err != nil {
			return stringmodel.Class{}, err
		}
		q.addWord(word)
	}
	a, err := q.automaton(alphabet)
	return stringmodel.Class{Automaton: a, Notes: table.writeUnrestricted(alphabet)}, err
}

// A tally stands for the counts |u|_w of all restricted segments w in a prefix u.
// It is the sum of 128 random bits for each occurrence, so it takes the same room
// for any k and alphabet, and the chance that two of a million different counts
// share one is below 1e-24.
type tally [2]uint64

func (t tally) plus(other tally) tally { return tally{t[0] + other[0], t[1] + other[1]} }

// A prefixClass is an equivalence class of the relation ~ in Fig. 1.
type prefixClass struct {
	suffix segment
	counts tally
}

// A quotient is the automaton A'_0/~ as it is built.
type quotient struct {
	*segmentTable
	// tallies holds, by segment, the tally of the segments that end with it.
	tallies []tally
	random  *rand.ChaCha8
	classes []prefixClass
	stateOf map[prefixClass]int32
	states  []automaton.State
	arcs    []automaton.Arc
}

func newQuotient(table *segmentTable) *quotient {
	return &quotient{
		segmentTable: table,
		tallies:      make([]tally, 1),
		random:       rand.NewChaCha8([32]byte{}),
		classes:      make([]prefixClass, 1),
		stateOf:      map[prefixClass]int32{{}: 0},
		states:       make([]automaton.State, 1),
	}
}

// follow returns the state after another, when window ends with the symbol read.
func (q *quotient) follow(from int32, window segment) int32 {
	for w := segment(len(q.tallies)); w <= window; w++ {
		sum := q.tallies[q.segments[w].tail]
		if q.restricted(w) {
			sum = sum.plus(tally{q.random.Uint64(), q.random.Uint64()})
		}
		q.tallies = append(q.tallies, sum)
	}
	class := prefixClass{q.suffix(window), q.classes[from].counts.plus(q.tallies[window])}
	to, ok := q.stateOf[class]
	if !ok {
		to = int32(len(q.states))
		q.stateOf[class] = to
		q.classes, q.states = append(q.classes, class), append(q.states, automaton.State{})
	}
	return to
}

func (q *quotient) addWord(windows []segment) {
	from := int32(0)
	for _, window := range windows {
		to := q.follow(from, window)
		q.arcs = append(q.arcs, automaton.Arc{From: from, To: to, Symbol: q.segments[window].symbol, Count: 1})
		from = to
	}
	q.states[from].Stops++
}

func (q *quotient) addAutomaton(old *automaton.Automaton) {
	image := make([]int32, len(old.States()))
	for _, state := range old.Reachable() {
		from := image[state]
		q.states[from].Stops += old.States()[state].Stops
		for _, arc := range old.ArcsFrom(state) {
			to := q.follow(from, q.extend(q.classes[from].suffix, arc.Symbol))
			image[arc.To] = to
			q.arcs = append(q.arcs, automaton.Arc{From: from, To: to, Symbol: arc.Symbol, Count: arc.Count})
		}
	}
}

// automaton makes final each state with the suffix of a sample, and numbers the
// states breadth first, so that the order of the samples leaves no trace.
func (q *quotient) automaton(alphabet *infer.Alphabet) (*automaton.Automaton, error) {
	a, err := automaton.New(alphabet, q.states, q.arcs)
	if err != nil {
		return nil, err
	}
	final := make([]bool, len(q.segments))
	for state, class := range q.classes {
		final[class.suffix] = final[class.suffix] || q.states[state].Stops > 0
	}
	states, number := make([]automaton.State, len(q.states)), make([]int32, len(q.states))
	for i, state := range a.Reachable() {
		states[i] = automaton.State{Final: final[q.classes[state].suffix], Stops: q.states[state].Stops}
		number[state] = int32(i)
	}
	arcs := q.arcs[:0]
	for _, arc := range a.Arcs() {
		arc.From, arc.To = number[arc.From], number[arc.To]
		arcs = append(arcs, arc)
	}
	return automaton.New(alphabet, states, arcs)
}

// writeUnrestricted lists the segments outside T_{k,r}(S), which is all that
// TTSSI needs beside its automaton in order to go on.
func (t *segmentTable) writeUnrestricted(alphabet *infer.Alphabet) []byte {
	var list [][]string
	for w := empty + 1; int(w) < len(t.segments); w++ {
		if t.restricted(w) {
			continue
		}
		symbols := make([]string, t.segments[w].length)
		for part := w; part != empty; part = t.segments[part].head {
			symbols[t.segments[part].length-1] = alphabet.Symbols()[t.segments[part].symbol]
		}
		list = append(list, symbols)
	}
	slices.SortFunc(list, slices.Compare)
	var w wire.Writer
	w.Int(len(list))
	for _, symbols := range list {
		w.Strings(symbols)
	}
	return w
}

// readUnrestricted returns a table with the unrestricted segments of a class.
func (l Learner) readUnrestricted(class stringmodel.Class) (*segmentTable, error) {
	t := newSegmentTable(l.K, l.R)
	if class.Notes == nil {
		return t, nil
	}
	r := wire.NewReader(class.Notes)
	for range r.Len() {
		symbols, w := r.Strings(), empty
		r.Require(len(symbols) > 0 && len(symbols) <= l.K)
		for _, symbol := range symbols {
			number := class.Automaton.Alphabet().Number(symbol)
			if r.Require(number != infer.Unknown); r.Err() != nil {
				return nil, r.Err()
			}
			w = t.extend(w, number)
		}
		t.segments[w].most = int32(l.R)
	}
	return t, r.Close()
}
