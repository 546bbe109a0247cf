// Package pdf lets source.Read and glyphgram.Open read scanned PDF files. Import it for that effect:
//
//	import _ "github.com/glyphgram/glyphgram/pipeline/source/pdf"
//
// A page is read if all that it shows is one image, which comes at its own resolution,
// turned and cropped as the page shows it. Any other page is refused, and costs only itself.
package pdf

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

func init() { imagefile.ListPDF = listPages }

// listPages finds each page's image. The pages keep no more of the document than
// where their bytes lie, so any number of goroutines can decode them.
func listPages(file io.ReaderAt, size int64) (pages []imagefile.Page, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			pages, err = nil, fmt.Errorf("the reader failed: %v", cause)
		}
	}()
	d, err := open(file, size)
	if err != nil {
		return nil, err
	}
	seen := map[types.IndirectRef]bool{}
	var walk func(node types.Object, inherited types.Dict, depth int)
	walk = func(node types.Object, inherited types.Dict, depth int) {
		page, kids := d.dict(node), d.array(d.dict(node)["Kids"])
		if ref, ok := node.(types.IndirectRef); ok && kids != nil {
			if seen[ref] {
				page = nil
			}
			seen[ref] = true
		}
		if page == nil || depth > maxDepth {
			pages = append(pages, imagefile.Page{Err: errors.New("the page is missing or damaged")})
			return
		}
		page = maps.Clone(page)
		for _, key := range []string{"Resources", "MediaBox", "CropBox", "Rotate"} {
			if page[key] == nil {
				page[key] = inherited[key]
			}
		}
		if kids == nil && d.name(page["Type"]) != "Pages" {
			pages = append(pages, d.page(page))
		}
		for i := 0; i < len(kids) && len(pages) <= imagefile.MaxPages; i++ {
			walk(kids[i], page, depth+1)
		}
	}
	if d.Root != nil {
		walk(d.dict(*d.Root)["Pages"], nil, 0)
	}
	switch {
	case len(pages) == 0:
		return nil, errors.New("it has no pages")
	case len(pages) > imagefile.MaxPages:
		return nil, imagefile.ErrTooManyPages
	case !slices.ContainsFunc(pages, isScan) && slices.ContainsFunc(pages, isTypeset):
		return nil, pages[slices.IndexFunc(pages, isTypeset)].Err
	}
	return pages, nil
}

func isScan(p imagefile.Page) bool    { return p.Err == nil }
func isTypeset(p imagefile.Page) bool { return errors.Is(p.Err, imagefile.ErrTypeset) }

func (d *document) page(page types.Dict) imagefile.Page {
	scan, err := d.findScan(page)
	if err != nil {
		return imagefile.Page{Err: err}
	}
	picture, err := d.picture(scan.image)
	if err != nil {
		return imagefile.Page{Err: err}
	}
	p := imagefile.Page{Pixels: picture.decode, BytesPerPixel: picture.bytesPerPixel()}
	p.Err = scan.place(&p, picture.size(), d.integer(page["Rotate"], 0))
	return p
}

// notAScan is the error for a page that would have to be rendered.
func notAScan(because string) error { return mustRender(errors.New(because)) }

func mustRender(because error) error {
	return fmt.Errorf("the page is not a plain scan, since %w: render it first, as with pdftoppm -r 300 -png", because)
}
