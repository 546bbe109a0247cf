package source

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A layout says which folders of a tree are its classes. The zero value has none.
type layout struct {
	depth     int    // of the class folders; 1 is the top
	only      string // the class folder, if there is just one
	stated    bool   // the user has given the depth
	nested    bool   // the class folders hold only folders
	alphabets bool   // a class is an alphabet and a character, as in Omniglot
	doubt     error  // shows two readings
}

// class returns the label of the files in a folder, given by its path from the root.
func (l layout) class(folder string) string {
	parts := strings.Split(folder, "/")
	switch {
	case l.depth == 0 || l.depth > len(parts) || l.doubt != nil:
		return ""
	case l.alphabets:
		return folderLabel(path.Join(parts[l.depth-1 : min(l.depth+1, len(parts))]...))
	}
	return folderLabel(parts[l.depth-1])
}

// A level holds the folders at one depth of a tree. For each name, it has the paths
// from there to the folders with files, and "" if the folder has files itself.
type level map[string][]string

func newLevel(folders []string) level {
	l := level{}
	for _, folder := range folders {
		if name, rest, _ := strings.Cut(folder, "/"); name != "" {
			l[name] = append(l[name], rest)
		}
	}
	return l
}

// lower returns the next level, in which folders of one name are one.
func (l level) lower() level { return newLevel(slices.Concat(slices.Collect(maps.Values(l))...)) }

func (l level) hasFiles(name string) bool   { return slices.Contains(l[name], "") }
func (l level) hasFolders(name string) bool { return slices.Max(l[name]) != "" }

func (l level) names() []string { return slices.Sorted(maps.Keys(l)) }

func (l level) all(is func(name string) bool) bool {
	return !slices.ContainsFunc(l.names(), func(name string) bool { return !is(name) })
}

func (l level) any(is func(name string) bool) bool { return slices.ContainsFunc(l.names(), is) }

// String lists the first few names.
func (l level) String() string {
	const shown = 3
	if names := l.names(); len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(l.names(), ", ")
}

var (
	containerName = regexp.MustCompile(`(?i)^(images|imgs?|data|dataset)$`)
	trainName     = regexp.MustCompile(`(?i)(^|[-_ ])train(ing)?[-_ ]*(set|data|images)?$`)
	testName      = regexp.MustCompile(`(?i)(^|[-_ ])(test(ing)?|val|valid|validation|dev|eval)[-_ ]*(set|data|images)?$`)
)

// isSplits reports whether the folders are a data set's parts for training and testing.
func (l level) isSplits() bool {
	isSplit := func(name string) bool { return trainName.MatchString(name) || testName.MatchString(name) }
	isBare := func(name string) bool { return trainName.FindString(name) == name || testName.FindString(name) == name }
	hasClasses := func(name string) bool { return trainName.MatchString(name) && l.hasFolders(name) }
	return l.all(isBare) || l.any(trainName.MatchString) && l.any(testName.MatchString) && (l.all(isSplit) || l.any(hasClasses))
}

// isCrossed reports whether the lower folders recur under the upper ones, as in
// ann/0, ann/1, bob/0, bob/1. Either level may then be the classes.
func (l level) isCrossed() bool {
	lower, seen, recurs := l.lower(), map[string]string{}, false
	for upper, below := range l {
		for name := range newLevel(below) {
			other, ok := seen[strings.ToLower(name)]
			recurs, seen[strings.ToLower(name)] = recurs || ok && other != upper, upper
		}
	}
	return recurs && len(lower) > 1 && !lower.isSplits()
}

func isOneCharacter(name string) bool { return utf8.RuneCountInString(folderLabel(name)) == 1 }

func isDigit(name string) bool { return len(name) == 1 && '0' <= name[0] && name[0] <= '9' }

func twoDepths(depth int, upper, lower level) error {
	return fmt.Errorf("the classes could be %v or the folders within, %v: choose with --label-depth %d or --label-depth %d", upper, lower, depth, depth+1)
}

// findLayout takes the top folders of a tree for its classes, but looks through a
// folder that wraps all, and through train and test.
func (r *reader) findLayout(t *tree) layout {
	if r.LabelDepth != nil {
		return layout{depth: *r.LabelDepth, stated: true}
	}
	above, classes := level{path.Base(t.place): nil}, newLevel(t.filled())
	for depth := 1; len(classes) > 0; depth++ {
		lower := classes.lower()
		switch {
		case len(above) == 1 && above.all(isDigit) && !classes.any(isOneCharacter) && !classes.isSplits():
			return layout{depth: depth, doubt: twoDepths(depth-1, above, classes)}
		case !classes.isSplits() && (len(classes) > 1 || len(lower) == 0 && !classes.all(containerName.MatchString)):
			return classes.layout(depth)
		}
		above, classes = classes, lower
	}
	return layout{}
}

// layout takes the folders of a level for the classes, unless those within have as good a claim.
func (l level) layout(depth int) layout {
	found, lower := layout{depth: depth}, l.lower()
	onlyFolders := func(name string) bool { return !l.hasFiles(name) }
	contains := func(name string) bool { return containerName.MatchString(name) && onlyFolders(name) }
	switch {
	case len(l) == 1:
		found.only = l.names()[0]
	case len(lower) == 0 || lower.isSplits() || isSD19(l, lower):
	case lower.all(omniglotCharacter.MatchString):
		found.alphabets = true
	case l.any(contains) || l.any(onlyFolders) && l.isCrossed():
		found.doubt = twoDepths(depth, l, lower)
	default:
		found.nested = l.all(onlyFolders) && len(lower) > 1
	}
	return found
}
