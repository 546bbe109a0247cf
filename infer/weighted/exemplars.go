package weighted

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// A model keeps about so many exemplars, and from so few to so many of each output.
// It keeps fewer where they are so long as to pass the limit in bytes.
const (
	exemplarsInAll              = 2400
	fewExemplars, manyExemplars = 3, 200
	exemplarBytesPerOutput      = 48 << 10
)

// exemplars returns some samples of each output, as JSON Lines.
func (t *trainer) exemplars(withPose bool) (lines []byte) {
	count := max(fewExemplars, min(exemplarsInAll/len(t.sampler.pools), manyExemplars))
	for _, p := range t.sampler.pools {
		// The first half are random ones, and the rest hard ones, which mark the borders.
		examples := slices.Clone(p.examples)
		if t.teacher != nil { // the few new ones must not be left to chance
			examples = slices.Concat(slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return !t.isNew(e) }), slices.DeleteFunc(examples, t.isNew))
		}
		slices.SortStableFunc(examples[min(count/2, len(examples)):], func(a, b example) int { return int(a.streak) - int(b.streak) })
		start, kept := len(lines), 0
		for _, e := range examples {
			if kept == count || len(lines)-start > exemplarBytesPerOutput {
				break
			}
			if int(e.first) >= len(t.set.Samples) {
				continue
			}
			s := &t.set.Samples[e.first]
			bare := sample.Sample{Label: s.Label, String: s.String, Tree: s.Tree}
			if withPose {
				bare.Pose = s.Pose
			}
			lines, kept = append(bare.AppendJSON(lines), '\n'), kept+1
		}
	}
	return lines
}

var errNoExemplars = &infer.SettingsError{Err: errors.New("a weighted model from glyphgram 0.1.0 cannot be added to; train a new one, which can")}

// Exemplars returns the few samples of each class that the model keeps.
func (m *Model) Exemplars() (samples []sample.Sample, _ error) {
	for line := range bytes.Lines(m.exemplars) {
		s, err := sample.ParseJSON(line)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", wire.ErrDamaged, err)
		}
		samples = append(samples, s)
	}
	if len(samples) == 0 {
		return nil, errNoExemplars
	}
	return samples, nil
}
