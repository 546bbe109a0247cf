package source

import (
	"errors"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// A member is an entry of a folder or an archive, with its path from the root of that.
type member struct {
	file
	size            int64 // as an archive declares it
	folder, clutter bool
	err             error
}

// A tree is a folder or an archive. It is gone through twice: to learn where its
// classes and label files are, and then to read its files. Paths start from its root.
type tree struct {
	root    file
	place   string // the root's path, as far up as it is known
	members iter.Seq[member]
	folders map[string]rank    // the highest rank of the files directly in each
	others  map[string]content // the files that are not named as images; nil if one can be read only once
	highest rank
	layout  layout
	listed  map[string][]mark // by path; in place of the layout, if tables label the tree
}

// survey is the first pass. It leaves errors for the second to report.
func (r *reader) survey(root file, place string, members iter.Seq[member]) (_ *tree, err error) {
	defer func(before allowance) { r.allowance = before }(r.allowance)
	t := &tree{root: root, place: place, members: members, folders: map[string]rank{}, others: map[string]content{}}
	for m := range members {
		folder, rank := parent(m.path), rankOf(m.path)
		switch {
		case m.clutter || m.err != nil:
			continue
		case m.folder:
			folder, rank = m.path, noFile
		case rank == imageRank:
			if t.folders[folder] != imageRank && r.isDocument(m.file) {
				continue
			}
		case m.content == nil && (isLabelFileName(m.path) || isTableName(m.path) && m.size <= maxLabelTableBytes):
			if t.others[m.path], err = r.keep(m.stream); err != nil {
				return nil, err
			}
		default:
			t.others[m.path] = m.content
		}
		t.folders[folder], t.highest = max(t.folders[folder], rank), max(t.highest, rank)
	}
	t.layout = r.findLayout(t)
	return t, nil
}

// isDocument reports whether a file is a typeset PDF, such as the data set's paper.
func (r *reader) isDocument(f file) bool {
	if extension(f.path) != ".pdf" || f.content == nil {
		return false
	}
	_, err := r.pdfPages(f.content)
	return errors.Is(err, imagefile.ErrTypeset)
}

func (t *tree) has(path string) bool {
	_, isFile := t.others[path]
	return isFile || t.folders[path] != noFile
}

// filled returns the folders that hold the data, in order.
func (t *tree) filled() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.folders)), func(folder string) bool {
		return t.folders[folder] < max(t.highest, noRank)
	})
}

// settle decides between a tree's layout and its tables, once it is known whether the root is a class.
func (r *reader) settle(t *tree) error {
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

// readTree is the second pass.
func (r *reader) readTree(t *tree) {
	r.findingPages(func() {
		folder, class := "", t.class("")
		for m := range t.members {
			switch {
			case r.stopped:
				return
			case m.folder || m.err != nil:
				r.fail(m.name, m.err)
			case m.clutter || repeats(parent(m.path), t.has) || !isImageName(m.path) && repeats(m.path, t.has):
				r.skip(m.name)
			default:
				if parent(m.path) != folder {
					folder, class = parent(m.path), t.class(parent(m.path))
				}
				r.fail(m.name, r.readMember(t, m, class))
			}
		}
	})
}

// readMember reads a file whose folder gives it a class.
func (r *reader) readMember(t *tree, m member, class string) (err error) {
	f, rank, marks := m.file, rankOf(m.path), t.listed[composed(m.path)]
	f.path, f.nesting, f.among = join(t.root.path, localPath(m.path)), t.root.nesting, max(t.root.among, t.highest)
	// The only folder of data sets or text files is just where they lie.
	if t.listed == nil && (t.layout.only == "" || t.root.label != "" || rank != dataRank && rank != textRank) {
		f.label = class
	}
	if _, onDisk := f.content.(diskFile); !onDisk {
		folder := parent(m.path)
		f.beside = func(name string) content { return t.others[path.Join(folder, name)] }
	}
	if f.content != nil { // What comes from a stream is counted as it is unpacked instead.
		err = r.allowance.spend(m.size)
	} else if marks != nil || rank == imageRank {
		f.content, err = r.keep(f.stream)
	}
	switch {
	case err != nil:
		return err
	case marks != nil:
		r.readNamedImage(f, marks...)
	case rank == imageRank:
		r.readNamedImage(f, mark{Label: r.labelOf(f)})
	default:
		return r.readFile(f)
	}
	return nil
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
