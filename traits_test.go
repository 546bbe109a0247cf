package glyphgram_test

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// inCell writes a symbol so many pixels across, at a height in a cell of 100.
func inCell(s pen.Symbol, side, middle int, random *rand.Rand) *image.Gray {
	cell, glyph := blankPaper(image.Pt(100, 100)), s.Draw(random, side)
	draw.Draw(cell, glyph.Rect.Add(image.Pt(50-side/2, middle-side/2)), glyph, image.Point{}, draw.Src)
	return cell
}

func turned(s pen.Symbol, angle float64) (t pen.Symbol) {
	sin, cos := math.Sincos(angle)
	for _, stroke := range s {
		var points []float64
		for i := 0; i < len(stroke); i += 2 {
			x, y := stroke[i]-5, stroke[i+1]-5
			points = append(points, 5+cos*x-sin*y, 5+sin*x+cos*y)
		}
		t = append(t, points)
	}
	return t
}

func TestTrainFindsWhatTellsTheClassesApart(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	ring, bar := pen.Digits[0], pen.Symbol{{5, 0, 5, 10}}
	boxed := func(cell *image.Gray) *image.Gray {
		for _, side := range []image.Rectangle{image.Rect(10, 10, 90, 12), image.Rect(10, 88, 90, 90), image.Rect(10, 10, 12, 90), image.Rect(88, 10, 90, 90)} {
			draw.Draw(cell, side, image.Black, image.Point{}, draw.Src)
		}
		return cell
	}
	for notice, write := range map[string]func(class int) image.Image{
		"by size":  func(class int) image.Image { return inCell(ring, 25<<class, 50, random) },
		"by place": func(class int) image.Image { return inCell(ring, 40, 22+28*class, random) },
		"by slant": func(class int) image.Image { return inCell(turned(bar, 0.7*float64(class-1)), 80, 50, random) },
		"--keep-box": func(class int) image.Image {
			cell := inCell(pen.Digits[3], 60, 50, random)
			return []image.Image{inCell(pen.Digits[3], 60, 50, random), boxed(cell), boxed(blankPaper(cell.Rect.Size()))}[class]
		},
		"--any-rotation": func(class int) image.Image {
			return inCell(turned(pen.Digits[3+class*class], 2*math.Pi*random.Float64()), 80, 50, random)
		},
		// Each class has a size of its own, which the shapes make needless.
		"": func(class int) image.Image { return inCell(pen.Digits[3*class+3], 40+25*class, 50, random) },
	} {
		t.Run(notice, func(t *testing.T) {
			random = rand.New(rand.NewPCG(5, 5))
			var items []source.Item
			for i := range 45 {
				items = append(items, source.Image("", "abc"[i%3:][:1], write(i%3)))
			}
			const learned = 24
			model, notices := trainNoting(t, items[:learned], glyphgram.TrainOptions{Learner: glyphgram.Learner{Effort: 0.2}})
			e := must(glyphgram.Evaluate(t.Context(), model, pipeline.Of(items[learned:]...), glyphgram.Job{}))
			if e.Accuracy() < 0.9 || !strings.Contains(notices, notice) || (notice == "") != (notices == "") {
				t.Errorf("%d of %d are right, after %q", e.Correct, e.Total, notices)
			}
			options := glyphgram.TrainOptions{AsGiven: true, Learner: glyphgram.Learner{Effort: 0.02, ShapeOnly: true}}
			if _, notices := trainNoting(t, items[:learned], options); notice != "" && strings.Contains(notices, notice) {
				t.Errorf("with the choices fixed: %q", notices)
			}
		})
	}
}

func TestFiveExamplesAddAClassToTheDigits(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains for seconds")
	}
	random, triangle := rand.New(rand.NewPCG(6, 6)), pen.Symbol{{5, 0, 9, 10}, {9, 10, 1, 10}, {1, 10, 5, 0}}
	var items []source.Item
	for range 105 {
		items = append(items, source.Image("", "triangle", triangle.Draw(random, 60)))
	}
	model := must(glyphgram.Digits().Extend(t.Context(), pipeline.Of(items[:5]...), glyphgram.Job{}))
	accuracy := func(m *glyphgram.Model, items glyphgram.Items) float64 {
		return must(glyphgram.Evaluate(t.Context(), m, items, glyphgram.Job{})).Accuracy()
	}
	mnist := source.Read(source.Options{}, testset.MNIST(t, "t10k-images-idx3-ubyte.gz"))
	added, before, after := accuracy(model, pipeline.Of(items[5:]...)), accuracy(glyphgram.Digits(), mnist), accuracy(model, mnist)
	t.Logf("the new class has %.0f%%, and MNIST goes from %.2f%% to %.2f%%", 100*added, 100*before, 100*after)
	if added < 0.9 || before-after >= 0.002 {
		t.Error("want 90% and a loss of under 0.2 point")
	}
}
