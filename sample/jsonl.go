package sample

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unique"

	"github.com/glyphgram/glyphgram/internal/jsontext"
)

// AppendJSON appends the sample as one JSON object, without a line end.
func (s *Sample) AppendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	if s.Source != "" {
		dst = append(jsontext.AppendString(append(dst, `"source":`...), s.Source), ',')
	}
	if s.Label != "" {
		dst = append(jsontext.AppendString(append(dst, `"label":`...), s.Label), ',')
	}
	if s.IsTree() {
		dst = jsontext.AppendString(append(dst, `"tree":`...), s.Tree.String())
	} else {
		dst = s.String.appendFields(dst)
	}
	if len(s.Views) > 0 {
		dst = appendArray(append(dst, `,"views":`...), s.Views, func(dst []byte, view String) []byte {
			return append(view.appendFields(append(dst, '{')), '}')
		})
	}
	if s.Copy > 0 {
		dst = strconv.AppendInt(append(dst, `,"copy":`...), int64(s.Copy), 10)
	}
	if s.Extractor != nil {
		dst = append(append(dst, `,"extractor":`...), s.Extractor.String()...)
	}
	return append(dst, '}')
}

func (s String) appendFields(dst []byte) []byte {
	dst = append(dst, `"string":`...)
	if len(s.Ends) > 0 {
		dst = appendArray(dst, s.Symbols(), jsontext.AppendString)
	} else {
		dst = jsontext.AppendString(dst, s.Text)
	}
	if len(s.Starts) > 0 {
		dst = appendArray(append(dst, `,"starts":`...), s.Starts, func(dst []byte, node Node) []byte {
			dst = strconv.AppendInt(append(dst, '['), int64(node.X), 10)
			return append(strconv.AppendInt(append(dst, ','), int64(node.Y), 10), ']')
		})
	}
	return dst
}

func appendArray[T any](dst []byte, elements []T, appendElement func([]byte, T) []byte) []byte {
	dst = append(dst, '[')
	for i, element := range elements {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendElement(dst, element)
	}
	return append(dst, ']')
}

type jsonSample struct {
	jsonString
	Source    word            `json:"source"`
	Label     word            `json:"label"`
	Tree      *string         `json:"tree"`
	Views     []jsonString    `json:"views"`
	Copy      uint16          `json:"copy"`
	Extractor json.RawMessage `json:"extractor"`
}

type jsonString struct {
	String *symbols   `json:"string"`
	Starts [][2]int32 `json:"starts"`
}

// storedSettings are an extractor's settings as a file has them, in one copy for all its samples.
type storedSettings string

func (s storedSettings) String() string { return string(s) }

// ParseJSON reads one line of a JSON Lines file. It ignores fields that it does not know.
func ParseJSON(line []byte) (Sample, error) {
	var fields jsonSample
	if err := json.Unmarshal(line, &fields); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Sample{}, fmt.Errorf("not a sample: unexpected %s in field %q", wrong.Value, wrong.Field)
		}
		return Sample{}, fmt.Errorf("not a sample: %w", err)
	}
	s := Sample{Source: string(fields.Source), Label: string(fields.Label), Copy: int(fields.Copy)}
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
	if err != nil {
		return Sample{}, err
	}
	return s, nil
}

func (fields jsonString) parse() (String, error) {
	if fields.String == nil {
		return String{}, errors.New(`the sample has no "string" or "tree"`)
	}
	s := String(*fields.String)
	if len(fields.Starts) == 0 {
		return s, nil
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

// A word is a JSON string, or a number or boolean taken as it is spelled, since
// programs often write labels and symbols that way.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(w))
	case '[', '{':
		return errors.New("a label, source or symbol must be a string or a number")
	}
	*w = word(data)
	return nil
}

// symbols is a JSON string of one-character symbols, or an array of words.
type symbols String

func (s *symbols) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		var text string
		err := json.Unmarshal(data, &text)
		*s = symbols(Chars(text))
		return err
	}
	if data[0] != '[' {
		return errors.New(`"string" must be in quotes, or an array of symbols`)
	}
	var words []word
	if err := json.Unmarshal(data, &words); err != nil {
		return err
	}
	list := make([]string, len(words))
	for i, w := range words {
		if w == "" {
			return fmt.Errorf("symbol %d is empty", i+1)
		}
		list[i] = string(w)
	}
	*s = symbols(Words(list...))
	return nil
}
