package main

import (
	"io"
	"math"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/infer"
)

func newClassify() *cobra.Command {
	var (
		b      batch
		flags  modelFlags
		top    int
		output string
		format string
	)
	cmd := &cobra.Command{
		Use:   "classify INPUT... [-m MODEL]",
		Short: "Label images or samples",
		Long: `Classify prints a row for each image or sample: its name, its label, and the
confidence or the distance. A picture with no ink, with several glyphs or with
one of no known class is undecided, and has no label. So are a tie and an answer
below --min-confidence.`,
		Example: `  glyphgram classify seven.png
  glyphgram classify photos/ --top 3 --min-confidence 0.9
  glyphgram classify -m symbols.model scans.zip -o labels.csv`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := b.checkOutputs(inputs, output); err != nil {
				return err
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			classes := len(model.Classes())
			if only := flags.options.Only; len(only) > 0 {
				classes = min(classes, len(only))
			}
			rows := resultRows{scale: model.Scale(), top: min(top, classes), answer: "label"}
			flags.options.Top = rows.top
			if format == "jsonl" && rows.scale == infer.Distance {
				flags.options.Top = classes
			}
			if model, err = model.With(flags.options); err != nil {
				return err
			}
			predictions := model.ClassifyAll(cmd.Context(), b.read(cmd.Context(), inputs, output), b.job().Workers)
			return b.writeRows(output, func(w io.Writer) error {
				write, err := rows.start(w, format)
				if err != nil {
					return err
				}
				pointToRead := sync.OnceFunc(func() { b.notice("a picture of several glyphs has no one label; 'glyphgram read' reads it") })
				return glyphgram.Each(cmd.Context(), b.job(), predictions, func(p glyphgram.Prediction) error {
					if p.Undecided == glyphgram.SeveralGlyphs {
						pointToRead()
					}
					return write(p)
				})
			})
		},
	}
	flags.register(cmd)
	countFlag(cmd, &top, "top", "list the N best classes")
	formatFlag(cmd, &format, &output, "the kind of row", "text", "jsonl", "tsv", "csv")
	outputFlag(cmd, &output)
	b.register(cmd)
	return cmd
}

// resultRows writes predictions.
type resultRows struct {
	scale  infer.Scale
	top    int
	answer string // the heading of what is answered
}

// start writes any header, and returns the function that writes a row.
func (r resultRows) start(w io.Writer, format string) (func(glyphgram.Prediction) error, error) {
	switch format {
	case "jsonl":
		encoder := newJSONEncoder(w)
		return func(p glyphgram.Prediction) error { return encoder.Encode(r.json(p)) }, nil
	case "text":
		write := table.Text(w)
		return func(p glyphgram.Prediction) error { return write(r.text(p)...) }, nil
	}
	write := spreadsheet(w, format)
	header := []string{"source", r.answer, r.scoreName(), "undecided"}
	for place := range r.top {
		suffix := strconv.Itoa(place + 1)
		header = append(header, r.answer+suffix, r.scoreName()+suffix)
	}
	return func(p glyphgram.Prediction) error {
		cells := r.appendRanking([]string{p.Item.Name, p.Label, r.score(p), string(p.Undecided)}, p.Ranking)
		return write(append(cells, make([]string, len(header)-len(cells))...)...)
	}, write(header...)
}

func spreadsheet(w io.Writer, format string) table.Writer {
	if format == "csv" {
		return table.CSV(w)
	}
	return table.TSV(w)
}

func (r resultRows) scoreName() string {
	if r.scale == infer.Distance {
		return "distance"
	}
	return "confidence"
}

func (r resultRows) score(p glyphgram.Prediction) string {
	if p.Undecided == glyphgram.NoInk {
		return ""
	}
	return r.number(p.Confidence + p.Distance) // one of them is 0
}

func (r resultRows) number(score float64) string {
	if r.scale == infer.Distance {
		return strconv.FormatFloat(score, 'f', -1, 64)
	}
	return strconv.FormatFloat(score, 'f', 4, 64)
}

func (r resultRows) appendRanking(cells []string, ranking []glyphgram.Score) []string {
	for _, score := range ranking {
		cells = append(cells, score.Label, r.number(score.Value))
	}
	return cells
}

func (r resultRows) text(p glyphgram.Prediction) []string {
	switch {
	case p.Undecided != "":
		return r.appendRanking([]string{p.Item.Name, "?", "(" + string(p.Undecided) + ")"}, p.Ranking)
	case r.top > 0:
		return r.appendRanking([]string{p.Item.Name}, p.Ranking)
	}
	return []string{p.Item.Name, p.Label, r.score(p)}
}

type resultJSON struct {
	Source     string              `json:"source"`
	Label      *string             `json:"label"`
	Undecided  glyphgram.Undecided `json:"undecided,omitempty"`
	Confidence *float64            `json:"confidence,omitempty"`
	Distances  map[string]*float64 `json:"distances,omitempty"`
	Top        []scoreJSON         `json:"top,omitempty"`
}

type scoreJSON struct {
	Label      string    `json:"label"`
	Confidence *float64  `json:"confidence,omitempty"`
	Distance   **float64 `json:"distance,omitempty"` // absent, null or a number
}

func (r resultRows) json(p glyphgram.Prediction) resultJSON {
	row := resultJSON{Source: p.Item.Name, Undecided: p.Undecided}
	if p.Undecided == "" {
		row.Label = new(p.Label)
	}
	if r.scale == infer.Probability {
		row.Confidence = new(p.Confidence)
	} else {
		row.Distances = map[string]*float64{}
		for _, score := range p.Ranking {
			row.Distances[score.Label] = finite(score.Value)
		}
	}
	for _, score := range p.Ranking[:min(r.top, len(p.Ranking))] {
		if r.scale == infer.Probability {
			row.Top = append(row.Top, scoreJSON{Label: score.Label, Confidence: new(score.Value)})
		} else {
			row.Top = append(row.Top, scoreJSON{Label: score.Label, Distance: new(finite(score.Value))})
		}
	}
	return row
}

// finite returns nil, which JSON has as null, for the distance to a class that cannot be reached.
func finite(distance float64) *float64 {
	if math.IsInf(distance, 0) {
		return nil
	}
	return &distance
}
