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
	if err != nil {
		return err
	}
	const minFlatSide = 4 // of a square that is stored as one row, which is longer than a row of labels
	at := int64(4 + 4*len(sizes))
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
	count, shape := sizes[0], greyShape{width: sizes[2], height: sizes[1]}
	if err := raster.CheckSize(shape.width, shape.height); err != nil {
		return err
	}
	set, err := r.findEMNIST(f)
	if err != nil {
		return err
	}
	shape.transposed = set.transposed
	labelOf, err := r.idxLabels(f, count, set)
	if err != nil {
		return err
	}

	names := newEntryNamer(f, "#")
	var run []greyEntry
	var runErr error // what cut the run short
	for number := 1; number <= count && !r.stopped; number++ {
		if len(run) == 0 && runErr == nil {
			run, runErr = r.nextRun(f, shape, at, count-number+1)
			at += int64(len(run)) * shape.area()
		}
		if len(run) == 0 {
			return fmt.Errorf("entry %d of %d: %w", number, count, cause(runErr))
		}
		if label := labelOf(number - 1); r.take(label) {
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

// idxLabels returns the label of each entry, counting from 0.
func (r *reader) idxLabels(f file, count int, set emnist) (func(entry int) string, error) {
	name, c := r.findLabelFile(f, idxLabelNames(f.base()))
	if c == nil {
		if f.label == "" {
			r.notice(f.name, "its images have no labels, since no label file is beside it")
		}
		return func(int) string { return f.label }, nil
	}
	numbers, err := r.readIDXLabels(c, count)
	if err != nil {
		return nil, labelFileError(name, err)
	}
	return func(entry int) string { return set.name(strconv.Itoa(int(numbers[entry]))) }, nil
}

// readIDXLabels reads bytes as MNIST has them, or the first of each row of 32-bit numbers as QMNIST has them.
func (r *reader) readIDXLabels(c content, count int) (numbers []int32, _ error) {
	stream, err := r.openUnpacked(c.open)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	kind, sizes, err := readIDXHeader(stream)
	switch {
	case err != nil:
		return nil, err
	case len(sizes) > 2 || kind != idxBytes && kind != idxInts || len(sizes) == 2 && (kind != idxInts || sizes[1] == 0 || sizes[1] > 256):
		return nil, errors.New("not an IDX file of labels")
	case sizes[0] != count:
		return nil, countMismatch(sizes[0], count)
	}
	row := make([]byte, 4*append(sizes, 1)[1])
	number := row
	if kind == idxBytes {
		number = row[3:]
	}
	for buffered := bufio.NewReader(stream); len(numbers) < count && err == nil; {
		_, err = io.ReadFull(buffered, number)
		numbers = append(numbers, int32(binary.BigEndian.Uint32(row)))
	}
	return numbers, err
}
