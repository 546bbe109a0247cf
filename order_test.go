package glyphgram_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fileUses returns, for each source file of the package, the other files that it
// uses, each with one of the names.
func fileUses() map[string]map[string]string {
	positions := token.NewFileSet()
	var files []*ast.File
	uses := map[string]map[string]string{}
	for _, name := range must(filepath.Glob("*.go")) {
		if !strings.HasSuffix(name, "_test.go") {
			files, uses[name] = append(files, must(parser.ParseFile(positions, name, nil, 0))), map[string]string{}
		}
	}
	// Without an importer there are errors, but the package's own names are found.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("glyphgram", positions, files, &info)
	for name, object := range info.Uses {
		user, home := positions.Position(name.Pos()).Filename, positions.Position(object.Pos()).Filename
		if home != "" && home != user {
			uses[user][home] = name.Name
		}
	}
	return uses
}

func TestNoFilesUseEachOther(t *testing.T) {
	uses := fileUses()
	if uses["train.go"]["corpus.go"] == "" {
		t.Fatal("the uses were not found")
	}
	cleared := map[string]bool{}
	var follow func(path []string)
	follow = func(path []string) {
		file := path[len(path)-1]
		for _, used := range slices.Sorted(maps.Keys(uses[file])) {
			if start := slices.Index(path, used); start >= 0 {
				t.Errorf("%s, which uses %s from the first", strings.Join(path[start:], " uses "), uses[file][used])
			} else if !cleared[used] {
				follow(append(path, used))
			}
		}
		cleared[file] = true
	}
	for _, file := range slices.Sorted(maps.Keys(uses)) {
		follow([]string{file})
	}
}
