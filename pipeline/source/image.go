package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

var buffers = sync.Pool{New: func() any { return new([smallBytes]byte) }}

// withBytes reads an image file whole. The bytes of a small one are valid only during use.
func withBytes(c content, use func(data []byte) error) error {
	buffer := buffers.Get().(*[smallBytes]byte)
	defer buffers.Put(buffer)
	stream, err := c.open()
	if err != nil {
		return cause(err)
	}
	defer stream.Close()
	n, err := fill(stream, buffer[:])
	if err != nil {
		return cause(err)
	}
	if n < len(buffer) {
		return use(buffer[:n])
	}
	size, err := c.length()
	switch {
	case err != nil:
		return cause(err)
	case size > imagefile.MaxBytes:
		return imagefile.ErrTooManyBytes
	case imagefile.Sniff(buffer[:]) == imagefile.Unknown:
		return imagefile.ErrNotImage
	}
	return fileBudget.within(size, func() error {
		// The spare byte makes a zip entry reach its end, where its checksum is tested.
		data := make([]byte, max(size, smallBytes)+1)
		more, err := fill(stream, data[copy(data, buffer[:]):])
		if err != nil {
			return cause(err)
		}
		return use(data[:n+more])
	})
}

func decodePage(page imagefile.Page, use func(image.Image) error) error {
	// Finding the ink costs as much in a grey photo as in a colour one of three times its bytes.
	cost := max(page.Memory(), min(3*page.Memory(), pixelBudget.size/4))
	return pixelBudget.within(cost, func() error {
		img, err := page.Decode()
		if err != nil {
			return err
		}
		return use(img)
	})
}

func checksum(c content) (uint32, error) {
	stream, err := c.open()
	if err != nil {
		return 0, cause(err)
	}
	defer stream.Close()
	sum, buffer := crc32.NewIEEE(), buffers.Get().(*[smallBytes]byte)
	defer buffers.Put(buffer)
	_, err = io.CopyBuffer(sum, stream, buffer[:])
	return sum.Sum32(), cause(err)
}

// An imageFile is a file with one picture.
type imageFile struct{ content }

func (f imageFile) checksum() (uint32, error) { return checksum(f.content) }

func (f imageFile) with(use func(image.Image) error) error {
	return withBytes(f.content, func(data []byte) error {
		pages, err := imagefile.Pages(data)
		if err != nil {
			return err
		}
		if len(pages) != 1 {
			return fmt.Errorf("the file has %d pages: end its name in .tif or .pdf, or give it as an input of its own", len(pages))
		}
		return decodePage(pages[0], use)
	})
}

// A bookPage is a page of a file that has several.
type bookPage struct {
	pages func() (*[]imagefile.Page, error)
	sum   func() (uint32, error)
	index int
}

func (p bookPage) checksum() (uint32, error) {
	sum, err := p.sum()
	return sum + uint32(p.index), err
}

func (p bookPage) with(use func(image.Image) error) error {
	pages, err := p.pages()
	if err != nil {
		return err
	}
	if p.index >= len(*pages) {
		return errors.New("the file has changed while it was being read")
	}
	defer runtime.KeepAlive(pages)
	return decodePage((*pages)[p.index], use)
}

// sharedPages lists the pages of a file that is read whole. They share one copy of it
// for as long as any is being decoded, and it is read again if the collector has taken that.
func sharedPages(c content) func() (*[]imagefile.Page, error) {
	var mutex sync.Mutex
	var shared weak.Pointer[[]imagefile.Page]
	return func() (pages *[]imagefile.Page, err error) {
		mutex.Lock()
		defer mutex.Unlock()
		if pages = shared.Value(); pages == nil {
			err = withBytes(c, func(data []byte) error {
				if len(data) < smallBytes {
					data = bytes.Clone(data)
				}
				list, err := imagefile.Pages(data)
				if err == nil {
					pages, shared = &list, weak.Make(&list)
				}
				return err
			})
		}
		return pages, err
	}
}

// readNamedImage reads a file of a folder, an archive or a list that is named as
// an image is. It opens the file only to count the pages of a TIFF or PDF that is wanted.
func (r *reader) readNamedImage(f file) {
	paged := slices.Contains([]string{".tif", ".tiff", ".pdf"}, strings.ToLower(path.Ext(f.name)))
	if paged && r.PerClass > 0 { // All shards have to count its pages.
		if r.found = true; !r.isFull(f.label) {
			r.fail(f.name, r.readPages(f, true, r.take))
		}
	} else if r.take(f.label) {
		if err := r.readPages(f, paged, func(string) bool { return true }); err != nil {
			r.failTaken(f.name, err)
		}
	}
}

// readPages yields each page of an image file that take wants.
func (r *reader) readPages(f file, mayHavePages bool, take func(label string) bool) error {
	c, err := r.keepImage(f)
	if err != nil {
		return err
	}
	if !mayHavePages {
		if take(f.label) {
			r.emit(Item{Name: f.name, Path: f.path, Label: f.label, picture: imageFile{c}})
		}
		return nil
	}
	list, err := r.pagesOf(c)
	var pages *[]imagefile.Page
	if err == nil {
		pages, err = list()
	}
	if !f.given && errors.Is(err, imagefile.ErrTypeset) {
		r.notice(f.name, "skipped: it is a typeset document, not a scan")
		r.skip(f.name)
		return nil
	} else if err != nil {
		return err
	}
	sum, ext := sync.OnceValues(func() (uint32, error) { return checksum(c) }), path.Ext(f.path)
	for i, count := 0, len(*pages); i < count && !r.stopped; i++ {
		mark := ""
		if count > 1 {
			mark = fmt.Sprint("#", i+1)
		}
		if take(f.label) {
			r.emit(Item{Name: f.name + mark, Path: strings.TrimSuffix(f.path, ext) + mark + ext, Label: f.label, picture: bookPage{list, sum, i}})
		}
	}
	return nil
}

// keepImage returns content that a worker can read at a cost that does not
// depend on where in an archive it lies.
func (r *reader) keepImage(f file) (content, error) {
	if f.content != nil {
		return f.content, nil
	}
	stream, limit := bufio.NewReaderSize(f.stream, imagefile.SniffLen), int64(imagefile.MaxBytes+1)
	switch head, _ := stream.Peek(imagefile.SniffLen); imagefile.Sniff(head) {
	case imagefile.Unknown:
		limit = imagefile.SniffLen // enough for the worker to say so
	case imagefile.PDF:
		limit = toEnd
	}
	return r.spool.keep(io.LimitReader(stream, limit))
}
