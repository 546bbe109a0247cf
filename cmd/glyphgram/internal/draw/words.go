package draw

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

const longestLabel = 24

// ExplanationText gives an explanation in a few lines.
func ExplanationText(name string, e *glyphgram.Explanation) string {
	if !hasReason(e) {
		return table.Escape(name+": "+verdict(e)) + "\n"
	}
	lines := []string{name + ": " + verdict(e), "sample   " + pattern(&e.Sketch.Sample)}
	if e.Reason.Nearest == nil {
		votes := positionVotes(e)
		if s := e.Sketch.Sample; !s.IsTree() && len(s.String.Ends) == 0 {
			lines = append(lines, "votes    "+voteMarks(votes))
		}
		lines = append(lines, "(+) "+tallyFor(e, e.Best, votes, 1), "(-) "+tallyFor(e, e.Rival, votes, -1), marginLine(e))
		if len(e.Sketch.Pieces) > 0 {
			lines = append(lines, votesGist(e, votes))
		}
	} else {
		for _, side := range sides(e) {
			lines = append(lines, side.summary(e), "nearest  "+pattern(side.Nearest), "edits    "+editList(side.Edits))
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(table.Escape(line) + "\n")
	}
	return text.String()
}

func capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

// hasReason is false for an answer that came before any class was scored.
func hasReason(e *glyphgram.Explanation) bool { return e.Sketch != nil && len(e.Ranking) > 0 }

// quoted sets the label of the best class or the rival off from the words around it.
func quoted(e *glyphgram.Explanation, class glyphgram.Score) string {
	return "“" + shortNames([]glyphgram.Score{e.Best, e.Rival}, longestLabel)[class.Label] + "”"
}

func shortNames(scores []glyphgram.Score, most int) map[string]string {
	labels := make([]string, len(scores))
	for i, score := range scores {
		labels[i] = score.Label
	}
	return ShortNames(labels, most)
}

func scoreText(e *glyphgram.Explanation, s glyphgram.Score) string {
	if e.Scale == infer.Distance {
		return fmt.Sprintf("distance %g", s.Value)
	}
	return fmt.Sprintf("%.1f%%", 100*s.Value)
}

func verdict(e *glyphgram.Explanation) string {
	switch {
	case !hasReason(e) && e.Undecided == "":
		return "read as “" + Clip(e.Label, longestLabel) + "”, the class of blank paper"
	case !hasReason(e):
		return fmt.Sprintf("undecided (%s)", e.Undecided)
	}
	text := fmt.Sprintf("read as %s (%s)", quoted(e, e.Best), scoreText(e, e.Best))
	if e.Undecided != "" {
		text = fmt.Sprintf("undecided (%s); nearest is %s (%s)", e.Undecided, quoted(e, e.Best), scoreText(e, e.Best))
	}
	if e.Rival != e.Best {
		text += fmt.Sprintf(" against %s (%s)", quoted(e, e.Rival), scoreText(e, e.Rival))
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

func tallyFor(e *glyphgram.Explanation, class glyphgram.Score, votes []float64, sign float64) string {
	sum := 0.0
	for _, vote := range votes {
		sum += max(sign*vote, 0)
	}
	return fmt.Sprintf("votes for %s: %.2f", quoted(e, class), sum)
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

// summary leaves out the costs of a stochastic model, since they are only a part of its score.
func (s side) summary(e *glyphgram.Explanation) string {
	text := fmt.Sprintf("edits to make it a %s: %d", quoted(e, s.class), len(s.Edits))
	if e.Scale == infer.Distance {
		text += fmt.Sprintf(", costing %g", s.class.Value)
	}
	return text
}

func editsGist(e *glyphgram.Explanation) string {
	text := fmt.Sprintf("Making it a %s costs %g", quoted(e, e.Best), e.Best.Value)
	if e.Rival != e.Best {
		text += fmt.Sprintf(", and making it a %s costs %g", quoted(e, e.Rival), e.Rival.Value)
	}
	if e.Rival != e.Best && e.Rival.Value == e.Best.Value && e.Undecided == "" {
		text += "; the learner's tie rule chose between them"
	}
	return text + "."
}

// votesGist names the part of the glyph that speaks most for each side.
func votesGist(e *glyphgram.Explanation, votes []float64) string {
	if e.Rival == e.Best {
		return "The model has only one class, so there is nothing to vote against."
	}
	part := func(sign float64) string {
		i, sum := strongestRun(votes, sign)
		if sum == 0 {
			return "nothing"
		}
		return "the " + region(middle(e.Sketch.Pieces[0][i]), e.Sketch.Ink.InkBounds())
	}
	forBest, forRival := part(1), part(-1)
	if forRival == forBest && forBest != "nothing" {
		forRival = "another piece there"
	}
	return capital(fmt.Sprintf("%s speaks most for %s, and %s for %s.", forBest, quoted(e, e.Best), forRival, quoted(e, e.Rival)))
}

// region names the ninth of a box that holds a point.
func region(p contour.Point, box image.Rectangle) string {
	third := func(v float32, low, size int) int {
		return min(max(int(3*(v-float32(low))/float32(max(size, 1))), 0), 2)
	}
	return [3][3]string{
		{"top left", "top", "top right"},
		{"left side", "middle", "right side"},
		{"bottom left", "bottom", "bottom right"},
	}[third(p.Y, box.Min.Y, box.Dy())][third(p.X, box.Min.X, box.Dx())]
}

// chanceOfNoClass is what the probabilities of all classes leave over.
func chanceOfNoClass(e *glyphgram.Explanation) float64 {
	rest := 1.0
	for _, score := range e.Ranking {
		rest -= score.Value
	}
	return rest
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
