package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// A file is an input, or a member of a folder or an archive.
type file struct {
	name, path, label string
	// content is nil if the file can be read only once, from stream.
	content content
	stream  io.Reader
	// again, if not nil, gives the bytes of stream once more.
	again readFunc
	// beside finds a file in the same folder, or returns nil. It is nil for a file on disk.
	beside func(name string) content

	given   bool // named by the user, who wants to hear if it cannot be read
	alone   bool // the only input, so that its name is no part of the paths within it
	among   rank // the highest in its tree
	nesting int  // the archives and gzip layers around it
}

// base returns the last element of the file's name.
func (f file) base() string { return filepath.Base(f.name) }

func (r *reader) readFile(f file) error {
	if f.content == nil {
		return r.readStream(f, f.stream)
	}
	if _, onDisk := f.content.(diskFile); onDisk {
		r.allowance += allowance(f.content.Size() * MaxExpansion)
	}
	f.again = f.content.read
	return f.again(func(stream io.Reader) error { return r.readStream(f, stream) })
}

// readStream reads a file of any format, which its first bytes decide.
func (r *reader) readStream(f file, stream io.Reader) error {
	buffered := bufio.NewReader(stream)
	f.stream = buffered
	head, err := buffered.Peek(imagefile.SniffLen)
	if len(head) == 0 && !errors.Is(err, io.EOF) {
		return err
	}
	read, err := r.readerOf(f, head)
	if read == nil && err == nil {
		r.skip(f.name)
	} else if r.vet(f.content) && err == nil {
		return read(f)
	}
	return err
}

// readerOf returns what reads a file that starts with head, or nil if it is no part of the data.
func (r *reader) readerOf(f file, head []byte) (func(file) error, error) {
	switch format := imagefile.Sniff(head); {
	case isTar(head):
		return r.readTar, nil
	case format == imagefile.MIS:
		return r.readMIS, nil
	case format != imagefile.Unknown:
		return func(f file) error { return r.readImage(f, format) }, nil
	case isGzip(head):
		return r.readGzip, nil
	case isZip(head):
		return r.readZip, nil
	case isIDX(head):
		return r.readIDX, nil
	case packer(head) != "":
		return nil, errors.New(packer(head) + " is not supported: unpack the file, or use zip or tar.gz")
	case len(head) == 0 && (isImageName(f.name) || isDataName(f.name)):
		return nil, errors.New("the file is empty")
	case isImageName(f.name):
		return nil, imagefile.ErrNotImage
	case isDataName(f.name):
		return nil, errors.New("the file is damaged, or not what its name says")
	case f.given || rankOf(f.name) >= max(f.among, textRank) && !isLabelFileName(f.name):
		return r.readText, nil
	}
	return nil, nil
}

// packer names a kind of archive or compression that is not read, or returns "".
func packer(head []byte) string {
	for _, p := range [...]struct{ magic, name string }{
		{"\xfd7zXZ\x00", "xz"}, {"BZh91AY", "bzip2"}, {"\x28\xb5\x2f\xfd", "Zstandard"}, {"7z\xbc\xaf\x27\x1c", "7z"}, {"Rar!\x1a\x07", "RAR"},
	} {
		if bytes.HasPrefix(head, []byte(p.magic)) {
			return p.name
		}
	}
	return ""
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) }

func (r *reader) readGzip(f file) error {
	if f.nesting++; f.nesting > MaxNesting {
		return errNesting
	}
	if packed := f.again; packed != nil {
		f.again = func(use func(io.Reader) error) error { return packed(r.unpacking(use)) }
	}
	f.content = nil
	return r.unpacking(func(stream io.Reader) error { return r.readStream(f, stream) })(f.stream)
}

// unpacking returns a function like use that first takes off a layer of gzip, if the stream has one.
func (r *reader) unpacking(use func(io.Reader) error) func(io.Reader) error {
	return func(stream io.Reader) error {
		buffered := bufio.NewReaderSize(stream, smallBytes)
		if head, _ := buffered.Peek(3); !isGzip(head) {
			return use(buffered)
		}
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		return use(meter{unpacked, &r.allowance, 1})
	}
}

// checkEnd reads the padding after the data in a stream, since gzip's checksum comes last.
func checkEnd(stream io.Reader) error {
	_, err := readStart(stream, smallBytes)
	return err
}
