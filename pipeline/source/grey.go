package source

import (
	"hash/crc32"
	"image"
	"io"
	"sync"
)

// A greyShape says how bytes make an image.
type greyShape struct {
	width, height int // as stored
	transposed    bool
}

func (s greyShape) area() int64 { return int64(s.width) * int64(s.height) }

// upright makes img the image of the stored bytes, and returns it.
func (s greyShape) upright(img *image.Gray, stored []byte) *image.Gray {
	if !s.transposed {
		*img = image.Gray{Pix: stored, Stride: s.width, Rect: image.Rect(0, 0, s.width, s.height)}
		return img
	}
	*img = *image.NewGray(image.Rect(0, 0, s.height, s.width))
	for x := range s.height {
		for y, value := range stored[x*s.width:][:s.width] {
			img.Pix[y*img.Stride+x] = value
		}
	}
	return img
}

// A greyRun is a few images of one shape, end to end, or a single large one.
type greyRun struct {
	pixels region
	shape  greyShape
}

// A greyEntry is one image of a run.
type greyEntry struct {
	run   *greyRun
	index int64
}

// newGreyRun returns the whole images in a region.
func newGreyRun(pixels region, shape greyShape) []greyEntry {
	run, entries := &greyRun{pixels, shape}, make([]greyEntry, pixels.size/shape.area())
	for i := range entries {
		entries[i] = greyEntry{run, int64(i)}
	}
	return entries
}

// A window holds the run that was last used. Workers take neighbouring entries,
// so most find theirs in the window that the pool gives back, and cost neither a
// system call nor an allocation.
type window struct {
	run    *greyRun
	pixels []byte
	image  image.Gray
}

var windows = sync.Pool{New: func() any { return &window{pixels: make([]byte, smallBytes)} }}

func (w *window) show(run *greyRun) error {
	if w.run == run {
		return nil
	}
	w.run = nil
	stream, err := run.pixels.open()
	if err != nil {
		return cause(err)
	}
	defer stream.Close()
	if _, err := io.ReadFull(stream, w.pixels[:run.pixels.size]); err != nil {
		return cause(err)
	}
	w.run = run
	return nil
}

func (e *greyEntry) with(use func(image.Image) error) error {
	size, area := e.run.pixels.size, e.run.shape.area()
	return pixelBudget.within(size, func() error {
		var w *window
		if size > smallBytes {
			w = &window{pixels: make([]byte, size)}
		} else {
			w = windows.Get().(*window)
			defer windows.Put(w)
		}
		if err := w.show(e.run); err != nil {
			return err
		}
		return use(e.run.shape.upright(&w.image, w.pixels[e.index*area:][:area:area]))
	})
}

func (e *greyEntry) checksum() (sum uint32, err error) {
	err = e.with(func(img image.Image) error {
		sum = crc32.ChecksumIEEE(img.(*image.Gray).Pix)
		return nil
	})
	return sum, err
}
