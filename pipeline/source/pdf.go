package source

import (
	"bufio"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// pagesOf returns the way to a file's pages. Those of a PDF read only their own part of it.
func (r *reader) pagesOf(c content) (func() (*[]imagefile.Page, error), error) {
	stream, err := c.open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	buffered := bufio.NewReaderSize(stream, imagefile.SniffLen)
	if head, _ := buffered.Peek(imagefile.SniffLen); imagefile.Sniff(head) != imagefile.PDF {
		return sharedPages(c), nil
	}
	file, inPlace := c.(region)
	if !inPlace { // it is a compressed member of an archive
		if file, err = r.spool.keep(buffered); err != nil {
			return nil, err
		}
	}
	size, err := file.length()
	if err != nil {
		return nil, err
	}
	pages, err := imagefile.PDFPages(reopened{file}, size)
	return func() (*[]imagefile.Page, error) { return &pages, err }, err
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
