package source

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
)

// walk yields what is in a folder on disk, in the order of the names. It follows
// the symbolic links that lead somewhere new.
func (r *reader) walk(root string) iter.Seq[member] {
	return func(yield func(member) bool) {
		w := walker{yield: yield, entered: map[string]bool{}, above: map[string]bool{}}
		for _, name := range r.Exclude {
			w.exclude = append(w.exclude, resolve(name))
		}
		w.enter(resolve(root))
		w.walk(root, "")
	}
}

type walker struct {
	yield   func(member) bool
	exclude []string        // with links resolved, as are the keys below
	entered map[string]bool // the root and the targets of the links followed
	above   map[string]bool // the folders that hold those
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

// walk reports whether more is wanted.
func (w *walker) walk(onDisk, folder string) bool {
	entries, err := os.ReadDir(onDisk)
	more := w.yield(member{file: file{name: onDisk, path: folder}, folder: true, err: err})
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
	for i := 0; more && i < len(entries); i++ {
		name, kind := entries[i].Name(), entries[i].Type()
		f, linked := file{name: onDisk + name, path: join(folder, name)}, kind&fs.ModeSymlink != 0
		if linked {
			kind = kindOfTarget(f.name)
		}
		if f.content = diskFile(f.name); kind.IsDir() && !isLitter(name) && (!linked || w.enter(resolve(f.name))) {
			more = w.walk(f.name, f.path)
		} else {
			more = w.yield(member{file: f, clutter: !kind.IsRegular() || isClutter(name)})
		}
	}
	return more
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
