package source

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// isTar goes by the checksum of the first header, since the oldest format has no magic number.
func isTar(head []byte) bool {
	const headerLen = 512
	_, err := tar.NewReader(bytes.NewReader(head)).Next()
	return len(head) >= headerLen && head[0] != 0 && !errors.Is(err, tar.ErrHeader)
}

// readTar yields members in the order in which they are stored.
func (r *reader) readTar(f file) error {
	whole, inPlace := f.content.(region)
	if f.again == nil {
		var err error
		if whole, err = r.spool.keep(f.stream); err != nil {
			return err
		}
		f.again, inPlace = whole.open, true
	}
	members := func(yield func(member, error) bool) {
		stream, err := f.again()
		if err != nil {
			yield(member{}, err)
			return
		}
		defer stream.Close()
		for archive := tar.NewReader(stream); ; {
			header, err := r.nextFile(archive)
			if errors.Is(err, io.EOF) {
				if err = checkEnd(stream); err == nil {
					return
				}
			}
			if err != nil {
				yield(member{}, err)
				return
			}
			m := member{path: cleanMemberPath(header.Name), size: header.Size, link: header.Linkname != "", folder: header.Typeflag == tar.TypeDir, stream: archive}
			if seeker, ok := stream.(io.Seeker); ok && inPlace && !isSparse(header) {
				offset, _ := seeker.Seek(0, io.SeekCurrent)
				m.content, m.stream = whole.part(offset, m.size), nil
			}
			if !yield(m, nil) {
				return
			}
		}
	}
	return r.readArchive(f, members)
}

// nextFile goes on to the next file, folder or link. It refuses to unpack its way past a bomb.
func (r *reader) nextFile(archive *tar.Reader) (*tar.Header, error) {
	for {
		header, err := archive.Next()
		switch {
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		case header.Size > int64(r.allowance):
			return nil, fmt.Errorf("%s: %w", header.Name, errExpansion)
		case header.Typeflag == tar.TypeReg || header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeGNUSparse || header.Linkname != "":
			return header, nil
		}
	}
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return header.Typeflag == tar.TypeGNUSparse
}
