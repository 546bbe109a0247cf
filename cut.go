package glyphgram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/outfolder"
	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// CutOptions are the settings of [Cut].
type CutOptions struct {
	// RowLabels has a label for each row from the top, or ColumnLabels one for each column
	// from the left. An empty label leaves that row or column out.
	RowLabels, ColumnLabels []string
	// Grid is the size of each sheet's table, for where it cannot be seen.
	Grid layout.Size
	Ink  ink.Polarity
	// Form, if not nil, takes each sheet as a page of that form, and its fields as the cells. Either
	// list of labels then has one for each field.
	Form *Form
	Job
}

// pieceList names the list that [Cut] keeps, and pieceColumns its columns.
const pieceList = "pieces.csv"

var pieceColumns = []string{"piece", "label", "source", "row", "column", "left", "top", "right", "bottom"}

// pipedName matches the name of a picture, or a page, that came through a pipe.
var pipedName = regexp.MustCompile(`^(` + source.StdinName + `|/dev/stdin|/dev/fd/\d+)($|[#/])`)

// Cut writes each written cell of each sheet into dir as a grey PNG: the cells of a ruled table, or
// the items in rows on plain paper. With labels they go into a folder for each class, which is what
// [Train] takes. The file pieces.csv says where each came from. Cut counts the sheets that
// it cut, and those that an earlier run had finished.
//
// A sheet fails if the labels are not as many as its rows or columns. Cut replaces or removes only what
// it made from the same sheet, and only if the sheet or the options have changed. A full disk ends the run.
func Cut(ctx context.Context, items Items, dir string, options CutOptions) (written, current int, err error) {
	finding := layout.Options{Grid: options.Grid, Ink: cmp.Or(options.Ink, ink.Auto)}
	if err := errors.Join(finding.Validate(), options.checkLabels()); err != nil {
		return 0, 0, &SettingsError{Err: err}
	}
	folder, err := outfolder.Open(dir)
	if err != nil {
		return 0, 0, err
	}
	defer folder.Close()
	taken, err := folder.Names()
	if err = cmp.Or(err, folder.CheckList(pieceList, pieceColumns)); err != nil {
		return 0, 0, err
	}
	classFolders := classFolders(slices.Concat(options.RowLabels, options.ColumnLabels), taken)
	settingsSum := crc32.ChecksumIEEE(fmt.Appendf(nil, "%v %q %q", finding, options.RowLabels, options.ColumnLabels))
	if form := options.Form; form != nil {
		settingsSum = crc32.Update(settingsSum, crc32.IEEETable, fmt.Appendf(nil, "%d %v", form.blank.Checksum(), form.fields))
	}

	written, current, err = fillFolder(ctx, items, options.Job, func() func(source.Item) (update, error) {
		c := &cutter{options: options, finding: finding, classFolders: classFolders}
		return func(item source.Item) (u update, err error) {
			stamp, err := stampOf(item, settingsSum)
			if pipedName.MatchString(item.Name) {
				stamp.Origin = stamp.Content // the next sheet from a pipe has the same name, and is no new state of this one
			}
			if err == nil {
				u.changed, err = folder.UpdatePieces(item.Path, stamp, func() (pieces []outfolder.Piece, err error) {
					pieces, u.notice, err = c.cut(item)
					return pieces, err
				})
			}
			return u, err
		}
	})
	return written, current, cmp.Or(err, folder.WriteList(pieceList, pieceColumns))
}

func (o CutOptions) checkLabels() error {
	labels := slices.Concat(o.RowLabels, o.ColumnLabels)
	switch {
	case len(o.RowLabels) > 0 && len(o.ColumnLabels) > 0:
		return errors.New("give labels for the rows or for the columns, not both")
	case len(labels) > 0 && strings.Join(labels, "") == "":
		return errors.New("every label is empty")
	case o.Form != nil && (o.Grid != layout.Size{} || o.Ink == ink.Light):
		return errors.New("a form has no grid, and must be dark on light paper")
	case o.Form != nil && len(labels) > 0 && len(labels) != len(o.Form.fields):
		return fmt.Errorf("the form has %s, but there are labels for %d", counted(len(o.Form.fields), "field"), len(labels))
	case o.Grid != layout.Size{}:
		return o.checkCounts(o.Grid, "the grid has")
	}
	return nil
}

// checkCounts compares the labels with a table's size.
func (o CutOptions) checkCounts(size layout.Size, subject string) error {
	if n := len(o.RowLabels); n > 0 && n != size.Rows {
		return fmt.Errorf("%s %s (of %s), but there are labels for %d", subject, counted(size.Rows, "row"), counted(size.Columns, "column"), n)
	}
	if n := len(o.ColumnLabels); n > 0 && n != size.Columns {
		return fmt.Errorf("%s %s (in %s), but there are labels for %d", subject, counted(size.Columns, "column"), counted(size.Rows, "row"), n)
	}
	return nil
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// classFolders names a folder for each label. Many disks ignore case, so a label that differs only in
// case from another, or from a name that is taken, is spelt in escapes: "A" beside "a" is "%41".
func classFolders(labels, taken []string) map[string]string {
	folders := map[string]string{}
	taken = append(taken, strings.ToUpper(pieceList))
	for _, label := range labels {
		if label == "" {
			continue
		}
		name, escaped := source.FolderName(norm.NFC.String(label)), ""
		for _, b := range []byte(norm.NFC.String(label)) {
			escaped += fmt.Sprintf("%%%02X", b)
		}
		clashes := func(other string) bool { return strings.EqualFold(norm.NFC.String(other), name) }
		if i := slices.IndexFunc(taken, clashes); slices.Contains(taken, escaped) || i >= 0 && !slices.Contains(taken, name) && norm.NFC.String(taken[i]) != name {
			name = escaped
		}
		folders[label], taken = name, append(taken, name)
	}
	return folders
}

// A cutter is one worker's memory for [Cut].
type cutter struct {
	options      CutOptions
	finding      layout.Options
	classFolders map[string]string
	finder       layout.Finder
	encoder      pngEncoder
}

func (c *cutter) cut(item source.Item) (pieces []outfolder.Piece, notice string, err error) {
	if c.options.Form != nil {
		return c.cutForm(item)
	}
	var table *layout.Table
	err = item.WithImage(func(img image.Image) (err error) {
		if table, err = c.finder.Table(img, c.finding); err != nil {
			return err
		}
		return c.check(table)
	})
	if err != nil {
		return nil, "", err
	}
	for row, cells := range table.Rows {
		for column, cell := range cells {
			label, isWanted := c.labelAt(row, column)
			if isWanted && cell.Picture != nil {
				pieces = append(pieces, c.piece(item, cell, label, fmt.Sprintf("r%02dc%02d", row+1, column+1), row+1, column+1))
			}
		}
	}
	if len(pieces) == 0 {
		return nil, "", fmt.Errorf("no writing found in its table of %v", table.Size())
	}
	return pieces, othersNotice(item.Name, len(table.Others)), nil
}

// cutForm names each piece after its field, and lists it in the first row and in the column of that field.
func (c *cutter) cutForm(item source.Item) (pieces []outfolder.Piece, notice string, err error) {
	var hidden []string
	err = item.WithImage(func(img image.Image) error {
		entries, err := c.options.Form.entries(img)
		for i, entry := range entries {
			name := c.options.Form.fields[i].Name
			if label, isWanted := c.labelAt(i, i); isWanted && entry.Hidden {
				hidden = append(hidden, name)
			} else if isWanted && entry.Picture != nil {
				pieces = append(pieces, c.piece(item, entry.Cell, label, source.FolderName(name), 1, i+1))
			}
		}
		return err
	})
	if err == nil && len(pieces) == 0 {
		err = errors.New("no writing found in its fields")
	}
	if len(hidden) > 0 {
		notice = fmt.Sprintf("%s: %s: %s", item.Name, Hidden, strings.Join(hidden, ", "))
	}
	return pieces, notice, err
}

func (c *cutter) check(table *layout.Table) error {
	size, want := table.Size(), len(c.options.ColumnLabels)
	isRagged := slices.ContainsFunc(table.Rows, func(row []layout.Cell) bool { return len(row) != size.Columns })
	for i, row := range table.Rows {
		if isRagged && want > 0 && len(row) != want {
			return fmt.Errorf("row %d has %s, but there are labels for %d", i+1, counted(len(row), "item"), want)
		}
	}
	return c.options.checkCounts(size, "the sheet has")
}

func (c *cutter) labelAt(row, column int) (label string, isWanted bool) {
	switch {
	case len(c.options.RowLabels) > 0:
		label = c.options.RowLabels[row]
	case len(c.options.ColumnLabels) > 0:
		label = c.options.ColumnLabels[column]
	default:
		return "", true
	}
	return label, label != ""
}

// piece names a cell's file after its sheet and its place: in the folder of its class, or else where the sheet is in its tree.
func (c *cutter) piece(item source.Item, cell layout.Cell, label, place string, row, column int) outfolder.Piece {
	name := item.Path + "-" + place + ".png"
	if label != "" {
		name = path.Join(c.classFolders[label], strings.ReplaceAll(name, "/", "_"))
	}
	notes := []string{label, item.Name}
	for _, n := range []int{row, column, cell.Box.Min.X, cell.Box.Min.Y, cell.Box.Max.X, cell.Box.Max.Y} {
		notes = append(notes, strconv.Itoa(n))
	}
	return outfolder.Piece{Name: name, Notes: notes, Encode: func() ([]byte, error) { return c.encoder.encode(cell.Picture) }}
}

// othersNotice says that a page has more tables than the one that was used, if it has.
func othersNotice(name string, others int) string {
	if others == 0 {
		return ""
	}
	return fmt.Sprintf("%s: only its largest table was used, of %d", name, others+1)
}
