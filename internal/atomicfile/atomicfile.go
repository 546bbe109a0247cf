// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write calls fill to write a hidden file beside path, and moves that file to
// path if all went well. Otherwise whatever was at path stays as it was.
// A device or pipe is written directly, and a read-only file is not replaced.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fillBuffered(file, fill), file.Close())
	}
	if exists && old.Mode().Perm()&0o222 == 0 {
		// Renaming would get round the protection.
		return &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}

	partial := filepath.Join(filepath.Dir(path), ".glyphgram-"+rand.Text()[:10]+".partial")
	mode := fs.FileMode(0o666)
	if exists {
		mode = old.Mode().Perm()
	}
	file, err := createPartial(partial, mode)
	if err != nil {
		return rename(err, partial, path)
	}
	defer removePartial(partial)
	defer file.Close()
	if err := fillBuffered(file, fill); err != nil {
		return rename(err, partial, path)
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return rename(err, partial, path)
	}
	return os.Rename(partial, path)
}

func fillBuffered(file io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// rename makes an error about the hidden file name the file that the user asked for.
func rename(err error, partial, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == partial {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err}
	}
	return err
}
