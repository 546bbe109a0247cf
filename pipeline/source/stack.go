package source

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/internal/nist"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A stack is an IDX or MIS file: pictures end to end, whose labels are in a file beside it.
type stack struct {
	count      int
	next       func() (picture, error)
	labelFiles []string // what that may be called
	readLabels func(io.Reader) ([]int32, error)
	spell      func(label int32) string
}

func (r *reader) readStack(f file, s stack) error {
	name, c := f.findBeside(s.labelFiles...)
	if r.LabelFile != "" {
		name, c, r.usedLabelFile = r.LabelFile, diskFile(r.LabelFile), true
	}
	var labels []int32
	err := r.readLabelFile(name, c, func(stream io.Reader) (err error) {
		// A wrong count costs the whole file, since no label can be trusted to be in its place.
		if labels, err = s.readLabels(stream); err == nil && len(labels) != s.count {
			err = fmt.Errorf("the label count does not match: %d labels for %d images", len(labels), s.count)
		}
		return err
	})
	if err != nil {
		return err
	} else if c == nil && f.label == "" {
		r.notice(f.name, "its images have no labels, since no label file is beside it")
	}
	entry := f.entries("#")
	for i := 0; i < s.count && !r.stopped; i++ {
		picture, err := s.next()
		if err != nil {
			return fmt.Errorf("entry %d of %d: %w", i+1, s.count, cause(err))
		}
		if labels != nil {
			f.label = s.spell(labels[i])
		}
		if r.take(f.label) {
			r.emit(entry(i+1, Item{Label: f.label, picture: picture}))
		}
	}
	return checkEnd(f.stream)
}

// findBeside returns the first of the named files that lies in f's folder, or nil.
func (f file) findBeside(names ...string) (string, content) {
	for _, name := range names {
		var c content
		if path := filepath.Join(f.name, "..", name); f.beside != nil {
			c = f.beside(name)
		} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			c = diskFile(path)
		}
		if c != nil {
			return name, c
		}
	}
	return "", nil
}

// readLabelFile hands a file that may be gzipped to parse, unless there is none.
func (r *reader) readLabelFile(name string, c content, parse func(io.Reader) error) error {
	if c == nil || !r.vet(c) {
		return nil
	}
	if err := c.read(r.unpacking(parse)); err != nil {
		return labelFileError(name, err)
	}
	return nil
}

func labelFileError(name string, err error) error {
	return fmt.Errorf("label file %s: %w", name, cause(err))
}

func (r *reader) readMIS(f file) error {
	entries, err := nist.NewReader(f.stream)
	if err != nil {
		return err
	}
	return r.readStack(f, stack{
		count: entries.Entries, labelFiles: []string{stem(f.base()) + ".cls", stem(f.base()) + ".CLS"},
		readLabels: nist.ReadClasses, spell: func(label rune) string { return string(label) },
		next: func() (picture, error) {
			entry, err := entries.Next()
			return held(entry), err
		},
	})
}

// An IDX file is two zero bytes, the type of its numbers, the count of its
// dimensions, the size of each in 32 bits, and the numbers, all big-endian.
const (
	idxBytes = 0x08
	idxInts  = 0x0C
)

func isIDX(head []byte) bool {
	return len(head) >= 4 && head[0] == 0 && head[1] == 0 && idxBytes <= head[2] && head[2] <= 0x0E && 1 <= head[3] && head[3] <= 4
}

func readIDXHeader(stream io.Reader) (kind byte, sizes []int, err error) {
	var word [4]byte
	if _, err := io.ReadFull(stream, word[:]); err != nil || !isIDX(word[:]) {
		return 0, nil, cmp.Or(err, errors.New("not an IDX file"))
	}
	stored := make([]uint32, word[3])
	err = binary.Read(stream, binary.BigEndian, stored)
	for _, size := range stored {
		sizes = append(sizes, int(min(size, math.MaxInt32)))
	}
	return word[2], sizes, err
}

func (r *reader) readIDX(f file) error {
	f.stream = bufio.NewReaderSize(f.stream, smallBytes)
	kind, sizes, err := readIDXHeader(f.stream)
	if err != nil {
		return err
	}
	const minFlatSide = 4 // of a square that is stored as one row, which is longer than a row of labels
	switch side := int(math.Sqrt(float64(sizes[len(sizes)-1]))); {
	case len(sizes) == 2 && kind == idxBytes && side >= minFlatSide && side*side == sizes[1]:
		sizes = []int{sizes[0], side, side}
	case len(sizes) < 3 && f.given && f.alone:
		return errors.New("this IDX file holds labels: give the file of images, and its labels are found beside it")
	case len(sizes) < 3:
		r.found = r.found || f.given
		r.skip(f.name)
		return nil
	case kind != idxBytes || len(sizes) == 4 && sizes[3] != 1:
		return errors.New("only IDX images of one unsigned byte a pixel are supported")
	}
	size, area := image.Pt(sizes[2], sizes[1]), int64(sizes[2])*int64(sizes[1])
	set, err := r.findEMNIST(f)
	if err := cmp.Or(raster.CheckSize(size.X, size.Y), err); err != nil {
		return err
	}
	return r.readStack(f, stack{
		count: sizes[0], labelFiles: idxLabelNames(f.base()),
		readLabels: readIDXLabels, spell: func(label int32) string { return set.name(strconv.Itoa(int(label))) },
		next: func() (picture, error) {
			pixels, err := r.keepExactly(f.stream, area)
			return greyImage{imageFile{pixels}, size, set.transposed}, err
		},
	})
}

// readIDXLabels reads bytes as MNIST has them, or the first of each row of 32-bit numbers as QMNIST has them.
func readIDXLabels(stream io.Reader) (labels []int32, _ error) {
	kind, sizes, err := readIDXHeader(stream)
	if err != nil || len(sizes) > 2 || kind != idxBytes && kind != idxInts || len(sizes) == 2 && (kind != idxInts || sizes[1] == 0 || sizes[1] > 256) {
		return nil, cmp.Or(err, errors.New("not an IDX file of labels"))
	}
	row := make([]byte, 4*append(sizes, 1)[1])
	number := row
	if kind == idxBytes {
		number = row[3:]
	}
	for buffered := bufio.NewReader(stream); len(labels) < sizes[0] && err == nil; {
		_, err = io.ReadFull(buffered, number)
		labels = append(labels, int32(binary.BigEndian.Uint32(row)))
	}
	return labels, err
}

// idxLabelNames lists what the labels of a file such as train-images-idx3-ubyte.gz may be called.
func idxLabelNames(images string) (names []string) {
	images = strings.TrimSuffix(images, ".gz")
	labels := strings.NewReplacer("images", "labels", "Images", "Labels", "idx3-ubyte", "idx1-ubyte").Replace(images)
	for _, name := range []string{
		strings.Replace(labels, "idx3", "idx1", 1),
		strings.Replace(labels, "-idx1", ".idx1", 1),
		strings.Replace(labels, ".idx1", "-idx1", 1),
		"../" + labels + "/" + labels, // Some programs unpack each file into a folder of its name.
		strings.Replace(labels, "idx1-ubyte", "idx2-int", 1),
		stem(images) + "-labels" + path.Ext(images),
	} {
		if path.Base(name) != images {
			names = append(names, name, name+".gz")
		}
	}
	return names
}
