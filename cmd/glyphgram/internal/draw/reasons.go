package draw

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
)

// votes draws the pieces that speak for each class, in a panel for each.
func (s *sheet) votes() {
	votes := positionVotes(s.Explanation)
	s.section("Why: every piece votes, and the votes add up", votesGist(s.Explanation, votes))
	s.votePanel(0, s.Best, votes, 1, blue)
	s.votePanel(1, s.Rival, votes, -1, vermilion)

	x := column(2)
	y := s.paragraph(x, s.y+12, "The heavier a piece is drawn, the more it\nlooks like the one class and not the other.\nRings mark the most telling places.", note) + 12
	y = s.paragraph(x, y, tallyFor(s.Explanation, s.Best, votes, 1), heading.in(blue)) + 4
	y = s.paragraph(x, y, tallyFor(s.Explanation, s.Rival, votes, -1), heading.in(vermilion)) + 4
	y = s.paragraph(x, y, marginLine(s.Explanation), heading)
	s.ranking(x, y+24)
	s.y += panelSide
}

func (s *sheet) votePanel(place int, class glyphgram.Score, votes []float64, sign float64, colour string) {
	p := s.glyphPanel(place, "What speaks for "+quoted(s.Explanation, class), faint)
	pieces, most := s.Sketch.Pieces[0], strongest(votes)
	for i, vote := range votes {
		if weight := sign * vote / most; weight > 0 {
			p.piece(pieces[i], colour, 1+11*weight, 0.15+0.85*math.Sqrt(weight))
		}
	}
	if i, sum := strongestRun(votes, sign); sum > 0 {
		const radius = 30
		centre := p.at(middle(pieces[i]))
		ring := fmt.Sprintf("M%s %sa%d %[3]d 0 1 0 0.1 0z", number(centre.X), number(centre.Y-radius), radius)
		p.path(ring, style{Stroke: black, Width: 1.5})
	}
}

var editColours = map[infer.Op]string{infer.Insert: green, infer.Delete: purple, infer.Substitute: orange}

// edits draws a row for each side, and a legend beside the first.
func (s *sheet) edits() {
	if s.Scale == infer.Distance {
		s.section("Why: the class that needs the cheapest edits wins", editsGist(s.Explanation))
	} else {
		s.section("Why: the class that is likeliest to be drawn like this wins",
			"A class scores well if its nearest glyph is a common one, and the edits are few and of kinds that are often needed.")
	}
	legend := [3]string{"↓ turn a step this way", "× delete a step", "+↓ add a step this way"}
	if isQuadtree(s.Sketch) {
		legend = [3]string{"→b change a cell to this shade", "× delete a cell", "+ add cells here"}
	}
	x := column(2)
	y := s.paragraph(x, s.y+12, "Each mark is one edit:", note) + 4
	for i, op := range []infer.Op{infer.Substitute, infer.Delete, infer.Insert} {
		y = s.paragraph(x, y, legend[i], style{Size: plain.Size, Bold: true, Fill: editColours[op]})
	}
	s.ranking(x, y+24)

	for i, side := range sides(s.Explanation) {
		s.y += 44 * float64(i)
		s.editRow(side)
	}
}

// editRow draws what takes the sample into one class's language, and where it leads.
func (s *sheet) editRow(side side) {
	p := s.glyphPanel(0, capital(side.summary(s.Explanation)), faint)
	tree := s.Sketch.Sample.Tree
	for i, piece := range s.Sketch.Pieces[0] {
		if len(piece.Line) > 0 && (len(tree) == 0 || tree[i].IsLeaf()) {
			p.piece(piece, grey, 1, 1)
		}
	}
	for _, edit := range side.Edits {
		p.edit(edit, s.Sketch)
	}
	s.nearest(point{column(1), s.y}, "The nearest "+quoted(s.Explanation, side.class)+" that the model knows", side.Reason)
	s.y += panelSide + 4
	s.code(pattern(side.Nearest))
}

func (p panel) edit(edit infer.Edit, sketch *extract.Sketch) {
	pieces, colour := sketch.Pieces[0], editColours[edit.Op]
	// An edit at a separator, at a bare node or past the end shows on a piece nearby.
	visible := func(piece extract.Piece) bool { return len(piece.Line) > 0 || piece.Min != piece.Max }
	at := min(edit.At, len(pieces)-1)
	for at >= 0 && !visible(pieces[at]) {
		at--
	}
	if at = max(at, slices.IndexFunc(pieces, visible)); at < 0 {
		return
	}
	piece := pieces[at]
	place := middle(piece)
	if edit.Op != infer.Insert {
		p.piece(piece, colour, 6, 0.9)
	} else {
		if len(piece.Line) > 0 {
			place = piece.Line[0]
		}
		p.path(p.line(place), style{Stroke: colour, Width: 10})
	}
	mark := p.at(place)
	if len(piece.Line) > 0 {
		p.text(mark.X+6, mark.Y-4, stepMark(edit), style{Size: 14, Bold: true, Fill: colour, Halo: true})
	} else if edit.Op != infer.Insert && p.scale*float64(piece.Max.X-piece.Min.X) > 18 {
		p.text(mark.X, mark.Y+4, editMark(edit, 2), style{Size: 12, Fill: black, Anchor: "middle"})
	}
}

// arrows shows where each Freeman code leads.
var arrows = [8]rune{'→', '↘', '↓', '↙', '←', '↖', '↑', '↗'}

func isStep(code string) bool { return len(code) == 1 && code[0] >= '0' && code[0] <= '7' }

// stepMark is an arrow for an edit that puts in one step, and else the bare sign of the edit.
func stepMark(edit infer.Edit) string {
	mark := map[infer.Op]string{infer.Insert: "+", infer.Delete: "×"}[edit.Op]
	if code := strings.Trim(edit.Text, "{}"); isStep(code) {
		mark += string(arrows[code[0]-'0'])
	}
	return mark
}
