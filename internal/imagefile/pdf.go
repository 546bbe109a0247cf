package imagefile

import (
	"errors"
	"io"
)

// ErrTypeset is among the errors of a PDF page that is mostly text, as a document's are.
var ErrTypeset = errors.New("it is typeset text")

// ListPDF is set by package pdf, so that only programs that import it link a PDF reader.
var ListPDF func(file io.ReaderAt, size int64) ([]Page, error)

// PDFPages is [Pages] for a PDF file, which need not be in memory. The pages read from file.
func PDFPages(file io.ReaderAt, size int64) ([]Page, error) {
	if ListPDF == nil {
		return nil, errors.New(`this program reads no PDF: it needs import _ "github.com/glyphgram/glyphgram/pipeline/source/pdf"`)
	}
	pages, err := ListPDF(file, size)
	if err != nil {
		pages = []Page{{Err: err}}
	}
	return checked(PDF, size, pages...)
}
