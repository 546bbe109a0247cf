package glyphgram_test

import (
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// TestReadRealFields logs the figures of docs/results.md.
func TestReadRealFields(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads whole data sets")
	}
	var sure, sureAndRight int
	for _, set := range []struct {
		name string
		// ignored is what the set's labels leave out.
		ignored string
		least   float64
	}{
		{"cheques-test", `\D`, 85},
		{"vote-boxes", `^[x0]+`, 88},
		{"meters", `\D`, 65},
	} {
		ignored := regexp.MustCompile(set.ignored)
		var total, right, exact int
		for read, err := range glyphgram.Digits().ReadAll(t.Context(), source.Read(source.Options{}, testset.Path(t, "fields/"+set.name+".zip")), 0) {
			label := must(read, err).Item.Text()
			isRight := read.Undecided == "" && ignored.ReplaceAllString(read.Text, "") == ignored.ReplaceAllString(label, "")
			total, right, exact = total+1, right+count(isRight), exact+count(read.Text == label)
			if read.Confidence >= 0.98 {
				sure, sureAndRight = sure+1, sureAndRight+count(isRight)
			}
		}
		percent := 100 * float64(right) / float64(total)
		if t.Logf("%s: %.1f%% of %d; %d as labelled to the letter", set.name, percent, total, exact); percent < set.least {
			t.Errorf("%s: want %v%%", set.name, set.least)
		}
	}
	if t.Logf("at 0.98 or more: %d of %d are right", sureAndRight, sure); sure < 100 || 100*sureAndRight < 98*sure {
		t.Error("want 98% of at least 100")
	}
}

func count(holds bool) int { return map[bool]int{true: 1}[holds] }

// TestReadAmountsAndDatesOfUnseenDigits sets NIST's test digits in rows by other code than the model learned from.
func TestReadAmountsAndDatesOfUnseenDigits(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a whole data set")
	}
	digits := map[rune][]*image.Gray{}
	for _, digit := range testset.Images(t, "nist/digits-test.zip", 0) {
		scaled := imaging.Resize(digit.Image, 0, pen.LineHeight, imaging.Box)
		picture := image.NewGray(scaled.Rect)
		draw.Draw(picture, picture.Rect, scaled, image.Point{}, draw.Src)
		digits[rune(digit.Label[0])] = append(digits[rune(digit.Label[0])], picture)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var items []source.Item
	for i := range 500 {
		text := fmt.Sprintf("%d/%02d/%d", 1+random.IntN(28), 1+random.IntN(12), 1950+random.IntN(80))
		switch i % 5 {
		case 0:
			text = strings.ReplaceAll(text, "/", []string{".", "-"}[i%2])
		case 1, 2:
			text = fmt.Sprintf("%d%c%02d", random.IntN(1000), ".,"[i%2], random.IntN(100))
		case 3:
			text = fmt.Sprintf("%d,%03d.%02d", 1+random.IntN(99), random.IntN(1000), random.IntN(100))
		}
		picture, _ := pen.Line(random, text, func(r rune) *image.Gray {
			if digits[r] == nil {
				return nil
			}
			return digits[r][random.IntN(len(digits[r]))]
		})
		items = append(items, source.Image(text, text, picture))
	}
	e := must(glyphgram.EvaluateLines(t.Context(), glyphgram.Digits(), pipeline.Of(items...), glyphgram.Job{}))
	if t.Logf("composed amounts and dates: %.1f%% of %d", 100*e.Accuracy(), e.Total); e.Accuracy() < 0.96 {
		t.Errorf("want 96%%; mistakes: %v", e.Mistakes())
	}
}
