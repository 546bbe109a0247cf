// Package outfolder keeps a folder of PNG files, one or many for each input, so
// that a batch job can be stopped and resumed. It writes nothing outside the
// folder, and replaces only what it wrote itself for the same input.
package outfolder

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// A Folder may be used from many goroutines.
type Folder struct {
	root               *os.Root
	locks, recordLocks turns
}

// Writers whose names might be one file, even where case is ignored, take turns.
type turns [256]sync.Mutex

func (t *turns) take(name string) *sync.Mutex {
	lock := &t[uint8(crc32.ChecksumIEEE([]byte(strings.ToLower(name))))]
	lock.Lock()
	return lock
}

// Open makes the folder if it is missing.
func Open(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root}, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

var endsInExtension = regexp.MustCompile(`\.[A-Za-z]{3,4}$`)

// Name returns the output's name for an input's slash-separated path. It depends
// on no other input, and keeps a.png, a.jpg and a.jpg.png apart.
func Name(input string) string {
	if stem, ok := strings.CutSuffix(input, ".png"); ok && !endsInExtension.MatchString(stem) {
		return input
	}
	return input + ".png"
}

// Update makes sure that the named file is there with the given stamp. If it is
// not, Update stores the PNG that encode returns, and reports true.
func (f *Folder) Update(name string, stamp Stamp, encode func() ([]byte, error)) (written bool, err error) {
	defer f.locks.take(name).Unlock()

	old, err := f.readStamp(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil && old.matches(stamp):
		return false, nil
	case err == nil && (old.Content == stamp.Content || old.Origin == stamp.Origin):
		// The settings or the input have changed.
	case err == nil || errors.Is(err, errNoStamp):
		return false, fmt.Errorf("%s exists and was not made from this image; move it, or choose another folder", f.path(name))
	default:
		return false, f.writeError(name, err)
	}
	png, err := encode()
	if err != nil {
		return false, err
	}
	if err := f.write(name, stamp.addTo(png)); err != nil {
		return false, f.writeError(name, err)
	}
	return true, nil
}

// write goes through a hidden file with a fixed name, so that the next run clears
// up after one that was killed. A file that a crash cuts short has no stamp.
//
// A hidden file that is there may also be that of a run beside this one. Then both
// turn to names of their own: this run at once, and that one when it misses its file.
func (f *Folder) write(name string, data []byte) error {
	dir, base := path.Split(name)
	partial := dir + "." + base + ".partial"
	err := f.writeThrough(partial, name, data)
	if errors.Is(err, fs.ErrExist) {
		_ = f.root.Remove(partial) // the other run may have moved it by now
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return f.writeThrough(dir+".glyphgram-"+rand.Text()[:10]+".partial", name, data)
}

func (f *Folder) writeThrough(partial, name string, data []byte) error {
	file, err := f.root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err == nil {
		err = f.root.Rename(partial, name)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		_ = f.root.Remove(partial) // the first error is the one to report
	}
	return err
}

func (f *Folder) path(name string) string { return filepath.Join(f.root.Name(), name) }

func (f *Folder) writeError(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path(name), err)
}
