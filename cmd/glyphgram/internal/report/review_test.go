package report_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
)

func TestReviewShowsTheLeastSureFirst(t *testing.T) {
	var review report.Review
	const readings = 1000
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(readings) {
		reading := glyphgram.Reading{Text: fmt.Sprintf("<i>%04d", i), Confidence: 0.97 + 0.03*float64(i)/readings}
		if i == 0 {
			reading = glyphgram.Reading{Undecided: glyphgram.NoFit, Confidence: 1}
		}
		review.AddPart("page", "field", image.NewGray(image.Rect(0, 0, 8, 8)), reading)
	}
	var page bytes.Buffer
	must(t, review.Write(&page))
	shown := regexp.MustCompile(`&lt;i&gt;\d{4}`).FindAllString(page.String(), -1)
	if len(shown) != 333+200 || !slices.IsSorted(shown) || !strings.HasSuffix(shown[len(shown)-1], "0533") {
		t.Errorf("it shows %v", shown)
	}
	for _, want := range []string{"334 of 1000 readings to check", "no room for the last 466"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("it does not say %q", want)
		}
	}
	if undecided := strings.Index(page.String(), string(glyphgram.NoFit)); undecided < 0 || undecided > strings.Index(page.String(), shown[0]) {
		t.Error("the undecided reading is not first")
	}
}

func TestReviewIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes hundreds of pictures")
	}
	var review report.Review
	noise := image.NewGray(image.Rect(0, 0, 640, 80))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for range 30_000 {
		review.AddPart("page", "field", noise, glyphgram.Reading{Undecided: glyphgram.NoClass})
	}
	var page bytes.Buffer
	if must(t, review.Write(&page)); page.Len() > 17<<20 || !strings.Contains(page.String(), "Undecided: 30000") {
		t.Errorf("the page has %d bytes", page.Len())
	}
}
