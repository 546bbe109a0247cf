package source

import (
	"fmt"
	"hash/crc32"
	"image"
	"path"
	"strings"
	"sync"
	"weak"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

type mark = textfile.Mark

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
		f.label = textfile.Label(r.frame.Label)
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
	if item.written = f.Label; f.Box.Empty() {
		return item
	}
	if f.sheet == nil || f.sheet.name != item.Name {
		f.sheet = &sheet{name: item.Name, picture: item.picture}
	}
	place, ext := fmt.Sprintf("@%d,%d", f.Box.Min.X, f.Box.Min.Y), path.Ext(item.Path)
	item.Name, item.Path, item.picture = item.Name+place, strings.TrimSuffix(item.Path, ext)+place+ext, piece{f.sheet, f.Box}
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
