//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestSignalsLeaveNoFileThatLooksWhole(t *testing.T) {
	for signal, leftovers := range map[syscall.Signal]int{syscall.SIGINT: 0, syscall.SIGKILL: 1} {
		dir := t.TempDir()
		output := filepath.Join(dir, "samples.jsonl")
		command := exec.CommandContext(t.Context(), "glyphgram", "extract", "-", "-o", output)
		input, err := command.StdinPipe()
		if err == nil {
			err = command.Start()
		}
		if err == nil {
			// More than a pipe holds, so the command is well under way when this returns.
			_, err = io.WriteString(input, strings.Repeat(`{"label":"a","string":"0123"}`+"\n", 50_000))
		}
		if err == nil {
			err = command.Process.Signal(signal)
		}
		if err != nil {
			t.Fatal(err)
		}
		if command.Wait() == nil {
			t.Errorf("%v: the command claimed success", signal)
		}
		left, _ := os.ReadDir(dir)
		if len(left) != leftovers || len(left) > 0 && !strings.HasSuffix(left[0].Name(), ".partial") {
			t.Errorf("%v left %v", signal, left)
		}
	}
}
