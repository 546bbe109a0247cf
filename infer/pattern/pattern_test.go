package pattern_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer/pattern"
)

var labels = []string{".", "0", "1", "10", "é"}

// compare walks every text of up to four labels.
func compare(t *testing.T, expression string, a *pattern.Automaton) {
	oracle := regexp.MustCompile(expression)
	oracle.Longest()
	var walk func(text string, state pattern.State, left int)
	walk = func(text string, state pattern.State, left int) {
		if match := oracle.FindStringIndex(text); text != "" && a.Accepts(state) != (match != nil && match[1]-match[0] == len(text)) {
			t.Fatalf("%s accepts %q: %v", expression, text, a.Accepts(state))
		}
		for class := 0; class < len(labels) && left > 0; class++ {
			next := state
			if state != pattern.Dead {
				next = a.Step(state, class)
			}
			walk(text+labels[class], next, left-1)
		}
	}
	walk("", pattern.Start, 4)
}

func FuzzAutomatonAgreesWithRegexp(f *testing.F) {
	for _, expression := range []string{
		`\d+`, `^\d{2}\.\d$`, `(0|1)*10`, `.?é+`, `(?i)É0`, `[^0]*`, `1$|0^|\.`, `(?s).{2,3}`, `(1*)*0?`, `\d+(€|\.)?`, `(?m)^1+?$`,
	} {
		if _, err := pattern.Compile(expression, labels); err != nil {
			f.Fatalf("%s: %v", expression, err)
		}
		f.Add(expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		if a, err := pattern.Compile(expression, labels); err == nil {
			compare(t, expression, a)
		}
	})
}

func TestPrefixThatCannotEndIsDead(t *testing.T) {
	a, err := pattern.Compile(`0+A|1`, labels)
	if err != nil || a.Step(pattern.Start, 1) != pattern.Dead {
		t.Errorf("0 leads on, although A cannot follow it; error %v", err)
	}
}

func TestBadPatternsNameTheCause(t *testing.T) {
	for expression, cause := range map[string]string{
		`(\d`:            "malformed",
		`\d{2000}`:       "malformed",
		`[01]*1[01]{40}`: "too large",
		`[A-Z]{2}\d`:     `needs 'A'`,
		`\d+,\d\d`:       `needs ','`,
		`\b\d`:           `\b`,
		`1^0`:            "matches no text",
	} {
		if _, err := pattern.Compile(expression, labels); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", expression, err, cause)
		}
	}
}

func TestAListOfPostcodesIsWithinTheLimit(t *testing.T) {
	random, codes := rand.New(rand.NewPCG(1, 2)), make([]string, 10_000)
	for i := range codes {
		codes[i] = fmt.Sprintf("%05d", random.IntN(100_000))
	}
	a, err := pattern.Compile(strings.Join(codes, "|"), strings.Split("0123456789", ""))
	if err != nil {
		t.Fatal(err)
	}
	state := pattern.Start
	for _, digit := range codes[len(codes)-1] {
		state = a.Step(state, int(digit-'0'))
	}
	if !a.Accepts(state) {
		t.Error("the last code is not accepted")
	}
}
