package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/infer"
)

func newInspect() *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use:   "inspect [MODEL]",
		Short: "Show a model's settings, classes and sizes",
		Example: `  glyphgram inspect symbols.model
  glyphgram inspect --format json    # the built-in digit model`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			model, err := loadModel(append(args, "")[0])
			if err != nil {
				return err
			}
			return writeOutput(stdout, func(w io.Writer) error {
				if format == "json" {
					return writeJSON(w, modelJSON(model))
				}
				return writeModel(w, model)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "the kind of output", "text", "json")
	return cmd
}

func writeModel(w io.Writer, model *glyphgram.Model) error {
	summary := model.Summary()
	var rows [][]string
	if characters := model.LineClasses(); characters != nil {
		rows = append(rows, []string{"lines of", strings.Join(characters, " ")})
	}
	if model.Algorithm() == "" {
		_, err := io.WriteString(w, table.Aligned(2, rows))
		return err
	}
	rows = append(rows, []string{"learner", string(model.Algorithm())})
	for _, fact := range summary.Settings {
		rows = append(rows, []string{fact.Name, fmt.Sprint(fact.Value)})
	}
	extractor := "none: it reads strings or trees, not images"
	if settings, ok := model.Extractor(); ok {
		extractor = settings.String()
	}
	rows = append(rows, []string{"extractor", extractor}, []string{"classes", fmt.Sprint(len(summary.Classes))}, nil)
	settings := table.Aligned(2, rows)

	rows = [][]string{{"class"}}
	for class, label := range model.Classes() {
		row := []string{label}
		for _, fact := range summary.Classes[class] {
			if len(row) == len(rows[0]) {
				rows[0] = append(rows[0], fact.Name)
			}
			row = append(row, fmt.Sprint(fact.Value))
		}
		rows = append(rows, row)
	}
	_, err := io.WriteString(w, settings+table.Aligned(1, rows))
	return err
}

func modelJSON(model *glyphgram.Model) map[string]any {
	summary := model.Summary()
	var classes []map[string]any
	for class, label := range model.Classes() {
		classes = append(classes, factsByName(append(summary.Classes[class], infer.Fact{Name: "label", Value: label})))
	}
	fields := map[string]any{"learner": model.Algorithm(), "settings": factsByName(summary.Settings), "classes": classes, "extractor": nil, "line_classes": model.LineClasses()}
	if settings, ok := model.Extractor(); ok {
		fields["extractor"] = json.RawMessage(settings.String())
	}
	return fields
}

func factsByName(facts []infer.Fact) map[string]any {
	fields := map[string]any{}
	for _, fact := range facts {
		fields[fact.Name] = fact.Value
	}
	return fields
}
