package glyphgram_test

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// cellTexts joins a table's cells, with "." for an empty one and "?" for an undecided one.
func cellTexts(table *glyphgram.TableReading) string {
	var rows []string
	for _, row := range table.Rows {
		var cells []string
		for _, cell := range row {
			switch {
			case cell.Undecided != "":
				cell.Text = "?"
			case cell.Text == "":
				cell.Text = "."
			}
			cells = append(cells, cell.Text)
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, "/")
}

func TestTableIsReadAnyWayUp(t *testing.T) {
	page := must(glyphgram.Open("testdata/table.png"))
	for turns, img := range []image.Image{page, imaging.Rotate90(page), imaging.Rotate180(page), imaging.Rotate270(page)} {
		table := must(glyphgram.Digits().ReadTable(img, glyphgram.TableOptions{}))
		if got := cellTexts(table); got != "12 305 7/48 . 96/2051 63 ./9 170 84" || table.Turns != turns {
			t.Errorf("after %d turns of %d it reads %s", table.Turns, turns, got)
		}
		for _, cell := range slices.Concat(table.Rows...) {
			for _, glyph := range cell.Glyphs {
				if glyph.Box.Empty() || !glyph.Box.In(cell.Box) {
					t.Errorf("%d turns: the %s at %v is not in its cell at %v", turns, glyph.Label, glyph.Box, cell.Box)
				}
			}
		}
	}
}

func TestTableInLightInk(t *testing.T) {
	negative := imaging.Invert(must(glyphgram.Open("testdata/table.png")))
	for _, polarity := range []ink.Polarity{ink.Auto, ink.Light} {
		model := must(glyphgram.Digits().With(glyphgram.ClassifyOptions{Ink: polarity}))
		if got := cellTexts(must(model.ReadTable(negative, glyphgram.TableOptions{}))); !strings.HasPrefix(got, "12 305 7/48 . 96") {
			t.Errorf("with %s ink it reads %s", polarity, got)
		}
	}
}

// A label has a character for each cell, "." for an empty one, and "/" between rows.
func TestCellsOfRealTables(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads many photos")
	}
	for set, floor := range map[string]float64{"sheets": 1, "sudoku.zip": 0.92} {
		var pages, right float64
		var finder layout.Finder
		for item, err := range source.Read(source.Options{}, testset.Path(t, set)) {
			want := regexp.MustCompile(`\d`).ReplaceAllString(must(item, err).Label, "#")
			err := item.WithImage(func(img image.Image) error {
				table, err := finder.Table(img, layout.Options{})
				if err == nil && writtenCells(table) == want {
					right++
				}
				return err
			})
			if pages++; err != nil {
				t.Log(item.Name, err)
			}
		}
		if pages == 0 || right < floor*pages {
			t.Errorf("%s: %g of %g pages have their written cells in the right places", set, right, pages)
		}
	}
}

func writtenCells(table *layout.Table) string {
	rows := make([]string, len(table.Rows))
	for i, row := range table.Rows {
		for _, cell := range row {
			rows[i] += map[bool]string{true: ".", false: "#"}[cell.Picture == nil]
		}
	}
	return strings.Join(rows, "/")
}
