package layout

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
)

// ErrOtherForm is wrapped by the error for a page that is not a filled-in copy of the blank.
var ErrOtherForm = errors.New("not this form")

// A Field is a place on a form to write in.
type Field struct {
	Name string
	// Box is in the pixels of the blank's picture. If that is tilted, the box turns with it about its middle.
	Box image.Rectangle
	// Tick is true for a box that is ticked, crossed or filled, and not written in.
	Tick bool
}

// An Entry is what a page has in a field. The cell's picture shows the writing without the printed form.
type Entry struct {
	Cell
	// View shows the field upright as the page has it, with the print and some of the paper round it.
	View *image.Gray
	// Rival is the cell with strokes that a printed line may have hidden, and RivalOdds the odds that
	// it has. They are 0 if it can have hidden none.
	Rival     Cell
	RivalOdds float64
	// Hidden is true if the field is blacked out, or partly outside the picture. It then has no picture.
	Hidden bool
	// Ticked is, for a tick box, how sure it is that it is marked: from 0 for empty to 1.
	Ticked float64
}

// A FormFinder lays pages over a blank form. It keeps its buffers from one page to
// the next, so it serves one goroutine at a time. The zero value is ready to use.
type FormFinder struct {
	pyramid  pyramid
	clipping clipping
}

// Entries returns what a scan or a photo has in each field of a blank. The page may have any size and
// lie any way up, and be seen in perspective among other things. The result shares no memory with f or the picture.
func (f *FormFinder) Entries(img image.Image, blank *Blank, fields []Field) ([]Entry, error) {
	// An overlay that finds fewer of the landmarks may be right only in part, so the search goes on.
	const convincing = 0.94
	var (
		best    []Entry
		found   float64
		failure error
		tried   []*overlay
	)
	if size := img.Bounds().Size(); min(size.X, size.Y) >= distantSide/4 {
		f.pyramid.load(img)
		for o := range f.overlays(blank) {
			if o.found <= found || slices.ContainsFunc(tried, o.isLike) {
				continue
			}
			tried = append(tried, o)
			if entries, err := f.entries(o, blank, fields); err != nil {
				failure = cmp.Or(failure, err)
			} else if best, found = entries, o.found; found >= convincing {
				break
			}
		}
	}
	if best != nil {
		return best, nil
	}
	return nil, cmp.Or(failure, fmt.Errorf("%w: its print is not laid out as the blank's", ErrOtherForm))
}

// overlays yields the ways in which the blank seems to lie on the page, the likeliest first.
// The second time round it looks closer, for a form that takes up little of the picture.
func (f *FormFinder) overlays(blank *Blank) iter.Seq[*overlay] {
	const mostSecondLooks = 3
	return func(yield func(*overlay) bool) {
		r, looks := f.pyramid.inked(float64(longer(f.pyramid.whole.shade.Rect))/(formSide/fineStep)), 0
		for zoom, strength := range []*image.Gray{&r.coarse, &r.strength} {
			onPage := pageKeypoints(strength, min(distantSide<<zoom, longer(strength.Rect)))
			toPicture := homographyOf(cornersOf(onPage.frame), cornersOf(r.strength.Rect)).then(r.toPicture)
			for _, onBlank := range blank.scales {
				for o := range f.settled(blank, onBlank(), onPage, toPicture) {
					if !yield(o) {
						return
					}
					if looks++; looks <= mostSecondLooks && !f.lookAgain(blank, o, yield) {
						return
					}
				}
			}
		}
	}
}

// lookAgain pairs the keypoints anew on the page as an overlay shows it. One that is out by
// a row of a table, or upside down, has still undone the perspective. It reports whether to go on.
func (f *FormFinder) lookAgain(blank *Blank, o *overlay, yield func(*overlay) bool) bool {
	r, flat := f.pyramid.inked(fineStep*o.toPicture.magnification(o.frame)), image.NewGray(blank.half.Rect)
	warp(flat, &r.strength, o.onto(&r.page, fineStep))
	onPage := pageKeypoints(flat, distantSide)
	for better := range f.settled(blank, blank.scales[0](), onPage, homographyOf(cornersOf(onPage.frame), cornersOf(o.frame)).then(o.toPicture)) {
		if !yield(better) {
			return false
		}
	}
	return true
}

// settled yields the overlays that some keypoints suggest, and that then come to rest on the print.
func (f *FormFinder) settled(blank *Blank, onBlank, onPage *keypoints, toPicture homography) iter.Seq[*overlay] {
	return func(yield func(*overlay) bool) {
		fromBlank := homographyOf(cornersOf(blank.shade.Rect), cornersOf(onBlank.frame))
		for _, guess := range poses(onPage, onBlank) {
			o := newOverlay(blank.shade.Rect, fromBlank.then(guess.toBlank.inverse()).then(toPicture))
			if o.toPicture.isView(o.frame) && f.settle(o, blank) && !yield(o) {
				return
			}
		}
	}
}

// settle moves an overlay until the blank's print lies on the page's, and reports whether it came to rest.
func (f *FormFinder) settle(o *overlay, blank *Blank) bool {
	r := f.pyramid.inked(fineStep * o.toPicture.magnification(o.frame))
	coarse := func() func(point) point {
		toStrength := o.onto(&r.page, coarseStep)
		return func(p point) point { return toStrength(p).times(float64(fineStep) / coarseStep) }
	}
	fine := func() func(point) point { return o.onto(&r.page, fineStep) }
	return o.converge(blank.landmarks[0], &r.coarse, coarse) && o.converge(blank.landmarks[1], &r.strength, fine)
}

// entries checks that the overlay is right, and cuts out the fields.
func (f *FormFinder) entries(o *overlay, blank *Blank, fields []Field) ([]Entry, error) {
	if o.isTorn(blank.landmarks[1]) {
		return nil, fmt.Errorf("%w: some of its print is not where the blank has it, or the paper is badly creased", ErrOtherForm)
	}
	magnification := o.toPicture.magnification(o.frame)
	r := f.pyramid.inked(fineStep * magnification)
	if err := blank.checkWording(&r.strength, o.onto(&r.page, fineStep)); err != nil {
		return nil, err
	}
	c := &f.clipping
	c.start(blank, fields, o, &f.pyramid.reduced(int(magnification)).page)
	entries := make([]Entry, len(fields))
	for i, field := range fields {
		var isInPlace bool
		if entries[i], isInPlace = c.entry(i); !isInPlace {
			return nil, fmt.Errorf("%w: a line of the box of %s is missing, or is not where the blank has it", ErrOtherForm, field.Name)
		}
	}
	return entries, nil
}
