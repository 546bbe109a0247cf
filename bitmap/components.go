package bitmap

import (
	"image"
	"iter"
)

// A Run is a stretch of ink in row Y, from Left up to but not including Right.
type Run struct {
	Y, Left, Right int32
	// Component is the index of the component that the run belongs to.
	Component int32 // while they are being found: an earlier run of the same one

	covered int32 // how many of its pixels have ink above them
	next    int32 // the component's next run, or 0
}

// Box returns the pixels that the run covers.
func (r Run) Box() image.Rectangle {
	return image.Rectangle{image.Pt(int(r.Left), int(r.Y)), image.Pt(int(r.Right), int(r.Y)+1)}
}

// Pixels returns what lies under the run in a picture of the bitmap's size.
func (r Run) Pixels(g *image.Gray) []uint8 {
	return g.Pix[int(r.Y)*g.Stride:][r.Left:r.Right]
}

// A Component is a piece of ink whose pixels are 8-connected.
type Component struct {
	Box  image.Rectangle
	Area int
	// Perimeter counts the sides of its pixels that face paper, round holes too.
	Perimeter int
	// Contact is how much of the perimeter lies on the picture's border.
	Contact int

	firstRun, lastRun int32
}

// StrokeWidth returns the mean width of the component's strokes.
func (c *Component) StrokeWidth() float64 {
	// A stroke has two edges, each a quarter longer in pixels' sides than in truth.
	const perimeterPerLength = 2.5
	return perimeterPerLength * float64(c.Area) / float64(c.Perimeter)
}

// Components holds the connected components of a bitmap. It keeps its buffers from
// one bitmap to the next, and the zero value is ready to use.
type Components struct {
	// MaxRuns, unless 0, bounds the memory spent on noise: a bitmap with more runs
	// is given no components.
	MaxRuns int

	// Bounds is the bitmap's.
	Bounds image.Rectangle
	// All holds the components, and Runs all their runs, in the order in which a
	// scan of the rows from the top left meets them.
	All  []Component
	Runs []Run
}

// Find splits b into its components, and returns c.All.
func (c *Components) Find(b *Bitmap) []Component {
	c.Bounds, c.Runs, c.All = b.Bounds(), c.Runs[:0], c.All[:0]
	above := 0
	for y := range b.Height {
		below := len(c.Runs)
		for left, right := range b.Runs(y) {
			c.Runs = append(c.Runs, Run{Y: int32(y), Left: int32(left), Right: int32(right), Component: int32(len(c.Runs))})
		}
		if c.MaxRuns > 0 && len(c.Runs) > c.MaxRuns {
			c.Runs = c.Runs[:0]
			return c.All
		}
		joinRows(c.Runs, above, below)
		above = below
	}
	for i := range c.Runs {
		r := &c.Runs[i]
		if int(r.Component) == i {
			r.Component = int32(len(c.All))
			c.All = append(c.All, Component{Box: r.Box(), firstRun: int32(i)})
		} else {
			r.Component = c.Runs[r.Component].Component
			c.Runs[c.All[r.Component].lastRun].next = int32(i)
		}
		c.All[r.Component].add(r, int32(i), c.Bounds.Max)
	}
	return c.All
}

// joinRows unites the touching runs of the last two rows, which begin at a and b.
func joinRows(runs []Run, a, b int) {
	root := func(i int32) int32 {
		for runs[i].Component != i {
			runs[i].Component = runs[runs[i].Component].Component
			i = runs[i].Component
		}
		return i
	}
	for end := b; a < end && b < len(runs); {
		above, below := &runs[a], &runs[b]
		if overlap := min(above.Right, below.Right) - max(above.Left, below.Left); overlap >= 0 {
			i, j := root(int32(a)), root(int32(b))
			runs[max(i, j)].Component = min(i, j)
			below.covered += overlap
		}
		if above.Right < below.Right {
			a++
		} else {
			b++
		}
	}
}

func (c *Component) add(r *Run, index int32, size image.Point) {
	left, right, y := int(r.Left), int(r.Right), int(r.Y)
	c.Box.Min.X, c.Box.Max.X, c.Box.Max.Y = min(c.Box.Min.X, left), max(c.Box.Max.X, right), y+1
	c.Area += right - left
	c.Perimeter += 2 + 2*(right-left-int(r.covered))
	c.lastRun = index
	if y == 0 || y == size.Y-1 {
		c.Contact += right - left
	}
	if left == 0 {
		c.Contact++
	}
	if right == size.X {
		c.Contact++
	}
}

// RunsOf yields the runs of the component with the given index, from the top.
func (c *Components) RunsOf(index int) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		r := c.Runs[c.All[index].firstRun]
		for yield(r) && r.next != 0 {
			r = c.Runs[r.next]
		}
	}
}

// Largest returns the index of the component with the most ink. There must be one.
func (c *Components) Largest() (index int) {
	for i := range c.All {
		if c.All[i].Area > c.All[index].Area {
			index = i
		}
	}
	return index
}

// Draw inks a component in dst, moved by offset, as far as it lies within dst.
func (c *Components) Draw(dst *Bitmap, index int, offset image.Point) {
	for r := range c.RunsOf(index) {
		dst.FillRun(int(r.Y)+offset.Y, int(r.Left)+offset.X, int(r.Right)+offset.X)
	}
}

// Erase clears the pixels of a component in dst.
func (c *Components) Erase(dst *Bitmap, index int) {
	for r := range c.RunsOf(index) {
		dst.ClearRun(int(r.Y), int(r.Left), int(r.Right))
	}
}
