//go:build unix

package source

import (
	"errors"
	"io"
	"io/fs"
	"syscall"
)

// openRegular spares the five system calls with which [os.Open] offers a file to
// the network poller: more than it takes to read a small image.
func openRegular(path string) (readAtCloser, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return descriptor(fd), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
	}
}

type descriptor int

func (fd descriptor) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		more, err := syscall.Pread(int(fd), p[n:], offset+int64(n))
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return n, err
		case more == 0:
			return n, io.EOF
		default:
			n += more
		}
	}
	return n, nil
}

func (fd descriptor) Close() error { return syscall.Close(int(fd)) }
