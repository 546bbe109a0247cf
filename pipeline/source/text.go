package source

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/sample"
)

var (
	errUnknownFormat = errors.New("not an image, an archive, a data set or UTF-8 text")
	errUnknownTable  = errors.New(`the table has no rows of image files or of pixels, and no columns headed "label" and "string" or "tree"`)
	errJSONArray     = errors.New("this is a JSON array: write one object a line, as jq -c '.[]' does")

	// A tree may start with a brace and a quote too, but has no colon after the next.
	jsonObject = regexp.MustCompile(`^\s*\{\s*"[^"]*"\s*:`)
	jsonArray  = regexp.MustCompile(`^\s*\[\s*\{`)
)

// readText reads a file of lines, whose format the first of them decide.
func (r *reader) readText(f file) error {
	lines := newLineReader(f.stream)
	err := r.readLines(f, lines)
	return cmp.Or(lines.err(), err)
}

func (r *reader) readLines(f file, lines *lineReader) error {
	head, ext := lines.head(), extension(strings.TrimSuffix(f.name, ".gz"))
	isTable := ext == ".csv" || ext == ".tsv" || r.LabelColumn != "" && !strings.EqualFold(r.LabelColumn, "none")
	switch {
	case len(head) == 0:
		r.found = true
		r.skip(f.name)
		r.notice(f.name, "the file is empty")
		return nil
	case jsonArray.MatchString(head[0].text + head[min(1, len(head)-1)].text):
		return errJSONArray
	case ext == ".jsonl" || ext == ".ndjson" || ext == ".json" || some(head, jsonObject.MatchString):
		r.readSamples(f, lines.all, parseJSON)
		return nil
	case head[0].err != nil && head[min(1, len(head)-1)].err != nil:
		return errUnknownFormat
	}
	if t, err := r.findSampleTable(head, isTable); t != nil && !slices.ContainsFunc(t.first, isPixelRow) {
		return r.readSampleTable(f, lines, t, err)
	}
	if r.Notation == "" {
		if t, err := r.findPixelTable(head, lines.ended); t != nil {
			if err != nil {
				return err
			}
			return r.readPixelTable(f, lines, t)
		}
		if t, err := r.findPathTable(head, isTable); t != nil {
			if !f.given { // The images that it lists are not in this tree.
				r.skip(f.name)
				return nil
			}
			if err == nil {
				r.doubtTable(f, t.table)
				r.findingPages(func() { r.readPathTable(f, lines, t) })
			}
			return err
		}
	}
	return r.readStrings(f, lines, ext, isTable)
}

func (r *reader) doubtTable(f file, t *table) {
	if t.doubt != nil {
		r.doubtLabels(f.name, t.doubt)
	}
	if t.notice != "" {
		r.notice(f.name, t.notice)
	}
}

// readStrings reads strings or trees from a file that no header has given away.
func (r *reader) readStrings(f file, lines *lineReader, ext string, isTable bool) error {
	if r.HeaderRows != nil {
		lines.skip(*r.HeaderRows)
	} else { // Lines that start as comments do are strings if the whole file is like that.
		lines.skip(slices.IndexFunc(lines.head(), func(l line) bool { return !isComment(l.text) }))
	}
	head := lines.head()
	if count, parse := findCounted(head, lines.ended, r.fileClass(f)); parse != nil && r.Notation == "" {
		lines.next()
		if found := r.readSamples(f, lines.all, parse); found != count && !r.stopped {
			return fmt.Errorf("the first line announces %d strings, but there are %d", count, found)
		}
		return nil
	}
	isQuoted := func(text string) bool { return strings.HasPrefix(text, `"`) }
	delimiters := []delimiter{bareTab}
	if isTable || every(head, isQuoted) {
		delimiters = csvDelimiters
	}
	if t, err := r.findPairs(head, delimiters...); t != nil && !every(head, isWholeTree) {
		if t.above > 0 {
			r.notice(lineName(f, head[t.above-1].number), "this line is taken for a title")
		}
		return r.readSampleTable(f, lines, t, err)
	}
	if ext == ".csv" && some(head, func(text string) bool { return strings.ContainsAny(text, ",;\t") && !isWholeTree(text) }) {
		if f.given {
			return errUnknownTable
		}
		r.skip(f.name)
		return nil
	}
	r.readPatterns(f, head, lines.all, r.plainCutter(f, head))
	return nil
}

func isWholeTree(text string) bool {
	_, err := sample.ParseTree(text)
	return err == nil
}

// fileClass returns the label of lines that have none: the file's class folder, or else its name.
func (r *reader) fileClass(f file) string { return cmp.Or(r.labelOf(f), composed(stem(f.base()))) }

var (
	signedLine = regexp.MustCompile(`^[-+]( \S+)?\s*$`)
	// A comma between digits, or before a space, is as much a part of a string as any symbol.
	pairLine    = regexp.MustCompile(`^[^,;]+[,;][^,;]*$`)
	writtenLine = regexp.MustCompile(`\d,\d|[,;] `)
)

// plainCutter returns how to cut the lines of a file that has no tab after a label.
func (r *reader) plainCutter(f file, head []line) cutter {
	class, whole := r.fileClass(f), strings.EqualFold(r.LabelColumn, "none")
	hasLabel := func(text string) bool {
		label, _ := sample.CutLabel(strings.TrimSpace(text))
		return label != ""
	}
	switch {
	case r.LabelColumn != "" && !whole || !whole && every(head, signedLine.MatchString):
		r.usedLabelColumn = true
		return func(l line) (label, pattern string, _ error) {
			text := strings.TrimSpace(l.text)
			if at := strings.LastIndexByte(text, ' '); at > 0 && strings.EqualFold(r.LabelColumn, "last") {
				return composed(text[at+1:]), text[:at], l.err
			}
			label, pattern, _ = strings.Cut(text, " ")
			return composed(label), pattern, l.err
		}
	case some(head, hasLabel):
		class = ""
	case whole:
		r.usedLabelColumn = true
	case r.Notation == "" && len(head) > 1 && every(head, pairLine.MatchString) && !every(head, writtenLine.MatchString) && !some(head, sample.IsTree):
		r.doubtLabels(f.name, fmt.Errorf("%q could be a label and a string, or one string: choose with --label-column first or --label-column none", head[0].text))
	}
	return func(l line) (label, pattern string, err error) {
		label, pattern = sample.CutLabel(strings.TrimSpace(l.text))
		if strings.Contains(pattern, "\t") && !sample.IsTree(pattern) {
			err = errors.New("the line has more than a label, a tab and a string")
		}
		return cmp.Or(composed(label), class), pattern, cmp.Or(l.err, err)
	}
}

func lineName(f file, number int) string { return f.name + ":" + strconv.Itoa(number) }
