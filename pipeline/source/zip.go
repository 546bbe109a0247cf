package source

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"
)

// Package archive/zip loads a whole directory, at some 300 bytes for each file.
// This reader streams it instead. The layouts are those of PKWARE's APPNOTE.TXT.
const (
	zipLocalMagic   = "PK\x03\x04"
	zipCentralMagic = "PK\x01\x02"
	zipEndMagic     = "PK\x05\x06"
	zip64EndMagic   = "PK\x06\x06"
	zip64PlaceMagic = "PK\x06\x07"

	zipLocalLen   = 30
	zipCentralLen = 46
	zipEndLen     = 22
	zip64EndLen   = 56
	zip64PlaceLen = 20

	zipStored   = 0
	zipDeflated = 8
)

var (
	le         = binary.LittleEndian
	errZip     = errors.New("the zip file is damaged or truncated")
	errZipFile = errors.New("the file is damaged within the zip file")
)

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte(zipLocalMagic)) || bytes.HasPrefix(head, []byte(zipEndMagic))
}

// readZip yields members in the order of the folder that the file unpacks to.
func (r *reader) readZip(f file) error {
	if extension(f.name) == ".xlsx" {
		return errors.New("Excel files are not supported: save the sheet as CSV") //nolint:staticcheck // A proper name.
	}
	archive, inPlace := f.content.(region)
	var err error
	if !inPlace {
		if archive, err = r.spool.keep(f.stream); err != nil {
			return err
		}
	}
	if archive.size, err = archive.length(); err != nil {
		return err
	}
	directory, err := zipDirectory(archive)
	if err != nil {
		return err
	}
	entries := func(yield func(zipEntry, error) bool) {
		if err := listZip(directory, &archive, func(e zipEntry) bool { return yield(e, nil) }); err != nil {
			yield(zipEntry{}, err)
		}
	}
	return r.readArchive(f, zipMembers(entries), zipMembers(sorted(entries, func(a, b zipEntry) int {
		if order := comparePaths(a.path, b.path); order != 0 {
			return order
		}
		return cmp.Compare(a.offset, b.offset)
	})))
}

func zipMembers(entries iter.Seq2[zipEntry, error]) iter.Seq2[member, error] {
	return func(yield func(member, error) bool) {
		for e, err := range entries {
			if !yield(member{path: e.path, size: e.size, link: e.link, content: e}, err) {
				return
			}
		}
	}
}

// comparePaths orders paths element by element, as a walk of folders meets them.
func comparePaths(a, b string) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == '/':
			return -1
		case b[i] == '/':
			return 1
		default:
			return cmp.Compare(a[i], b[i])
		}
	}
	return cmp.Compare(len(a), len(b))
}

// zipDirectory finds the central directory from the records at the archive's end.
func zipDirectory(archive region) (region, error) {
	file, err := archive.openSection()
	if err != nil {
		return region{}, err
	}
	defer file.Close()
	const maxComment = math.MaxUint16
	tail := make([]byte, min(archive.size, zip64PlaceLen+zipEndLen+maxComment))
	if _, err := file.ReadAt(tail, archive.size-int64(len(tail))); err != nil {
		return region{}, err
	}
	at := bytes.LastIndex(tail[:max(len(tail)-zipEndLen+len(zipEndMagic), 0)], []byte(zipEndMagic))
	if at < 0 {
		return region{}, errZip
	}
	size, offset := uint64(le.Uint32(tail[at+12:])), uint64(le.Uint32(tail[at+16:]))
	if place := tail[max(at-zip64PlaceLen, 0):at]; len(place) == zip64PlaceLen && bytes.HasPrefix(place, []byte(zip64PlaceMagic)) {
		var end [zip64EndLen]byte
		if _, err := file.ReadAt(end[:], int64(le.Uint64(place[8:]))); err != nil || string(end[:4]) != zip64EndMagic {
			return region{}, errZip
		}
		size, offset = le.Uint64(end[40:]), le.Uint64(end[48:])
	}
	if offset > uint64(archive.size) || size > uint64(archive.size)-offset {
		return region{}, errZip
	}
	return archive.part(int64(offset), int64(size)), nil
}

// A zipEntry is the content of a file in a zip archive.
type zipEntry struct {
	path                 string
	archive              *region
	offset, packed, size int64
	sum                  uint32
	method               uint16
	encrypted, link      bool
}

// listZip yields the files and links in a central directory.
func listZip(directory region, archive *region, yield func(zipEntry) bool) error {
	file, err := directory.open()
	if err != nil {
		return err
	}
	defer file.Close()
	records := bufio.NewReaderSize(file, zipCentralLen+3*math.MaxUint16)
	for {
		record, err := records.Peek(zipCentralLen)
		if len(record) == 0 && errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || string(record[:4]) != zipCentralMagic {
			return errZip
		}
		nameEnd := zipCentralLen + int(le.Uint16(record[28:]))
		extraEnd := nameEnd + int(le.Uint16(record[30:]))
		if record, err = records.Peek(extraEnd + int(le.Uint16(record[32:]))); err != nil {
			return errZip
		}
		e := zipEntry{
			archive: archive, encrypted: record[8]&1 != 0, method: le.Uint16(record[10:]), sum: le.Uint32(record[16:]),
			packed: int64(le.Uint32(record[20:])), size: int64(le.Uint32(record[24:])), offset: int64(le.Uint32(record[42:])),
		}
		e.readZip64(record[nameEnd:extraEnd])
		name := string(record[zipCentralLen:nameEnd])
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // The format's default, in which every byte is valid.
		}
		const unixHost, linkMode = 3, 0xA
		e.link = record[5] == unixHost && record[41]>>4 == linkMode
		isFolder := strings.HasSuffix(name, "/") || strings.HasSuffix(name, `\`)
		if e.path = cleanMemberPath(name); e.path != "" && !isFolder && !yield(e) {
			return nil
		}
		if _, err := records.Discard(len(record)); err != nil {
			return err
		}
	}
}

// readZip64 takes the numbers that do not fit in 32 bits from the extra fields.
func (e *zipEntry) readZip64(extra []byte) {
	const zip64Field = 1
	for len(extra) >= 4 {
		id, field := le.Uint16(extra), extra[4:min(4+int(le.Uint16(extra[2:])), len(extra))]
		extra = extra[4+len(field):]
		for _, number := range [...]*int64{&e.size, &e.packed, &e.offset} {
			if id == zip64Field && *number == math.MaxUint32 && len(field) >= 8 {
				*number, field = int64(min(le.Uint64(field), 1<<60)), field[8:]
			}
		}
	}
}

func (e zipEntry) length() (int64, error) { return e.size, nil }

func (e zipEntry) open() (io.ReadCloser, error) {
	if e.encrypted {
		return nil, errors.New("the file is encrypted: unpack the zip file first")
	}
	if e.method != zipStored && e.method != zipDeflated {
		return nil, fmt.Errorf("zip compression method %d is not supported: unpack the zip file first", e.method)
	}
	file, err := e.archive.openSection()
	if err != nil {
		return nil, err
	}
	z := unzippers.Get().(*unzipper)
	z.file, z.left, z.sum, z.want = file, e.size, 0, e.sum
	if _, err := file.ReadAt(z.header[:], e.offset); err != nil || string(z.header[:4]) != zipLocalMagic {
		z.Close()
		return nil, errZipFile
	}
	start := e.offset + zipLocalLen + int64(le.Uint16(z.header[26:])) + int64(le.Uint16(z.header[28:]))
	z.stream = io.NewSectionReader(file, start, e.packed)
	if e.method == zipDeflated {
		z.buffer.Reset(z.stream)
		z.stream, err = z.inflater, z.inflater.(flate.Resetter).Reset(z.buffer, nil)
	}
	return z, err
}

// An unzipper reads an entry, and checks its size and its CRC.
type unzipper struct {
	file      io.Closer
	stream    io.Reader
	left      int64
	sum, want uint32
	header    [zipLocalLen]byte
	buffer    *bufio.Reader
	inflater  io.Reader
}

var unzippers = sync.Pool{New: func() any {
	buffer := bufio.NewReaderSize(nil, smallBytes)
	return &unzipper{buffer: buffer, inflater: flate.NewReader(buffer)}
}}

func (z *unzipper) Read(p []byte) (int, error) {
	n, err := z.stream.Read(p)
	z.left, z.sum = z.left-int64(n), crc32.Update(z.sum, crc32.IEEETable, p[:n])
	if z.left < 0 || err != nil && (!errors.Is(err, io.EOF) || z.left > 0 || z.sum != z.want) {
		return 0, errZipFile
	}
	return n, err
}

func (z *unzipper) Close() error {
	defer unzippers.Put(z)
	return z.file.Close()
}
