package extract

import (
	"cmp"
	"fmt"
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/sample"
	"github.com/glyphgram/glyphgram/thin"
)

// The segment tree of a normalised glyph. These did best with ECGI, trained on
// the first 400 NIST training digits of each class and tried on the other 400.
const (
	normalMargin = 8
	normalWindow = 4
)

// maxSpur is the length, in pixels, up to which a branch is taken for a bump on an edge.
const maxSpur = 3

// The leaves of a segment tree besides the directions "0" to "7".
const (
	loopLeaf      = "o" // ends a stroke that closes a loop
	componentLeaf = "+" // starts a further component, or stands for a lone dot
)

func resolveSegments(given Settings) (Settings, error) {
	if given.Window < 0 || given.Window > maxGrid {
		return Settings{}, fmt.Errorf("the window must be from 1 to %d pixels, not %d", maxGrid, given.Window)
	}
	rule := cmp.Or(thin.Rule(given.Thin), thin.CarrascoForcada)
	return Settings{Window: given.Window, Thin: string(rule)}, rule.Validate()
}

// A segmentMaker makes the segment tree of López and España. Its root is the
// skeleton's top row's leftmost pixel. An inner node is an unbranched stroke: the
// directions of its segments, then its branches, clockwise.
//
// For a normalised glyph the longest branch has no node of its own, but goes on
// in its parent's after the others. A stray branch then costs only its own
// nodes, and does not push the rest of the glyph down a level.
type segmentMaker struct {
	normalise bool
	window    int
	rule      thin.Rule

	skeleton bitmap.Bitmap
	thinner  thin.Thinner
	graph    thin.Graph
	branches branches
	tasks    []segmentTask

	tree   *sample.Tree
	depth  int     // of the open inner nodes
	pieces []Piece // nil unless sketching
}

// A segmentTask is a step in writing a tree. They are kept on a stack, since a
// page of noise is too deep for recursion.
type segmentTask struct {
	action segmentAction
	index  int
}

type segmentAction uint8

const (
	continueWithStroke segmentAction = iota
	branchToStroke
	closeNode
)

func newSegmentMaker(s Settings) treeMaker {
	return &segmentMaker{
		normalise: s.Window == 0, window: cmp.Or(s.Window, normalWindow),
		// Stored models know the trees of the rules as they were published.
		rule: thin.Rule(s.Thin), thinner: thin.Thinner{KeepBlocks: true},
	}
}

func (m *segmentMaker) work(b *bitmap.Bitmap) int {
	if m.normalise {
		return 0
	}
	return edges(b)
}

func (m *segmentMaker) makeTree(b *bitmap.Bitmap, dst *sample.Tree, sketch *Sketch) {
	if m.normalise {
		shape.Normalise(&m.skeleton, b, normalMargin)
	} else {
		m.skeleton.Reset(b.Width, b.Height)
		copy(m.skeleton.Words, b.Words)
	}
	m.tree, m.pieces = dst, nil
	if sketch != nil {
		sketch.Ink, m.pieces = m.skeleton.Clone(), []Piece{}
	}
	_ = m.thinner.Thin(&m.skeleton, m.rule) // resolveSegments has checked the rule
	m.graph.Trace(&m.skeleton, maxSpur)
	m.branches.index(&m.graph)
	m.write()
	if sketch != nil {
		sketch.Skeleton, sketch.Pieces = m.skeleton.Clone(), [][]Piece{m.pieces}
	}
}

func (m *segmentMaker) write() {
	start := []image.Point{m.graph.Nodes[0].At}
	m.add("", start)
	m.depth = 1
	for i, node := range m.graph.Nodes {
		if !node.Root {
			continue
		}
		if i > 0 {
			m.add(componentLeaf, []image.Point{node.At})
		}
		for m.planBranches(i); len(m.tasks) > 0; {
			task := m.tasks[len(m.tasks)-1]
			m.tasks = m.tasks[:len(m.tasks)-1]
			m.do(task)
		}
	}
	if len(*m.tree) == 1 {
		m.add(componentLeaf, start)
	}
	m.tree.Close(0)
}

// planBranches stacks the strokes that leave a node of the graph.
func (m *segmentMaker) planBranches(node int) {
	here, trunk := m.branches.nodes[node], noStroke
	// If just one stroke leaves the first root, the root of the tree is its node.
	if m.normalise || node == 0 && here.last == 0 {
		trunk = here.longest
	}
	if trunk != noStroke {
		m.tasks = append(m.tasks, segmentTask{continueWithStroke, trunk})
	}
	for stroke := here.last; stroke != noStroke; stroke = m.branches.previous[stroke] {
		if stroke != trunk {
			m.tasks = append(m.tasks, segmentTask{branchToStroke, stroke})
		}
	}
}

func (m *segmentMaker) do(task segmentTask) {
	if task.action == closeNode {
		m.close(task.index)
		return
	}
	stroke := &m.graph.Strokes[task.index]
	// At the limit of nesting, which leaves a level for the leaves, branches are written in line.
	if task.action == branchToStroke && m.depth < sample.MaxDepth-1 {
		m.tasks = append(m.tasks, segmentTask{closeNode, len(*m.tree)})
		m.add("", stroke.Points)
		m.depth++
	}
	m.addSegments(stroke.Points)
	if stroke.ClosesLoop {
		m.add(loopLeaf, stroke.Points[len(stroke.Points)-1:])
	} else {
		m.planBranches(stroke.To)
	}
}

// close ends an inner node, or takes it back if it is too short to have children.
func (m *segmentMaker) close(node int) {
	m.depth--
	if len(*m.tree) > node+1 {
		m.tree.Close(node)
		return
	}
	*m.tree = (*m.tree)[:node]
	m.pieces = m.pieces[:min(node, len(m.pieces))]
}

// addSegments cuts a stroke into equal segments of about a window each.
func (m *segmentMaker) addSegments(points []image.Point) {
	steps := len(points) - 1
	count := (steps + m.window/2) / m.window
	for i := range count {
		from, to := (i*steps+count/2)/count, ((i+1)*steps+count/2)/count
		code := nearestCode(points[to].Sub(points[from]))
		m.add("01234567"[code:code+1], points[from:to+1])
	}
}

// add appends a vertex that stands for the given pixels. An inner node has no label.
func (m *segmentMaker) add(label string, pixels []image.Point) {
	m.tree.AddLeaf(label)
	if m.pieces == nil {
		return
	}
	var piece Piece
	for _, p := range pixels {
		piece.Line = append(piece.Line, contour.Point{X: float32(p.X) + 0.5, Y: float32(p.Y) + 0.5})
	}
	m.pieces = append(m.pieces, piece)
}

// nearestCode returns the nearest of the eight chain codes: 0 is east, 2 south.
func nearestCode(v image.Point) int {
	const tanNumerator, tanDenominator = 29, 70 // of 22.5 degrees
	column, row := 1+cmp.Compare(v.X, 0), 1+cmp.Compare(v.Y, 0)
	if dx, dy := max(v.X, -v.X), max(v.Y, -v.Y); dx*tanDenominator < dy*tanNumerator {
		column = 1
	} else if dy*tanDenominator < dx*tanNumerator {
		row = 1
	}
	return [3][3]int{{5, 6, 7}, {4, 0, 0}, {3, 2, 1}}[row][column]
}
