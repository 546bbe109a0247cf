package source

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// A survey is what a first pass finds in a folder or an archive. Paths start from its root.
type survey struct {
	folders map[string]rank    // the highest rank of the files directly in each
	others  map[string]content // the files that are not named as images; nil if one can be read only once
	highest rank
}

func newSurvey() survey { return survey{folders: map[string]rank{}, others: map[string]content{}} }

func (s *survey) addFolder(folder string, file rank) {
	s.folders[folder], s.highest = max(s.folders[folder], file), max(s.highest, file)
}

// note adds a file to a survey, unless it is a document such as the data set's paper.
func (r *reader) note(s *survey, path string, c content) {
	if extension(path) == ".pdf" && c != nil && s.folders[parent(path)] != imageRank {
		if _, err := r.pagesOf(c); errors.Is(err, imagefile.ErrTypeset) {
			return
		}
	}
	if s.addFolder(parent(path), rankOf(path)); !isImageName(path) {
		s.others[path] = c
	}
}

func (s *survey) has(path string) bool {
	_, isFile := s.others[path]
	return isFile || s.folders[path] != noFile
}

// filled returns the folders that hold the data, in order.
func (s *survey) filled() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.folders)), func(folder string) bool {
		return s.folders[folder] < max(s.highest, noRank)
	})
}

// A tree is a folder or an archive of files.
type tree struct {
	root  file
	place string // the root's path, as far up as it is known
	survey
	layout layout
	listed map[string][]mark // by path; in place of the layout, if tables label the tree

	lastFolder, lastClass string
}

// settle decides between a tree's layout and its tables, once it is known whether the root is a class.
func (r *reader) settle(t *tree) error {
	t.root.among = max(t.root.among, t.highest)
	t.lastFolder, t.lastClass = "", t.class("")
	if r.LabelPattern != nil {
		return nil
	}
	if t.highest == imageRank {
		if err := r.listLabels(t); err != nil || t.listed != nil {
			return err
		}
	}
	switch l := t.layout; {
	case t.root.label != "":
	case l.doubt != nil:
		r.doubtLabels(t.root.name, l.doubt)
	case l.nested:
		r.notice(t.root.name, "each top folder is one class, with all the folders in it; --label-depth takes lower ones")
	}
	for _, folder := range t.emptyClasses() {
		r.notice(path.Join(t.root.name, folder), "this folder is empty, so it is no class")
	}
	return nil
}

// emptyClasses returns the folders beside the class folders that have no files at any depth.
func (t *tree) emptyClasses() (empty []string) {
	used := map[string]bool{}
	for folder, files := range t.folders {
		for ; files != noFile && folder != ""; folder = parent(folder) {
			used[folder] = true
		}
	}
	for folder := range t.folders {
		if !used[folder] && folder != "" && strings.Count(folder, "/")+1 == t.layout.depth && t.root.label == "" {
			empty = append(empty, folder)
		}
	}
	slices.Sort(empty)
	return empty
}

// class returns the label that a folder gives its files.
func (t *tree) class(folder string) string {
	if label := sd19Class(join(t.place, folder)); label != "" && !t.layout.stated {
		return label
	}
	if t.root.label != "" {
		return t.root.label
	}
	return t.layout.class(folder)
}

// readMember reads a file of a tree, given with its path from the tree's root.
func (r *reader) readMember(t *tree, f file) {
	within, rank := f.path, rankOf(f.name)
	if repeats(parent(within), t.has) || rank != imageRank && repeats(within, t.has) {
		r.skip(f.name)
		return
	}
	if folder := parent(within); folder != t.lastFolder {
		t.lastFolder, t.lastClass = folder, t.class(folder)
	}
	// The only folder of data sets or text files is just where they lie.
	if t.listed == nil && (t.layout.only == "" || t.root.label != "" || rank != dataRank && rank != textRank) {
		f.label = t.lastClass
	}
	f.path = join(t.root.path, localPath(within))
	f.nesting, f.among = t.root.nesting, t.root.among
	switch marks := t.listed[composed(within)]; {
	case marks != nil:
		r.readMarked(f, marks...)
	case rank != imageRank:
		r.fail(f.name, r.readFile(f))
	case r.vet(f.onDisk):
		f.label = r.labelOf(f)
		r.readNamedImage(f)
	}
}

// labelOf returns the label of an image file.
func (r *reader) labelOf(f file) string {
	if r.LabelPattern == nil {
		return f.label
	}
	for _, text := range []string{path.Base(f.path), f.path, f.name} {
		if match := r.LabelPattern.FindStringSubmatch(text); match != nil {
			return composed(match[min(1, len(match)-1)])
		}
	}
	return ""
}
