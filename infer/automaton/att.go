package automaton

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// epsilon is the name that OpenFst's tables give to no symbol.
const epsilon = "<eps>"

// attName returns a symbol as it is, unless a reader would take it for something else.
func attName(symbol string) string {
	splits := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	if symbol == epsilon || strings.ContainsFunc(symbol, splits) || attSymbol(symbol) != symbol {
		return url.PathEscape(symbol)
	}
	return symbol
}

func attSymbol(name string) string {
	if symbol, err := url.PathUnescape(name); err == nil {
		return symbol
	}
	return name
}

func (a *Automaton) writeSymbols(w *bufio.Writer) {
	fmt.Fprintf(w, "%s\t0\n", epsilon)
	for number, symbol := range a.alphabet.Symbols() {
		fmt.Fprintf(w, "%s\t%d\n", attName(symbol), number+1)
	}
}

func (a *Automaton) writeATT(w *bufio.Writer, stochastic bool) {
	if len(a.ArcsFrom(0)) == 0 && !a.states[0].Final {
		fmt.Fprintln(w, "0\tInfinity") // the first line names the start
	}
	for arc, probability := range a.Choices() {
		fmt.Fprint(w, arc.From)
		if arc.To != Stop {
			fmt.Fprintf(w, "\t%d\t%s", arc.To, attName(a.alphabet.Symbols()[arc.Symbol]))
		}
		if stochastic {
			fmt.Fprintf(w, "\t%.6g", exact.Log(1/probability))
		}
		fmt.Fprintln(w)
	}
}

// ReadATT reads an acceptor in AT&T text. A line is an arc, "from to symbol", or a
// final state; the first line starts with the start state. An arc may give its
// symbol twice, as a transducer does. Weights are ignored, except that an infinite
// one cancels its line. Arcs by <eps> are refused.
func ReadATT(r io.Reader) (*Automaton, error) {
	reader := attReader{numbers: map[uint64]int32{}}
	lines := bufio.NewScanner(r)
	line := 1
	for ; lines.Scan(); line++ {
		if err := reader.add(strings.Fields(lines.Text())); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	return New(&reader.alphabet, reader.states, reader.arcs)
}

type attReader struct {
	alphabet infer.Alphabet
	states   []State
	arcs     []Arc
	// numbers closes the gaps between the file's state numbers.
	numbers map[uint64]int32
}

func (r *attReader) add(fields []string) error {
	if len(fields) == 0 {
		return nil
	}
	from, err := r.state(fields[0])
	if err != nil {
		return err
	}
	if len(fields) <= 2 {
		r.states[from].Final, err = finiteWeight(fields[1:])
		return err
	}
	to, err := r.state(fields[1])
	if err != nil {
		return err
	}
	name, rest := fields[2], fields[3:]
	if name == epsilon {
		return errors.New("an arc reads no symbol: remove such arcs with fstrmepsilon")
	}
	if len(rest) > 0 && rest[0] == name {
		rest = rest[1:]
	}
	finite, err := finiteWeight(rest)
	if finite {
		r.arcs = append(r.arcs, Arc{From: from, To: to, Symbol: r.alphabet.Add(attSymbol(name))})
	}
	return err
}

func (r *attReader) state(field string) (int32, error) {
	number, err := strconv.ParseUint(field, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.20q is not a state number", field)
	}
	state, ok := r.numbers[number]
	if !ok {
		state = int32(len(r.states))
		r.numbers[number], r.states = state, append(r.states, State{})
	}
	return state, nil
}

// finiteWeight reads the end of a line, which is a weight or nothing.
func finiteWeight(fields []string) (bool, error) {
	if len(fields) == 0 {
		return true, nil
	}
	weight, err := strconv.ParseFloat(fields[0], 64)
	if err != nil || len(fields) > 1 {
		return false, fmt.Errorf("%.20q is not a weight, so this is no acceptor", strings.Join(fields, " "))
	}
	return !math.IsInf(weight, 1), nil
}
