package source

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An input is one of the arguments of [Read].
type input struct {
	file
	home     string // the folder that it is or, if it is an image or a text file, lies in
	tree     *tree  // of a folder
	stowaway bool   // only a shell's * has put it among the others
	info     fs.FileInfo
	err      error
}

const stdinArgument = "-"

// StdinName stands for standard input in the names of items.
const StdinName = "stdin"

// arrange surveys the inputs and relates them to each other, so that a shell's
// data/* and data/*/*.png read as data does.
func (r *reader) arrange(names []string) []input {
	inputs, given := make([]input, len(names)), map[string]bool{}
	for _, name := range names {
		given[filepath.ToSlash(filepath.Clean(name))] = true
	}
	anyWanted := slices.ContainsFunc(names, func(name string) bool { return !isStowaway(name) })
	var top string // the folder that holds them all
	for i, name := range names {
		in := &inputs[i]
		in.file = file{name: name, path: StdinName, given: true, alone: len(names) == 1}
		in.stowaway = anyWanted && isStowaway(name) || repeats(filepath.ToSlash(filepath.Clean(name)), func(name string) bool { return given[name] })
		if name != stdinArgument {
			folder := r.locate(in)
			top = commonFolder(cmp.Or(top, folder), cmp.Or(folder, top))
		}
	}
	classes := r.homeClasses(inputs, top)
	for i := range inputs {
		in := &inputs[i]
		if below, err := filepath.Rel(top, in.path); err == nil {
			in.path = below
		}
		in.path = localPath(filepath.ToSlash(in.path))
		if in.home != top || rankOf(in.name) != textRank { // Text files in one folder are classes themselves.
			in.label = classes[in.home]
		}
		if in.tree != nil {
			in.tree.root = in.file
			in.err = r.settle(in.tree)
		}
	}
	return inputs
}

// locate looks at an input on disk, and returns the folder that it is or lies in.
func (r *reader) locate(in *input) string {
	if in.info, in.err = os.Stat(in.name); in.err != nil {
		return ""
	}
	if in.path, in.err = filepath.Abs(in.name); in.err != nil {
		return ""
	}
	switch rank := rankOf(in.name); {
	case in.stowaway:
	case in.info.IsDir():
		in.home = in.path
		in.tree, in.err = r.survey(in.file, filepath.ToSlash(in.path), r.walk(in.name))
		return in.home
	case rank == imageRank || rank == textRank:
		in.home = filepath.Dir(in.path)
	}
	return filepath.Dir(in.path)
}

// commonFolder returns the deepest folder that is or holds each of two clean paths.
func commonFolder(a, b string) string {
	const separator = string(filepath.Separator)
	for !strings.HasPrefix(b+separator, a+separator) && filepath.Dir(a) != a {
		a = filepath.Dir(a)
	}
	return a
}

// homeClasses returns the class, if any, that each home is by itself. A folder
// without class folders is one if it is given beside others, or is one character.
func (r *reader) homeClasses(inputs []input, top string) map[string]string {
	flat, alphabets, classes := map[string]bool{}, map[string]bool{}, map[string]string{}
	var below []string // the folders with files, from the homes below top
	for _, in := range inputs {
		if in.home == "" || flat[in.home] {
			continue
		}
		name, filled := filepath.Base(in.home), []string{""}
		if in.tree != nil {
			filled = in.tree.filled()
		}
		flat[in.home] = slices.Equal(filled, []string{""})
		if code := sd19Class(filepath.ToSlash(in.home)); code != "" && r.LabelDepth == nil {
			classes[in.home] = code
		} else if r.LabelDepth != nil && *r.LabelDepth == 0 || flat[in.home] && isCharacterFolder(in.home, alphabets) {
			classes[in.home] = folderLabel(name)
		}
		for _, folder := range filled {
			if in.home != top && sd19Class(filepath.ToSlash(in.home)+"/"+folder) == "" {
				below = append(below, join(name, folder))
			}
		}
	}
	beside := newLevel(below)
	if len(beside) < 2 || beside.isSplits() || r.LabelDepth != nil || r.LabelPattern != nil || r.LabelFile != "" {
		return classes
	}
	switch lower := beside.lower(); {
	case beside.all(beside.hasFolders):
		if !lower.all(isOneCharacter) {
			r.notice(top, "the classes are taken from within each input; if the inputs are the classes, add --label-depth 0")
		}
	case beside.all(beside.hasFiles):
		for home := range flat {
			if home != top && beside[filepath.Base(home)] != nil {
				classes[home] = folderLabel(filepath.Base(home))
			}
		}
	default:
		r.doubtLabels(top, twoDepths(0, beside, lower))
	}
	return classes
}

// isCharacterFolder reports whether a folder is named as a digit is, or as a letter
// beside another. It keeps what it finds of each parent in alphabets.
func isCharacterFolder(folder string, alphabets map[string]bool) bool {
	name, parent := filepath.Base(folder), filepath.Dir(folder)
	if _, known := alphabets[parent]; !known && isOneCharacter(name) {
		entries, _ := os.ReadDir(parent)
		alphabets[parent] = slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != name && isOneCharacter(e.Name()) })
	}
	return isDigit(name) || isOneCharacter(name) && alphabets[parent]
}

func (r *reader) readInput(in input) {
	r.found, r.allowance = false, MaxImageBytes
	f := in.file
	switch {
	case in.err != nil:
		r.fail(f.name, in.err)
	case f.name == stdinArgument:
		f.name, f.beside = StdinName, func(string) content { return nil }
		r.fail(f.name, r.readPipe(f, func() (io.ReadCloser, error) { return io.NopCloser(r.Stdin), nil }))
	case in.stowaway:
		r.skip(f.name)
		return
	case in.tree != nil:
		r.readTree(in.tree)
	case in.info.Mode().IsRegular():
		f.content = diskFile(f.name)
		r.fail(f.name, r.readFile(f))
	default:
		r.fail(f.name, r.readPipe(f, func() (io.ReadCloser, error) { return os.Open(f.name) }))
	}
	switch {
	case r.found:
	case in.tree != nil && !f.alone && in.tree.highest == noFile:
		r.skip(f.name)
		r.notice(f.name, "this folder is empty, so it is no class")
	default:
		r.fail(f.name, errors.New("it holds no images or samples"))
	}
}

// readPipe leaves the waiting to a goroutine, since neither opening a pipe nor reading it can be interrupted.
func (r *reader) readPipe(f file, open func() (io.ReadCloser, error)) error {
	out, in := io.Pipe()
	defer out.Close()
	defer context.AfterFunc(r.Context, func() { in.CloseWithError(r.Context.Err()) })()
	go func() {
		pipe, err := open()
		if err == nil {
			defer pipe.Close()
			_, err = io.Copy(in, pipe)
		}
		in.CloseWithError(err)
	}()
	return r.readStream(f, meter{out, &r.allowance, -MaxExpansion})
}
