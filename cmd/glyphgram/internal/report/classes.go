package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/glyphgram/glyphgram"
)

// Beyond these counts, only the worst classes and the commonest mistakes are shown.
const (
	mostUnfolded = 10
	mostListed   = 500
	mostMapped   = 80
	mostMistakes = 1500 // cells
)

func wrong(c glyphgram.ClassCount) int { return c.Actual - c.Correct }

// worstFirst returns the classes that have items, by rising recall.
func (v *view) worstFirst() []glyphgram.ClassCount {
	classes := slices.DeleteFunc(slices.Clone(v.classes), func(c glyphgram.ClassCount) bool { return c.Actual == 0 })
	slices.SortStableFunc(classes, func(a, b glyphgram.ClassCount) int {
		return cmp.Or(cmp.Compare(a.Recall(), b.Recall()), wrong(b)-wrong(a))
	})
	return classes
}

// classTable returns the table of classes, and for each row a drawer with its cells.
func (v *view) classTable() (classes *section, drawers []*section) {
	classes = &section{
		ID: "classes", Title: "Classes, worst first",
		Note: "Choose a class to see its mistakes. Recall is the share right among its items, and precision among the answers that name it.",
	}
	worst := v.worstFirst()
	if len(worst) > mostListed {
		classes.Note += fmt.Sprintf(" These are the worst %d of %d.", mostListed, len(worst))
		worst = worst[:mostListed]
	}
	var rows [][]entry
	drawerOf := map[string]*section{}
	for i, c := range worst {
		count := fmt.Sprintf("%d of %d", wrong(c), c.Actual)
		drawer := &section{
			ID: "class-" + strconv.Itoa(i), Title: fmt.Sprintf("Labelled %s: %s wrong", quoted(v.name(c.Label)), count),
			Drawer: true, Back: []entry{{Text: "Back to the classes", Link: "classes"}, {Text: "Back to the matrix", Link: "confusion"}},
		}
		drawers, drawerOf[c.Label] = append(drawers, drawer), drawer
		rows = append(rows, []entry{
			{Text: v.name(c.Label), Link: drawer.ID}, {Text: count}, {Text: percentOf(c.Correct, c.Actual)}, {Text: percentOf(c.Correct, c.Predicted)},
		})
	}
	fold := min(len(rows), mostUnfolded)
	classes.Table = &grid{Head: []string{"class", "wrong", "recall", "precision"}, Rows: rows[:fold], More: rows[fold:]}

	for _, outcome := range v.Mistakes() {
		drawer := drawerOf[outcome.Actual]
		switch {
		case drawer == nil:
		case len(v.shown) < mostMistakes || len(drawer.Sections) == 0:
			v.addCell(drawer, outcome)
		default:
			drawer.Note = "The page has no room for the rarer mistakes; eval --mistakes lists them all."
		}
	}
	for _, c := range worst {
		if c.Correct > 0 {
			v.addCell(drawerOf[c.Label], glyphgram.Outcome{Actual: c.Label, Predicted: c.Label})
		}
	}
	return classes, drawers
}

// quoted also keeps a label that runs from right to left from taking its neighbours with it.
func quoted(label string) string { return "“\u2068" + label + "\u2069”" }

func (v *view) addCell(drawer *section, outcome glyphgram.Outcome) {
	title := "Read as " + quoted(v.name(outcome.Predicted))
	if outcome.Right() {
		title = "Right"
	} else if outcome.Undecided != "" {
		title = "Undecided, " + string(outcome.Undecided)
	}
	cell := &section{ID: "cell-" + strconv.Itoa(len(v.shown)), Title: fmt.Sprintf("%s: %d", title, v.Confusion[outcome])}
	drawer.Sections, v.cells[outcome], v.shown = append(drawer.Sections, cell), cell, append(v.shown, outcome)
}

// matrix returns the confusion matrix, whose cells lead into the drawers.
func (v *view) matrix() *section {
	s := &section{ID: "confusion", Title: "Confusion", Note: "Rows are labels, and columns answers. Choose a cell to see its items."}
	mapped, mistakes := v.classes, v.Mistakes()
	if len(mapped) > mostMapped {
		s.Note += fmt.Sprintf(" These are the %d of %d classes with the most mistakes.", mostMapped, len(mapped))
		mapped = mostConfused(mapped, mostMapped)
	}
	s.Table = &grid{Head: []string{""}, Matrix: true}
	answers := Answers(v.Evaluation, mapped)
	for _, answer := range answers {
		s.Table.Head = append(s.Table.Head, v.answer(answer))
	}
	for _, c := range mapped {
		if c.Actual == 0 {
			continue
		}
		row := []entry{{Text: v.name(c.Label)}}
		for _, outcome := range answers {
			outcome.Actual = c.Label
			var cell entry
			if count := v.Confusion[outcome]; count > 0 {
				cell = entry{Text: strconv.Itoa(count), Heat: c.Recall(), Bad: !outcome.Right()}
				if cell.Bad {
					cell.Heat = math.Sqrt(float64(count) / float64(v.Confusion[mistakes[0]]))
				}
				if target := v.cells[outcome]; target != nil {
					cell.Link = target.ID
				}
			}
			row = append(row, cell)
		}
		s.Table.Rows = append(s.Table.Rows, row)
	}
	return s
}

// Answers returns the columns of a confusion matrix, as outcomes with no label of
// their own: the classes, and then each reason for an undecided answer.
func Answers(e *glyphgram.Evaluation, classes []glyphgram.ClassCount) []glyphgram.Outcome {
	var answers []glyphgram.Outcome
	for _, c := range classes {
		answers = append(answers, glyphgram.Outcome{Predicted: c.Label})
	}
	for _, reason := range slices.Sorted(maps.Keys(e.Reasons())) {
		answers = append(answers, glyphgram.Outcome{Undecided: reason})
	}
	return answers
}

// mostConfused returns the n classes that take part in the most mistakes, in their own order.
func mostConfused(classes []glyphgram.ClassCount, n int) []glyphgram.ClassCount {
	mistakes := func(c glyphgram.ClassCount) int { return c.Actual + c.Predicted - 2*c.Correct }
	classes = slices.SortedStableFunc(slices.Values(classes), func(a, b glyphgram.ClassCount) int { return mistakes(b) - mistakes(a) })[:n]
	slices.SortFunc(classes, func(a, b glyphgram.ClassCount) int { return cmp.Compare(a.Label, b.Label) })
	return classes
}
