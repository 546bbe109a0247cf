// Package scratch makes temporary files that leave nothing behind.
package scratch

import (
	"fmt"
	"io"
	"os"
	"runtime"
)

// A File is written by one goroutine, at its end, and read by any number. Its
// space is freed when it is closed or no longer referred to.
type File struct {
	file *os.File
	size int64
}

// Create returns an empty file in the system's temporary folder.
func Create() (*File, error) {
	file, err := os.CreateTemp("", "glyphgram-")
	if err != nil {
		return nil, fmt.Errorf("temporary file: %w", err)
	}
	f := &File{file: file}
	if os.Remove(file.Name()) != nil { // Windows does not remove open files.
		runtime.AddCleanup(f, func(file *os.File) { _ = discard(file) }, file)
	}
	return f, nil
}

func discard(file *os.File) error {
	defer os.Remove(file.Name())
	return file.Close()
}

// Write adds p to the end of the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	f.size += int64(n)
	if err != nil {
		return n, fmt.Errorf("temporary file: %w", err)
	}
	return n, nil
}

// Size returns the number of bytes written.
func (f *File) Size() int64 { return f.size }

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	defer runtime.KeepAlive(f)
	return f.file.ReadAt(p, offset)
}

// From returns a reader of what has been written so far from an offset on.
func (f *File) From(offset int64) *io.SectionReader {
	return io.NewSectionReader(f, offset, f.size-offset)
}

// Close frees the file's space at once.
func (f *File) Close() error { return discard(f.file) }
