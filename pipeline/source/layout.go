package source

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A layout says which folders of a tree are its classes. They are those at the
// top, whatever lies below them, unless the top is plainly something else.
type layout struct {
	depth     int  // of the class folders; 0 is the top
	alphabets bool // a class is two folders deep, as in Omniglot
	hex       bool // the folders spell ASCII codes, as in SD19
	several   bool // there is more than one class
	doubtful  bool // the folders below the classes might be the real ones
}

// label returns the class of the files in a folder, given by its path from the root.
func (l layout) label(folder string) string {
	for range l.depth {
		_, folder, _ = strings.Cut(folder, "/")
	}
	class, below, _ := strings.Cut(folder, "/")
	switch {
	case l.alphabets:
		character, _, _ := strings.Cut(below, "/")
		return join(class, character)
	case l.hex:
		return hexClass(class)
	}
	return class
}

// A survey sums up the folders at each depth of a tree, in memory that does not
// grow with their number. The order in which it is shown files does not matter.
type survey struct {
	images, others levels // above the files with an image's name, and above the rest
	highest        rank
	tables         map[string]content // the CSV files, by path, up to one more than maxLabelTables
}

// maxLevels is far more wrapping folders than a data set has.
const maxLevels = 16

type levels [maxLevels]level

// A level sums up the folders at one depth.
type level struct {
	first    string // the name of any of them
	several  bool   // they have more than one name
	hasFiles bool   // one holds files directly
	any, all trait
}

// A trait is a set of facts about a folder's name. The lowest ten bits stand for
// the names 0 to 9, and other names of one character share the next 26.
type trait uint64

const (
	tenDigits    trait = 1<<10 - 1
	characters   trait = 1<<36 - 1
	oneChar      trait = 1 << (iota + 34)
	container          // images, data
	split              // train, test and the like
	trainSplit         //
	testSplit          //
	hexCode            // 37, 4a
	hexLetter          // 4a, which is no decimal number
	sd19Part           // hsf_0, train_4a
	sd19Root           // by_class
	omniglotChar       // character01
)

func traits(name string) trait {
	if c, size := utf8.DecodeRuneInString(name); size == len(name) {
		if '0' <= c && c <= '9' {
			return oneChar | 1<<(c-'0')
		}
		return oneChar | 1<<(10+c%26)
	}
	var t trait
	name = strings.ToLower(name)
	switch name {
	case "images", "imgs", "img", "data", "dataset":
		t |= container
	case "by_class", "by_merge":
		t |= sd19Root
	}
	word := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "set"), "data"), "images"), "-_ ")
	switch word[strings.LastIndexAny(word, "-_ ")+1:] {
	case "train", "training":
		t |= split | trainSplit
	case "test", "testing", "val", "valid", "validation", "dev", "eval":
		t |= split | testSplit
	}
	if hexClass(name) != "" {
		t |= hexCode
		if name[1] > '9' {
			t |= hexLetter
		}
	}
	if code, ok := strings.CutPrefix(name, "train_"); ok && hexClass(code) != "" || isNumbered(name, "hsf_") {
		t |= sd19Part
	}
	if isNumbered(name, "character") {
		t |= omniglotChar
	}
	return t
}

const digits = "0123456789"

func isNumbered(name, prefix string) bool {
	number, ok := strings.CutPrefix(name, prefix)
	return ok && number != "" && strings.Trim(number, digits) == ""
}

// hexClass returns the digit or letter that an SD19 folder such as 4a or 4a_6a stands for, or "".
func hexClass(name string) string {
	code, _, _ := strings.Cut(name, "_")
	if len(code) != 2 {
		return ""
	}
	c, _ := strconv.ParseUint(code, 16, 8)
	if '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' {
		return string(rune(c))
	}
	return ""
}

// add takes note of a folder that holds a file of the given rank.
func (s *survey) add(folder string, file rank) {
	s.highest = max(s.highest, file)
	levels := &s.others
	if file == imageRank {
		levels = &s.images
	}
	for depth := 0; folder != "" && depth < maxLevels; depth++ {
		var name string
		name, folder, _ = strings.Cut(folder, "/")
		l := &levels[depth]
		l.hasFiles = l.hasFiles || folder == ""
		if name == l.first {
			continue
		}
		t := traits(name)
		if l.first == "" {
			l.all = t
		}
		l.first, l.several, l.any, l.all = name, l.first != "", l.any|t, l.all&t
	}
}

// wantsTable reports whether a file may hold the labels of the tree's images.
// Kaggle's sample submission has made-up ones.
func (s *survey) wantsTable(name string) bool {
	ext := extension(name)
	return (ext == ".csv" || ext == ".tsv") && len(s.tables) <= maxLabelTables && !strings.Contains(strings.ToLower(stem(name)), "submission")
}

func (s *survey) addTable(path string, c content) {
	if s.tables == nil {
		s.tables = map[string]content{}
	}
	s.tables[path] = c
}

// commonFolder returns the deepest folder that holds all the folders of images.
func (s *survey) commonFolder() (folder string) {
	for _, l := range s.images {
		if l.several {
			break
		}
		folder = join(folder, l.first)
	}
	return folder
}

// layout finds the classes of the tree, whose root has the given name.
func (s *survey) layout(root string) layout {
	levels := &s.others
	if s.highest == imageRank {
		levels = &s.images
	}
	depth, above := 0, traits(root)
	for depth < maxLevels-2 && levels[depth].holdsClasses(levels[depth+1]) {
		above = levels[depth].all
		depth++
	}
	classes, below := levels[depth], levels[depth+1]
	l := layout{depth: depth, several: classes.several}
	l.alphabets = below.all&omniglotChar != 0
	l.hex = classes.all&hexCode != 0 && (below.all&sd19Part != 0 || above&sd19Root != 0 || classes.any&hexLetter != 0 && classes.several)
	l.doubtful = classes.several && below.several && !l.alphabets && !l.hex && below.all&split == 0 &&
		(classes.all&oneChar == 0 || below.isAlphabet())
	return l
}

// holdsClasses reports whether the folders are no classes themselves, but lie
// above them, given the level below.
func (l level) holdsClasses(below level) bool {
	const bothSplits = trainSplit | testSplit
	switch {
	case l.all&split != 0 && (l.any&trainSplit != 0 || l.several):
		return true
	case l.any&container != 0 && (!l.several || below.several && l.any&oneChar == 0):
		return true
	case below.first == "" || below.all&sd19Part != 0:
		return false
	case l.any&bothSplits == bothSplits:
		return true
	case !l.several: // a wrapping folder, or the only class
		return (below.several || !l.hasFiles) && (l.all&oneChar == 0 || l.all&tenDigits == 0 && below.any&oneChar != 0)
	default: // writers or batches, each with a folder per character
		return below.isAlphabet() && l.any&oneChar == 0
	}
}

// isAlphabet reports whether the folders have the names of the ten digits, or of
// at least as many single characters and no others.
func (l level) isAlphabet() bool {
	return l.any&tenDigits == tenDigits || l.all&oneChar != 0 && bits.OnesCount64(uint64(l.any&characters)) >= 10
}
