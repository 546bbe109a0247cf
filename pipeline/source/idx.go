package source

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/glyphgram/glyphgram/internal/raster"
)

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
	if _, err := io.ReadFull(stream, word[:]); err != nil {
		return 0, nil, err
	}
	if !isIDX(word[:]) {
		return 0, nil, errors.New("not an IDX file")
	}
	kind, sizes = word[2], make([]int, word[3])
	for i := range sizes {
		if _, err := io.ReadFull(stream, word[:]); err != nil {
			return 0, nil, err
		}
		sizes[i] = int(min(binary.BigEndian.Uint32(word[:]), math.MaxInt32))
	}
	return kind, sizes, nil
}

func (r *reader) readIDX(f file) error {
	kind, sizes, err := readIDXHeader(f.stream)
	at := int64(4 + 4*len(sizes))
	switch {
	case err != nil:
		return err
	case len(sizes) == 2 && kind == idxBytes && sizes[1] >= minPixels && isSquare(sizes[1]):
		sizes = []int{sizes[0], side(sizes[1]), side(sizes[1])}
	case len(sizes) < 3 && f.given && f.alone:
		return errors.New("this IDX file holds labels: give the file of images, and its labels are found beside it")
	case len(sizes) < 3:
		r.found = r.found || f.given
		r.skip(f.name)
		return nil
	case kind != idxBytes || len(sizes) == 4 && sizes[3] != 1:
		return errors.New("only IDX images of one unsigned byte a pixel are supported")
	}
	count, shape := sizes[0], greyShape{width: sizes[2], height: sizes[1]}
	if err := raster.CheckSize(shape.width, shape.height); err != nil {
		return err
	}
	set, err := r.findEMNIST(f)
	if err != nil {
		return err
	}
	shape.transposed = set.transposed
	labels, err := r.openIDXLabels(f, count, set)
	if err != nil {
		return err
	}
	defer labels.file.Close()

	names := newEntryNamer(f, "#")
	var run []greyEntry
	var runErr error // what cut the run short
	for number := 1; number <= count && !r.stopped; number++ {
		if len(run) == 0 && runErr == nil {
			run, runErr = r.nextRun(f, shape, at, count-number+1)
			at += int64(len(run)) * shape.area()
		}
		label, err := labels.next()
		if len(run) == 0 {
			err = cause(runErr)
		}
		if err != nil {
			return fmt.Errorf("entry %d of %d: %w", number, count, err)
		}
		if r.take(label) {
			item := names.item(number, label)
			item.picture = &run[0]
			r.emit(item)
		}
		run = run[1:]
	}
	return checkEnd(f.stream)
}

// nextRun returns up to most entries, which start at an offset of the file. It
// reads them only if a worker would have no way to.
func (r *reader) nextRun(f file, shape greyShape, at int64, most int) ([]greyEntry, error) {
	const maxEntries = 256
	size := shape.area() * max(min(int64(most), maxEntries, (smallBytes-1)/shape.area()), 1)
	pixels, inPlace := f.content.(region)
	var err error
	if inPlace {
		pixels.size, err = pixels.length()
		pixels = pixels.part(at, size)
	} else {
		pixels, err = r.spool.keep(io.LimitReader(f.stream, size))
	}
	if err == nil && pixels.size < size {
		err = errTruncated
	}
	return newGreyRun(pixels, shape), err
}

// idxLabels streams the labels of an IDX file.
type idxLabels struct {
	next func() (string, error)
	file io.Closer
}

// openIDXLabels reads bytes as MNIST has them, or the first of each row of
// 32-bit numbers as QMNIST has them.
func (r *reader) openIDXLabels(f file, count int, set emnist) (idxLabels, error) {
	name, c := r.findLabelFile(f, idxLabelNames(f.base()))
	if c == nil {
		if f.label == "" {
			r.notice(f.name, "its images have no labels, since no label file is beside it")
		}
		return idxLabels{func() (string, error) { return f.label, nil }, io.NopCloser(nil)}, nil
	}
	file, err := r.openUnpacked(c.open)
	if err != nil {
		return idxLabels{}, labelFileError(name, err)
	}
	stream := bufio.NewReader(file)
	kind, sizes, err := readIDXHeader(stream)
	switch {
	case err != nil:
	case len(sizes) > 2 || kind != idxBytes && kind != idxInts || len(sizes) == 2 && (kind != idxInts || sizes[1] == 0 || sizes[1] > 256):
		err = errors.New("not an IDX file of labels")
	case sizes[0] != count:
		err = countMismatch(sizes[0], count)
	}
	if err != nil {
		file.Close()
		return idxLabels{}, labelFileError(name, err)
	}
	row := make([]byte, 4*append(sizes, 1)[1])
	return idxLabels{file: file, next: func() (string, error) {
		var number int
		if kind == idxBytes {
			var b byte
			b, err = stream.ReadByte()
			number = int(b)
		} else {
			_, err = io.ReadFull(stream, row)
			number = int(int32(binary.BigEndian.Uint32(row)))
		}
		if err != nil {
			return "", labelFileError(name, err)
		}
		return set.name(strconv.Itoa(number)), nil
	}}, nil
}
