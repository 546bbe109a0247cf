package report_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// evaluate returns the built-in model's evaluation on the items, and its page.
func evaluate(t *testing.T, items []source.Item, minConfidence float64) (*glyphgram.Evaluation, string) {
	r := report.Evaluation{Model: "digits", MinConfidence: minConfidence}
	model, err := glyphgram.Digits().With(glyphgram.ClassifyOptions{Top: 10, MinConfidence: minConfidence})
	must(t, err)
	e, err := glyphgram.Evaluate(t.Context(), model, pipeline.Of(items...), glyphgram.Job{}, r.Observe)
	must(t, err)
	var html strings.Builder
	must(t, r.Write(t.Context(), &html, e, 0))
	return e, html.String()
}

func page(t *testing.T, items []source.Item) string {
	_, html := evaluate(t, items, 0)
	return html
}

// show opens a page in a browser, and returns its URL too.
func show(t *testing.T, html string) (*browser, string) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	b := openBrowser(t)
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, []byte(html), 0o666))
	b.open("file://" + path)
	return b, "file://" + path
}

const (
	openDrawers = `[...document.querySelectorAll(".drawer")].filter(drawer => drawer.checkVisibility()).map(drawer => drawer.innerText).join()`
	followed    = `location.hash || new Promise(done => addEventListener("hashchange", () => done()))`
)

func TestCellLeadsToItsImages(t *testing.T) {
	const awkward = `<b>"x"&<img src=x onerror=alert(1)>`
	random := rand.New(rand.NewPCG(1, 1))
	html := page(t, []source.Item{
		source.Image("right.png", "1", pen.Digits[1].Draw(random, 40)),
		source.Image(awkward+".png", "1", pen.Digits[7].Draw(random, 200)),
		source.Image("odd.png", awkward, pen.Digits[7].Draw(random, 40)),
		source.Image("blank.png", "7", bitmap.New(9, 9)),
	})
	b, address := show(t, html)
	if text := b.eval(openDrawers); text != "" {
		t.Errorf("before any click the page shows %q", text)
	}
	b.click(`.matrix .bad a`)
	b.eval(followed)
	if text := b.eval(openDrawers).(string); !strings.Contains(text, "Read as “\u20687\u2069”: 1") || !strings.Contains(text, awkward+".png") {
		t.Errorf("the cell shows %q", text)
	}
	if width := b.eval(`document.querySelector(":target img").naturalHeight`); width != 72.0 {
		t.Errorf("its picture is %v high", width)
	}
	if len(b.errors) > 0 {
		t.Errorf("console: %q", b.errors)
	}
	for _, url := range b.requests {
		if !strings.HasPrefix(url, "data:") && !strings.HasPrefix(url, address) {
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
	for labels, heading := range map[int]string{1200: "Classes, worst first", 1_000_000: "Mistakes, the most suspect label first: 5000"} {
		items := make([]source.Item, 5000)
		for i := range items {
			label := fmt.Sprint(random.IntN(labels), strings.Repeat(`"&`, 40))
			items[i] = source.Image(fmt.Sprint(strings.Repeat("<long>/", 50), i), label, pictures[i%len(pictures)])
		}
		if html := page(t, items); len(html) > 5_000_000 || !strings.Contains(html, heading) {
			t.Errorf("with %d labels the page has %d bytes, and should have %q", labels, len(html), heading)
		}
	}
}

// doubtful returns digits so small that the model is unsure of many, some under wrong labels.
func doubtful() []source.Item {
	random := rand.New(rand.NewPCG(4, 4))
	items := []source.Item{source.Image("blank", "0", bitmap.New(9, 9))}
	for i := range 600 {
		label := i
		if i%19 == 0 {
			label++
		}
		items = append(items, source.Image(strconv.Itoa(i), strconv.Itoa(label%10), pen.Digits[i%10].Draw(random, 8+i%7)))
	}
	return items
}

func TestThresholdsCanBeGivenBack(t *testing.T) {
	items := doubtful()
	plain, html := evaluate(t, items, 0)
	_, curve, _ := strings.Cut(html, `id="thresholds"`)
	rows := regexp.MustCompile(`<bdi>([\d.]+)</bdi><td><bdi>(\d+) \(.*?<bdi>(\d+)</bdi><td><bdi>([\d.]+%)`).FindAllStringSubmatch(curve, -1)
	if len(rows) < 3 {
		t.Fatalf("only the rows %q", rows)
	}
	for _, row := range rows {
		threshold, err := strconv.ParseFloat(row[1], 64)
		must(t, err)
		e, again := evaluate(t, items, threshold)
		kept := e.Total - e.Undecided
		got := fmt.Sprintf("%d %d %.2f%%", e.Undecided, kept-e.Correct, 100*float64(kept-e.Correct)/float64(kept))
		if want := strings.Join(row[2:], " "); got != want {
			t.Errorf("at %s the page says %s, but eval %s", row[1], want, got)
		}
		if !strings.HasSuffix(again, curve) || e.CalibrationError() != plain.CalibrationError() {
			t.Errorf("at %s the thresholds or the calibration have changed", row[1])
		}
		if threshold > 0 && !strings.Contains(again, "with --min-confidence "+row[1]) {
			t.Errorf("the page does not state the threshold %s", row[1])
		}
	}
}

func TestEveryMistakeIsNamed(t *testing.T) {
	seven := pen.Digits[7].Draw(rand.New(rand.NewPCG(5, 5)), 28)
	var items []source.Item
	for i := range 70 {
		items = append(items, source.Image(fmt.Sprintf("seven-%d.png", i), "1", seven))
	}
	html := page(t, items)
	for _, item := range items {
		if !strings.Contains(html, "<li>"+item.Name) {
			t.Errorf("%s is not listed", item.Name)
		}
	}
}

func TestManyClassesByKeyboardOnAPhone(t *testing.T) {
	const start, phoneWidth, tab, enter = "a name that is shared by many classes, no. ", 390, 9, 13
	random := rand.New(rand.NewPCG(6, 6))
	var items []source.Item
	for i := range 200 {
		label := strconv.Itoa(i % 10)
		if i < 37*3 {
			label = start + strconv.Itoa(i%37)
		}
		items = append(items, source.Image(fmt.Sprint("image-", i), label, pen.Digits[i%10].Draw(random, 28)))
	}
	items = append(items, source.Image("blank", start+"21", bitmap.New(9, 9)))
	b, _ := show(t, page(t, items))
	b.call("Emulation.setDeviceMetricsOverride", fields{"width": phoneWidth, "height": 844, "deviceScaleFactor": 1, "mobile": false})

	for what, holds := range map[string]string{
		"the page fits the width":        `document.documentElement.scrollWidth <= innerWidth`,
		"recall is on the first screen":  `(box => box.right <= innerWidth && box.bottom <= innerHeight)(document.querySelector("#classes tbody td:last-child").getBoundingClientRect())`,
		"all 47 classes are told apart":  `new Set([...document.querySelectorAll("#classes tbody th")].map(th => th.textContent)).size == 47`,
		"there are few tab stops":        `[...document.querySelectorAll("a, summary")].filter(e => e.tabIndex >= 0 && e.checkVisibility()).length < 15`,
		"row labels stay when scrolling": `document.querySelector(".matrix").scrollLeft = 500, document.querySelector(".matrix tbody th").getBoundingClientRect().left >= 0`,
	} {
		if b.eval(holds) != true {
			t.Errorf("it is not true that %s", what)
		}
	}
	b.press("Tab", tab)
	b.press("Enter", enter)
	b.eval(followed)
	if text := b.eval(openDrawers).(string); !strings.Contains(text, "no. 21\u2069”: 4 of 4 wrong") || !strings.Contains(text, "Undecided, no ink: 1") {
		t.Errorf("the first row leads to %q", text)
	}
}
