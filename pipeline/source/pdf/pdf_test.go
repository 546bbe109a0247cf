package pdf

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"maps"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

type scanCase struct {
	page
	want string
}

func scans() map[string]scanCase {
	const (
		negative = ".####/.####/....#"
		grey     = "/ColorSpace/DeviceGray/BitsPerComponent 8"
		rgb      = "/ColorSpace/DeviceRGB/BitsPerComponent 8"
		form     = "/Type/XObject/Subtype/Form/BBox[0 0 50 30]"
	)
	photo := encodeJPEG(bitmap.Parse(ell))
	return map[string]scanCase{
		"Group 4":          {page{}, ell},
		"BlackIs1":         {page{image: bilevel + group4 + "/BlackIs1 true>>", data: ellGroup4}, negative},
		"BlackIs1, Decode": {page{image: bilevel + group4 + "/BlackIs1 true>>/Decode[1 0]", data: ellGroup4}, ell},
		"fax with palette": {page{image: "/ColorSpace[/Indexed/DeviceGray 1<ff00>]/BitsPerComponent 1" + group4 + ">>", data: ellGroup4}, negative},
		"fax as a mask":    {page{image: "/ImageMask true" + group4 + ">>", data: ellGroup4}, ell},
		"Group 3, aligned": {page{image: bilevel + "/Filter/CCITTFaxDecode/DecodeParms<</Columns 5/EncodedByteAlign true>>", data: "\x35\x56\x35\x56\x35\x63\x80"}, ell},
		"mask, Decode":     {page{image: "/ImageMask true/Decode[1 0]", data: ellBits}, ell},
		"bits":             {page{image: bilevel, data: ellBits}, negative},
		"Flate":            {page{image: rgb + "/Filter/FlateDecode", data: deflate(draw("\x00\x00\x80", "\xff\xff\xff"))}, ell},
		"Flate, predictor": {page{
			image: "/ImageMask true/Decode[1 0]/Filter[/FlateDecode]/DecodeParms[<</Predictor 15/Columns 5/BitsPerComponent 1>>]",
			data:  deflate("\x00\x80\x02\x00\x02\x70"),
		}, ell},
		"CMYK":          {page{image: "/ColorSpace/DeviceCMYK/BitsPerComponent 8", data: draw("\x00\x00\x00\xff", "\x00\x00\x00\x00")}, ell},
		"palette":       {page{image: `/ColorSpace[/Indexed/DeviceRGB 1(\377\377\377\000\000\000)]/BitsPerComponent 8`, data: draw("\x01", "\x00")}, ell},
		"profile":       {page{image: "/ColorSpace[/ICCBased OTHER]/BitsPerComponent 16", data: draw("\x10\x00", "\xf0\x00"), other: streamOf("/N 1", "none")}, ell},
		"soft mask":     {page{image: grey + "/SMask OTHER", data: draw("\x00", "\x00"), other: imageOf(grey, draw("\xff", "\x00"))}, ell},
		"JPEG":          {page{image: rgb + "/Filter/DCTDecode", data: photo}, ell},
		"JPEG in Flate": {page{image: rgb + "/Filter[/FlateDecode/DCTDecode]/Decode[1 0 1 0 1 0]", data: deflate(photo)}, negative},

		"Rotate 90":          {page{entries: "/Rotate 90"}, "###/#../#../#../..."},
		"Rotate 180":         {page{entries: "/Rotate 180"}, ".####/....#/....#"},
		"Rotate -90":         {page{entries: "/Rotate -90"}, ".../..#/..#/..#/###"},
		"flipped":            {page{content: "50 0 0 -30 0 30 cm /Scan Do"}, "####./#..../#...."},
		"mirrored, turned":   {page{entries: "/Rotate 90", content: "-1 0 0 1 50 0 cm " + fillPage}, ".../#../#../#../###"},
		"drawn sideways":     {page{entries: "/MediaBox[0 0 30 50]", content: "0 50 -30 0 30 0 cm/Scan Do"}, ".../..#/..#/..#/###"},
		"tall pixels":        {page{entries: "/MediaBox[0 0 50 60]", content: "50 0 0 60 0 0 cm /Scan Do"}, "#..../#..../#..../#..../####./####."},
		"cropped and turned": {page{entries: "/CropBox[0 0 30 20]/Rotate 180"}, "###/..#"},
		"in a form":          {page{content: "/Other Do", other: streamOf(form+"/Matrix[-1 0 0 1 50 0]", fillPage)}, "....#/....#/.####"},

		"hidden OCR text":     {page{content: "q " + fillPage + " Q 3 Tr /Span<</Lang(en)>>BDC " + someText + "EMC % f\n"}, ell},
		"clear OCR text":      {page{content: "q " + fillPage + " Q /Clear gs " + someText}, ell},
		"OCR text in a form":  {page{content: "q /Other Do Q " + fillPage, other: streamOf(form, "3 Tr "+someText)}, ell},
		"OCR text underneath": {page{content: someText + fillPage}, ell},
		"white paper":         {page{content: "q 1 1 1 rg 0 0 50 30 re f Q " + fillPage, image: "/ImageMask true/Decode[1 0]", data: ellBits}, ell},
	}
}

func TestScanComesAsThePageShowsIt(t *testing.T) {
	for name, c := range scans() {
		t.Run(name, func(t *testing.T) { checkShows(t, makePDF("", c.page), c.want) })
	}
	checkShows(t, makePDF("/Rotate 180", page{}), ".####/....#/....#")
	checkShows(t, makePDF("", page{content: "0 0 20 30 re W n " + fillPage}), "#./#./##")
}

// This checks the drawings that the other test expects.
func TestPopplerShowsTheSame(t *testing.T) {
	t.Parallel()
	cases := scans()
	names := slices.Sorted(maps.Keys(cases))
	var pages []page
	for _, name := range names {
		pages = append(pages, cases[name].page)
	}
	folder := t.TempDir()
	command := exec.CommandContext(t.Context(), testset.Program(t, "pdftoppm"), "-r", "72", "-gray", "-cropbox", "-", filepath.Join(folder, "page"))
	command.Stdin = bytes.NewReader(makePDF("", pages...))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for i, name := range names {
		const pointsAPixel = 10
		file, _ := os.ReadFile(filepath.Join(folder, fmt.Sprintf("page-%02d.pgm", i+1)))
		rendered, err := decodeOnly(file)
		if err != nil {
			t.Fatal(err)
		}
		large := inkOf(rendered)
		got := bitmap.New(large.Width/pointsAPixel, large.Height/pointsAPixel)
		for y := range got.Height {
			for x := range got.Width {
				got.SetInk(x, y, large.Ink(x*pointsAPixel+pointsAPixel/2, y*pointsAPixel+pointsAPixel/2))
			}
		}
		if !got.Equal(bitmap.Parse(cases[name].want)) {
			t.Errorf("%s: Poppler shows\n%v", name, got)
		}
	}
}

func refusals() map[string]page {
	scan := "q " + fillPage + " Q "
	return map[string]page{
		"it is typeset text":      {content: someText},
		"it has text":             {content: scan + "q 3 Tr Q " + someText},
		"it has drawings":         {content: scan + "1 g 0 0 9 9 re f"},
		"made of 2 images":        {content: scan + scan},
		"made of layers":          {image: bilevel + "/Mask OTHER", data: ellBits, other: imageOf("/ImageMask true", ellBits)},
		"inline image":            {content: "BI /W 1/H 1/BPC 8/CS/G ID ( EI"},
		"fields are written over": {entries: "/Annots[<</Subtype/Link>><</Subtype/Widget/V(12)>>]"},
		"at an angle":             {content: "30 30 -20 20 20 0 cm /Scan Do"},
		"out of sight":            {content: "1 0 0 1 99 0 cm " + fillPage},
		"nested past the limit":   {content: "/Other Do", other: streamOf("/Subtype/Form", "/Other Do")},
		"the page is empty":       {content: " "},
		"image is missing":        {content: "/Lost Do"},
		"JBIG2 is not supported":  {image: bilevel + "/Filter/JBIG2Decode", data: "none"},
		`space "Lab" is not`:      {image: "/ColorSpace[/Lab<<>>]", data: "none"},
		"too large":               {image: bilevel + "/Width 60000/Height 60000", data: "none"},
		"cut short":               {image: bilevel, data: "\x00"},
		"stated size":             {image: "/ColorSpace/DeviceGray/Filter/DCTDecode", data: encodeJPEG(bitmap.New(99, 99))},
	}
}

func TestPageThatIsNoScanCostsOnlyItself(t *testing.T) {
	for want, bad := range refusals() {
		pages, err := imagefile.Pages(makePDF("", page{}, bad, page{}))
		if err != nil || len(pages) != 3 {
			t.Fatalf("%s: got %d pages and error %v", want, len(pages), err)
		}
		for i, page := range pages {
			if _, err := page.Decode(); (err != nil) != (i == 1) || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: page %d: error is %v", want, i+1, err)
			}
		}
	}
}

// rewritten has pdfcpu write a file with object streams, and encrypt it if owner is not "".
func rewritten(t *testing.T, file []byte, user, owner string) []byte {
	t.Helper()
	settings := model.NewStatelessConfiguration()
	settings.UserPW, settings.OwnerPW = user, owner
	write := api.Encrypt
	if owner == "" {
		write = func(c context.Context, r io.ReadSeeker, w io.Writer, s *model.Configuration) error {
			return api.Optimize(c, r, w, s, nil)
		}
	}
	var out bytes.Buffer
	if err := write(t.Context(), bytes.NewReader(file), &out, settings); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestFilesThatViewersOpenAreRead(t *testing.T) {
	file := makePDF("", scans()["JPEG"].page)
	for name, file := range map[string][]byte{
		"object streams":          rewritten(t, file, "", ""),
		"only an owner's lock":    rewritten(t, file, "", "owner"),
		"offsets that are wrong":  bytes.Replace(file, []byte("/Catalog"), []byte("/Catalog      "), 1),
		"no table of the objects": bytes.Split(file, []byte("xref"))[0],
		"padding at the end":      append(slices.Clone(file), make([]byte, 300)...),
	} {
		t.Run(name, func(t *testing.T) { checkShows(t, file, ell) })
	}
	for want, file := range map[string][]byte{
		"locked with a password": rewritten(t, file, "user", "owner"),
		"damaged or cut short":   file[:12],
		"has no pages":           makePDF(""),
		"missing or damaged":     bytes.Replace(file, []byte("/Kids[3"), []byte("/Kids[2"), 1),
	} {
		if _, err := decodeOnly(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

type countingReader struct {
	io.ReaderAt
	count int
}

func (r *countingReader) ReadAt(p []byte, at int64) (int, error) {
	r.count += len(p)
	return r.ReaderAt.ReadAt(p, at)
}

func TestImagesStayInTheFileUntilTheirTurn(t *testing.T) {
	large := page{image: "/ColorSpace/DeviceGray/BitsPerComponent 8/Width 1000/Height 600", data: strings.Repeat("x", 600_000)}
	file := makePDF("", slices.Repeat([]page{large}, 10)...)
	reader := &countingReader{ReaderAt: bytes.NewReader(file)}
	pages, err := imagefile.PDFPages(reader, int64(len(file)))
	if err != nil || reader.count > len(large.data) {
		t.Fatalf("listing the pages read %d of %d bytes, with error %v", reader.count, len(file), err)
	}
	if picture, err := pages[9].Decode(); err != nil || string(picture.(*image.Gray).Pix) != large.data {
		t.Errorf("the last page differs, with error %v", err)
	}
}

func TestPagesAreItemsWhereverTheFileLies(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Chdir(t.TempDir())
	stack, paper := makePDF("", page{}, page{content: someText}, page{}), makePDF("", page{content: someText}, page{content: " "})
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	member, _ := packer.Create("stack.pdf")
	_, _ = member.Write(stack)
	packer.Close()
	_ = os.Mkdir("in", 0o777)
	for name, data := range map[string][]byte{"in/one.PDF": makePDF("", page{}), "in/paper.pdf": paper, "in/stack.pdf": stack, "a.zip": archive.Bytes()} {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	options := source.Options{Stdin: bytes.NewReader(stack), Skipped: func(name string) { got = append(got, filepath.ToSlash(name)+" skipped") }}
	for item, err := range source.Read(options, "in", "a.zip", "-", "in/paper.pdf") {
		if err == nil {
			err = item.WithImage(func(img image.Image) error {
				if !inkOf(img).Equal(bitmap.Parse(ell)) {
					t.Errorf("%s: the pixels differ", item.Name)
				}
				return nil
			})
		}
		got = append(got, fmt.Sprint(filepath.ToSlash(item.Name), " ", err == nil))
	}
	want := []string{
		"in/one.PDF true", "in/paper.pdf skipped", "in/stack.pdf#1 true", "in/stack.pdf#2 false", "in/stack.pdf#3 true",
		"a.zip/stack.pdf#1 true", "a.zip/stack.pdf#2 false", "a.zip/stack.pdf#3 true",
		"stdin#1 true", "stdin#2 false", "stdin#3 true", "in/paper.pdf false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if written, _ := os.ReadDir(home); len(written) > 0 {
		t.Errorf("%v appeared in the home folder", written)
	}
}

func TestScannersFilesEqualTheirTIFF(t *testing.T) {
	open := func(name string) *bitmap.Bitmap {
		file, _ := os.ReadFile(testset.Path(t, "cases/files/"+name))
		picture, err := decodeOnly(file)
		if err != nil {
			t.Fatal(err)
		}
		return inkOf(picture)
	}
	for name, twin := range map[string]string{"scan-g4.pdf": "g3-2d.tif", "scan-jpeg.pdf": "dnl-height0.jpg"} {
		got, want, differing := open(name), open(twin), 0
		for i := range want.Words {
			differing += bits.OnesCount64(got.Words[i] ^ want.Words[i])
		}
		if differing > want.Count()/20 {
			t.Errorf("%s: %d of %d pixels of ink differ", name, differing, want.Count())
		}
	}
}

func checkSafe(t *testing.T, file []byte) {
	pages, err := imagefile.Pages(file)
	for _, page := range pages {
		if err == nil && page.Memory() < 1<<22 && page.Err == nil {
			var picture image.Image
			if picture, err = page.Decode(); err == nil && picture.Bounds().Empty() {
				t.Fatal("the picture is empty")
			}
		}
	}
	if strings.Contains(fmt.Sprint(err), "er failed") {
		t.Fatal(err) // a panic
	}
}

func FuzzFile(f *testing.F) {
	f.Add(makePDF("/Rotate 90", page{}, scans()["soft mask"].page, scans()["in a form"].page))
	f.Fuzz(checkSafe)
}

// FuzzPage writes the lengths and offsets itself, which would stop a search over whole files.
func FuzzPage(f *testing.F) {
	for _, c := range scans() {
		f.Add(c.entries, c.content, c.image, c.data, c.other)
	}
	f.Fuzz(func(t *testing.T, entries, content, image, data, other string) {
		checkSafe(t, makePDF("", page{entries, content, image, data, other}))
	})
}
