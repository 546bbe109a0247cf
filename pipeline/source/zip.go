package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/charmap"
)

var (
	errZip     = errors.New("the zip file is damaged or truncated")
	errZipFile = errors.New("the file is damaged within the zip file")
)

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// readZip yields members in the order of the folder that the file unpacks to.
func (r *reader) readZip(f file) error {
	if extension(f.name) == ".xlsx" {
		return errors.New("Excel files are not supported: save the sheet as CSV") //nolint:staticcheck // A proper name.
	}
	whole, inPlace := f.content.(region)
	size, err := whole.length()
	if !inPlace || size < smallBytes {
		whole, err = r.spool.keep(f.stream)
		size = whole.size
	}
	if err != nil {
		return err
	}
	file, err := whole.openSection() // Items outlive the iteration, so the collector closes it.
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return errZip
	}
	for _, e := range archive.File {
		name := toSlash(zipName(e))
		if e.Name = cleanMemberPath(name); e.Name == "" || strings.HasSuffix(name, "/") {
			e.Name += "/"
		}
	}
	slices.SortStableFunc(archive.File, func(a, b *zip.File) int { return comparePaths(a.Name, b.Name) })
	return r.readArchive(f, func(yield func(member, error) bool) {
		for _, e := range archive.File {
			m := member{path: strings.TrimSuffix(e.Name, "/"), size: int64(min(e.UncompressedSize64, 1<<60)), content: zipEntry{e}}
			m.link, m.folder = e.Mode()&fs.ModeSymlink != 0, strings.HasSuffix(e.Name, "/")
			if !yield(m, nil) {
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

// comparePaths orders paths element by element, as a walk of folders meets them.
func comparePaths(a, b string) int {
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, "/")
		y, b, _ = strings.Cut(b, "/")
		if x != y {
			return strings.Compare(x, y)
		}
	}
	return strings.Compare(a, b)
}

// A zipEntry is the content of a file in a zip archive.
type zipEntry struct{ *zip.File }

func (e zipEntry) length() (int64, error) { return int64(min(e.UncompressedSize64, 1<<60)), nil }

func (e zipEntry) open() (io.ReadCloser, error) {
	const encrypted = 1
	if e.Flags&encrypted != 0 {
		return nil, errors.New("the file is encrypted: unpack the zip file first")
	}
	stream, err := e.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("zip compression method %d is not supported: unpack the zip file first", e.Method)
	} else if err != nil {
		return nil, errZipFile
	}
	return unzipper{stream}, nil
}

// An unzipper puts the errors of an entry in a user's words.
type unzipper struct{ io.ReadCloser }

func (z unzipper) Read(p []byte) (int, error) {
	n, err := z.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, errZipFile
	}
	return n, err
}
