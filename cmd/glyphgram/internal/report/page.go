package report

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/infer"
)

// Beyond these counts, only the classes and cells with the most mistakes are shown.
const (
	mostListed = 1000
	mostMapped = 80
	mostCells  = 2500
)

//go:embed page.html
var pageSource string

type page struct {
	*glyphgram.Evaluation
	Low, High    float64
	ByConfidence bool
	ClassCount   int
	Listed       []glyphgram.ClassCount
	Partial      bool // whether the heat map leaves something out
	HeatMap      *draw.Canvas
	Cells        []*cell
	Confident    []card
	Curve        *draw.Canvas
	Thresholds   []glyphgram.Rejection
}

type cell struct {
	glyphgram.Outcome
	ID    string
	Count int
	Cards []card
}

// Write writes the page for an evaluation whose predictions the gallery observed.
func (g *Gallery) Write(ctx context.Context, w io.Writer, e *glyphgram.Evaluation, scale infer.Scale, workers int) error {
	classes, curve := e.Classes(), e.Rejections()
	p := &page{
		Evaluation: e, ByConfidence: scale == infer.Probability, ClassCount: len(classes), Listed: worst(classes, mostListed),
		Curve: draw.RejectionCurve(curve, e.Total), Thresholds: halvings(curve),
	}
	p.Low, p.High = e.Interval()
	p.mapConfusion(worst(classes, mostMapped))

	var orders []order
	for _, prediction := range g.confident {
		orders = append(orders, order{prediction, &p.Confident})
	}
	for place := range perCell {
		for _, c := range p.Cells {
			if kept := g.cells[c.Outcome]; place < len(kept) {
				orders = append(orders, order{kept[place], &c.Cards})
			}
		}
	}
	if err := fill(ctx, orders, workers); err != nil {
		return err
	}
	functions := template.FuncMap{"percent": percent, "shown": shown}
	return template.Must(template.New("page").Funcs(functions).Parse(pageSource)).Execute(w, p)
}

// worst returns at most n classes, those with the most mistakes, in their own order.
func worst(classes []glyphgram.ClassCount, n int) []glyphgram.ClassCount {
	mistakes := func(c glyphgram.ClassCount) int { return c.Actual + c.Predicted - 2*c.Correct }
	classes = slices.SortedStableFunc(slices.Values(classes), func(a, b glyphgram.ClassCount) int { return mistakes(b) - mistakes(a) })
	classes = classes[:min(n, len(classes))]
	slices.SortFunc(classes, func(a, b glyphgram.ClassCount) int { return cmp.Compare(a.Label, b.Label) })
	return classes
}

// halvings picks the points of a curve at which the errors have halved again.
func halvings(curve []glyphgram.Rejection) []glyphgram.Rejection {
	var picked []glyphgram.Rejection
	limit := curve[0].Errors / 2
	for _, r := range curve[1:] {
		if r.Errors <= limit && !math.IsInf(r.Threshold, 0) {
			picked, limit = append(picked, r), r.Errors/2
		}
	}
	return picked
}

// mapConfusion sets the heat map of the given classes, and the cells that it links to.
func (p *page) mapConfusion(classes []glyphgram.ClassCount) {
	heatMap := draw.HeatMap{RowTitle: "labelled", ColumnTitle: "read as"}
	places := map[string]int{"": len(classes)}
	var outcomes []glyphgram.Outcome
	for i, class := range classes {
		places[class.Label] = i
		heatMap.Rows = append(heatMap.Rows, shown(class.Label))
		if class.Correct > 0 {
			outcomes = append(outcomes, glyphgram.Outcome{Actual: class.Label, Predicted: class.Label})
		}
	}
	heatMap.Columns = heatMap.Rows
	if p.Undecided > 0 {
		heatMap.Columns = append(slices.Clone(heatMap.Rows), "?")
	}
	mistakes := p.Mistakes()
	for _, outcome := range append(outcomes, mistakes...) {
		row, hasRow := places[outcome.Actual]
		column, hasColumn := places[outcome.Predicted]
		if !hasRow || !hasColumn || len(p.Cells) == mostCells {
			continue
		}
		c := &cell{Outcome: outcome, ID: fmt.Sprintf("cell-%d-%d", row, column), Count: p.Confusion[outcome]}
		heat := classes[row].Recall()
		if row != column {
			heat = math.Sqrt(float64(c.Count) / float64(p.Confusion[mistakes[0]]))
		}
		p.Cells = append(p.Cells, c)
		heatMap.Cells = append(heatMap.Cells, draw.Cell{
			Row: row, Column: column, Text: strconv.Itoa(c.Count), Heat: heat, Bad: row != column, Link: "#" + c.ID,
		})
	}
	p.HeatMap, p.Partial = heatMap.Draw(), len(p.Cells) < len(p.Confusion)
}
