package source

import (
	"errors"
	"fmt"
	"image"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

type mark = textfile.Mark

// image returns the event for an image file with a mark.
func (f file) image(m mark) event {
	return event{Item: Item{Name: f.name, Path: f.path, Label: m.Label, picture: imageFile{f.content}, written: m.Written, blank: m.Blank}, box: m.Box}
}

// readImage reads a file that starts as an image does.
func (r *reader) readImage(f file, format imagefile.Format) (err error) {
	if format != imagefile.PDF {
		f.stream = io.LimitReader(f.stream, MaxImageBytes+1)
	}
	if f.content == nil {
		if f.content, err = r.keep(f.stream); err != nil {
			return err
		}
	}
	if e := f.image(mark{Label: r.labelOf(f)}); format.HasPages() {
		return r.readPages(e, f.given)
	} else if r.take(e.Label) {
		r.emit(e)
	}
	return nil
}

// readNamedImage yields a file of a tree or a list once for each mark. It leaves the
// opening to [reader.findingPages], so that what other shards take stays unread.
func (r *reader) readNamedImage(f file, marks ...mark) {
	if !r.vet(f.content) {
		return
	}
	for _, m := range marks {
		if r.PerClass > 0 && !r.isFull(m.Label) && slices.Contains([]string{".tif", ".tiff", ".pdf"}, extension(f.name)) {
			r.fail(f.name, r.readPages(f.image(m), false)) // All shards have to count its pages.
		} else if r.take(m.Label) {
			r.emit(f.image(m))
		}
	}
}

// findingPages runs read, and turns each file of pages that it yields into those pages.
// The workers open the files, since on a slow disk one goroutine would hold up all the rest.
func (r *reader) findingPages(read func()) {
	all := reader{Options: r.Options, send: r.send}
	all.PerClass, all.Shard = 0, Shard{0, 1}
	events := func(yield func(event, error) bool) {
		r.send = func(e event) bool { return yield(e, nil) }
		read()
	}
	for e, err := range pipeline.Map(r.Context, events, r.Workers, glance) {
		switch {
		case err != nil: // The context has ended.
			all.refuse("", err)
		case e.hasPages:
			all.fail(e.Name, all.readPages(e, false))
		default:
			all.emit(e)
		}
		if all.stopped {
			break
		}
	}
	r.send, r.stopped = all.send, r.stopped || all.stopped
}

// glance looks at an image file's start. It leaves any fault to be found when the file is decoded.
func glance(e event) (event, error) {
	const keptBytes = 16 << 10 // A smaller file stays in its item, and is not opened again.
	if f, ok := e.picture.(imageFile); ok {
		start, err := startOf(f, keptBytes)
		if err == nil && len(start) < keptBytes {
			e.picture = imageFile{start}
		}
		e.hasPages = imagefile.Sniff(start).HasPages()
	}
	return e, nil
}

// readPages yields the wanted pages of an image file.
func (r *reader) readPages(whole event, given bool) error {
	f := whole.picture.(imageFile)
	list := r.pagesOf(f)
	pages, err := list()
	if !given && errors.Is(err, imagefile.ErrTypeset) {
		r.notice(whole.Name, "skipped: it is a typeset document, not a scan")
		r.skip(whole.Name)
		return nil
	}
	sum, count := sync.OnceValues(f.checksum), len(*pages)
	for i := 0; i < count && !r.stopped; i++ {
		e, place := event{Item: whole.Item, box: whole.box}, fmt.Sprint("#", i+1)
		e.picture = part{sum, place, func(use func(image.Image) error) error {
			pages, err := list()
			if err != nil {
				return err
			}
			defer runtime.KeepAlive(pages)
			return decodePage(*pages, i, count, use)
		}}
		if count > 1 {
			e.addSuffix(place)
		}
		if r.take(e.Label) {
			r.emit(e)
		}
	}
	return err
}

// addSuffix names a part of a file, as in scan.tif#2, whose Path is scan#2.tif.
func (it *Item) addSuffix(suffix string) {
	ext := path.Ext(it.Path)
	it.Name, it.Path = it.Name+suffix, strings.TrimSuffix(it.Path, ext)+suffix+ext
}

// pagesOf returns the way to a file's pages. Those of a PDF read only their own part
// of it. Others share one copy of the file for as long as any is being decoded.
func (r *reader) pagesOf(f imageFile) func() (*[]imagefile.Page, error) {
	if start, _ := startOf(f, imagefile.SniffLen); imagefile.Sniff(start) == imagefile.PDF {
		pages, err := r.pdfPages(f.content)
		return func() (*[]imagefile.Page, error) { return &pages, err }
	}
	return shared(func() (*[]imagefile.Page, error) {
		var pages []imagefile.Page
		err := f.withBytes(func(data []byte) (err error) {
			pages, err = imagefile.Pages(data)
			return err
		})
		return &pages, err
	})
}

func (r *reader) pdfPages(c content) ([]imagefile.Page, error) {
	whole, err := r.randomAccess(file{content: c})
	if err != nil {
		return nil, err
	}
	return imagefile.PDFPages(whole, whole.Size())
}
