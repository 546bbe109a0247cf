package report_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

func page(t *testing.T, items []source.Item) []byte {
	var gallery report.Gallery
	model := glyphgram.Digits()
	e, err := glyphgram.Evaluate(t.Context(), model, pipeline.Of(items...), glyphgram.Job{}, gallery.Observe)
	must(t, err)
	var html bytes.Buffer
	must(t, gallery.Write(t.Context(), &html, e, model.Scale(), 0))
	return html.Bytes()
}

func TestCellLeadsToItsImages(t *testing.T) {
	const awkward = `<b>"x"&<img src=x onerror=alert(1)>`
	random := rand.New(rand.NewPCG(1, 1))
	html := page(t, []source.Item{
		source.Image("right.png", "1", pen.Digits[1].Draw(random, 40)),
		source.Image(awkward+".png", "1", pen.Digits[7].Draw(random, 200)),
		source.Image("odd.png", awkward, pen.Digits[7].Draw(random, 40)),
		source.Image("blank.png", "7", image.NewGray(image.Rect(0, 0, 9, 9))),
	})
	b := openBrowser(t)
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, html, 0o666))
	b.open("file://" + path)

	const shown = `[...document.querySelectorAll(".cell")].filter(cell => cell.checkVisibility()).map(cell => cell.innerText).join()`
	if text := b.eval(shown); text != "" {
		t.Errorf("before any click the page shows %q", text)
	}
	b.click(`a[href="#cell-0-1"]`)
	b.eval(`location.hash || new Promise(done => addEventListener("hashchange", () => done()))`)
	if text := b.eval(shown).(string); !strings.Contains(text, "1 read as 7: 1") || !strings.Contains(text, awkward+".png") {
		t.Errorf("the cell shows %q", text)
	}
	if width := b.eval(`document.querySelector(":target img").naturalWidth`); width != 72.0 {
		t.Errorf("its picture is %v wide", width)
	}
	if len(b.errors) > 0 {
		t.Errorf("console: %q", b.errors)
	}
	for _, url := range b.requests {
		if !strings.HasPrefix(url, "data:") && !strings.HasPrefix(url, "file://"+path) {
			t.Errorf("the page asked for %s", url)
		}
	}
}

func TestPageStaysSmall(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var pictures []image.Image
	for i := range 50 {
		pictures = append(pictures, pen.Digits[i%10].Draw(random, 28))
	}
	items := make([]source.Item, 20_000)
	for i := range items {
		label := fmt.Sprint(random.IntN(2000), strings.Repeat(`"&`, 40))
		items[i] = source.Image(fmt.Sprint(strings.Repeat("<long>/", 50), i), label, pictures[i%len(pictures)])
	}
	if size := len(page(t, items)); size > 5_000_000 {
		t.Errorf("the page has %d bytes", size)
	}
}
