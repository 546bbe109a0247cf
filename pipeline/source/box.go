package source

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"path"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/disintegration/imaging"
)

// A mark is what a row of a table says of an image.
type mark struct {
	label string          // as it is written
	box   image.Rectangle // the part that it means, or empty for all
}

// boxColumns are those of a box's corner, and of its size or its opposite corner.
type boxColumns struct {
	columns []int
	sized   bool
}

func findBoxColumns(header []string) boxColumns {
	for _, headings := range []string{"x y w h", "x y width height", "left top width height", "left top right bottom", "xmin ymin xmax ymax", "x_min y_min x_max y_max", "x1 y1 x2 y2"} {
		found := boxColumns{sized: strings.Contains(headings, " w")}
		for heading := range strings.FieldsSeq(headings) {
			found.columns = append(found.columns, slices.Index(header, heading))
		}
		if !slices.Contains(found.columns, -1) {
			return found
		}
	}
	return boxColumns{}
}

func (b boxColumns) parse(cells []string) (image.Rectangle, error) {
	const farthest = 1 << 20
	var n [4]int
	for i, column := range b.columns {
		x, ok := parseNumber(cells[column])
		if !ok || math.Abs(x) > farthest {
			return image.Rectangle{}, fmt.Errorf("column %d: %.20q is not a number of pixels", column+1, cells[column])
		}
		n[i] = int(math.Round(x))
	}
	if b.sized {
		n[2], n[3] = n[0]+n[2], n[1]+n[3]
	}
	box := image.Rect(n[0], n[1], n[2], n[3])
	if b.columns != nil && box.Dx()*box.Dy() <= 1 {
		return box, errors.New("the box is empty: give it in pixels")
	}
	return box, nil
}

// readMarked yields an image file once for each mark.
func (r *reader) readMarked(f file, marks ...mark) {
	if !r.vet(f.onDisk) {
		return
	}
	var err error
	if f.content, err = r.keepImage(f); err != nil {
		r.fail(f.name, err)
		return
	}
	for _, r.frame.mark = range marks {
		f.label = cellLabel(r.frame.label)
		r.readNamedImage(f)
	}
	r.frame.mark = mark{}
}

// A frame applies a mark to the items of an image file.
type frame struct {
	mark
	sheet *sheet // the last one that had a box
}

func (f *frame) around(item Item) Item {
	if item.written = f.label; f.box.Empty() {
		return item
	}
	if f.sheet == nil || f.sheet.name != item.Name {
		f.sheet = &sheet{name: item.Name, picture: item.picture}
	}
	place, ext := fmt.Sprintf("@%d,%d", f.box.Min.X, f.box.Min.Y), path.Ext(item.Path)
	item.Name, item.Path, item.picture = item.Name+place, strings.TrimSuffix(item.Path, ext)+place+ext, piece{f.sheet, f.box}
	return item
}

// A sheet is a picture with boxes. They share one decoded copy until the collector takes it.
type sheet struct {
	name    string
	picture picture
	mutex   sync.Mutex
	copy    weak.Pointer[image.NRGBA]
}

func (s *sheet) decode() (whole *image.NRGBA, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if whole = s.copy.Value(); whole == nil {
		err = s.picture.with(func(img image.Image) error {
			whole = imaging.Clone(img)
			s.copy = weak.Make(whole)
			return nil
		})
	}
	return whole, err
}

// A piece is a box of a sheet.
type piece struct {
	*sheet
	box image.Rectangle
}

func (p piece) checksum() (uint32, error) {
	sum, err := p.picture.checksum()
	return crc32.Update(sum, crc32.IEEETable, []byte(p.box.String())), err
}

func (p piece) with(use func(image.Image) error) error {
	whole, err := p.decode()
	switch {
	case err != nil:
		return err
	case p.box.Size() == whole.Rect.Size(): // The box says where the picture was cut from.
		return use(whole)
	case !p.box.Overlaps(whole.Rect):
		return fmt.Errorf("the box %v lies outside the image, which is %d×%d", p.box, whole.Rect.Dx(), whole.Rect.Dy())
	}
	return use(imaging.Crop(whole, p.box))
}
