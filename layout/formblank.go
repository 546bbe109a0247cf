package layout

import (
	"errors"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// ErrNoPrint is the error for a blank form on which too little is printed to know a page by.
var ErrNoPrint = errors.New("too little is printed on it to match a page against")

// A Blank is a form that nobody has filled in. It never changes, and serves any number of goroutines.
//
// Inside, places are in pixels of the form straightened and scaled to formSide.
type Blank struct {
	bounds image.Rectangle
	// toPicture leads to the picture that the blank was made from, which has scale pixels for each here.
	toPicture homography
	scale     float64
	shade     *image.Gray

	lines   []printedLine
	phrases []image.Rectangle
	// These cover the print with room for error: its words and curves, its pale hints, and all but the hints.
	lettering, hints, nearPrint *bitmap.Bitmap
	boxes                       []Field

	// half is the strength of the print at half the size.
	half      *image.Gray
	landmarks [2][]landmark // for the coarse search and the fine one
	scales    []func() *keypoints
}

// A printedLine is a straight line of the form.
type printedLine struct {
	direction
	box   image.Rectangle
	width int
}

const (
	// formSide is the longer side at which a form is worked on: A4 at about 190 dots an inch.
	formSide = 2200
	// printRadius is over half the width of the boldest stroke. Anything wider is a tint.
	printRadius = 10
	// A printed line is at least shortestLine long, as a tick box's side is, and at most boldestLine wide.
	shortestLine, boldestLine = 24, 14
	// printSlack is how much bolder than the blank's a page's print may be, or how far off.
	printSlack = 2
)

// NewBlank studies a scan or a rendering of a blank form, dark on light. It may be tilted a little.
func NewBlank(img image.Image) (*Blank, error) {
	const leastSide, leastLandmarks = 32, 4
	size := img.Bounds().Size()
	if min(size.X, size.Y) < leastSide || leastSide*min(size.X, size.Y) < max(size.X, size.Y) {
		return nil, ErrNoPrint
	}
	b := &Blank{bounds: img.Bounds(), scale: float64(longer(img.Bounds())) / formSide}
	var upright page
	upright.shade = b.straighten(img)
	strength := upright.measure(new(image.Gray), printRadius)
	grain := removeGrain(strength, strength.Rect)
	b.shade, b.half = upright.shade, halve(new(image.Gray), strength)

	var printed writing
	printed.find(strength, strength.Rect, grain, func(*mark) bool { return true })
	printed.dropTints()
	b.separate(&printed)
	b.boxes = b.findBoxes(&printed)
	b.landmarks = [2][]landmark{landmarksOf(halve(new(image.Gray), b.half), coarseStep, landmarkSide), landmarksOf(b.half, fineStep, 3*landmarkSide/2)}
	if len(b.landmarks[1]) < leastLandmarks {
		return nil, ErrNoPrint
	}
	for _, side := range blankSides {
		b.scales = append(b.scales, sync.OnceValue(func() *keypoints { return blankKeypoints(b.half, side) }))
	}
	return b, nil
}

// straighten sets b.toPicture, and returns the picture upright at formSide.
func (b *Blank) straighten(img image.Image) *image.Gray {
	var (
		sizes pyramid
		bits  bitmap.Bitmap
	)
	sizes.load(img)
	whole := sizes.reduced(int(b.scale))
	bits.Threshold(&sizes.inked(fineStep*b.scale).strength, faintestPen)
	slope := shape.Tilt(&bits)

	frame := image.Rect(0, 0, int(float64(b.bounds.Dx())/b.scale)&^3, int(float64(b.bounds.Dy())/b.scale)&^3)
	cos := b.scale / math.Sqrt(1+float64(slope*slope))
	b.toPicture = similarity(middleOf(frame), middleOf(b.bounds), point{cos, slope * cos})
	// Turned as a negative, so that the corners fill with white.
	shade := image.NewGray(frame)
	warp(shade, grey.Invert(new(image.Gray), whole.shade), b.toPicture.then(whole.toPicture.inverse()).apply)
	return grey.Invert(shade, shade)
}

// dropTints takes away the dots of a screen, which lie close in both directions, as those of a dotted line do not.
func (w *writing) dropTints() {
	const largestDot, leastTint = 4, 20
	dots := bitmap.New(w.bits.Width, w.bits.Height)
	for i, c := range w.components.All {
		if longer(c.Box) <= largestDot {
			w.components.Draw(dots, i, image.Point{})
		}
	}
	var patches bitmap.Components
	for i, patch := range patches.Find(grown(dots, screenReach+1, screenReach+1)) {
		if min(patch.Box.Dx(), patch.Box.Dy()) < leastTint {
			patches.Erase(dots, i)
		}
	}
	subtract(&w.bits, dots)
	w.marks = slices.DeleteFunc(w.marks, func(m *mark) bool { return dots.Ink(int(m.runs[0].Left), int(m.runs[0].Y)) })
}

// separate tells the print's lines from its lettering, and joins that into phrases.
func (b *Blank) separate(w *writing) {
	printed, hints := w.bits.Clone(), bitmap.New(w.bits.Width, w.bits.Height)
	for _, m := range w.marks {
		for i := 0; i < len(m.runs) && w.isPale(m.peak) && longer(m.box) <= tallestLine; i++ {
			hints.FillRun(int(m.runs[i].Y), int(m.runs[i].Left), int(m.runs[i].Right))
		}
	}
	subtract(printed, hints)
	var found bitmap.Components
	ruled := bitmap.New(printed.Width, printed.Height)
	for d, long := range []*bitmap.Bitmap{longRows(printed), longColumns(printed)} {
		for i, c := range found.Find(long) {
			length, _ := direction(d).extents(c.Box)
			if width := (c.Area + length.size()/2) / length.size(); width <= boldestLine && thinnest*width <= length.size() {
				b.lines = append(b.lines, printedLine{direction(d), c.Box, width})
				found.Draw(ruled, i, image.Point{})
			}
		}
	}
	letters := printed.Clone()
	subtract(letters, grown(ruled, printSlack, printSlack))
	b.lettering, b.hints, b.nearPrint = grown(letters, printSlack, printSlack), grown(hints, printSlack, printSlack), grown(printed, printSlack+1, printSlack+1)

	b.phrases = phrasesOf(letters)
}

// isPale reports whether print of some strength is a hint, which is meant to be written over.
func (w *writing) isPale(strength int) bool { return 2*strength <= w.pen }

// thinnest is how many times as long as wide a line is at least. The stem of a bold letter is not.
const thinnest = 5

// longRows returns the ink that lies in horizontal runs of at least shortestLine.
func longRows(b *bitmap.Bitmap) *bitmap.Bitmap {
	long := bitmap.New(b.Width, b.Height)
	for y := range b.Height {
		for left, right := range b.Runs(y) {
			if right-left >= shortestLine {
				long.FillRun(y, left, right)
			}
		}
	}
	return long
}

// longColumns is longRows for vertical runs.
func longColumns(b *bitmap.Bitmap) *bitmap.Bitmap {
	long := bitmap.New(b.Width, b.Height)
	for top := range max(len(b.Words)-(shortestLine-1)*b.Stride, 0) {
		all := b.Words[top]
		for i := 1; i < shortestLine && all != 0; i++ {
			all &= b.Words[top+i*b.Stride]
		}
		for i := 0; i < shortestLine && all != 0; i++ {
			long.Words[top+i*b.Stride] |= all
		}
	}
	return long
}

// grown returns b dilated by a rectangle.
func grown(b *bitmap.Bitmap, across, down int) *bitmap.Bitmap {
	larger := bitmap.New(b.Width, b.Height)
	for y := range b.Height {
		for left, right := range b.Runs(y) {
			for row := y - down; row <= y+down; row++ {
				larger.FillRun(row, left-across, right+across)
			}
		}
	}
	return larger
}

// subtract clears the ink of other, which has the same size, in b.
func subtract(b, other *bitmap.Bitmap) {
	for i, word := range other.Words {
		b.Words[i] &^= word
	}
}

// moveBox returns a box whose middle is mapped by h, and whose sides are scaled.
func moveBox(box image.Rectangle, h homography, scale float64) image.Rectangle {
	middle, width, height := h.apply(middleOf(box)), float64(float64(box.Dx())*scale), float64(float64(box.Dy())*scale)
	corner := image.Pt(floor(middle.x-float64(width/2)+0.5), floor(middle.y-float64(height/2)+0.5))
	return image.Rectangle{corner, corner.Add(image.Pt(max(floor(width+0.5), 1), max(floor(height+0.5), 1)))}
}
