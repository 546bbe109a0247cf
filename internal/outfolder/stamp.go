package outfolder

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"slices"
)

// A Stamp holds checksums of what a file was made from.
type Stamp struct {
	Origin   uint32 // the input's name
	Content  uint32 // the input's bytes
	Settings uint32
}

// matches reports whether two files were made alike. The input may have been renamed.
func (s Stamp) matches(other Stamp) bool {
	return s.Content == other.Content && s.Settings == other.Settings
}

// The stamp is a private PNG chunk just before the closing IEND chunk, so that one
// short read finds it and also shows that the file is whole.
const (
	chunkType = "glGM" // ancillary, private, and dropped by editors
	chunkEnd  = "\x00\x00\x00\x00IEND\xaeB`\x82"
	stampSize = 12
	tailSize  = 8 + stampSize + 4 + len(chunkEnd)
)

var errNoStamp = errors.New("no stamp")

func (s Stamp) tail() []byte {
	tail := append(binary.BigEndian.AppendUint32(nil, stampSize), chunkType...)
	for _, sum := range []uint32{s.Origin, s.Content, s.Settings} {
		tail = binary.BigEndian.AppendUint32(tail, sum)
	}
	return append(binary.BigEndian.AppendUint32(tail, crc32.ChecksumIEEE(tail[4:])), chunkEnd...)
}

func (s Stamp) addTo(png []byte) []byte {
	return slices.Concat(bytes.TrimSuffix(png, []byte(chunkEnd)), s.tail())
}

func (f *Folder) readStamp(name string) (Stamp, error) {
	info, err := f.root.Lstat(name)
	if err != nil {
		return Stamp{}, err
	}
	if info.Mode().IsRegular() && info.Size() == 0 {
		// All that a power cut may leave of a file, and nothing to lose.
		return Stamp{}, fs.ErrNotExist
	}
	if !info.Mode().IsRegular() || info.Size() < int64(tailSize) {
		return Stamp{}, errNoStamp
	}
	file, err := f.root.Open(name)
	if err != nil {
		return Stamp{}, err
	}
	defer file.Close()
	tail := make([]byte, tailSize)
	if _, err := file.ReadAt(tail, info.Size()-int64(tailSize)); err != nil {
		return Stamp{}, err
	}
	word := binary.BigEndian.Uint32
	stamp := Stamp{word(tail[8:]), word(tail[12:]), word(tail[16:])}
	if !bytes.Equal(tail, stamp.tail()) {
		return Stamp{}, errNoStamp
	}
	return stamp, nil
}
