package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/pen"
	_ "github.com/glyphgram/glyphgram/pipeline/source/pdf" // for the rows that load scans
)

var (
	lineLengths = scale{"digits", []int{1, 100, 1000}}
	manyFields  = scale{"fields", []int{1000, 10_000, 100_000}}
	tableCells  = scale{"cells", []int{4, 100, 1000}}
	somePages   = scale{"pages", []int{1, 10}}
	manyPages   = scale{"pages", []int{1, 100, 1000}}
)

func readingSeries() []series {
	var numbers []input
	for digits := range 5 {
		numbers = append(numbers, number(digits+1).png())
	}
	blank := blankForm.png()
	return []series{
		{name: "read a line", scale: lineLengths, at: func(n int) job { return library(number(n).glyphs, readingLine) }},
		{name: "`read` a line", scale: lineLengths, at: func(n int) job { return serial("read", number(n).png()) }},
		{name: "`read --workers 2`", scale: manyFields, at: func(n int) job { return command("read --workers 2", links("numbers", n, numbers...)) }},
		{name: "read a ruled table", scale: tableCells, at: func(n int) job { return library(sheet(n, ruled).glyphs, readingTable) }},
		{name: "read rows on plain paper", scale: tableCells, at: func(n int) job { return library(sheet(n, plain).glyphs, readingTable) }},
		{name: "`read --table`", scale: tableCells, at: func(n int) job { return serial("read --table", sheet(n, ruled).png()) }},
		{name: "`cut`", scale: tableCells, at: func(n int) job { return serial("cut ? -o", sheet(n, ruled).png(), output) }},
		{name: "study a blank, and read its forms", scale: somePages, at: func(n int) job { return library(filledForm.glyphs, readingForms(n)) }},
		{name: "load PDF", scale: scale{"pages", []int{1, 10, 100}}, at: func(n int) job { return library(scans(n), loading) }},
		{name: "`read --form --workers 2`, a PDF", scale: manyPages, maxPeak: 500e6, at: func(n int) job {
			return command("read --workers 2 --form", blank, scans(n))
		}},
	}
}

func readingLine(pictures []glyph) pass {
	return func() (string, error) {
		reading, err := glyphgram.Digits().Read(pictures[0].Gray)
		if err == nil && reading.Undecided != "" {
			err = fmt.Errorf("undecided: %s", reading.Undecided)
		}
		return "", err
	}
}

func readingTable(pictures []glyph) pass {
	return func() (string, error) {
		_, err := glyphgram.Digits().ReadTable(pictures[0].Gray, glyphgram.TableOptions{})
		return "", err
	}
}

func readingForms(pages int) func([]glyph) pass {
	return func(filled []glyph) pass {
		blank := orderForm.Blank()
		return func() (string, error) {
			form, err := glyphgram.NewForm(blank, glyphgram.FormOptions{})
			for i := 0; i < pages && err == nil; i++ {
				_, err = form.Read(filled[0].Gray)
			}
			return "", err
		}
	}
}

// drawn returns a stack of one picture.
func drawn(name string, draw func() *image.Gray) stack {
	return stack{name, func() ([]glyph, error) { return []glyph{{Gray: draw()}}, nil }}
}

// fill writes a number in each box: one digit for each time that its height goes into its width.
func fill(page *image.Gray, boxes []pen.Box) *image.Gray {
	random := newRandom()
	for _, box := range boxes {
		box.Write(page, random, randomDigits(random, box.Dx()/box.Dy()), 0.05)
	}
	return page
}

func randomDigits(random *rand.Rand, count int) (digits string) {
	for range count {
		digits += strconv.Itoa(random.IntN(10))
	}
	return digits
}

// number is a line of so many digits, alone in its picture.
func number(digits int) stack {
	return drawn(fmt.Sprint("number-", digits), func() *image.Gray {
		const height, mostAdvance = 48, 32
		random, page := newRandom(), pen.Form{Size: image.Pt(height+mostAdvance*digits, height)}.Blank()
		pen.Box{Rectangle: page.Rect}.Write(page, random, randomDigits(random, digits), 0)
		return page
	})
}

// The widths of the rules of a sheet.
const plain, ruled = 0, 3

// sheet is a table of two-digit numbers, with about twice as many rows as columns.
func sheet(cells, ruleWidth int) stack {
	return drawn(fmt.Sprintf("sheet-%d-rule-%d", cells, ruleWidth), func() *image.Gray {
		const width, height, margin = 120, 56, 60
		columns := map[int]int{4: 2, 100: 5, 1000: 20}[cells]
		form := pen.Form{Size: image.Pt(columns*width+2*margin, cells/columns*height+2*margin), LineWidth: ruleWidth}
		for i := range cells {
			corner := image.Pt(margin+i%columns*width, margin+i/columns*height)
			form.Boxes = append(form.Boxes, pen.Box{Rectangle: image.Rect(0, 0, width+ruleWidth, height+ruleWidth).Add(corner)})
		}
		return fill(form.Blank(), form.Boxes)
	})
}

// orderForm is a letter page at 300 dpi, with 30 boxes that each have a caption.
var orderForm = func() pen.Form {
	form := pen.Form{Size: image.Pt(2550, 3300), LineWidth: 4, Words: []pen.Words{{At: image.Pt(200, 300), Size: 90, Text: "Order for spare parts"}}}
	for i := range 30 {
		corner := image.Pt(200+i%3*740, 520+i/3*260)
		caption := fmt.Sprint([]string{"Number of part ", "Quantity for line ", "Price of item "}[i%3], i/3+1)
		form.Words = append(form.Words, pen.Words{At: corner.Sub(image.Pt(0, 24)), Size: 40, Text: caption})
		form.Boxes = append(form.Boxes, pen.Box{Rectangle: image.Rect(0, 0, 640-i%3*150, 100).Add(corner)})
	}
	return form
}()

var (
	blankForm  = drawn("order-blank", orderForm.Blank)
	filledForm = drawn("order", func() *image.Gray { return fill(orderForm.Blank(), orderForm.Boxes) })
)

// scans returns a PDF whose pages each hold a Group 4 scan of the filled form, a little tilted.
func scans(pages int) input {
	page := cached("order.pdf", from(filledForm.converted("-tilted.tif", "-distort SRT 1.5 -density 300 "+asFax), func(scan, path string) error {
		return run("tiff2pdf", "-o", path, scan)
	}))
	return cached(fmt.Sprintf("orders-%d.pdf", pages), from(page, func(page, path string) error {
		return run("pdfunite", append(slices.Repeat([]string{page}, pages), path)...)
	}))
}
