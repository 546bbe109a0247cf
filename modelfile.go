package glyphgram

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"github.com/glyphgram/glyphgram/internal/atomicfile"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// The layout of a model file is in docs/formats.md.
const (
	magic        = "glyphgram model\n"
	fileVersion  = 1
	checksumSize = 4
)

// Errors for files that hold no usable model.
var (
	ErrNotModel = errors.New("not a glyphgram model")
	ErrDamaged  = wire.ErrDamaged
	ErrTooNew   = errors.New("the model needs a newer glyphgram")
)

// Save writes the model to a file, which appears whole or not at all.
func (m *Model) Save(path string) error {
	return atomicfile.Write(path, m.Encode)
}

// Encode writes the bytes of a model file.
func (m *Model) Encode(w io.Writer) error {
	file := wire.Writer(magic)
	file.Int(fileVersion)
	file.String(m.method.name)
	file.String(m.extractor)
	body, err := m.automata.AppendBinary(nil)
	if err != nil {
		return err
	}
	file.Bytes(body)
	_, err = w.Write(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
	return err
}

// Load reads a model file.
func Load(path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// Look before reading: the wrong file may be a data set of many gigabytes.
	content := bufio.NewReader(file)
	data, err := content.Peek(len(magic))
	if string(data) == magic {
		data, err = io.ReadAll(content)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	model, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// Decode reads the bytes of a model file, such as an embedded one. The model may
// keep them, so they must not change afterwards.
func Decode(data []byte) (*Model, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, ErrNotModel
	}
	end := len(data) - checksumSize
	file := wire.NewReader(data[len(magic):max(end, len(magic))])
	// The version comes first, since a later one may be checked in another way.
	if version := file.Int(); version > fileVersion {
		return nil, fmt.Errorf("%w, or is damaged: it has format %d, and this one reads up to %d", ErrTooNew, version, fileVersion)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w or cut short: its checksum does not match", ErrDamaged)
	}
	name, extractor, body := file.String(), file.String(), file.Bytes()
	if err := file.Close(); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(methods, func(m method) bool { return m.name == name })
	if i < 0 {
		return nil, fmt.Errorf("%w: it has the unknown learner %q", ErrTooNew, name)
	}
	automata, err := methods[i].decode(body)
	if err != nil {
		return nil, err
	}
	return newModel(&methods[i], automata, extractor)
}
