package sample_test

import (
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/sample"
)

func TestWordsKeepTheirSymbols(t *testing.T) {
	for _, c := range []struct{ given, want []string }{
		{[]string{"α", "b"}, []string{"α", "b"}},
		{[]string{"ab", "c"}, []string{"ab", "c"}},
		{[]string{"", "ab"}, []string{"ab"}},
		{[]string{"ab", "cd", ""}, []string{"ab", "cd"}},
	} {
		if s := sample.Words(c.given...); !slices.Equal(s.Symbols(), c.want) || s.Len() != len(c.want) {
			t.Errorf("%q became %d symbols, %q", c.given, s.Len(), s.Symbols())
		}
	}
}
