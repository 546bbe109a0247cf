package main

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"glyphgram": main}) }

// TestScripts runs the files in testdata, each in a folder with a copy of the drawn digits.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(env.WorkDir, os.DirFS(filepath.FromSlash("../../testdata")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "xmltext": xmlText, "join": join},
	})
}

// status runs glyphgram, and requires the exit status given first.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("glyphgram", args[1:]...)); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// xmlText requires a well-formed file, and prints its text, a line for each run.
func xmlText(ts *testscript.TestScript, _ bool, args []string) {
	decoder := xml.NewDecoder(strings.NewReader(ts.ReadFile(args[0])))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		ts.Check(err)
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			_, err := ts.Stdout().Write(append(text.Copy(), '\n'))
			ts.Check(err)
		}
	}
}

// join prints the lines of some files in turn, one from each.
func join(ts *testscript.TestScript, _ bool, args []string) {
	var files [][]string
	for _, name := range args {
		files = append(files, strings.SplitAfter(ts.ReadFile(name), "\n"))
	}
	for i := range files[0] {
		for _, lines := range files {
			if i < len(lines) {
				_, err := io.WriteString(ts.Stdout(), lines[i])
				ts.Check(err)
			}
		}
	}
}
