package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/internal/atomicfile"
)

func TestFileIsWholeOrUnchanged(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	expect := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("file holds %.20q, %v; want %.20q", got, err, want)
		}
	}
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	long := strings.Repeat("new", 1<<16)
	for _, failure := range []error{errors.New("disk full"), nil} {
		err := atomicfile.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, long)
			expect("old")
			return errors.Join(err, failure)
		})
		if !errors.Is(err, failure) {
			t.Errorf("error %v, want %v", err, failure)
		}
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("left %d files", len(entries))
		}
	}
	expect(long)
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestErrorNamesTheFileAskedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	err := atomicfile.Write(path, func(io.Writer) error { return nil })
	if err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("error %v", err)
	}
}

func TestReadOnlyFileIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	if err := os.WriteFile(path, []byte("old"), 0o444); err != nil {
		t.Fatal(err)
	}
	if err := atomicfile.Write(path, func(io.Writer) error { return nil }); !errors.Is(err, os.ErrPermission) {
		t.Errorf("error %v", err)
	}
}
