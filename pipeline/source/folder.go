package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// surveyFolder returns the tree of a folder on disk, without its layout.
func (r *reader) surveyFolder(root file) *tree {
	absolute, _ := filepath.Abs(root.name)
	t := &tree{root: root, place: filepath.ToSlash(absolute), survey: newSurvey()}
	w := r.newWalker(root.name)
	w.skip, w.fail = func(string) {}, func(string, error) {} // The second walk reports them.
	w.open = func(folder string) { t.addFolder(folder, noFile) }
	w.visit = func(onDisk, folder, name string) {
		if !isImageName(name) && r.Vet != nil && errors.Is(r.Vet(onDisk+name), fs.SkipDir) {
			return
		}
		if !isImageName(name) || t.folders[folder] != imageRank { // One image shows what a folder is.
			r.note(&t.survey, join(folder, name), wholeFile(onDisk+name))
		}
	}
	w.walk(root.name, "")
	return t
}

func (r *reader) readFolder(t *tree) {
	w := r.newWalker(t.root.name)
	w.visit = func(onDisk, folder, name string) {
		f := file{name: onDisk + name, path: join(folder, name), beside: besideOnDisk(onDisk)}
		f.onDisk, f.content = f.name, wholeFile(f.name)
		r.readMember(t, f)
	}
	w.walk(t.root.name, "")
}

// A walker goes through the files of a folder on disk, in the order of their
// names, and follows the symbolic links that lead somewhere new.
type walker struct {
	open    func(folder string)
	visit   func(onDisk, folder, name string) // onDisk+name is the file; folder is relative to the root
	skip    func(name string)
	fail    func(name string, err error)
	stopped *bool

	exclude []string        // with links resolved, as are the keys below
	entered map[string]bool // the root and the targets of the links followed
	above   map[string]bool // the folders that hold those
}

func (r *reader) newWalker(root string) *walker {
	w := &walker{open: func(string) {}, skip: r.skip, fail: r.fail, stopped: &r.stopped, entered: map[string]bool{}, above: map[string]bool{}}
	w.enter(resolve(root))
	for _, name := range r.Exclude {
		w.exclude = append(w.exclude, resolve(name))
	}
	return w
}

// resolve returns an absolute path without links, as far as it exists.
func resolve(name string) string {
	name, _ = filepath.Abs(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	if filepath.Dir(name) == name {
		return name
	}
	return filepath.Join(resolve(filepath.Dir(name)), filepath.Base(name))
}

// enter reports whether the target of a link is new: neither above a folder that
// the walk goes through anyway, nor in plain sight within one.
func (w *walker) enter(target string) bool {
	if w.above[target] {
		return false
	}
	for at := target; filepath.Dir(at) != at; at = filepath.Dir(at) {
		if w.entered[at] {
			return false
		}
		if isLitter(filepath.Base(at)) {
			break
		}
	}
	w.entered[target] = true
	for at := target; !w.above[at]; at = filepath.Dir(at) {
		w.above[at] = true
	}
	return true
}

func (w *walker) walk(onDisk, folder string) {
	w.open(folder)
	entries, err := os.ReadDir(onDisk)
	w.fail(onDisk, err)
	for _, name := range w.exclude {
		if filepath.Dir(name) == resolve(onDisk) {
			entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == filepath.Base(name) })
		}
	}
	if onDisk == "." {
		onDisk = ""
	} else if !os.IsPathSeparator(onDisk[len(onDisk)-1]) {
		onDisk += string(filepath.Separator)
	}
	for _, e := range entries {
		name, kind := e.Name(), e.Type()
		linked := kind&fs.ModeSymlink != 0
		if linked {
			kind = kindOfTarget(onDisk + name)
		}
		switch {
		case *w.stopped:
			return
		case kind.IsDir() && !isLitter(name) && (!linked || w.enter(resolve(onDisk+name))):
			w.walk(onDisk+name, join(folder, name))
		case kind.IsRegular() && !isClutter(name):
			w.visit(onDisk, folder, name)
		default:
			w.skip(onDisk + name)
		}
	}
}

// kindOfTarget takes a broken link to an image for a file, so that it is reported.
func kindOfTarget(link string) fs.FileMode {
	info, err := os.Stat(link)
	switch {
	case err == nil:
		return info.Mode().Type()
	case isImageName(link):
		return 0
	}
	return fs.ModeSymlink
}
