// Package scratch makes temporary files that leave nothing behind.
package scratch

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Create returns an empty file in the system's temporary folder. Its space is freed
// when it is closed or no longer referred to, or the program ends.
func Create() (*os.File, error) {
	flags := os.O_RDWR | os.O_CREATE | os.O_EXCL
	if runtime.GOOS == "windows" { // It does not remove open files.
		const deleteOnClose = 0x04000000
		flags |= deleteOnClose
	}
	file, err := os.OpenFile(filepath.Join(os.TempDir(), "glyphgram-"+rand.Text()), flags, 0o600)
	if err != nil {
		return nil, fmt.Errorf("temporary file: %w", err)
	}
	_ = os.Remove(file.Name())
	return file, nil
}
