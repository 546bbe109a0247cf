package source

import (
	"cmp"
	"errors"
	"image"
	"strconv"

	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
	"github.com/glyphgram/glyphgram/sample"
)

// An Item is an image or a ready-made sample. It holds little memory.
type Item struct {
	// Name tells a user which item this is: data/7/a.png, data.zip/7/a.png,
	// scan.tif#2, train.idx#12 or rows.csv:5. Pages, entries and lines count from 1.
	Name string
	// Path is where the item belongs in a copy of the input's tree. It is
	// slash-separated and never leads out of the folder that it is joined to.
	// An entry of an IDX, MIS or CSV file is put in a folder named for its label.
	Path string
	// Label is the class, or "" if it is not known.
	Label string
	// Sample is nil for an image.
	Sample *sample.Sample

	picture picture
	written string // the label as its table has it
	blank   bool   // its table has an empty label for it
	doubt   error
}

// Text returns the label exactly as it is written, such as 7.0 where Label is 7.
func (it Item) Text() string {
	if it.written != "" && textfile.Label(it.written) == it.Label {
		return it.written
	}
	return it.Label
}

// HasText reports whether the item's text is known. Unlike a label it may be empty,
// as that of a blank field is in a CSV of paths.
func (it Item) HasText() bool { return it.Label != "" || it.blank }

// Doubt returns a [*Refusal] if the labels of the inputs have two readings. A job
// that needs labels should end with it.
func (it Item) Doubt() error { return it.doubt }

// Image returns an item for an image in memory.
func Image(name, label string, img image.Image) Item {
	item := Item{Name: name, Path: cmp.Or(localPath(name), "image"), Label: label}
	if img != nil {
		item.picture = held(func() image.Image { return img })
	}
	return item
}

var errNoImage = errors.New("this is not an image")

// WithImage decodes the image and calls use, which must not change the image or
// keep it. It works on any goroutine, also after the iteration has ended. Its
// own errors do not hold the item's name.
//
// Large images take turns, so that many workers need little more memory than
// a few. For that reason use must not call WithImage itself.
func (it Item) WithImage(use func(image.Image) error) error {
	if it.picture == nil {
		return errNoImage
	}
	return it.picture.with(use)
}

// Checksum returns a CRC that changes when the image does, without decoding it.
func (it Item) Checksum() (uint32, error) {
	if it.picture == nil {
		return 0, errNoImage
	}
	return it.picture.checksum()
}

// entries returns a function that names the numbered entries of a file. It gives an
// item the Name file.idx#12, with the mark in it, and the Path 7/file-000012.png.
func (f file) entries(mark string) func(number int, item Item) event {
	const width, mostStarts = "000000", 1 << 12 // The width makes files sort as the entries do.
	starts := map[string]string{}               // by label, since making one costs as much as reading an entry
	return func(number int, item Item) event {
		start, ok := starts[item.Label]
		if !ok {
			if start = join(labelFolder(parent(f.path), item.Label), stem(f.path)+"-"); len(starts) < mostStarts {
				starts[item.Label] = start
			}
		}
		spelled := strconv.Itoa(number)
		item.Name, item.Path = f.name+mark+spelled, start+width[min(len(spelled), len(width)):]+spelled+".png"
		return event{Item: item}
	}
}

func labelFolder(folder, label string) string {
	if label == "" {
		return folder
	}
	return join(folder, FolderName(label))
}
