package glyphgram

import (
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// blanks holds the names of the training images without ink, by label.
type blanks map[string][]string

// settle returns the class of blank images: the known one, or else the one class
// in which they outnumber the samples. It has the job skip those of other classes.
func (b blanks) settle(known blankClass, samples []sample.Sample, job Job) blankClass {
	labels := slices.Sorted(maps.Keys(b))
	if known.label == "" && len(labels) > 0 {
		inked := map[string]int{}
		for i := range samples {
			inked[samples[i].Label]++
		}
		mostlyBlank := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return len(b[label]) <= inked[label] || infer.IsStray(label) })
		if len(mostlyBlank) == 1 {
			known.label = mostlyBlank[0]
			job.noticef("the images of %q have no ink, so the model gives that label to any image without ink", known.label)
		} else if len(mostlyBlank) > 1 {
			job.noticef("the model cannot tell %q apart: their images have no ink", mostlyBlank)
		}
	}
	for _, label := range labels {
		if label == known.label {
			known.images += len(b[label])
			continue
		}
		for _, name := range b[label] {
			job.skipAfterAll(name, "it has no ink")
		}
	}
	return known
}
