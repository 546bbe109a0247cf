package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/infer"
)

// With cardBytes and the limits on classes, nameBytes keeps a page under 5 MB.
const (
	nameBytes    = 800_000
	longestLabel = 24
)

// An Evaluation collects what the page of an evaluation shows, beside its counts.
type Evaluation struct {
	// Model says in words what was evaluated.
	Model         string
	MinConfidence float64
	Failures      Failures
	Gallery
}

// A view is an evaluation on its way to a page.
type view struct {
	*glyphgram.Evaluation
	classes []glyphgram.ClassCount
	short   map[string]string              // the name shown for each label
	cells   map[glyphgram.Outcome]*section // where the items of each outcome are shown
	shown   []glyphgram.Outcome            // the cells in drawers, most wanted first
}

// Write writes the page for an evaluation whose predictions the gallery observed.
func (r *Evaluation) Write(ctx context.Context, w io.Writer, e *glyphgram.Evaluation, workers int) error {
	v := &view{Evaluation: e, classes: e.Classes(), cells: map[glyphgram.Outcome]*section{}}
	v.short = draw.ShortNames(Labels(v.classes), longestLabel)
	p := &page{Title: percent(e.Accuracy()) + " right", Notes: r.summary(e), Failures: &r.Failures}
	if e.Characters > 0 {
		p.Notes = append(p.Notes, "The "+CharacterErrors(e)+".")
	}
	layout := v.byClass
	if v.labelsAreRare() {
		layout = v.byItem
	}
	var orders []order
	p.Sections, orders = layout(&r.Gallery)
	if curve := e.Rejections(); curve[0].Errors > 0 {
		p.Sections = append(p.Sections, thresholds(curve, e.Total, e.Scale))
	}
	if err := fill(ctx, orders, workers); err != nil {
		return err
	}
	v.nameMistakes()
	return p.write(w)
}

// labelsAreRare reports whether figures for each label would say nothing, as for whole numbers.
func (v *view) labelsAreRare() bool {
	const leastUseful = 3 // items to a label, on average
	labels := len(v.worstFirst())
	return labels > mostMapped && v.Total < leastUseful*labels
}

const suspectsNote = "Each shows its label → the model's answer. Where the model strongly prefers another answer, the label is often what is wrong."

// byClass lays out the class table and the matrix, with drawers for their items.
func (v *view) byClass(g *Gallery) (sections []*section, orders []order) {
	classes, drawers := v.classTable()
	sections = []*section{classes}
	if v.Correct < v.Total {
		suspects := &section{ID: "suspects", Title: "The most suspect labels", Note: suspectsNote}
		sections = append(sections, suspects)
		for _, x := range g.suspects {
			orders = append(orders, v.order(x, suspects))
		}
	}
	for place := range perCell {
		for _, outcome := range v.shown {
			if kept := g.cells[outcome]; place < len(kept) {
				orders = append(orders, v.order(kept[place], v.cells[outcome]))
			}
		}
	}
	return slices.Concat(sections, []*section{v.matrix()}, drawers), orders
}

// byItem lays out all mistakes in one section.
func (v *view) byItem(g *Gallery) (sections []*section, orders []order) {
	const mostShown = 300
	if v.Correct == v.Total {
		return nil, nil
	}
	s := &section{ID: "suspects", Title: fmt.Sprintf("Mistakes, the most suspect label first: %d", v.Total-v.Correct), Note: suspectsNote}
	var mistakes []exhibit
	for _, outcome := range v.Mistakes() {
		mistakes, v.cells[outcome] = append(mistakes, g.cells[outcome]...), s
	}
	slices.SortStableFunc(mistakes, bySuspicion)
	for _, x := range mistakes[:min(len(mistakes), mostShown)] {
		orders = append(orders, v.order(x, s))
	}
	return []*section{s}, orders
}

func (r *Evaluation) summary(e *glyphgram.Evaluation) []string {
	low, high := e.Interval()
	counts := fmt.Sprintf("%d of %d. The 95%% confidence interval is %s to %s.", e.Correct, e.Total, percent(low), percent(high))
	if e.Scale == infer.Probability {
		counts += fmt.Sprintf(" Confidence is off by %s on average.", percent(e.CalibrationError()))
	}
	model := "Model: " + table.Escape(r.Model)
	if r.MinConfidence > 0 {
		model += ", with --min-confidence " + decimal(r.MinConfidence)
	}
	notes := []string{counts, model + "."}
	if e.Undecided > 0 {
		notes = append(notes, "Undecided, and counted as wrong: "+Reasons(e)+".")
	}
	return notes
}

// Labels returns the label of each class.
func Labels(classes []glyphgram.ClassCount) []string {
	labels := make([]string, len(classes))
	for i, c := range classes {
		labels[i] = c.Label
	}
	return labels
}

// Reasons lists the counts of undecided answers, as in "low confidence (3), no ink (1)".
func Reasons(e *glyphgram.Evaluation) string {
	var parts []string
	counts := e.Reasons()
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%s (%d)", reason, counts[reason]))
	}
	return strings.Join(parts, ", ")
}

func (v *view) name(label string) string { return cmp.Or(table.Escape(v.short[label]), "(blank)") }

func (v *view) answer(outcome glyphgram.Outcome) string {
	if outcome.Undecided != "" {
		return "? " + string(outcome.Undecided)
	}
	return v.name(outcome.Predicted)
}

func (v *view) order(x exhibit, s *section) order {
	c := card{Label: v.name(x.outcome.Actual), Answer: v.answer(x.outcome)}
	switch {
	case x.outcome.Undecided != "" && x.outcome.Undecided != glyphgram.LowConfidence:
	case v.Scale == infer.Probability:
		c.Score = percent(x.sureness)
	default:
		c.Score = fmt.Sprintf("lead %g", x.sureness)
	}
	return order{c, x.item, s}
}

// nameMistakes lists the mistakes of each section that has too few cards for them.
func (v *view) nameMistakes() {
	counts := map[*section]int{}
	for outcome, s := range v.cells {
		counts[s] += v.Confusion[outcome]
	}
	room := budget(nameBytes)
	for _, suspect := range v.Suspects() {
		s := v.cells[suspect.Outcome]
		if s == nil || len(s.Cards) == counts[s] {
			continue
		}
		if name := table.Escape(suspect.Name); room.spend(len("<li>"), name) {
			s.Names = append(s.Names, name)
		} else {
			s.Note = "The page has no room for every name; eval --mistakes lists them all."
		}
	}
}

// CharacterErrors words the character error rate of an evaluation of lines.
func CharacterErrors(e *glyphgram.Evaluation) string {
	return fmt.Sprintf("character error rate is %.2f%% (%d edits in %d characters)", 100*e.CharacterErrorRate(), e.Edits, e.Characters)
}
