package line

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer/pattern"
)

// A Hypothesis is a text that a line may hold.
type Hypothesis struct {
	Text        []Glyph
	Probability float64
}

// A Glyph is a class read at a place.
type Glyph struct {
	Class int
	frame int
}

// Column returns the place along the line at which the glyph was read.
func (g Glyph) Column() float32 { return float32(g.frame*frameColumns + frameColumns/2) }

const (
	beamWidth = 10
	// The search drops what has less than faintest of the probability of its best text.
	faintest = 1e-4
)

// A prefix is a node in the tree of the texts tried.
type prefix struct {
	Glyph
	parent, firstChild, sibling int
	state                       pattern.State
	peak                        float64 // the greatest flow into it, which was at its frame
	place                       int     // in the next beam, if that entry is its own
}

// An entry sums the paths that spell a prefix, by whether they end in a blank.
type entry struct {
	prefix       int
	closed, open float64
}

func (e entry) sum() float64 { return e.closed + e.open }

// search is the memory of a prefix beam search.
type search struct {
	prefixes   []prefix
	beam, next []entry
}

// Search returns the likeliest texts that an automaton over the model's classes
// accepts, best first. Its time grows in step with the line's length.
func (r *Reader) Search(automaton *pattern.Automaton) []Hypothesis {
	s := &r.search
	s.prefixes = append(s.prefixes[:0], prefix{Glyph: Glyph{Class: -1}, state: pattern.Start})
	s.beam = append(s.beam[:0], entry{closed: 1})
	// Entries are shares of the best, which keeps them in range on a line of any length.
	unit := 1.0
	for t := range r.frames.len() {
		unit *= s.advance(r.frames.at(t), t, automaton)
	}
	var hypotheses []Hypothesis
	for _, e := range s.beam {
		if automaton.Accepts(s.prefixes[e.prefix].state) {
			hypotheses = append(hypotheses, Hypothesis{s.spell(e.prefix), unit * e.sum()})
		}
	}
	return hypotheses
}

// advance takes the beam over one frame, and returns what it divided the entries by.
func (s *search) advance(frame []float64, t int, automaton *pattern.Automaton) (unit float64) {
	s.next = s.next[:0]
	var endings uint64 // the last classes of the beam's prefixes, modulo 64
	worst := math.Inf(1)
	for _, e := range s.beam {
		last, same := s.prefixes[e.prefix].Class, s.entry(e.prefix)
		if same.closed += float64(e.sum() * frame[blank]); last >= 0 {
			same.open += float64(e.open * frame[firstClass+last])
		}
		endings, worst = endings|1<<(last&63), min(worst, same.sum())
	}
	least := faintest * s.next[0].sum()
	for class, p := range frame[firstClass:] {
		// A full beam has no room for a new prefix that is less likely than its worst.
		mustDisplace := len(s.beam) == beamWidth && endings>>(class&63)&1 == 0
		for _, e := range s.beam {
			flow := float64(p * e.sum())
			if flow < least || mustDisplace && flow < worst {
				break
			}
			if class == s.prefixes[e.prefix].Class {
				flow = float64(p * e.closed) // a repeat needs a blank before it
			}
			state := automaton.Step(s.prefixes[e.prefix].state, class)
			if state == pattern.Dead || flow == 0 {
				continue
			}
			least = max(least, faintest*flow)
			child := s.child(e.prefix, class, state)
			if s.entry(child).open += flow; flow > s.prefixes[child].peak {
				s.prefixes[child].peak, s.prefixes[child].frame = flow, t
			}
		}
	}
	s.keepBest(least)
	unit = s.beam[0].sum()
	for i := range s.beam {
		s.beam[i].closed /= unit
		s.beam[i].open /= unit
	}
	return unit
}

// keepBest makes the beam of the best entries in the next, none below least.
func (s *search) keepBest(least float64) {
	beam := s.beam[:0]
	for _, e := range s.next {
		sum := e.sum()
		if sum < least {
			continue
		}
		beam = append(beam, e)
		i := len(beam) - 1
		for ; i > 0 && beam[i-1].sum() < sum; i-- {
			beam[i] = beam[i-1]
		}
		beam[i] = e
		beam = beam[:min(len(beam), beamWidth)]
	}
	s.beam = beam
}

// entry returns the entry of a prefix in the next beam.
func (s *search) entry(node int) *entry {
	place := &s.prefixes[node].place
	if *place >= len(s.next) || s.next[*place].prefix != node {
		*place, s.next = len(s.next), append(s.next, entry{prefix: node})
	}
	return &s.next[*place]
}

// child returns the prefix that has one more class.
func (s *search) child(parent, class int, state pattern.State) int {
	for node := s.prefixes[parent].firstChild; node != 0; node = s.prefixes[node].sibling {
		if s.prefixes[node].Class == class {
			return node
		}
	}
	s.prefixes = append(s.prefixes, prefix{Glyph: Glyph{Class: class}, parent: parent, sibling: s.prefixes[parent].firstChild, state: state})
	s.prefixes[parent].firstChild = len(s.prefixes) - 1
	return len(s.prefixes) - 1
}

func (s *search) spell(node int) (text []Glyph) {
	for ; node != 0; node = s.prefixes[node].parent {
		glyph := s.prefixes[node].Glyph
		if len(text) > 0 {
			glyph.frame = min(glyph.frame, text[len(text)-1].frame)
		}
		text = append(text, glyph)
	}
	slices.Reverse(text)
	return text
}
