package source

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
)

// base returns the last element of the file's name.
func (f file) base() string { return filepath.Base(f.name) }

// findLabelFile returns the label file that the options name, or the first of
// the candidates that lies beside f, or nil.
func (r *reader) findLabelFile(f file, candidates []string) (string, content) {
	if r.LabelFile != "" {
		r.usedLabelFile = true
		r.vet(r.LabelFile)
		return r.LabelFile, wholeFile(r.LabelFile)
	}
	for _, name := range candidates {
		if c, ok := r.beside(f, name); ok {
			return name, c
		}
	}
	return "", nil
}

// beside returns another file of f's folder.
func (r *reader) beside(f file, name string) (content, bool) {
	c, ok := f.beside(name)
	onDisk, _ := c.(region)
	return c, ok && name != f.base() && (f.onDisk == "" || r.vet(onDisk.path))
}

func labelFileError(name string, err error) error {
	return fmt.Errorf("label file %s: %w", name, cause(err))
}

// countMismatch costs the whole file, since no label can be trusted to be in its place.
func countMismatch(labels, images int) error {
	return fmt.Errorf("the label count does not match: %d labels for %d images", labels, images)
}

// idxLabelNames lists what the labels of a file such as train-images-idx3-ubyte.gz may be called.
func idxLabelNames(images string) []string {
	images = strings.TrimSuffix(images, ".gz")
	labels := strings.NewReplacer("images", "labels", "Images", "Labels", "idx3-ubyte", "idx1-ubyte").Replace(images)
	var names []string
	for _, name := range []string{
		strings.Replace(labels, "idx3", "idx1", 1),
		strings.Replace(labels, "-idx1", ".idx1", 1),
		strings.Replace(labels, ".idx1", "-idx1", 1),
		"../" + labels + "/" + labels, // Some programs unpack each file into a folder of its name.
		strings.Replace(labels, "idx1-ubyte", "idx2-int", 1),
		stem(images) + "-labels" + path.Ext(images),
	} {
		if path.Base(name) != images {
			names = append(names, name, name+".gz")
		}
	}
	return names
}

const mappingSuffix = "-mapping.txt"

// emnist holds what sets EMNIST apart from MNIST (Cohen, Afshar, Tapson and van
// Schaik, "EMNIST: an extension of MNIST to handwritten letters").
type emnist struct {
	transposed bool
	characters map[string]string // by the class's number
}

// findEMNIST knows EMNIST's files by their names, as nothing in them tells, and
// reads emnist-SET-mapping.txt if that lies beside them.
func (r *reader) findEMNIST(f file) (emnist, error) {
	base := f.base()
	set := emnist{transposed: strings.HasPrefix(strings.ToLower(base), "emnist")}
	if !set.transposed {
		return set, nil
	}
	words := strings.SplitN(stem(base), "-", 3)
	name := strings.Join(words[:min(2, len(words))], "-") + mappingSuffix
	c, ok := r.beside(f, name)
	if !ok {
		r.notice(f.name, "the labels stay numbers, since "+name+" is not beside it")
		return set, nil
	}
	stream, err := c.open()
	if err != nil {
		return set, labelFileError(name, err)
	}
	defer stream.Close()
	set.characters = map[string]string{}
	// A line is a class's number and its character's code, in upper case and perhaps then in lower.
	text, err := io.ReadAll(io.LimitReader(stream, smallBytes))
	if err != nil {
		return set, labelFileError(name, err)
	}
	for _, line := range strings.FieldsFunc(strings.TrimPrefix(string(text), "\ufeff"), func(c rune) bool { return c == '\r' || c == '\n' }) {
		var class int
		var code rune
		if _, err := fmt.Sscan(line, &class, &code); err != nil || !unicode.IsGraphic(code) {
			return set, labelFileError(name, fmt.Errorf("%.20q: want a class's number and a character's code", line))
		}
		set.characters[strconv.Itoa(class)] = string(code)
	}
	return set, nil
}

func (set emnist) name(class string) string { return cmp.Or(set.characters[class], class) }
