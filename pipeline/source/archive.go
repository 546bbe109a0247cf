package source

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/charmap"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

func (r *reader) readArchive(f file, members iter.Seq[member]) error {
	if f.nesting++; f.nesting > MaxNesting {
		return errNesting
	}
	if f.alone {
		f.path = ""
	}
	t, err := r.survey(f, stem(f.name), members)
	if err != nil {
		return err
	}
	if f.alone && t.layout.only == t.place && !isOneCharacter(t.place) {
		t.layout = layout{} // An archive of one folder reads as that folder does.
	}
	if err = r.settle(t); err == nil {
		r.readTree(t)
	}
	return err
}

// member returns an entry of the archive f, still without content.
func (f file) member(name string, size int64, isFolder, isLink bool) member {
	name = cleanMemberPath(name)
	m := member{file: file{name: f.name + "/" + name, path: name}, folder: isFolder}
	switch {
	case slices.ContainsFunc(strings.Split(name, "/"), isLitter) || isClutter(path.Base(name)) || isLink && !isImageName(name):
		m.clutter = true
	case isLink:
		m.err = errors.New("links within an archive are not followed: unpack it first")
	case size > MaxImageBytes && isImageName(name) && extension(name) != ".pdf":
		m.err = imagefile.ErrTooManyBytes
	}
	return m
}

// cleanMemberPath undoes the ways in which archivers spell one path.
func cleanMemberPath(name string) string { return path.Clean("/" + toSlash(name))[1:] }

// isTar goes by the checksum of the first header, since the oldest format has no magic number.
func isTar(head []byte) bool {
	const headerLen = 512
	_, err := tar.NewReader(bytes.NewReader(head)).Next()
	return len(head) >= headerLen && head[0] != 0 && !errors.Is(err, tar.ErrHeader)
}

// readTar yields members in the order in which they are stored.
func (r *reader) readTar(f file) (err error) {
	if f.again == nil {
		if f.content, err = r.keep(f.stream); err != nil {
			return err
		}
		f.again = f.content.read
	}
	return r.readArchive(f, func(yield func(member) bool) {
		if err := f.again(func(stream io.Reader) error { return r.walkTar(f, stream, yield) }); err != nil {
			yield(member{file: f, err: err})
		}
	})
}

func (r *reader) walkTar(f file, stream io.Reader, yield func(member) bool) error {
	isSparse := func(key string) bool { return strings.HasPrefix(key, "GNU.sparse.") }
	for archive := tar.NewReader(stream); ; {
		h, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return checkEnd(stream)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		case h.Size > int64(r.allowance): // Even passing over a bomb would unpack it.
			return fmt.Errorf("%s: %w", h.Name, errExpansion)
		case h.Typeflag != tar.TypeReg && h.Typeflag != tar.TypeDir && h.Typeflag != tar.TypeGNUSparse && h.Linkname == "":
			continue
		}
		m := f.member(h.Name, h.Size, h.Typeflag == tar.TypeDir, h.Linkname != "")
		m.stream, m.size = archive, h.Size
		if whole, ok := f.content.(region); ok && h.Typeflag == tar.TypeReg && !slices.ContainsFunc(slices.Collect(maps.Keys(h.PAXRecords)), isSparse) {
			offset, _ := stream.(io.Seeker).Seek(0, io.SeekCurrent)
			m.content = section{io.NewSectionReader(whole, offset, h.Size)}
		}
		if !yield(m) {
			return nil
		}
	}
}

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// readZip yields members in the order of the folder that the file unpacks to.
func (r *reader) readZip(f file) error {
	if extension(f.name) == ".xlsx" {
		return errors.New("Excel files are not supported: save the sheet as CSV") //nolint:staticcheck // A proper name.
	}
	whole, err := r.randomAccess(f)
	if err != nil {
		return err
	}
	var data io.ReaderAt = whole
	if path, onDisk := whole.(diskFile); onDisk && whole.Size() > smallBytes {
		// Each member costs several reads. Items outlive the iteration, so the collector closes the file.
		if data, err = os.Open(string(path)); err != nil {
			return err
		}
	}
	archive, err := zip.NewReader(data, whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return errors.New("the zip file is damaged or truncated")
	}
	const slash = "\x00" // With the lowest byte between folders, names sort as a walk of those meets them.
	for _, e := range archive.File {
		name := toSlash(zipName(e))
		if e.Name = strings.ReplaceAll(cleanMemberPath(name), "/", slash); strings.HasSuffix(name, "/") {
			e.Name += slash
		}
	}
	slices.SortStableFunc(archive.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	return r.readArchive(f, func(yield func(member) bool) {
		for _, e := range archive.File {
			size := zipEntry{e}.Size()
			m := f.member(strings.ReplaceAll(e.Name, slash, "/"), size, strings.HasSuffix(e.Name, slash), e.Mode()&fs.ModeSymlink != 0)
			if m.content, m.size = (zipEntry{e}), size; !yield(m) {
				return
			}
		}
	})
}

// zipName returns an entry's name in UTF-8. An archiver that writes a local code
// page adds Info-ZIP's Unicode Path field: a version, the name's CRC, and the name.
func zipName(e *zip.File) string {
	const unicodePath = 0x7075
	le := binary.LittleEndian
	for extra := e.Extra; len(extra) >= 4; {
		id, field := le.Uint16(extra), extra[4:min(4+int(le.Uint16(extra[2:])), len(extra))]
		if id == unicodePath && len(field) > 5 && le.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(e.Name)) {
			return string(field[5:])
		}
		extra = extra[4+len(field):]
	}
	if utf8.ValidString(e.Name) {
		return e.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(e.Name) // The format's default, in which every byte is valid.
	return name
}

// A zipEntry is the content of a file in a zip archive.
type zipEntry struct{ *zip.File }

var errZipEntry = errors.New("the file is damaged within the zip file")

func (e zipEntry) Size() int64 { return int64(min(e.UncompressedSize64, 1<<60)) }

func (e zipEntry) read(use func(io.Reader) error) error {
	const encrypted = 1
	if e.Flags&encrypted != 0 {
		return errors.New("the file is encrypted: unpack the zip file first")
	}
	stream, err := e.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf("zip compression method %d is not supported: unpack the zip file first", e.Method)
	} else if err != nil {
		return errZipEntry
	}
	defer stream.Close()
	return use(unzipper{stream})
}

// An unzipper puts the errors of an entry in a user's words.
type unzipper struct{ io.Reader }

func (z unzipper) Read(p []byte) (int, error) {
	n, err := z.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, errZipEntry
	}
	return n, err
}
