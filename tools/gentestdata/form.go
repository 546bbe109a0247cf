package main

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/pen"
)

// orderForm is A5, on its side, at 150 dots an inch.
var orderForm = pen.Form{
	Size: image.Pt(1240, 874), LineWidth: 2,
	Words: []pen.Words{
		{At: image.Pt(90, 120), Size: 48, Text: "Seed order"},
		{At: image.Pt(90, 170), Size: 24, Text: "Please write one digit in each box, and hand this in at the shed by Friday."},
		{At: image.Pt(90, 270), Size: 26, Text: "Member number"},
		{At: image.Pt(600, 270), Size: 26, Text: "Plot"},
		{At: image.Pt(90, 450), Size: 26, Text: "Packets of beans"},
		{At: image.Pt(390, 450), Size: 26, Text: "Packets of peas"},
		{At: image.Pt(690, 450), Size: 26, Text: "Amount paid"},
		{At: image.Pt(140, 670), Size: 26, Text: "Deliver to my plot"},
		{At: image.Pt(480, 670), Size: 26, Text: "Send me the catalogue"},
		{At: image.Pt(90, 790), Size: 20, Text: "Allotment society, form 3"},
	},
	Boxes: []pen.Box{
		{Rectangle: image.Rect(90, 285, 450, 360), Cells: 6},
		{Rectangle: image.Rect(600, 285, 800, 360)},
		{Rectangle: image.Rect(90, 465, 310, 540)},
		{Rectangle: image.Rect(390, 465, 610, 540)},
		{Rectangle: image.Rect(690, 465, 1050, 540)},
		{Rectangle: image.Rect(90, 644, 124, 678), Style: pen.Square},
		{Rectangle: image.Rect(430, 644, 464, 678), Style: pen.Square},
	},
}

// drawOrders returns a scanner's PDF of three filled-in forms, tilted, and the last upside down.
func drawOrders(random *rand.Rand) []byte {
	var pages []*bitmap.Bitmap
	for i, order := range []string{"004217,38,12,5,27.50,v,", "130986,204,,40,64.00,,x", "075520,9,3,26,45.80,x,v"} {
		page := orderForm.Blank()
		for j, text := range strings.Split(order, ",") {
			orderForm.Boxes[j].Write(page, random, text, 0.15)
		}
		pages = append(pages, scanned(imaging.CropCenter(imaging.Rotate(page, []float64{1.2, -2.5, 181}[i], color.White), page.Rect.Dx(), page.Rect.Dy())))
	}
	return pdfOf(pages)
}

func scanned(img image.Image) *bitmap.Bitmap {
	page, bits := image.NewGray(img.Bounds()), new(bitmap.Bitmap)
	draw.Draw(page, page.Rect, img, image.Point{}, draw.Src)
	bits.Threshold(page, 140)
	bits.Invert()
	return bits
}

func pdfOf(pages []*bitmap.Bitmap) []byte {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, ""
	stream := func(entries, data string) string {
		return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
	}
	for _, page := range pages {
		first, width, height := len(objects)+1, page.Width*72/150, page.Height*72/150
		kids += fmt.Sprint(first, " 0 R ")
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents %d 0 R/Resources<</XObject<</Scan %d 0 R>>>>>>", width, height, first+1, first+2),
			stream("", fmt.Sprintf("%d 0 0 %d 0 0 cm /Scan Do", width, height)),
			stream(fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 1/Filter/FlateDecode", page.Width, page.Height), deflated(page)))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(pages))
	file, table := []byte("%PDF-1.4\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, len(file))
}

// deflated packs a page with 1 for paper.
func deflated(page *bitmap.Bitmap) string {
	stride := (page.Width + 7) / 8
	rows := make([]byte, stride*page.Height)
	for y := range page.Height {
		for x := range page.Width {
			rows[y*stride+x/8] |= (1 - page.ColorIndexAt(x, y)) << (7 - x%8)
		}
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(rows) // a buffer takes all
	_ = w.Close()
	return packed.String()
}
