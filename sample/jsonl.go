package sample

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unique"
)

// A writtenSample has the fields of a line in the order in which they are written.
type writtenSample struct {
	Source string `json:"source,omitempty"`
	Label  string `json:"label,omitempty"`
	Tree   string `json:"tree,omitempty"`
	writtenString
	Views     []writtenString `json:"views,omitempty"`
	Pose      Pose            `json:"pose,omitzero"`
	Copy      int             `json:"copy,omitempty"`
	Extractor json.RawMessage `json:"extractor,omitempty"`
}

type writtenString struct {
	String any        `json:"string,omitempty"` // a string, or an array of longer symbols
	Starts [][2]int32 `json:"starts,omitempty"`
}

// AppendJSON appends the sample as one JSON object, without a line end. It appends
// nothing if JSON cannot hold the sample, which a [Writer] reports.
func (s *Sample) AppendJSON(dst []byte) []byte {
	dst, _ = appendJSON(dst, s)
	return dst
}

func appendJSON(dst []byte, s *Sample) ([]byte, error) {
	fields := writtenSample{Source: s.Source, Label: s.Label, Tree: s.Tree.String(), Pose: s.Pose, Copy: s.Copy}
	if !s.IsTree() {
		fields.writtenString = s.String.written()
	}
	for _, view := range s.Views {
		fields.Views = append(fields.Views, view.written())
	}
	if s.Extractor != nil {
		fields.Extractor = json.RawMessage(s.Extractor.String())
	}
	line := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(&fields)
	return bytes.TrimSuffix(line.Bytes(), []byte("\n")), err
}

func (s String) written() writtenString {
	fields := writtenString{String: string(s.Text)}
	if len(s.Ends) > 0 {
		fields.String = s.Symbols()
	}
	for _, start := range s.Starts {
		fields.Starts = append(fields.Starts, [2]int32{start.X, start.Y})
	}
	return fields
}

type jsonSample struct {
	writtenString
	Source    any             `json:"source"`
	Label     any             `json:"label"`
	Tree      *string         `json:"tree"`
	Views     []writtenString `json:"views"`
	Pose      Pose            `json:"pose"`
	Copy      uint16          `json:"copy"`
	Extractor json.RawMessage `json:"extractor"`
}

// storedSettings are an extractor's settings as a file has them, in one copy for all its samples.
type storedSettings string

func (s storedSettings) String() string { return string(s) }

// ParseJSON reads one line of a JSON Lines file. It ignores fields that it does not know.
func ParseJSON(line []byte) (Sample, error) {
	var fields jsonSample
	if err := fields.decode(line); err != nil {
		return Sample{}, fmt.Errorf("not a sample: %w", err)
	}
	source, sourceErr := spelled(fields.Source)
	label, labelErr := spelled(fields.Label)
	s := Sample{Source: source, Label: label, Pose: fields.Pose, Copy: int(fields.Copy)}
	var extractor bytes.Buffer
	if json.Compact(&extractor, fields.Extractor) == nil && extractor.String() != "null" {
		s.Extractor = storedSettings(unique.Make(extractor.String()).Value())
	}
	var err error
	switch {
	case fields.Tree != nil && fields.String != nil:
		err = errors.New(`the sample has both a "string" and a "tree"`)
	case fields.Tree != nil:
		s.Tree, err = ParseTree(*fields.Tree)
	default:
		s.String, err = fields.parse()
		for i := 0; i < len(fields.Views) && err == nil; i++ {
			s.Views = append(s.Views, String{})
			s.Views[i], err = fields.Views[i].parse()
		}
	}
	if err := cmp.Or(sourceErr, labelErr, err); err != nil {
		return Sample{}, err
	}
	return s, nil
}

func (fields *jsonSample) decode(line []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	err := decoder.Decode(fields)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("unexpected %s in field %q", wrong.Value, strings.ReplaceAll(wrong.Field, "writtenString.", ""))
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("unexpected end of the line")
	} else if rest := bytes.TrimSpace(line[decoder.InputOffset():]); err == nil && len(rest) > 0 {
		return fmt.Errorf("%.20q follows the object", rest)
	}
	return err
}

func (fields writtenString) parse() (String, error) {
	s, err := symbolsOf(fields.String)
	if err != nil || len(fields.Starts) == 0 {
		return s, err
	}
	if len(s.Ends) > 0 || len(bytes.Trim(s.Text, "01234567"+string(Separator))) > 0 {
		return String{}, errors.New(`the sample has "starts", but its string is not a chain code`)
	}
	if contours := bytes.Count(s.Text, []byte{Separator}) + 1; contours != len(fields.Starts) {
		return String{}, fmt.Errorf("the chain code has %d contours but %d starts", contours, len(fields.Starts))
	}
	s.Starts = make([]Node, len(fields.Starts))
	for i, start := range fields.Starts {
		s.Starts[i] = Node{start[0], start[1]}
	}
	return s, nil
}

// spelled returns a JSON string, or a number or boolean as it is written, since
// programs often write labels and symbols that way.
func spelled(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case string:
		return value, nil
	case json.Number, bool:
		return fmt.Sprint(value), nil
	}
	return "", errors.New("a label, source or symbol must be a string or a number")
}

// symbolsOf reads a JSON string of one-character symbols, or an array of words.
func symbolsOf(value any) (_ String, err error) {
	switch value := value.(type) {
	case nil:
		return String{}, errors.New(`the sample has no "string" or "tree"`)
	case string:
		return Chars(value), nil
	case []any:
		words := make([]string, len(value))
		for i := range words {
			if words[i], err = spelled(value[i]); words[i] == "" {
				return String{}, cmp.Or(err, fmt.Errorf("symbol %d is empty", i+1))
			}
		}
		return Words(words...), nil
	}
	return String{}, errors.New(`"string" must be in quotes, or an array of symbols`)
}
