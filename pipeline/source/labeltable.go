package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

// isTableName reports whether a file may hold the labels of a tree's images. Kaggle's
// sample submission has made-up ones, and cut's list of pieces leaves them to the folders.
func isTableName(name string) bool {
	ext, stem := extension(name), strings.ToLower(stem(name))
	return (ext == ".csv" || ext == ".tsv") && !strings.Contains(stem, "submission") && !strings.HasPrefix(stem, "pieces")
}

// A labelTable is a CSV of paths that serves the images of a tree.
type labelTable struct {
	file
	*textfile.File
	marks map[string][]mark // by the path of an image in the tree
}

// claimsLabels reports whether the table says that it holds labels, or does not say what it holds.
func (l labelTable) claimsLabels() bool {
	named := strings.Contains(strings.ToLower(path.Base(l.path)), "label")
	return !l.Paths.IsResults() && (named || l.Paths.ClaimsLabels())
}

// differs returns an image to which the table gives another label than other does, or a box.
func (l labelTable) differs(other func(image string) string) (image string) {
	for name, marks := range l.marks {
		label := other(name)
		if label != "" && (label != marks[0].Label || len(marks) > 1) && (image == "" || name < image) {
			image = name
		}
	}
	return image
}

var errNoLabelTable = errors.New("it is not a table of image files and their labels")

// listLabels gives a tree the labels of the file that the options name, or else
// those of the tables in it, if they come before its folders.
func (r *reader) listLabels(t *tree) error {
	if r.LabelFile != "" {
		r.usedLabelFile = true
		l, err := r.readLabelTable(t, file{name: r.LabelFile, path: path.Base(toSlash(r.LabelFile)), content: diskFile(r.LabelFile)})
		if err != nil {
			return labelFileError(r.LabelFile, err)
		}
		r.adopt(t, l)
		return nil
	}
	var results []labelTable
	for _, name := range slices.Sorted(maps.Keys(t.others)) {
		if !isTableName(name) || t.others[name] == nil || r.LabelDepth != nil {
			continue
		}
		f := file{name: path.Join(t.root.name, name), path: name, content: t.others[name]}
		switch l, err := r.readLabelTable(t, f); {
		case errors.Is(err, errNoLabelTable) || err == nil && len(l.marks) == 0:
		case err != nil:
			r.notice(f.name, "its labels are not used: "+cause(err).Error())
		case l.Paths.IsResults():
			results = append(results, l)
		case r.beatsFolders(t, l):
			r.adopt(t, l)
		}
	}
	if len(results) == 1 && t.listed == nil && r.beatsFolders(t, results[0]) {
		r.adopt(t, results[0])
	}
	return nil
}

// beatsFolders reports whether a table labels a tree: it has no class folders, or
// the table lies within one, which is then a batch and no class.
func (r *reader) beatsFolders(t *tree, l labelTable) bool {
	if t.root.label == "" && (t.layout.depth == 0 || t.layout.only != "") {
		return true
	}
	class := func(image string) string { return t.class(parent(image)) }
	image := l.differs(class)
	switch {
	case !l.claimsLabels() || image == "" && t.layout.doubt == nil:
		return false
	case t.root.label != "" || t.layout.doubt != nil || strings.Count(l.path, "/") >= t.layout.depth:
		return true
	}
	r.doubtLabels(t.root.name, fmt.Errorf("%s could have the label %q, from its folder, or %q, from %s: choose with --label-depth %d or --labels %s",
		image, class(image), l.marks[image][0].Label, l.path, t.layout.depth, l.name))
	return false
}

func (r *reader) adopt(t *tree, l labelTable) {
	earlier := func(image string) string { return append(t.listed[image], mark{})[0].Label }
	doubt := l.Doubt
	if image := l.differs(earlier); image != "" {
		doubt = fmt.Errorf("it gives %s the label %q, and another table gives it %q: choose with --labels FILE", image, l.marks[image][0].Label, earlier(image))
	}
	if doubt != nil {
		r.doubtLabels(l.name, doubt)
	}
	if t.listed == nil {
		t.listed = map[string][]mark{}
	}
	maps.Copy(t.listed, l.marks)
}

func (r *reader) readLabelTable(t *tree, f file) (l labelTable, err error) {
	l = labelTable{file: f, marks: map[string][]mark{}}
	err = f.content.read(func(stream io.Reader) error {
		switch l.File, err = textfile.OpenPaths(stream, r.textOptions(f)); {
		case err != nil:
			return err
		case l.Paths == nil || !l.Paths.HasLabels() || !r.vet(f.content):
			return errNoLabelTable
		case f.content.Size() > maxLabelTableBytes:
			return fmt.Errorf("it is larger than the limit of %d MB: give it as an input of its own", maxLabelTableBytes>>20)
		}
		filled := t.filled()
		starts := append(imageFolders(f.path), "", commonFolder(filepath.FromSlash(filled[0]), filepath.FromSlash(filled[len(filled)-1])))
		r.eachPath(f, l.File, func(name string, m mark) {
			for _, image := range t.find(name, starts) {
				l.add(image, m)
			}
		})
		return l.Err()
	})
	return l, err
}

// find returns the paths in the tree that a table's path may stand for.
func (t *tree) find(name string, starts []string) (images []string) {
	names := []string{cleanMemberPath(name)}
	if _, within, ok := strings.Cut("/"+names[0], "/"+path.Base(t.place)+"/"); ok { // The path starts above the tree.
		names = append(names, within)
	}
	for _, start := range starts {
		names = append(names, cleanMemberPath(start+"/"+name))
	}
	for _, image := range names {
		if t.folders[parent(image)] != noFile || utf8.RuneCountInString(image) < len(image) { // macOS may spell a folder with accents otherwise.
			images = append(images, composed(image))
		}
	}
	return images
}

func (l *labelTable) add(image string, m mark) {
	marks := l.marks[image]
	switch i := slices.IndexFunc(marks, func(other mark) bool { return other.Box == m.Box }); {
	case i < 0:
		l.marks[image] = append(marks, m)
	case marks[i].Label != m.Label:
		l.Doubt = cmp.Or(l.Doubt, fmt.Errorf("it gives %s two labels, %q and %q: delete a row, or add the columns x, y, width and height", image, marks[i].Label, m.Label))
	}
}
