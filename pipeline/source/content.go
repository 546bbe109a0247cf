package source

import (
	"bytes"
	"io"
	"math"
	"os"
	"sync"
	"syscall"

	"github.com/glyphgram/glyphgram/internal/scratch"
)

const (
	// smallBytes is the most that an item keeps in memory, and the size of buffers.
	smallBytes = 64 << 10
	// spoolBytes is the size at which a new temporary file is begun, so that the
	// old one is freed with the last item that is in it.
	spoolBytes = 64 << 20
)

// A content is the bytes of a file. It can be read any number of times, by any
// goroutine, and keeps nothing open that needs closing.
type content interface {
	read(use func(io.Reader) error) error
	Size() int64
}

// A readFunc lends a stream of a file's bytes to use.
type readFunc func(use func(io.Reader) error) error

// A region is content with random access. Its stream is an [io.Seeker].
type region interface {
	content
	io.ReaderAt
}

// inMemory is a small file's bytes.
type inMemory []byte

func (m inMemory) read(use func(io.Reader) error) error   { return use(bytes.NewReader(m)) }
func (m inMemory) ReadAt(p []byte, at int64) (int, error) { return bytes.NewReader(m).ReadAt(p, at) }
func (m inMemory) Size() int64                            { return int64(len(m)) }

// A section is a part of an archive or of a temporary file.
type section struct{ *io.SectionReader }

func (s section) read(use func(io.Reader) error) error { return use(io.NewSectionReader(s.Outer())) }

// A diskFile is the path of a file, which is opened for each read.
type diskFile string

func (d diskFile) read(use func(io.Reader) error) error {
	// A regular file never blocks, and saying so spares four system calls.
	file, err := os.OpenFile(string(d), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(io.NewSectionReader(file, 0, math.MaxInt64))
}

func (d diskFile) ReadAt(p []byte, at int64) (n int, err error) {
	err = d.read(func(file io.Reader) error {
		n, err = file.(io.ReaderAt).ReadAt(p, at)
		return err
	})
	return n, err
}

// Size is 0 for a file that is missing, which reading then reports.
func (d diskFile) Size() int64 {
	if info, err := os.Stat(string(d)); err == nil {
		return info.Size()
	}
	return 0
}

var buffers = sync.Pool{New: func() any { return bytes.NewBuffer(make([]byte, 0, smallBytes+bytes.MinRead)) }}

// readStart returns the first bytes of a stream. With an error, it returns what came before it.
func readStart(stream io.Reader, most int64) (inMemory, error) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(stream, most))
	return bytes.Clone(buffer.Bytes()), err
}

// startOf is [readStart] for content.
func startOf(c content, most int64) (start inMemory, err error) {
	err = c.read(func(stream io.Reader) error {
		start, err = readStart(stream, most)
		return err
	})
	return start, err
}

// keep saves what comes from a stream for later: a little in memory, and more in a temporary file.
func (r *reader) keep(stream io.Reader) (region, error) {
	start, err := readStart(stream, smallBytes)
	if err != nil || len(start) < smallBytes {
		return start, err
	}
	if r.spool == nil || r.spooled > spoolBytes {
		if r.spool, err = scratch.Create(); err != nil {
			return nil, err
		}
		r.spooled = 0
	}
	size, err := io.Copy(r.spool, io.MultiReader(bytes.NewReader(start), stream))
	r.spooled += size
	return section{io.NewSectionReader(r.spool, r.spooled-size, size)}, err
}

// keepExactly is [reader.keep] for the next so many bytes.
func (r *reader) keepExactly(stream io.Reader, size int64) (content, error) {
	if size < smallBytes {
		data := make(inMemory, size)
		_, err := io.ReadFull(stream, data)
		return data, err
	}
	kept, err := r.keep(io.LimitReader(stream, size))
	if err == nil && kept.Size() < size {
		err = errTruncated
	}
	return kept, err
}

// randomAccess returns a file as a region. It keeps one that comes from a stream or is compressed.
func (r *reader) randomAccess(f file) (whole region, err error) {
	switch c := f.content.(type) {
	case region:
		return c, nil
	case nil:
		return r.keep(f.stream)
	}
	err = f.content.read(func(stream io.Reader) error {
		whole, err = r.keep(stream)
		return err
	})
	return whole, err
}
