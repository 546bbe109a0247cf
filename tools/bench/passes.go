package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"strconv"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
	"github.com/glyphgram/glyphgram/thin"
)

func tracing(glyphs []glyph) pass {
	var bits bitmap.Bitmap
	var tracer contour.Tracer
	return func() (string, error) {
		contours := 0
		for _, g := range glyphs {
			bits.Threshold(g.Gray, 127)
			contours += len(tracer.Trace(&bits))
		}
		return fmt.Sprint(contours, " contours"), nil
	}
}

// thinning starts from packed pictures, as the peers start from their own form.
func thinning(rule thin.Rule) func([]glyph) pass {
	return func(glyphs []glyph) pass {
		packed := make([]bitmap.Bitmap, len(glyphs))
		for i, g := range glyphs {
			packed[i].Threshold(g.Gray, 127)
		}
		var skeleton bitmap.Bitmap
		var thinner thin.Thinner
		return func() (string, error) {
			left := 0
			for _, bits := range packed {
				skeleton.Reset(bits.Width, bits.Height)
				copy(skeleton.Words, bits.Words)
				if err := thinner.Thin(&skeleton, rule); err != nil {
					return "", err
				}
				left += skeleton.Count()
			}
			return fmt.Sprint(left, " pixels left"), nil
		}
	}
}

func extracting(features extract.Features) func([]glyph) pass {
	return func(glyphs []glyph) pass {
		return func() (string, error) {
			extractor, err := extract.New(extract.Settings{Features: features})
			if err != nil {
				return "", err
			}
			var s sample.Sample
			if err = extractor.Extract(glyphs[0].Gray, &s); errors.Is(err, ink.ErrNoInk) {
				return "no ink", nil
			}
			return fmt.Sprint(s.String.Len()+len(s.Tree), " symbols or nodes"), err
		}
	}
}

// loading decodes every item of an input.
func loading(path string) pass {
	warm(path)
	return func() (string, error) {
		done := 0
		for item, err := range source.Read(source.Options{}, path) {
			if err == nil && item.Sample == nil {
				err = item.WithImage(func(image.Image) error { return nil })
			}
			if err != nil {
				return "", err
			}
			done++
		}
		return fmt.Sprint(done, " done"), nil
	}
}

func decodingJPEG(data []byte) pass {
	return func() (string, error) {
		_, err := jpeg.Decode(bytes.NewReader(data))
		return "", err
	}
}

// labelling is a plain loop over [glyphgram.Model.Classify].
func labelling(model *glyphgram.Model, glyphs []glyph) pass {
	return func() (string, error) {
		right := 0
		for _, g := range glyphs {
			answer, err := model.Classify(g.Gray)
			if err != nil {
				return "", err
			}
			if answer.Label == strconv.Itoa(g.class) {
				right++
			}
		}
		return formatAccuracy(float64(right) / float64(len(glyphs))), nil
	}
}

func labellingDigits(glyphs []glyph) pass { return labelling(glyphgram.Digits(), glyphs) }

// streamingDigits does the job of labellingDigits in a pipeline.
func streamingDigits(workers int) func([]glyph) pass {
	return func(glyphs []glyph) pass {
		items := make([]source.Item, len(glyphs))
		for i, g := range glyphs {
			items[i] = source.Image("", strconv.Itoa(g.class), g.Gray)
		}
		return func() (string, error) {
			right := 0
			for prediction, err := range glyphgram.Digits().ClassifyAll(context.Background(), pipeline.Of(items...), workers) {
				if err != nil {
					return "", err
				}
				if prediction.Right() {
					right++
				}
			}
			return formatAccuracy(float64(right) / float64(len(glyphs))), nil
		}
	}
}

func formatAccuracy(share float64) string { return fmt.Sprintf("%.2f%% right", 100*share) }
