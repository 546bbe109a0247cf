package source

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"syscall"

	"github.com/glyphgram/glyphgram/internal/scratch"
)

const (
	// smallBytes is the most that an item keeps in memory, and the size of buffers.
	smallBytes = 64 << 10
	// spoolBytes is the size at which a new temporary file is begun, so that the
	// old one is freed with the last item that is in it.
	spoolBytes = 64 << 20
	// toEnd is the size of a region that is a whole file.
	toEnd = math.MaxInt64
)

// A content is the bytes of a file. It can be read any number of times, by any
// goroutine, and keeps nothing open that needs closing.
type content interface {
	open() (io.ReadCloser, error)
	length() (int64, error)
}

// A region is content with random access: a part of data or, without that, of
// the file at path.
type region struct {
	path         string
	data         io.ReaderAt
	offset, size int64
}

func wholeFile(path string) region { return region{path: path, size: toEnd} }

func (g region) part(offset, size int64) region {
	offset = min(offset, g.size)
	g.offset, g.size = g.offset+offset, min(size, g.size-offset)
	return g
}

// A section is an open region.
type section struct {
	io.SectionReader
	file io.Closer
}

func (s *section) Close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}

func (g region) openSection() (*section, error) {
	if g.data != nil {
		return &section{SectionReader: *io.NewSectionReader(g.data, g.offset, g.size)}, nil
	}
	// A regular file never blocks, and saying so spares four system calls.
	file, err := os.OpenFile(g.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return &section{*io.NewSectionReader(file, g.offset, g.size), file}, nil
}

func (g region) open() (io.ReadCloser, error) { return g.openSection() }

func (g region) length() (int64, error) {
	if g.size != toEnd {
		return g.size, nil
	}
	info, err := os.Stat(g.path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// A spool keeps what comes from a stream for later: small things in memory, and
// large ones in temporary files.
type spool struct {
	buffer []byte
	file   *scratch.File
}

// keep reads a stream to its end. With an error, it returns what came before it.
func (s *spool) keep(stream io.Reader) (region, error) {
	if s.buffer == nil {
		s.buffer = make([]byte, smallBytes)
	}
	n, err := fill(stream, s.buffer)
	if err != nil || n < len(s.buffer) {
		return region{data: bytes.NewReader(bytes.Clone(s.buffer[:n])), size: int64(n)}, err
	}
	if s.file == nil || s.file.Size() > spoolBytes {
		if s.file, err = scratch.Create(); err != nil {
			return region{}, err
		}
	}
	offset := s.file.Size()
	size, err := io.Copy(s.file, io.MultiReader(bytes.NewReader(s.buffer), stream))
	return region{data: s.file, offset: offset, size: size}, err
}

// fill reads until the buffer is full or the stream ends. Unlike [io.ReadFull],
// it tells a short stream from a truncated compressed one.
func fill(stream io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = stream.Read(buffer[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

// A meter tells count how much is read, and fails when that does.
type meter struct {
	io.Reader
	count func(n int64) error
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if err := m.count(int64(n)); err != nil {
		return 0, err
	}
	return n, err
}
