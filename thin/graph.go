package thin

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A Graph is a skeleton as strokes between nodes. The zero value is empty and
// ready for use.
type Graph struct {
	// Nodes are in the order of their discovery.
	Nodes []Node
	// Strokes are in depth-first order and lead away from their component's
	// root. Those from one node go clockwise, starting from the stroke that led
	// to it, or from north at a root.
	Strokes []Stroke

	mesh   mesh
	points []image.Point
	path   []fork      // from the root to the pixel being explored
	onPath map[int]int // a pixel's place in path
}

// A Node is a free end, a junction, or the root of a component.
type Node struct {
	// At is its pixel, or the first one found of a junction of several.
	At image.Point
	// Degree counts the ends of strokes here: 0 for a dot, 1 for a free end,
	// 3 or more for a junction. Only a root can have 2.
	Degree int
	// Root marks the leftmost pixel in a component's top row.
	Root bool
}

// A Stroke is an unbranched line.
type Stroke struct {
	// From and To are indexes of nodes.
	From, To int
	// Points are its pixels in order, with one of each node.
	Points []image.Point
	// ClosesLoop says that To was reached before. There is one such stroke for
	// each hole, and the others form a spanning tree of each component.
	ClosesLoop bool
}

// A fork is a pixel of a node, with the links that are still to be followed.
type fork struct {
	pixel    int
	at       image.Point
	node     int
	junction bool
	pending  links
	last     direction
}

// Trace makes g the graph of a skeleton, less its spurs: the strokes of up to
// maxSpur pixels from a junction to a free end. It overwrites the memory of the
// former graph, and needs two bytes for each pixel of the ink's bounding box.
func (g *Graph) Trace(skeleton *bitmap.Bitmap, maxSpur int) {
	g.Nodes, g.Strokes, g.points = g.Nodes[:0], g.Strokes[:0], g.points[:0]
	if g.onPath == nil {
		g.onPath = map[int]int{}
	}
	g.mesh.load(skeleton)
	g.mesh.prune(maxSpur)
	for _, i := range g.mesh.inked {
		if g.mesh.pixels[i].ink {
			g.explore(i)
		}
	}
}

// explore traces the component of a root pixel.
func (g *Graph) explore(root int) {
	at := g.mesh.point(root)
	g.Nodes = append(g.Nodes, Node{At: at, Root: true})
	g.enter(root, at, len(g.Nodes)-1, north)
	for len(g.path) > 0 {
		f := &g.path[len(g.path)-1]
		if f.pending == 0 {
			delete(g.onPath, f.pixel)
			g.path = g.path[:len(g.path)-1]
			continue
		}
		f.last = f.pending.after(f.last)
		f.pending = f.pending.without(f.last)
		g.follow(*f)
	}
}

// enter moves a pixel of a node, reached from the given side, from the mesh to the path.
func (g *Graph) enter(i int, at image.Point, node int, from direction) {
	all := g.mesh.pixels[i].links
	g.mesh.pixels[i] = pixel{}
	g.onPath[i] = len(g.path)
	g.path = append(g.path, fork{i, at, node, all.count() > 2, all.without(from), from})
}

// follow traces the stroke that leaves a fork in its last direction.
func (g *Graph) follow(from fork) {
	start := len(g.points)
	g.points = append(g.points, from.at)
	i, at, d := from.pixel, from.at, from.last
	for {
		i, at = i+g.mesh.offset[d], at.Add(d.step())
		g.points = append(g.points, at)
		onward := g.mesh.pixels[i].links.without(d.opposite())
		if onward.count() != 1 {
			break
		}
		g.mesh.pixels[i], d = pixel{}, onward.after(d)
	}

	stroke := Stroke{From: from.node, Points: g.points[start:len(g.points):len(g.points)]}
	switch end := g.mesh.pixels[i]; {
	case !end.ink:
		earlier := &g.path[g.onPath[i]]
		earlier.pending = earlier.pending.without(d.opposite())
		stroke.To, stroke.ClosesLoop = earlier.node, true
	case from.junction && end.links.count() > 2 && len(stroke.Points) == 2:
		g.enter(i, at, from.node, d.opposite()) // junction pixels that touch are one node
		return
	default:
		stroke.To = len(g.Nodes)
		g.Nodes = append(g.Nodes, Node{At: at})
		g.enter(i, at, stroke.To, d.opposite())
	}
	g.Nodes[stroke.From].Degree++
	g.Nodes[stroke.To].Degree++
	g.Strokes = append(g.Strokes, stroke)
}
