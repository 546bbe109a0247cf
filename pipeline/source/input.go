package source

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An input is one of the arguments of [Read].
type input struct {
	name  string // as given
	path  string // below the folder that holds all the inputs
	label string // if the folder that it is, or lies in, is a class
	alone bool   // there is no other input
	kind  fs.FileMode
	size  int64
	err   error
}

const (
	stdinArgument = "-"
	stdinName     = "stdin"
)

// arrange relates the inputs to each other, so that a shell's data/* and
// data/*/*.png read as data does.
func arrange(names []string) iter.Seq[input] {
	inputs := make([]input, len(names))
	homes := make([]string, len(names)) // the folder that each input is, or that an image lies in
	var top string
	for i, name := range names {
		in := &inputs[i]
		*in = input{name: name, path: stdinName, alone: len(names) == 1}
		if name == stdinArgument {
			continue
		}
		var info fs.FileInfo
		if info, in.err = os.Stat(name); in.err != nil {
			continue
		}
		in.kind, in.size = info.Mode().Type(), info.Size()
		if in.path, in.err = filepath.Abs(name); in.err != nil {
			continue
		}
		home := filepath.Dir(in.path)
		if info.IsDir() {
			home = in.path
		}
		if info.IsDir() || isImageName(name) {
			homes[i] = home
		}
		top = commonFolder(cmp.Or(top, home), home)
	}
	classes := homeClasses(homes)
	for i := range inputs {
		in := &inputs[i]
		if below, err := filepath.Rel(top, in.path); err == nil {
			in.path = below
		}
		in.path, in.label = localPath(filepath.ToSlash(in.path)), classes[homes[i]]
	}
	return slices.Values(inputs)
}

func commonFolder(a, b string) string {
	for !isWithin(b, a) && filepath.Dir(a) != a {
		a = filepath.Dir(a)
	}
	return a
}

// isWithin reports whether a clean path is a folder or lies below it.
func isWithin(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}

func (r *reader) readInput(in input) {
	r.found, r.allowance = false, MaxImageBytes
	r.allowance.earn(in.size)
	f := file{name: in.name, path: in.path, label: in.label, given: true, alone: in.alone, beside: besideOnDisk(filepath.Dir(in.name))}
	switch {
	case in.err != nil:
		r.fail(f.name, in.err)
	case in.name == stdinArgument:
		f.name, f.beside = stdinName, nothingBeside
		f.stream = r.earning(r.Stdin)
		r.fail(f.name, r.readFile(f))
	case in.kind.IsDir():
		r.readFolder(f)
	case !in.alone && (isClutter(filepath.Base(in.name)) || isLabelFileName(in.name)):
		r.skip(in.name) // A shell's * brought it along.
		return
	case in.kind.IsRegular():
		f.content = region{path: in.name, size: in.size}
		r.fail(f.name, r.readFile(f))
	default:
		r.fail(f.name, r.readPipe(f))
	}
	if !r.found {
		r.fail(f.name, errors.New("it holds no images or samples"))
	}
}

func (r *reader) readPipe(f file) error {
	pipe, err := os.Open(f.name)
	if err != nil {
		return err
	}
	defer pipe.Close()
	f.stream = r.earning(pipe)
	return r.readFile(f)
}
