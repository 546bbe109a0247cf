//go:build unix

package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestSignalsLeaveNoFileThatLooksWhole(t *testing.T) {
	for signal, leftovers := range map[syscall.Signal]int{syscall.SIGINT: 0, syscall.SIGHUP: 0, syscall.SIGKILL: 1} {
		if ossignal.Ignored(signal) {
			continue // as under nohup, and the command inherits that
		}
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

func TestASignalEndsAWaitForANamedPipe(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Skip(err)
	}
	// Only a command that hangs meets this deadline.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "glyphgram", "extract", pipe, "-o", filepath.Join(dir, "samples.jsonl"))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for started := []os.DirEntry(nil); len(started) == 0 && ctx.Err() == nil; started, _ = os.ReadDir(dir) {
		time.Sleep(time.Millisecond)
	}
	if err := command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	err := command.Wait()
	if left, _ := os.ReadDir(dir); command.ProcessState.ExitCode() != exitInterrupted || len(left) > 0 {
		t.Errorf("the command ended with %v, and left %v", err, left)
	}
}
