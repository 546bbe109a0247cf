package main

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/jsontext"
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
confidence or the distance. A tie, an image with no ink and an answer below
--min-confidence are undecided, and have no label.`,
		Example: `  glyphgram classify seven.png
  glyphgram classify photos/ --top 3 --min-confidence 0.9
  glyphgram classify -m symbols.model scans.zip -o labels.csv`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := b.checkOutputs(append(inputs, flags.path), output); err != nil {
				return err
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			classes := len(model.Classes())
			rows := resultRows{scale: model.Scale(), top: min(top, classes)}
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
				return each(cmd.Context(), &b, predictions, func(p glyphgram.Prediction) error {
					b.done++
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
	scale infer.Scale
	top   int
}

// start writes any header, and returns the function that writes a row.
func (r resultRows) start(w io.Writer, format string) (func(glyphgram.Prediction) error, error) {
	switch format {
	case "jsonl":
		var line []byte
		return func(p glyphgram.Prediction) error {
			line = r.appendJSON(line[:0], p)
			_, err := w.Write(line)
			return err
		}, nil
	case "text":
		write := table.Text(w)
		return func(p glyphgram.Prediction) error { return write(r.text(p)...) }, nil
	}
	write := spreadsheet(w, format)
	header := []string{"source", "label", r.scoreName(), "undecided"}
	for place := range r.top {
		suffix := strconv.Itoa(place + 1)
		header = append(header, "label"+suffix, r.scoreName()+suffix)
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

func (r resultRows) appendJSON(line []byte, p glyphgram.Prediction) []byte {
	line = jsontext.AppendString(append(line, `{"source":`...), p.Item.Name)
	if p.Undecided != "" {
		line = jsontext.AppendString(append(line, `,"label":null,"undecided":`...), string(p.Undecided))
	} else {
		line = jsontext.AppendString(append(line, `,"label":`...), p.Label)
	}
	if r.scale == infer.Probability {
		line = appendScore(append(line, `,"confidence":`...), p.Confidence)
	} else if len(p.Ranking) > 0 {
		byLabel := slices.SortedFunc(slices.Values(p.Ranking), func(a, b glyphgram.Score) int { return cmp.Compare(a.Label, b.Label) })
		line = append(line, `,"distances":{`...)
		for _, score := range byLabel {
			line = append(appendScore(append(jsontext.AppendString(line, score.Label), ':'), score.Value), ',')
		}
		line[len(line)-1] = '}'
	}
	if r.top > 0 && len(p.Ranking) > 0 {
		line = append(line, `,"top":[`...)
		for _, score := range p.Ranking[:r.top] {
			line = jsontext.AppendString(append(line, `{"label":`...), score.Label)
			line = append(jsontext.AppendString(append(line, ','), r.scoreName()), ':')
			line = append(appendScore(line, score.Value), "},"...)
		}
		line[len(line)-1] = ']'
	}
	return append(line, "}\n"...)
}

func appendScore(line []byte, score float64) []byte {
	if math.IsInf(score, 0) {
		return append(line, "null"...)
	}
	return strconv.AppendFloat(line, score, 'g', -1, 64)
}
