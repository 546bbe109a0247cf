package source

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The layouts of published data sets, matched exactly.
var (
	omniglotCharacter = regexp.MustCompile(`^character\d+$`)

	// NIST's SD19 names a class by its ASCII code, or by two codes where it merges the cases.
	sd19Folder = regexp.MustCompile(`(?:^|/)(?:` +
		`(?:by_class|by_merge|hsf_\d/(?:digit|upper|lower|const))/([3-7][0-9a-f])(?:_[67][0-9a-f])?|` +
		`([3-7][0-9a-f])(?:_[67][0-9a-f])?/(?:hsf_\d|train_[3-7][0-9a-f]))(?:/|$)`)
	sd19Part     = regexp.MustCompile(`^(hsf_\d|train_[3-7][0-9a-f])$`)
	sd19Training = regexp.MustCompile(`^train_[3-7][0-9a-f](\.mis)?$`)
)

// sd19Class returns the character that a folder of SD19 holds, or "" for any other folder.
func sd19Class(folder string) string {
	match := sd19Folder.FindStringSubmatch(folder)
	if match == nil {
		return ""
	}
	code, _ := strconv.ParseUint(match[1]+match[2], 16, 8)
	return string(rune(code))
}

// isSD19 reports whether two levels are SD19's classes and their parts, or its parts and their fields.
func isSD19(upper, lower level) bool {
	isField := func(name string) bool { return slices.Contains([]string{"digit", "upper", "lower", "const"}, name) }
	isClass := func(name string) bool { return sd19Class("by_class/"+name) != "" }
	return upper.all(isClass) && lower.all(sd19Part.MatchString) ||
		upper.all(sd19Part.MatchString) && lower.all(isField) || upper.all(isField) && lower.all(isClass)
}

// repeats reports whether a file or folder is a second copy of what is read anyway:
// the archive of a file that lies unpacked beside it, as torchvision leaves MNIST,
// or SD19's train_37, which gathers hsf_0 and the other parts but for hsf_4.
func repeats(name string, isRead func(name string) bool) bool {
	if unpacked, ok := strings.CutSuffix(name, ".gz"); ok {
		return isRead(unpacked)
	}
	base := path.Base(name)
	return strings.HasPrefix(base, "train_") && sd19Training.MatchString(base) && isRead(join(parent(name), "hsf_0"+path.Ext(base)))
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
	if !strings.HasPrefix(strings.ToLower(f.base()), "emnist") {
		return emnist{}, nil
	}
	words := strings.SplitN(stem(f.base()), "-", 3)
	name := strings.Join(words[:min(2, len(words))], "-") + mappingSuffix
	_, c := f.findBeside(name)
	if c == nil {
		r.notice(f.name, "the labels stay numbers, since "+name+" is not beside it")
	}
	set := emnist{transposed: true, characters: map[string]string{}}
	return set, r.readLabelFile(name, c, set.readMapping)
}

// readMapping reads lines of a class's number and its character's code, in upper case and perhaps then in lower.
func (set emnist) readMapping(stream io.Reader) error {
	text, err := readStart(stream, smallBytes)
	for _, line := range strings.FieldsFunc(strings.TrimPrefix(string(text), "\ufeff"), func(c rune) bool { return c == '\r' || c == '\n' }) {
		var class int
		var code rune
		if _, err := fmt.Sscan(line, &class, &code); err != nil || !unicode.IsGraphic(code) {
			return fmt.Errorf("%.20q: want a class's number and a character's code", line)
		}
		set.characters[strconv.Itoa(class)] = string(code)
	}
	return err
}

func (set emnist) name(class string) string { return cmp.Or(set.characters[class], class) }
