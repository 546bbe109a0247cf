package sample_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glyphgram/glyphgram/sample"
)

var jsonLines = []string{
	`{"source":"7/a.png","label":"7","string":"00122"}`,
	`{"label":"7","tree":"{s{a}{s{b}{c}}}"}`,
	`{"string":""}`,
	`{"label":"tab\there \"x\" سبعة","string":"αβ"}`,
	`{"label":"x","string":["the","cat"]}`,
	`{"tree":"{s{\\{}{\\\\}}"}`,
	`{"string":"0246|2064","starts":[[0,-1],[3,4]],"views":[{"string":"04","starts":[[1,1]]}],"copy":2,"extractor":{"features":"chain"}}`,
}

func TestJSONRoundTrip(t *testing.T) {
	for _, line := range jsonLines {
		s, err := sample.ParseJSON([]byte(line))
		if got := string(s.AppendJSON(nil)); err != nil || got != line {
			t.Errorf("%s\ncame back as\n%s, %v", line, got, err)
		}
	}
}

func TestJSONAsOtherProgramsWriteIt(t *testing.T) {
	s, err := sample.ParseJSON([]byte(`{"writer": 12, "label": 7, "source": null, "string": [0, 1, "2"], "extractor": null}`))
	if want := `{"label":"7","string":"012"}`; err != nil || string(s.AppendJSON(nil)) != want {
		t.Errorf("got %s, %v; want %s", s.AppendJSON(nil), err, want)
	}
}

func TestJSONErrorsNameTheCause(t *testing.T) {
	for line, want := range map[string]string{
		`{"label":"7"}`:                     `no "string" or "tree"`,
		`{"string":"a","tree":"{a}"}`:       "both",
		`{"string":12}`:                     "in quotes",
		`{"string":["a",""]}`:               "symbol 2 is empty",
		`{"tree":"{s{a}"}`:                  "unbalanced",
		`{"string":"0","starts":7}`:         `in field "starts"`,
		`{"tree":7}`:                        `number in field "tree"`,
		`{"string":"0|4","starts":[[0,0]]}`: "2 contours but 1 starts",
		`{"string":"084","starts":[[0,0]]}`: "not a chain code",
		`{"string":"0"}{"string":"1"}`:      "follows the object",
		`{"string":"0","label":[7]}`:        "a string or a number",
		`{"string":"01`:                     "unexpected end",
	} {
		if _, err := sample.ParseJSON([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
}

func FuzzParseJSON(f *testing.F) {
	for _, line := range jsonLines {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		s, err := sample.ParseJSON(line)
		if err != nil {
			return
		}
		written := s.AppendJSON(nil)
		again, err := sample.ParseJSON(written)
		if err != nil || !json.Valid(written) {
			t.Fatalf("wrote %s: %v", written, err)
		}
		if diff := cmp.Diff(s, again, cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	})
}

func Example() {
	s, err := sample.ParseJSON([]byte(`{"label": "7", "tree": "{root {a} {inner {b} {c}}}"}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	for child := range s.Tree.Children(0) {
		fmt.Println(s.Tree.Subtree(child))
	}
	fmt.Println(string(s.AppendJSON(nil)))
	// Output:
	// {a}
	// {inner{b}{c}}
	// {"label":"7","tree":"{root{a}{inner{b}{c}}}"}
}
