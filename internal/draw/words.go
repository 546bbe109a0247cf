package draw

import (
	"fmt"
	"math"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/sample"
)

// ExplanationText gives an explanation in a few lines.
func ExplanationText(name string, e *glyphgram.Explanation) string {
	lines := []string{name + ": " + verdict(e), "sample   " + pattern(&e.Sketch.Sample)}
	if e.Reason.Nearest == nil {
		votes := positionVotes(e)
		if s := e.Sketch.Sample; !s.IsTree() && len(s.String.Ends) == 0 {
			lines = append(lines, "votes    "+voteMarks(votes))
		}
		lines = append(lines, "(+) "+tallyFor(e.Best, votes, 1), "(-) "+tallyFor(e.Rival, votes, -1), marginLine(e))
	} else {
		for _, side := range sides(e) {
			lines = append(lines, side.summary(), "nearest  "+pattern(side.Nearest), "edits    "+editList(side.Edits))
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(table.Escape(line) + "\n")
	}
	return text.String()
}

func capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

// quoted sets a label off from the words around it.
func quoted(s glyphgram.Score) string { return "“" + Clip(s.Label, 24) + "”" }

func scoreText(e *glyphgram.Explanation, s glyphgram.Score) string {
	if e.Scale == infer.Distance {
		return fmt.Sprintf("distance %g", s.Value)
	}
	return fmt.Sprintf("%.1f%%", 100*s.Value)
}

func verdict(e *glyphgram.Explanation) string {
	text := fmt.Sprintf("read as %s (%s)", quoted(e.Best), scoreText(e, e.Best))
	if e.Undecided != "" {
		text = fmt.Sprintf("undecided (%s): %s (%s)", e.Undecided, quoted(e.Best), scoreText(e, e.Best))
	}
	if e.Rival != e.Best {
		text += fmt.Sprintf(" against %s (%s)", quoted(e.Rival), scoreText(e, e.Rival))
	}
	return text
}

func pattern(s *sample.Sample) string { return s.String.String() + s.Tree.String() }

// voteMarks has a character for each vote, and a space for those that hardly count.
func voteMarks(votes []float64) string {
	marks := make([]byte, len(votes))
	slight := strongest(votes) / 10
	for i, vote := range votes {
		marks[i] = ' '
		if vote > slight {
			marks[i] = '+'
		} else if vote < -slight {
			marks[i] = '-'
		}
	}
	return string(marks)
}

func tallyFor(class glyphgram.Score, votes []float64, sign float64) string {
	sum := 0.0
	for _, vote := range votes {
		sum += max(sign*vote, 0)
	}
	return fmt.Sprintf("votes for %s: %.2f", quoted(class), sum)
}

func marginLine(e *glyphgram.Explanation) string { return fmt.Sprintf("margin: %.2f", e.Reason.Margin) }

// A side is a class with the edits that take the sample into its language.
type side struct {
	class glyphgram.Score
	infer.Reason
}

func sides(e *glyphgram.Explanation) []side {
	if e.Rival == e.Best {
		return []side{{e.Best, e.Reason}}
	}
	return []side{{e.Best, e.Reason}, {e.Rival, e.RivalReason}}
}

func (s side) summary() string {
	cost := 0.0
	for _, edit := range s.Edits {
		cost += edit.Cost
	}
	return fmt.Sprintf("edits to make it a %s: %d, costing %g", quoted(s.class), len(s.Edits), math.Round(100*cost)/100)
}

func editList(edits []infer.Edit) string {
	if len(edits) == 0 {
		return "none"
	}
	list := make([]string, len(edits))
	for i, edit := range edits {
		list[i] = fmt.Sprintf("%s@%d", editMark(edit, math.MaxInt), edit.At)
	}
	return strings.Join(list, " ")
}

func editMark(edit infer.Edit, longest int) string {
	return map[infer.Op]string{infer.Insert: "+", infer.Delete: "×", infer.Substitute: "→"}[edit.Op] + Clip(edit.Text, longest)
}
