package source

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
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
	doubt   error
}

// Text returns the label exactly as it is written, such as 7.0 where Label is 7.
func (it Item) Text() string {
	if it.written != "" && textfile.Label(it.written) == it.Label {
		return it.written
	}
	return it.Label
}

// Doubt returns a [*Refusal] if the labels of the inputs have two readings. A job
// that needs labels should end with it.
func (it Item) Doubt() error { return it.doubt }

// A picture is an image that may be yet to decode.
type picture interface {
	with(use func(image.Image) error) error
	checksum() (uint32, error)
}

// Image returns an item for an image in memory.
func Image(name, label string, img image.Image) Item {
	item := Item{Name: name, Path: localPath(name), Label: label}
	if item.Path == "" {
		item.Path = "image"
	}
	if img != nil {
		item.picture = decoded{img}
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

// A decoded picture is in memory already.
type decoded struct{ image.Image }

func (d decoded) with(use func(image.Image) error) error { return use(d.Image) }

func (d decoded) checksum() (sum uint32, _ error) {
	var row []byte
	bounds := d.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row = binary.BigEndian.AppendUint32(row[:0], uint32(bounds.Dx()))
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			r, g, b, a := d.At(x, y).RGBA()
			row = binary.BigEndian.AppendUint64(row, uint64(r)<<48|uint64(g)<<32|uint64(b)<<16|uint64(a))
		}
		sum = crc32.Update(sum, crc32.IEEETable, row)
	}
	return sum, nil
}

// An entryNamer names the numbered entries of one file. It cuts the names from
// large strings, since an allocation for each would double the cost of an entry.
type entryNamer struct {
	name, folder, stem string
	folders            map[string]string // the start of a path, by label
	text               arena
}

func newEntryNamer(f file, mark string) *entryNamer {
	return &entryNamer{name: f.name + mark, folder: parent(f.path), stem: stem(f.path), folders: map[string]string{}}
}

// item returns an item with the Name file.idx#12 and the Path 7/file-000012.png.
func (n *entryNamer) item(number int, label string) Item {
	const width = "000000" // so that files sort as the entries do
	start, ok := n.folders[label]
	if !ok {
		start = join(labelFolder(n.folder, label), n.stem+"-")
		if len(n.folders) < 1<<12 {
			n.folders[label] = start
		}
	}
	var buffer [20]byte
	spelled := string(strconv.AppendInt(buffer[:0], int64(number), 10))
	return Item{
		Name:  n.text.concat(n.name, spelled),
		Path:  n.text.concat(start, width[min(len(spelled), len(width)):], spelled, ".png"),
		Label: label,
	}
}

func labelFolder(folder, label string) string {
	if label == "" {
		return folder
	}
	return join(folder, FolderName(label))
}
