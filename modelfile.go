package glyphgram

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/line"
	"github.com/glyphgram/glyphgram/internal/atomicfile"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// The layout of a model file is in docs/formats.md.
const (
	magic        = "glyphgram model\n"
	fileVersion  = 2
	checksumSize = 4
)

// Errors for files that hold no usable model.
var (
	ErrNotModel = errors.New("not a glyphgram model")
	ErrDamaged  = wire.ErrDamaged
	ErrTooNew   = errors.New("the model needs a newer glyphgram")
	ErrCustom   = errors.New("the model is of a program's own learner, and only that program can open it, with DecodeCustom")
)

// sections are the parts of a model file, by name. An empty one is not written.
type sections map[string][]byte

// take removes a section, and returns it or nil.
func (s sections) take(name string) []byte {
	defer delete(s, name)
	return s[name]
}

// Save writes the model to a file, which appears whole or not at all.
func (m *Model) Save(path string) error {
	return atomicfile.Write(path, m.Encode)
}

// Encode writes the bytes of a model file.
func (m *Model) Encode(w io.Writer) error {
	parts := sections{}
	if m.glyph != nil {
		if err := m.glyph.encode(parts); err != nil {
			return err
		}
	}
	if m.lines != nil {
		parts["lines"] = m.lines().Encode()
	}
	maps.DeleteFunc(parts, func(_ string, content []byte) bool { return len(content) == 0 })

	file := wire.Writer(magic)
	file.Int(fileVersion)
	file.Int(len(parts))
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		file.String(name)
		file.Bytes(parts[name])
	}
	_, err := w.Write(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
	return err
}

func (g *glyphPart) encode(parts sections) (err error) {
	parts["learner"] = []byte(g.method.name)
	if g.readsImages() {
		parts["extractor"] = []byte(g.extractor.String())
	}
	if g.blank.label != "" {
		var blank wire.Writer
		blank.String(g.blank.label)
		blank.Int(g.blank.images)
		parts["blank"] = blank
	}
	if g.maxBreadth > 0 && g.readsImages() {
		var breadth wire.Writer
		breadth.Float(float64(g.maxBreadth))
		parts["breadth"] = breadth
	}
	parts["notation"] = []byte(g.notation)
	parts["automata"], err = g.automata.AppendBinary(nil)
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
	return DecodeCustom(data, func([]byte) (infer.Model, error) { return nil, ErrCustom })
}

// DecodeCustom is like [Decode], but also opens a model of a [Learner.Custom].
// For that it calls decode with what the learner's model wrote in AppendBinary.
func DecodeCustom(data []byte, decode func([]byte) (infer.Model, error)) (*Model, error) {
	parts, err := readSections(data)
	if err != nil {
		return nil, err
	}
	m := newModel(nil)
	if parts["learner"] != nil {
		if m.glyph, err = decodeGlyphPart(parts, decode); err != nil {
			return nil, err
		}
	}
	if body := parts.take("lines"); body != nil {
		lines, err := line.Decode(body)
		if err != nil {
			return nil, err
		}
		m.lines = func() *line.Model { return lines }
	}
	// A model that answered without one of its parts would answer otherwise.
	if len(parts) > 0 {
		return nil, fmt.Errorf("%w: it has the unknown sections %q", ErrTooNew, slices.Sorted(maps.Keys(parts)))
	}
	if m.glyph == nil && m.lines == nil {
		return nil, ErrDamaged
	}
	return m, nil
}

func readSections(data []byte) (sections, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, ErrNotModel
	}
	end := len(data) - checksumSize
	file := wire.NewReader(data[len(magic):max(end, len(magic))])
	// The version comes first, since a later one may be checked in another way.
	version := file.Int()
	if version > fileVersion {
		return nil, fmt.Errorf("%w, or is damaged: it has format %d, and this one reads up to %d", ErrTooNew, version, fileVersion)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w or cut short: its checksum does not match", ErrDamaged)
	}
	parts := sections{}
	if version == 1 {
		for _, name := range []string{"learner", "extractor", "automata"} {
			parts[name] = file.Bytes()
		}
		return parts, file.Close()
	}
	for range file.Len() {
		name := file.String()
		file.Require(parts[name] == nil)
		parts[name] = file.Bytes()
	}
	return parts, file.Close()
}

func decodeGlyphPart(parts sections, decode func([]byte) (infer.Model, error)) (*glyphPart, error) {
	if name := string(parts.take("learner")); name != custom.name {
		i := slices.IndexFunc(methods, func(m method) bool { return m.name == name })
		if i < 0 {
			return nil, fmt.Errorf("%w: it has the unknown learner %q", ErrTooNew, name)
		}
		decode = methods[i].decode
	}
	automata, err := decode(parts.take("automata"))
	if err != nil {
		return nil, err
	}
	g := newGlyphPart(automata, extract.Settings{})
	if text := parts.take("extractor"); len(text) > 0 {
		if g.extractor, err = extract.ParseSettings(string(text)); err != nil {
			return nil, err
		}
	}
	if g.notation = cmp.Or(notation(parts.take("notation")), storedNotation(automata)); !g.notation.isKnown() {
		return nil, fmt.Errorf("%w: it has the unknown notation %q", ErrTooNew, g.notation)
	}
	if data := parts.take("breadth"); data != nil {
		breadth := wire.NewReader(data)
		g.maxBreadth = float32(breadth.Float())
		if err := breadth.Close(); err != nil {
			return nil, err
		}
	}
	if data := parts.take("blank"); data != nil {
		blank := wire.NewReader(data)
		g.blank = blankClass{blank.String(), blank.Int()}
		if err := blank.Close(); err != nil {
			return nil, err
		}
	}
	return g, nil
}
