package source

import (
	"bytes"

	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/pipeline"
)

// keptBytes is the size below which a file that was looked at stays in its item, and is not opened again.
const keptBytes = 16 << 10

// A glanced item is one whose file has been looked at, if it is named as a single picture.
type glanced struct {
	Item
	err      error
	hasPages bool
	tell     func() // in place of an item, so that the caller hears of things in order and on its own goroutine
}

// findingPages runs read, and turns each file of pages that has another format's
// name, such as a TIFF named .png, into its pages. The workers open the files,
// since on a slow disk one goroutine would hold up all the rest.
func (r *reader) findingPages(read func()) {
	outer := reader{Options: r.Options, yield: r.yield}
	items := func(yield func(glanced, error) bool) {
		r.yield = func(item Item, err error) bool { return yield(glanced{Item: item, err: err}, nil) }
		r.Skipped = func(name string) { r.stopped = !yield(glanced{tell: func() { outer.Skipped(name) }}, nil) }
		r.Notice = func(message string) { r.stopped = !yield(glanced{tell: func() { outer.Notice(message) }}, nil) }
		read()
	}
	for g, err := range pipeline.Map(r.Context, items, r.Workers, glance) {
		switch {
		case err != nil: // The context has ended.
			outer.refuse("", err)
		case g.tell != nil:
			g.tell()
		case g.hasPages:
			outer.doubt, outer.frame.Label = g.doubt, g.written
			f := file{name: g.Name, path: g.Path, label: g.Label, content: g.picture.(imageFile).content}
			if err := outer.readPages(f, true, func(string) bool { return true }); err != nil {
				outer.failTaken(f.name, err)
			}
		default:
			outer.stopped = !outer.yield(g.Item, g.err)
		}
		if outer.stopped {
			break
		}
	}
	r.Options, r.yield, r.stopped = outer.Options, outer.yield, r.stopped || outer.stopped
}

// glance leaves any fault of the file to be found when it is decoded.
func glance(g glanced) (glanced, error) {
	f, ok := g.picture.(imageFile)
	if !ok {
		return g, nil
	}
	if stream, err := f.open(); err == nil {
		defer stream.Close()
		buffer := buffers.Get().(*[smallBytes]byte)
		defer buffers.Put(buffer)
		n, err := fill(stream, buffer[:keptBytes])
		if g.hasPages = imagefile.Sniff(buffer[:n]).HasPages(); err == nil && n < keptBytes {
			g.picture = imageFile{region{data: bytes.NewReader(bytes.Clone(buffer[:n])), size: int64(n)}}
		}
	}
	return g, nil
}
