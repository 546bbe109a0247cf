package table

import (
	"io"
	"strings"
	"testing"
)

func TestCellsStayText(t *testing.T) {
	for _, test := range []struct{ cell, text, csv, tsv string }{
		{"=1+1", "=1+1", "'=1+1", "'=1+1"},
		{"@SUM(A1)", "@SUM(A1)", "'@SUM(A1)", "'@SUM(A1)"},
		{"-1.5", "-1.5", "-1.5", "-1.5"},
		{"-1.234,50", "-1.234,50", `"-1.234,50"`, "-1.234,50"},
		{"-.5", "-.5", "-.5", "-.5"},
		{"-1-2", "-1-2", "'-1-2", "'-1-2"},
		{"-Inf", "-Inf", "'-Inf", "'-Inf"},
		{"+", "+", "+", "+"},
		{`"a",b`, `"a",b`, `"""a"",b"`, `'"a",b`},
		{"a\tb\n", `a\tb\n`, "\"a\tb\n\"", `a\tb\n`},
		{`a\t`, `a\t`, `a\t`, `a\\t`},
		{"\x1b[2J", `\x1b[2J`, "\x1b[2J", `\x1b[2J`},
	} {
		check := func(name string, newWriter func(io.Writer) Writer, want string) {
			var row strings.Builder
			if err := newWriter(&row)(test.cell, "z"); err != nil || row.String() != want {
				t.Errorf("%q as %s: got %q, %v; want %q", test.cell, name, &row, err, want)
			}
		}
		check("text", Text, test.text+"\tz\n")
		check("CSV", CSV, test.csv+",z\n")
		check("TSV", TSV, test.tsv+"\tz\n")
	}
}

func TestAlignedCountsTerminalColumns(t *testing.T) {
	got := Aligned(1, [][]string{{"class", "n"}, {"漢字", "100"}, {"a\tb", "7"}, {"short"}})
	const want = `class    n
漢字   100
a\tb     7
short
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
