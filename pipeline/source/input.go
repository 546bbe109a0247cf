package source

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An input is one of the arguments of [Read].
type input struct {
	name     string // as given
	path     string // below the folder that holds all the inputs
	label    string // if the folder that it is, or lies in, is a class
	alone    bool   // there is no other input
	stowaway bool   // only a shell's * has put it among the others
	kind     fs.FileMode
	size     int64
	err      error
}

const (
	stdinArgument = "-"
	stdinName     = "stdin"
)

// arrange relates the inputs to each other, so that a shell's data/* and
// data/*/*.png read as data does.
func (r *reader) arrange(names []string) []input {
	inputs := make([]input, len(names))
	homes := make([]string, len(names)) // the folder that each input is, or that its file lies in
	var top string
	anyWanted := slices.ContainsFunc(names, func(name string) bool { return !isStowaway(name) })
	for i, name := range names {
		in := &inputs[i]
		*in = input{name: name, path: stdinName, alone: len(names) == 1, stowaway: anyWanted && isStowaway(name)}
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
		if info.IsDir() && !in.stowaway || isImageName(name) || rankOf(name) == textRank {
			homes[i] = home
		}
		top = commonFolder(cmp.Or(top, home), home)
	}
	classes := r.homeClasses(homes, top)
	for i := range inputs {
		in := &inputs[i]
		if below, err := filepath.Rel(top, in.path); err == nil {
			in.path = below
		}
		in.path = localPath(filepath.ToSlash(in.path))
		if homes[i] != top || rankOf(in.name) != textRank { // Text files in one folder are classes themselves.
			in.label = composed(classes[homes[i]])
		}
	}
	return inputs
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

// homeClasses returns the class, if any, that each home is by itself. Top holds them all.
func (r *reader) homeClasses(homes []string, top string) map[string]string {
	classes := map[string]string{}
	siblings := map[string]level{} // the subfolders of each home that lies directly in top
	var together survey
	flat, doubtful := 0, 0
	for _, home := range homes {
		if _, seen := classes[home]; seen || home == "" {
			continue
		}
		classes[home] = evidentClass(home)
		if home != top && filepath.Dir(home) == top {
			below := subfolderLevel(home)
			siblings[home] = below
			together.add(join(filepath.Base(home), below.first), imageRank)
			if below.first == "" {
				flat++
			} else if classes[home] == "" && traits(filepath.Base(home))&split == 0 && !below.isAlphabet() {
				doubtful++
			}
		}
	}
	// Folders side by side, as from data/*, are classes if most have no folders in them.
	if l := together.layout(filepath.Base(top)); flat > 1 && 2*flat > len(siblings) && l.depth == 0 {
		for home, below := range siblings {
			if !below.isAlphabet() {
				classes[home] = l.label(filepath.Base(home))
			}
		}
	} else if doubtful > 1 && r.LabelPattern == nil {
		r.notice(top, "the classes are taken from within each input; if the inputs are the classes, give this folder instead")
	}
	return classes
}

// evidentClass returns the class of a folder that can hardly be anything else:
// one of SD19's, a digit, or a letter among letters.
func evidentClass(folder string) string {
	name := filepath.Base(folder)
	t := traits(name)
	if t&(hexCode|oneChar) == 0 {
		return ""
	}
	below := subfolderLevel(folder)
	isDigit, isFlat := t&tenDigits != 0, below.first == ""
	switch {
	case t&hexCode != 0 && below.all&sd19Part != 0:
		return hexClass(name)
	case isDigit && isFlat:
		return name
	case isDigit && below.any&tenDigits == 0 || t&oneChar != 0 && isFlat:
		if beside := subfolderLevel(filepath.Dir(folder)); beside.several && beside.all&oneChar != 0 {
			return name
		}
	}
	return ""
}

// subfolderLevel sums up the folders directly within one on disk.
func subfolderLevel(folder string) level {
	var s survey
	for e, err := range list(folder) {
		if e.kind&fs.ModeSymlink != 0 {
			e.kind = kindOfTarget(filepath.Join(folder, e.name))
		}
		if err == nil && e.kind.IsDir() && !isLitter(e.name) {
			s.add(e.name, imageRank)
		}
	}
	return s.images[0]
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
	case in.stowaway:
		r.skip(in.name)
		return
	case in.kind.IsDir():
		r.fail(f.name, r.readFolder(f))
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
