package dot

import "testing"

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"":           `""`,
		`<b>"x"&lt;`: `"<b>\"x\"&amp;lt;"`,
		`\N\`:        `"\\N\\"`,
		"a\tb\nc":    "\"a\tb\\nc\"",
		"\x1b\xff":   "\"\ufffd\ufffd\"",
		"سبعة":       `"سبعة"`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%q) = %s, want %s", text, got, want)
		}
	}
}
