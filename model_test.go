package glyphgram_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encode(tb testing.TB, model *glyphgram.Model) []byte {
	var file bytes.Buffer
	if err := model.Encode(&file); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

// drawn returns n drawings of each of the given digits.
func drawn(n int, digits ...int) (items []source.Item, images []image.Image) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range n * len(digits) {
		digit := digits[i%len(digits)]
		images = append(images, pen.Digits[digit].Draw(random, 32))
		items = append(items, source.Image(strconv.Itoa(i), strconv.Itoa(digit), images[i]))
	}
	return items, images
}

var everyKind = map[string]glyphgram.TrainOptions{
	"weighted":          {},
	"weighted-quadtree": {Extractor: extract.Settings{Features: extract.Quadtree, Depth: 2}},
	"ttss":              {Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS}},
	"ttss-stochastic":   {Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS, Stochastic: true}},
	"ecgi":              {Learner: glyphgram.Learner{Algorithm: glyphgram.ECGI}},
	"ecgi-quadtree":     {Learner: glyphgram.Learner{Algorithm: glyphgram.ECGI, Substitutions: true}, Extractor: extract.Settings{Features: extract.Quadtree}},
	"ecgi-segments":     {Learner: glyphgram.Learner{Algorithm: glyphgram.ECGI, Stochastic: true}, Extractor: extract.Settings{Features: extract.Segments}},
}

func TestEveryKindOfModel(t *testing.T) {
	items, images := drawn(4, 0, 4, 7)
	for name, options := range everyKind {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options.Workers = 1
			file := encode(t, must(glyphgram.Train(t.Context(), pipeline.Of(items...), options)))
			options.Workers = 3
			if !bytes.Equal(file, encode(t, must(glyphgram.Train(t.Context(), pipeline.Of(items...), options)))) {
				t.Error("the model depends on the number of workers")
			}
			model := must(glyphgram.Decode(file))
			if !bytes.Equal(file, encode(t, model)) {
				t.Error("the model changes on the way through its file")
			}

			samples := must(glyphgram.Extract(t.Context(), pipeline.Of(items...), glyphgram.ExtractOptions{Extractor: options.Extractor}))
			i := 0
			for s, err := range samples {
				fromImage, fromSample := must(model.Classify(images[i])), must(model.ClassifySample(new(must(s, err))))
				explained := must(model.Explain(images[i], ""))
				if fromImage.Label != s.Label || fromImage.Confidence != fromSample.Confidence || explained.Best.Label != s.Label {
					t.Errorf("a %s: the image gives %+v, its sample %+v, and its explanation %+v", s.Label, fromImage, fromSample, explained.Best)
				}
				sum := 0.0
				for _, view := range explained.Reason.Votes {
					for _, vote := range view {
						sum += vote
					}
				}
				if math.Abs(sum-explained.Reason.Margin) > 1e-3 {
					t.Errorf("the votes add up to %g, but the margin is %g", sum, explained.Reason.Margin)
				}
				i++
			}
		})
	}
}

func TestOneModelServesManyGoroutines(t *testing.T) {
	items, images := drawn(5, 1, 2, 3, 8)
	var goroutines sync.WaitGroup
	for range 8 {
		goroutines.Go(func() {
			for i, img := range images {
				if result, err := glyphgram.Digits().Classify(img); err != nil || result.Label != items[i].Label {
					t.Errorf("a %s was read as %+v, %v", items[i].Label, result, err)
				}
			}
		})
	}
	goroutines.Wait()
}

func TestClassifyDoesNotAllocate(t *testing.T) {
	_, images := drawn(1, 8)
	// Under the race detector a sync.Pool drops some of what it is given, so one clean call is enough.
	least := math.Inf(1)
	for range 30 {
		least = min(least, testing.AllocsPerRun(1, func() { must(glyphgram.Digits().Classify(images[0])) }))
	}
	if least > 0 {
		t.Errorf("Classify allocates %g times", least)
	}
}

func TestDamagedAndNewerFilesAreRefused(t *testing.T) {
	items, _ := drawn(1, 0, 1)
	file := encode(t, must(glyphgram.Train(t.Context(), pipeline.Of(items...), everyKind["ttss"])))
	const version = len("glyphgram model\n")
	for i := range file {
		want := glyphgram.ErrDamaged
		if i < version {
			want = glyphgram.ErrNotModel
		}
		if _, err := glyphgram.Decode(file[:i]); !errors.Is(err, want) {
			t.Fatalf("cut to %d bytes: %v", i, err)
		}
		if i == version {
			want = glyphgram.ErrTooNew
		}
		changed := bytes.Clone(file)
		changed[i] ^= 4
		if _, err := glyphgram.Decode(changed); !errors.Is(err, want) {
			t.Fatalf("byte %d changed: %v", i, err)
		}
	}
}

// FuzzDecode mends the checksum, so that changes reach the learners' decoders.
func FuzzDecode(f *testing.F) {
	items, images := drawn(1, 0, 1)
	for _, options := range everyKind {
		if file := encode(f, must(glyphgram.Train(f.Context(), pipeline.Of(items...), options))); len(file) < 1<<16 {
			f.Add(file[:len(file)-4])
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := glyphgram.Decode(binary.LittleEndian.AppendUint32(bytes.Clone(data), crc32.ChecksumIEEE(data)))
		if err != nil {
			return
		}
		if _, err := glyphgram.Decode(encode(t, model)); err != nil {
			t.Errorf("a model that opened did not open again: %v", err)
		}
		if result, err := model.Classify(images[0]); err == nil && math.IsNaN(result.Confidence) {
			t.Error("the confidence is not a number")
		}
	})
}

func TestBadItemsStopAJobUnlessItTakesThem(t *testing.T) {
	items, images := drawn(2, 0, 1)
	items = append(items, source.Image("stray", "", images[0]), source.Image("blank", "1", image.NewGray(image.Rect(0, 0, 32, 32))))
	options := everyKind["ttss"]
	if _, err := glyphgram.Train(t.Context(), pipeline.Of(items...), options); err == nil || !strings.HasPrefix(err.Error(), "stray: ") {
		t.Errorf("without OnError: %v", err)
	}
	var failed []error
	options.OnError = func(err error) { failed = append(failed, err) }
	options.Tally = new(glyphgram.Tally)
	_, err := glyphgram.Train(t.Context(), pipeline.Of(items...), options)
	if err != nil || len(failed) != 1 || *options.Tally != (glyphgram.Tally{Done: 4, Skipped: 1, Failed: 1}) {
		t.Errorf("with OnError: %v, after %v and %+v", err, failed, options.Tally)
	}

	ctx, cancel := context.WithCancel(t.Context())
	options = glyphgram.TrainOptions{Job: glyphgram.Job{Progress: func(int, int) { cancel() }}}
	if _, err := glyphgram.Train(ctx, pipeline.Of(items[:4]...), options); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled while learning: %v", err)
	}
	cancel()
}

func TestAnUnknownSectionIsRefused(t *testing.T) {
	items, _ := drawn(1, 0, 1)
	file := encode(t, must(glyphgram.Train(t.Context(), pipeline.Of(items...), everyKind["ttss"])))
	file = bytes.Replace(file[:len(file)-4], []byte("extractor"), []byte("novelties"), 1)
	_, err := glyphgram.Decode(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
	if !errors.Is(err, glyphgram.ErrTooNew) || !strings.Contains(err.Error(), "novelties") {
		t.Errorf("got %v", err)
	}
}
