package source

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"math"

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
	switch {
	case err != nil:
		return err
	case len(sizes) < 3 && f.given:
		return errors.New("this IDX file holds labels: give the file of images, and its labels are found beside it")
	case len(sizes) < 3:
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
	defer labels.close()

	entries := idxEntries{reader: r, file: f, shape: shape, left: count, offset: int64(4 + 4*len(sizes))}
	names := newEntryNamer(f, "#")
	for number := 1; number <= count && !r.stopped; number++ {
		label, err := labels.next()
		if err != nil {
			return fmt.Errorf("entry %d of %d: %w", number, count, err)
		}
		picture, err := entries.next()
		if err != nil {
			return fmt.Errorf("entry %d of %d: %w", number, count, cause(err))
		}
		if r.take(label) {
			item := names.item(number, label)
			item.picture = picture
			r.emit(item)
		}
	}
	return checkEnd(f.stream)
}

// idxEntries reads the images of an IDX file.
type idxEntries struct {
	*reader
	file   file
	shape  greyShape
	left   int
	offset int64       // of the next large entry
	block  []greyEntry // read but not yet returned
	err    error       // what ended the block early
}

// next reads small entries a block at a time, so that they cost no allocation each.
func (e *idxEntries) next() (picture, error) {
	size := e.shape.width * e.shape.height
	if size > smallBytes {
		return e.nextLarge(int64(size))
	}
	if len(e.block) == 0 && e.err == nil {
		pixels := make([]byte, size*min(e.left, smallBytes/size, 256))
		var n int
		n, e.err = io.ReadFull(e.file.stream, pixels)
		e.block = make([]greyEntry, n/size)
		e.left -= len(e.block)
		for i := range e.block {
			e.block[i] = e.shape.entry(pixels[i*size:][:size:size])
		}
	}
	if len(e.block) == 0 {
		return nil, e.err
	}
	entry := &e.block[0]
	e.block = e.block[1:]
	return entry, nil
}

func (e *idxEntries) nextLarge(size int64) (picture, error) {
	pixels, inPlace := e.file.content.(region)
	var err error
	if inPlace {
		pixels.size, err = pixels.length()
		pixels = pixels.part(e.offset, size)
		e.offset += size
	} else {
		pixels, err = e.spool.keep(io.LimitReader(e.file.stream, size))
	}
	if err == nil && pixels.size < size {
		err = errTruncated
	}
	return largeGreyEntry{pixels, e.shape}, err
}

// A greyShape says how a run of bytes makes an image.
type greyShape struct {
	width, height int // as stored
	transposed    bool
}

func (s greyShape) entry(pixels []byte) greyEntry {
	return greyEntry{image.Gray{Pix: pixels, Stride: s.width, Rect: image.Rect(0, 0, s.width, s.height)}, s.transposed}
}

type greyEntry struct {
	stored     image.Gray
	transposed bool
}

func (e *greyEntry) checksum() (uint32, error) { return crc32.ChecksumIEEE(e.stored.Pix), nil }

func (e *greyEntry) with(use func(image.Image) error) error {
	if !e.transposed {
		return use(&e.stored)
	}
	width, height := e.stored.Rect.Dy(), e.stored.Rect.Dx()
	upright := image.NewGray(image.Rect(0, 0, width, height))
	for x := range width {
		for y, value := range e.stored.Pix[x*height:][:height] {
			upright.Pix[y*width+x] = value
		}
	}
	return use(upright)
}

// A largeGreyEntry stays on disk until it is used.
type largeGreyEntry struct {
	pixels region
	shape  greyShape
}

func (e largeGreyEntry) load(use func(*greyEntry) error) error {
	return pixelBudget.within(e.pixels.size, func() error {
		stream, err := e.pixels.open()
		if err != nil {
			return cause(err)
		}
		defer stream.Close()
		entry := e.shape.entry(make([]byte, e.pixels.size))
		if _, err := io.ReadFull(stream, entry.stored.Pix); err != nil {
			return cause(err)
		}
		return use(&entry)
	})
}

func (e largeGreyEntry) with(use func(image.Image) error) error {
	return e.load(func(entry *greyEntry) error { return entry.with(use) })
}

func (e largeGreyEntry) checksum() (sum uint32, err error) {
	err = e.load(func(entry *greyEntry) (err error) {
		sum, err = entry.checksum()
		return err
	})
	return sum, err
}

// idxLabels streams the labels of an IDX file.
type idxLabels struct {
	next  func() (string, error)
	close func() error
}

// openIDXLabels reads bytes as MNIST has them, or the first of each row of
// 32-bit numbers as QMNIST has them.
func (r *reader) openIDXLabels(f file, count int, set emnist) (idxLabels, error) {
	name, c := r.findLabelFile(f, idxLabelNames(f.base()))
	if c == nil {
		return idxLabels{func() (string, error) { return f.label, nil }, func() error { return nil }}, nil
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
	return idxLabels{close: file.Close, next: func() (string, error) {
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
		return set.label(number), nil
	}}, nil
}
