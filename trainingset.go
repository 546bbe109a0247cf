package glyphgram

import (
	"cmp"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/parallel"
	"github.com/glyphgram/glyphgram/sample"
)

// trainingSet returns the samples and, if the corpus distorts, their variations and strays.
func (c *corpus) trainingSet(job Job) *infer.TrainingSet {
	set := &infer.TrainingSet{Samples: c.samples, Silhouettes: c.adopted.AnyRotation, Workers: job.Workers, Progress: job.Progress}
	if !c.distorts || c.samples[0].Extractor == nil {
		return set
	}
	var known []*extract.Glyph
	examples, classes := 0, map[string]bool{}
	for i := range c.samples {
		if s := &c.samples[i]; s.Copy == 0 && !infer.IsStray(s.Label) {
			examples, classes[s.Label] = examples+1, true
			if c.glyphs[i] != nil {
				known = append(known, c.glyphs[i])
			}
		}
	}
	glyphs := slices.Concat(c.glyphs, c.addStrays(set, known, examples))
	if len(known) == 0 {
		return set
	}
	set.NewDistorter = func() infer.Distorter {
		extractor := newExtractor(c.adopted)
		extractor.Adapt(examples / len(classes))
		return func(i int, seed uint64, dst *sample.Sample) {
			if glyphs[i] == nil {
				*dst = set.Samples[i].Clone()
			} else {
				extractor.Distort(glyphs[i], seed, dst)
			}
		}
	}
	return set
}

// addStrays gives the set scribbles and rows of the known glyphs, and returns their glyphs.
func (c *corpus) addStrays(set *infer.TrainingSet, known []*extract.Glyph, examples int) []*extract.Glyph {
	// Each is distorted afresh whenever it is shown, so a few go a long way.
	const perExample, usual, growth = 20, 2000, 6
	count := min(perExample*examples, usual+examples/growth)
	glyphs, extractors := make([]*extract.Glyph, count), newExtractors(c.adopted, set.WorkerLimit())
	set.Strays = make([]sample.Sample, count)
	parallel.For(len(extractors), count, func(worker, i int) {
		e, stray := extractors[worker], &set.Strays[i]
		const oneScribbleIn = 3
		if i%oneScribbleIn > 0 && len(known) > 0 {
			glyphs[i], stray.Label = e.Row(known, uint64(i)), infer.SeveralGlyphsLabel
		}
		if glyphs[i] == nil {
			glyphs[i], stray.Label = e.Scribble(uint64(i)), infer.NoClassLabel
		}
		e.DescribeFirst(glyphs[i], stray)
	})
	return glyphs
}

func newExtractors(resolved extract.Settings, count int) (extractors []*extract.Extractor) {
	for range count {
		extractors = append(extractors, newExtractor(resolved))
	}
	return extractors
}

// recall adds to the corpus the exemplars that a model keeps, if any, and returns their number.
func (c *corpus) recall(model infer.Incremental) (int, error) {
	rehearser, ok := model.(infer.Rehearser)
	if !ok {
		return 0, nil
	}
	exemplars, err := rehearser.Exemplars()
	for _, s := range exemplars {
		s.Extractor = c.samples[0].Extractor
		err = cmp.Or(err, c.add(example{name: "an exemplar", sample: s}))
	}
	return len(exemplars), err
}
