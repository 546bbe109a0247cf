package pdf

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// ell has no symmetry, so that any turn or mirror shows.
const ell = "#..../#..../####."

// ell in the modes of ITU-T T.6, and as bits with 1 for ink.
const ellGroup4, ellBits = "\x26\xab\xe0\xe0\x02\x00\x20", "\x80\x80\xf0"

const (
	fillPage = "50 0 0 30 0 0 cm /Scan Do"
	bilevel  = "/ColorSpace/DeviceGray/BitsPerComponent 1"
	group4   = "/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns 5"
	someText = "BT /F 9 Tf 2 2 Td [(a \\) b) 0 <41>] TJ ET "
)

// A page is 50×30 points, and is filled by ell in Group 4 unless it says otherwise.
type page struct {
	entries, content string
	image, data      string
	other            string // an object, which the others call OTHER
}

func streamOf(entries, data string) string {
	return fmt.Sprintf("<<%s /Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

func imageOf(entries, data string) string {
	if !strings.Contains(entries, "/Width") {
		entries += " /Width 5/Height 3"
	}
	return streamOf("/Type/XObject/Subtype /Image"+entries, data)
}

// makePDF gives the pages' parent the entries to inherit.
func makePDF(inherited string, pages ...page) []byte {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, ""
	for _, p := range pages {
		if p.image == "" {
			p.image, p.data = bilevel+group4+">>", ellGroup4
		}
		ref := func(i int) string { return fmt.Sprint(len(objects)+i, " 0 R ") }
		kids += ref(1)
		resources := "/Resources<</XObject<</Scan " + ref(3) + "/Other " + ref(4) + ">>/ExtGState<</Clear<</ca 0>>>>" +
			"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
		objects = append(objects, "<</Type/Page/Parent 2 0 R/Contents "+ref(2)+resources+p.entries+">>",
			streamOf("", cmp.Or(p.content, fillPage)), imageOf(strings.ReplaceAll(p.image, "OTHER", ref(4)), p.data), cmp.Or(p.other, "null"))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 50 30]%s>>", kids, len(pages), inherited)
	file, table := []byte("%PDF-1.4\n"), fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	id := strings.Repeat("ab", 16)
	return fmt.Appendf(file, "%strailer\n<</Size %d/Root 1 0 R/ID[<%s><%[3]s>]>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, id, len(file))
}

func draw(ink, paper string) string {
	return strings.NewReplacer("#", ink, ".", paper, "/", "").Replace(ell)
}

func deflate(data string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return packed.String()
}

func encodeJPEG(picture image.Image) string {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 95})
	return file.String()
}

func decodeOnly(file []byte) (image.Image, error) {
	pages, err := imagefile.Pages(file)
	if err != nil {
		return nil, err
	}
	return pages[0].Decode()
}

// inkOf lays a picture on white paper.
func inkOf(picture image.Image) *bitmap.Bitmap {
	ink := bitmap.New(picture.Bounds().Max.X, picture.Bounds().Max.Y)
	for y := range ink.Height {
		for x := range ink.Width {
			_, _, _, alpha := picture.At(x, y).RGBA()
			ink.SetInk(x, y, alpha > 0 && color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128)
		}
	}
	return ink
}

func checkShows(t *testing.T, file []byte, drawing string) {
	t.Helper()
	picture, err := decodeOnly(file)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := inkOf(picture), bitmap.Parse(drawing); !got.Equal(want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}
