package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// A file is an input, or a member of a folder or an archive.
type file struct {
	name, path, label string
	onDisk            string // its path, unless it is in an archive or a pipe
	// content is nil if the file can be read only once, from stream.
	content content
	stream  io.Reader
	// again, if not nil, gives the bytes of stream once more.
	again func() (io.ReadCloser, error)
	// beside finds a label file in the same folder.
	beside func(name string) (content, bool)

	given   bool // named by the user, who wants to hear if it cannot be read
	alone   bool // the only input, so that its name is no part of the paths within it
	among   rank // the highest in its tree
	nesting int  // the archives and gzip layers around it
}

func nothingBeside(string) (content, bool) { return nil, false }

func besideOnDisk(folder string) func(string) (content, bool) {
	return func(name string) (content, bool) {
		name = filepath.Join(folder, name)
		info, err := os.Stat(name)
		return wholeFile(name), err == nil && info.Mode().IsRegular()
	}
}

// readFile reads a file of any format, which its first bytes decide.
func (r *reader) readFile(f file) error {
	if f.content != nil {
		stream, err := f.content.open()
		if err != nil {
			return err
		}
		defer stream.Close()
		f.stream, f.again = stream, f.content.open
		if size, err := f.content.length(); err == nil && f.onDisk != "" {
			r.allowance.earn(size)
		}
	}
	stream := bufio.NewReader(f.stream)
	f.stream = stream
	head, err := stream.Peek(imagefile.SniffLen)
	if len(head) == 0 && !errors.Is(err, io.EOF) {
		return err
	}
	read := r.readerOf(f, head)
	if read == nil {
		r.skip(f.name)
	} else if r.vet(f.onDisk) {
		return read(f)
	}
	return nil
}

// readerOf returns what reads a file that starts with head, or nil if it is no part of the data.
func (r *reader) readerOf(f file, head []byte) func(file) error {
	failure := func(err error) func(file) error { return func(file) error { return err } }
	switch format := imagefile.Sniff(head); {
	case isTar(head):
		return r.readTar
	case format == imagefile.MIS:
		return r.readMIS
	case format != imagefile.Unknown:
		return func(f file) error {
			f.label = r.labelOf(f)
			return r.readPages(f, format.HasPages(), r.take)
		}
	case isGzip(head):
		return r.readGzip
	case isZip(head):
		return r.readZip
	case isIDX(head):
		return r.readIDX
	case packer(head) != "":
		return failure(errors.New(packer(head) + " is not supported: unpack the file, or use zip or tar.gz"))
	case len(head) == 0 && (isImageName(f.name) || isDataName(f.name)):
		return failure(errors.New("the file is empty"))
	case isImageName(f.name):
		return failure(imagefile.ErrNotImage)
	case isDataName(f.name):
		return failure(errors.New("the file is damaged, or not what its name says"))
	case isLabelFileName(f.name) && !f.given:
		return nil
	case f.given || rankOf(f.name) >= max(f.among, textRank):
		return r.readText
	}
	return nil
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) }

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

func (r *reader) readGzip(f file) error {
	if f.nesting++; f.nesting > MaxNesting {
		return errNesting
	}
	var err error
	if f.stream, err = r.gunzip(f.stream); err != nil {
		return err
	}
	if packed := f.again; packed != nil {
		f.again = func() (io.ReadCloser, error) { return r.openUnpacked(packed) }
	}
	f.content = nil
	return r.readFile(f)
}

func (r *reader) gunzip(packed io.Reader) (io.Reader, error) {
	stream, err := gzip.NewReader(bufio.NewReaderSize(packed, smallBytes))
	return meter{stream, r.allowance.spend}, err
}

// checkEnd reads the padding after the data in a stream, since gzip's checksum comes last.
func checkEnd(stream io.Reader) error {
	_, err := io.Copy(io.Discard, io.LimitReader(stream, smallBytes))
	return err
}

// openUnpacked opens a file, and takes off a layer of gzip if it has one.
func (r *reader) openUnpacked(open func() (io.ReadCloser, error)) (io.ReadCloser, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(file)
	var stream io.Reader = buffered
	if head, _ := buffered.Peek(3); isGzip(head) {
		if stream, err = r.gunzip(buffered); err != nil {
			file.Close()
			return nil, err
		}
	}
	return struct {
		io.Reader
		io.Closer
	}{stream, file}, nil
}
