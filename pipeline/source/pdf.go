package source

import (
	"errors"
	"io"
	"slices"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

func isPDF(c content) bool {
	stream, err := c.open()
	if err != nil {
		return false
	}
	defer stream.Close()
	head, _ := io.ReadAll(io.LimitReader(stream, imagefile.SniffLen))
	return imagefile.Sniff(head) == imagefile.PDF
}

// pdfPages lists the pages of a PDF file, each of which reads only its own part of it.
func (r *reader) pdfPages(c content) func() (*[]imagefile.Page, error) {
	var pages []imagefile.Page
	file, err := r.inPlace(c)
	if err == nil {
		var size int64
		if size, err = file.length(); err == nil {
			pages, err = imagefile.PDFPages(reopened{file}, size)
		}
	}
	return func() (*[]imagefile.Page, error) { return &pages, err }
}

// inPlace gives random access to content, which a compressed member of an archive lacks.
func (r *reader) inPlace(c content) (region, error) {
	if file, ok := c.(region); ok {
		return file, nil
	}
	stream, err := c.open()
	if err != nil {
		return region{}, err
	}
	defer stream.Close()
	return r.spool.keep(stream)
}

// A reopened region is opened for each read, since nobody closes an item.
type reopened struct{ region }

func (g reopened) ReadAt(p []byte, offset int64) (int, error) {
	file, err := g.openSection()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, offset)
}

// isTypeset reports whether a file is a document, such as the paper that comes with
// a data set: it has typeset pages, and none that can be read.
func isTypeset(pages *[]imagefile.Page, err error) bool {
	if err != nil {
		return errors.Is(err, imagefile.ErrTypeset)
	}
	return !slices.ContainsFunc(*pages, func(p imagefile.Page) bool { return p.Err == nil }) &&
		slices.ContainsFunc(*pages, func(p imagefile.Page) bool { return errors.Is(p.Err, imagefile.ErrTypeset) })
}
