package glyphgram_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAProgramLinksOnlyTheModelsThatItCalls(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	for call, wanted := range map[string]string{`Load("mine.model")`: "no model", "Digits()": "digits*"} {
		dir := t.TempDir()
		writeModule(t, dir, `package main
			import ("fmt"; "github.com/glyphgram/glyphgram")
			func main() { fmt.Println(glyphgram.`+call+`) }`)
		build := exec.CommandContext(t.Context(), "go", "build", "-mod=mod", "-ldflags=-s", "-o", "program")
		build.Dir = dir
		run(t, build)
		program := must(os.ReadFile(filepath.Join(dir, "program")))
		files := append(must(filepath.Glob("*.model")), must(filepath.Glob("models/*"))...)
		if len(files) == 0 {
			t.Fatal("there are no built-in models")
		}
		for _, file := range files {
			model := must(os.ReadFile(file))
			if linked := bytes.Contains(program, model); len(model) > 0 && linked != must(filepath.Match(wanted, filepath.Base(file))) {
				t.Errorf("a program that calls %s links %s: %v", call, file, linked)
			}
		}
	}
}
