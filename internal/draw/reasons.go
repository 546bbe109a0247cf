package draw

import (
	"fmt"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
)

// votes draws the pieces that speak for each class, in a panel for each.
func (s *sheet) votes() {
	s.section("Why: every piece votes, and the votes add up")
	votes := positionVotes(s.Explanation)
	s.votePanel(0, s.Best, votes, 1, blue)
	s.votePanel(1, s.Rival, votes, -1, vermilion)

	x := column(2)
	y := s.paragraph(x, s.y+12, "The heavier a piece is drawn, the more it\nlooks like the one class and not the other.\nRings mark the most telling places.", note) + 12
	y = s.paragraph(x, y, tallyFor(s.Best, votes, 1), heading.in(blue)) + 4
	y = s.paragraph(x, y, tallyFor(s.Rival, votes, -1), heading.in(vermilion)) + 4
	y = s.paragraph(x, y, marginLine(s.Explanation), heading)
	s.ranking(x, y+24)
	s.y += panelSide
}

func (s *sheet) votePanel(place int, class glyphgram.Score, votes []float64, sign float64, colour string) {
	p := s.glyphPanel(place, "What speaks for "+quoted(class), faint)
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

var editColours = map[infer.Op]string{infer.Insert: green, infer.Delete: vermilion, infer.Substitute: orange}

// edits draws, in a row, what takes the sample into one class's language.
func (s *sheet) edits(side side) {
	first := side.class == s.Best
	if first {
		s.section("Why: the class that needs the cheapest edits wins")
	} else {
		s.y += 44
	}
	p := s.glyphPanel(0, capital(side.summary()), faint)
	tree := s.Sketch.Sample.Tree
	for i, piece := range s.Sketch.Pieces[0] {
		if len(piece.Line) > 0 && (len(tree) == 0 || tree[i].IsLeaf()) {
			p.piece(piece, grey, 1, 1)
		}
	}
	for _, edit := range side.Edits {
		p.edit(edit, s.Sketch)
	}
	s.nearest(point{column(1), s.y}, "The nearest "+quoted(side.class)+" that the model knows", side.Nearest)

	if x := column(2); first {
		y := s.paragraph(x, s.y+12, "Each mark is one edit to the string or tree.", note) + 8
		y = s.paragraph(x, y, "→ replace a piece by this symbol", plain.in(orange))
		y = s.paragraph(x, y, "× delete a piece", plain.in(vermilion))
		y = s.paragraph(x, y, "+ insert this here", plain.in(green))
		if !s.Sketch.Sample.IsTree() || s.Sketch.Skeleton != nil {
			y = s.paragraph(x, y+8, "Codes: 0 east, 2 south, 4 west, 6 north.", note)
		} else {
			y = s.paragraph(x, y+8, "Cells: b black, w white, g grey.", note)
		}
		s.ranking(x, y+24)
	}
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
	mark, look := p.at(place), style{Size: 11, Bold: true, Fill: colour, Halo: true}
	if len(piece.Line) > 0 {
		p.text(mark.X+6, mark.Y-5, editMark(edit, 4), look)
	} else if p.scale*float64(piece.Max.X-piece.Min.X) > 18 {
		p.text(mark.X, mark.Y+4, editMark(edit, 2), style{Size: 12, Fill: black, Anchor: "middle"})
	}
}
