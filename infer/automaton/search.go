package automaton

import (
	"slices"

	"github.com/glyphgram/glyphgram/infer/internal/trellis"
)

const (
	// With more words than this, a table's lanes beat searching (BenchmarkDistances).
	maxSearchWords = 16
	// maxSearchPlaces keeps a search within some tens of megabytes.
	maxSearchPlaces = 1 << 22
)

// suitsSearch reports whether a search is likely to beat a table. Where most arcs
// lie on cycles, a table for one word cannot use its lanes, while the language is
// so large that most words are near it.
func (a *Automaton) suitsSearch(words [][]int32) bool {
	tooLong := func(word []int32) bool { return len(word)+1 > maxSearchPlaces/len(a.states) }
	return len(words) <= maxSearchWords && 2*a.plan().ArcsOnCycles() > len(a.arcs) && !slices.ContainsFunc(words, tooLong)
}

// A place is a state with the number of symbols read.
type place struct{ state, read int32 }

// A search finds a Levenshtein distance by visiting the places that 0 edits
// reach, then those that 1 edit reaches, and so on.
type search struct {
	states  int32
	visited []bool
	places  []place // in order of distance
}

func (s *search) distance(a *Automaton, word []int32) uint32 {
	s.states, s.places = int32(len(a.states)), s.places[:0]
	s.visited = append(s.visited[:0], make([]bool, len(a.states)*(len(word)+1))...)
	s.visit(0, 0)
	for distance, first := uint32(0), 0; first < len(s.places); distance++ {
		if s.match(a, word, first) {
			return distance
		}
		level := s.places[first:]
		first = len(s.places)
		for _, p := range level {
			next := min(p.read+1, int32(len(word)))
			s.visit(p.state, next)
			for _, arc := range a.ArcsFrom(p.state) {
				s.visit(arc.To, p.read)
				s.visit(arc.To, next)
			}
		}
	}
	return trellis.Unreachable
}

// match follows matching arcs from the places from first on, and reports whether
// they accept the rest of the word.
func (s *search) match(a *Automaton, word []int32, first int) bool {
	for i := first; i < len(s.places); i++ {
		p := s.places[i]
		if int(p.read) == len(word) {
			if a.states[p.state].Final {
				return true
			}
			continue
		}
		for _, arc := range a.ArcsFrom(p.state) {
			if arc.Symbol == word[p.read] {
				s.visit(arc.To, p.read+1)
			}
		}
	}
	return false
}

func (s *search) visit(state, read int32) {
	if seen := &s.visited[read*s.states+state]; !*seen {
		*seen, s.places = true, append(s.places, place{state, read})
	}
}
