package nist

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

type fields map[int]string

// The rows #.... #.... ####. packed, and in the modes of ITU-T T.6.
const (
	ellRaw    = "\x80\x80\xf0"
	ellGroup4 = "\x26\xab\xe0\xe0\x02\x00\x20"
)

// makeFile writes a header for 5×3 bits, unless the fields say otherwise.
func makeFile(changes fields, pixels string) []byte {
	all := fields{0: "288", widthAt: "5", heightAt: "3", depthAt: "1"}
	maps.Copy(all, changes)
	file := make([]byte, HeaderSize)
	for at, text := range all {
		copy(file[at:], text)
	}
	return append(file, pixels...)
}

func readAll(file []byte) (entries []image.Image, err error) {
	r, err := NewReader(bytes.NewReader(file))
	for err == nil && len(entries) < r.Entries {
		var entry Entry
		if entry, err = r.Next(); err == nil {
			entries = append(entries, entry())
		}
	}
	return entries, err
}

func reversed(pixels string) string {
	data := []byte(pixels)
	raster.ReverseBits(data)
	return string(data)
}

func TestBitmaps(t *testing.T) {
	whole, rows := []string{"#....\n#....\n####."}, []string{"#....", "#....", "####."}
	for name, c := range map[string]struct {
		file []byte
		want []string
	}{
		"raw":                    {makeFile(nil, ellRaw), whole},
		"raw, low bit first":     {makeFile(fields{sigbitAt: "1"}, reversed(ellRaw)), whole},
		"Group 4":                {makeFile(fields{compressAt: "2"}, ellGroup4), whole},
		"Group 4, low bit first": {makeFile(fields{compressAt: "2", sigbitAt: "1"}, reversed(ellGroup4)), whole},
		"cut from a parent":      {makeFile(fields{parXAt: "120", parYAt: "1"}, ellRaw), whole},
		"raw stack":              {makeFile(fields{parXAt: "5", parYAt: "1"}, ellRaw), rows},
		"Group 4 stack":          {makeFile(fields{compressAt: "2", parXAt: "5", parYAt: "1"}, ellGroup4), rows},
	} {
		entries, err := readAll(c.file)
		var got []string
		for _, entry := range entries {
			got = append(got, entry.(*bitmap.Bitmap).String())
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q and error %v, want %q", name, got, err, c.want)
		}
	}
}

func TestGreyStack(t *testing.T) {
	entries, err := readAll(makeFile(fields{depthAt: "8", parXAt: "5", parYAt: "1"}, "abcdefghijklmno"))
	if err != nil || len(entries) != 3 || string(entries[2].(*image.Gray).Pix) != "klmno" {
		t.Errorf("got %v and error %v", entries, err)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"header is missing":         []byte("288 apples"),
		"or cut short":              makeFile(nil, "")[:200],
		"is not a number":           makeFile(fields{heightAt: "-3"}, ""),
		"CCITT Group 3 compression": makeFile(fields{compressAt: "1"}, ""),
		"WSQ compression":           makeFile(fields{compressAt: "7"}, ""),
		"code 3 compression":        makeFile(fields{compressAt: "3"}, ""),
		"depth 24":                  makeFile(fields{depthAt: "24"}, ""),
		"depth 8 with code 2":       makeFile(fields{depthAt: "8", compressAt: "2"}, ""),
		"too large":                 makeFile(fields{widthAt: "60000", heightAt: "60000"}, ""),
		"fax data is damaged":       makeFile(fields{compressAt: "2"}, "\x00"+ellGroup4),
		"EOF":                       makeFile(fields{compressAt: "2"}, ellGroup4[:2]),
		"unexpected EOF":            makeFile(fields{heightAt: "9000000", parXAt: "5", parYAt: "3"}, ellRaw+"\x80"),
	} {
		if _, err := readAll(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestReadClasses(t *testing.T) {
	for text, want := range map[string]string{
		"3\n37\n4a\n4A\n":                    "7JJ",
		"\ufeff2\r\n\r\n 37 \r\n30\r\n\r\n":  "70",
		"1\n7a":                              "z",
		"\n":                                 `"" is not a count of labels`,
		"two\n":                              `"two" is not a count of labels`,
		"2\n37\n\n7\n":                       `label 2: "7" is not a character's ASCII code in hex, such as 37 for 7`,
		"1\n37\n37\n":                        "the file does not have the 1 labels that it announces",
		"2000000000\n37\n":                   "the file does not have the 2000000000 labels that it announces",
		"1\n" + strings.Repeat("3", 100_000): bufio.ErrTooLong.Error(),
	} {
		classes, err := ReadClasses(strings.NewReader(text))
		got := string(classes)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%.20q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(makeFile(nil, ellRaw))
	f.Add(makeFile(fields{depthAt: "8"}, "abcdefghijklmno"))
	f.Add(makeFile(fields{compressAt: "2", parXAt: "5", parYAt: "1"}, ellGroup4))
	f.Fuzz(func(t *testing.T, file []byte) {
		h, _ := ParseHeader(file)
		if h.Width*h.Height > 1<<14 {
			return // it would slow the search
		}
		entries, err := readAll(file)
		if err == nil && len(entries) != h.Entries {
			t.Fatalf("got %d entries, want %d", len(entries), h.Entries)
		}
		for _, entry := range entries {
			if entry.Bounds() != image.Rect(0, 0, h.Width, h.Height) {
				t.Fatalf("bounds are %v under the header %+v", entry.Bounds(), h)
			}
		}
	})
}

func FuzzReadClasses(f *testing.F) {
	f.Add("\ufeff2\r\n37\r\n\r\n4a\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		classes, err := ReadClasses(strings.NewReader(text))
		if err != nil {
			return
		}
		rewritten := fmt.Sprintf("%d % x", len(classes), string(classes))
		again, err := ReadClasses(strings.NewReader(strings.ReplaceAll(rewritten, " ", "\n")))
		if err != nil || !slices.Equal(again, classes) {
			t.Fatalf("%q came back as %q with error %v", classes, again, err)
		}
	})
}
