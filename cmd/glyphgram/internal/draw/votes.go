package draw

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
)

// positionVotes gathers all votes on the symbols of the string, or the leaves of
// the tree, keeping their sum. A vote in another view goes to the nearest piece.
func positionVotes(e *glyphgram.Explanation) []float64 {
	if len(e.Reason.Votes) == 0 {
		return nil
	}
	votes := slices.Clone(e.Reason.Votes[0])
	for node, vertex := range e.Sketch.Sample.Tree {
		if vertex.IsLeaf() {
			continue
		}
		children := slices.Collect(e.Sketch.Sample.Tree.Children(node))
		for _, child := range children {
			votes[child] += votes[node] / float64(len(children))
		}
		votes[node] = 0
	}
	for view := 1; view < len(e.Reason.Votes); view++ {
		for i, vote := range e.Reason.Votes[view] {
			// Without an image, the views are matched by how far along them a symbol is.
			place := i * len(votes) / len(e.Reason.Votes[view])
			if pieces := e.Sketch.Pieces; view < len(pieces) {
				place = nearestPiece(pieces[0], middle(pieces[view][i]), place)
			}
			if place < len(votes) {
				votes[place] += vote
			}
		}
	}
	// A separator has no place on the glyph, so the step before it takes its vote.
	for i := len(votes) - 1; i > 0 && len(e.Sketch.Pieces) > 0 && !e.Sketch.Sample.IsTree(); i-- {
		if len(e.Sketch.Pieces[0][i].Line) == 0 {
			votes[i-1], votes[i] = votes[i-1]+votes[i], 0
		}
	}
	return votes
}

// nearestPiece looks around a first guess, which keeps the search linear on a full page.
func nearestPiece(pieces []extract.Piece, to contour.Point, guess int) int {
	const reach = 200
	best, least := guess, float32(math.Inf(1))
	for i := max(guess-reach, 0); i < min(guess+reach, len(pieces)); i++ {
		m := middle(pieces[i])
		if distance := (m.X-to.X)*(m.X-to.X) + (m.Y-to.Y)*(m.Y-to.Y); distance < least && len(pieces[i].Line) > 0 {
			best, least = i, distance
		}
	}
	return best
}

func middle(piece extract.Piece) contour.Point {
	a, b := piece.Min, piece.Max
	if n := len(piece.Line); n > 0 {
		a, b = piece.Line[(n-1)/2], piece.Line[n/2]
	}
	return contour.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}
}

func strongest(votes []float64) float64 {
	most := math.SmallestNonzeroFloat64
	for _, vote := range votes {
		most = max(most, math.Abs(vote))
	}
	return most
}

// strongestRun finds the vote that, with its neighbours, leans most to the side
// with the given sign.
func strongestRun(votes []float64, sign float64) (place int, sum float64) {
	reach := min(len(votes)/40, 4)
	for i, vote := range votes {
		run := sign * vote
		for _, near := range votes[max(i-reach, 0):min(i+reach+1, len(votes))] {
			run += sign * near
		}
		if run > sum && sign*vote > 0 {
			place, sum = i, run
		}
	}
	return place, sum
}
