package source

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (r *reader) readFolder(root file) error {
	var s survey
	surveyor := newWalker(root.name, r.Exclude)
	surveyor.inOrder = false
	surveyor.visit = func(onDisk, folder, name string) {
		if s.add(folder, rankOf(name)); s.wantsTable(name) {
			s.addTable(join(folder, name), wholeFile(onDisk+name))
		}
	}
	surveyor.walk(root.name, "")

	t, err := r.newTree(root, &s, filepath.Base(surveyor.absolute))
	if err != nil {
		return err
	}
	w := newWalker(root.name, r.Exclude)
	w.skip, w.fail, w.stopped = r.skip, r.fail, &r.stopped
	w.visit = func(onDisk, folder, name string) {
		f := file{name: onDisk + name, path: join(folder, name), beside: besideOnDisk(onDisk)}
		f.content = wholeFile(f.name)
		r.readMember(t, f)
	}
	w.walk(root.name, "")
	return nil
}

// A walker goes through the files of a folder on disk, and follows the symbolic
// links that lead somewhere new.
type walker struct {
	visit   func(onDisk, folder, name string) // onDisk+name is the file; folder is relative to the root
	skip    func(name string)
	fail    func(name string, err error)
	stopped *bool
	inOrder bool // or else files come in any order, and perhaps more than once

	absolute string
	exclude  []string        // with links resolved, as are the keys below
	entered  map[string]bool // the root and the targets of the links followed
	above    map[string]bool // the folders that hold those
}

func newWalker(root string, exclude []string) *walker {
	w := &walker{
		skip: func(string) {}, fail: func(string, error) {}, stopped: new(bool), inOrder: true,
		absolute: resolve(root), entered: map[string]bool{}, above: map[string]bool{},
	}
	w.enter(w.absolute)
	for _, name := range exclude {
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
	var excluded []string
	for _, name := range w.exclude {
		if filepath.Dir(name) == resolve(onDisk) {
			excluded = append(excluded, filepath.Base(name))
		}
	}
	prefix := onDisk
	if onDisk == "." {
		prefix = ""
	} else if !os.IsPathSeparator(onDisk[len(onDisk)-1]) {
		prefix += string(filepath.Separator)
	}
	entries := func(yield func(entry, error) bool) {
		for e, err := range list(onDisk) {
			switch {
			case slices.Contains(excluded, e.name):
			case err == nil && !w.inOrder && e.kind.IsRegular():
				w.step(prefix, folder, e)
			case !yield(e, err):
				return
			}
		}
	}
	for e, err := range sorted(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) }) {
		if err != nil {
			w.fail(onDisk, err)
		} else if w.step(prefix, folder, e); *w.stopped {
			return
		}
	}
}

func (w *walker) step(onDisk, folder string, e entry) {
	linked := e.kind&fs.ModeSymlink != 0
	if linked {
		e.kind = kindOfTarget(onDisk + e.name)
	}
	switch {
	case e.kind.IsDir() && !isLitter(e.name) && (!linked || w.enter(resolve(onDisk+e.name))):
		w.walk(onDisk+e.name, join(folder, e.name))
	case e.kind.IsRegular() && !isClutter(e.name):
		w.visit(onDisk, folder, e.name)
	default:
		w.skip(onDisk + e.name)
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

// An entry is a line of a folder's listing.
type entry struct {
	name string
	kind fs.FileMode
}

// list yields a folder's entries in the system's order. An error ends it.
func list(folder string) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		dir, err := os.Open(folder)
		if err == nil {
			defer dir.Close()
		}
		for err == nil {
			var entries []fs.DirEntry
			entries, err = dir.ReadDir(256)
			for _, e := range entries {
				if !yield(entry{e.Name(), e.Type()}, nil) {
					return
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(entry{}, err)
		}
	}
}
