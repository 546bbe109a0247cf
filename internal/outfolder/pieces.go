package outfolder

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/internal/spreadsheet"
)

// A Piece is one of many files made from one input.
type Piece struct {
	Name string
	// Notes are the other cells of its row in the folder's list.
	Notes  []string
	Encode func() ([]byte, error) `json:"-"`
}

// A record says what was made from one input. It is written before its pieces, so that none
// is ever unknown. Each input has its own, so that runs beside one another need no lock.
type record struct {
	Stamp  Stamp
	Pieces []Piece
}

const recordFolder = ".pieces"

// UpdatePieces makes sure that the pieces of an input are there with the given stamp. If they are not, it
// stores those that cut returns, removes what it made of that input before, and reports true.
func (f *Folder) UpdatePieces(input string, stamp Stamp, cut func() ([]Piece, error)) (written bool, err error) {
	sum := sha256.Sum256([]byte(input))
	name := fmt.Sprintf("%s/%x.json", recordFolder, sum[:12])
	defer f.recordLocks.take(name).Unlock()

	old, err := f.readRecord(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return false, f.writeError(name, err)
	case old.Stamp.Content != stamp.Content && old.Stamp.Origin != stamp.Origin:
		return false, fmt.Errorf("%s holds the pieces of another %s; rename this one, or choose another folder", f.root.Name(), input)
	case !slices.ContainsFunc(old.Pieces, func(p Piece) bool { return !f.has(p.Name, stamp) }) && old.Stamp.matches(stamp):
		return false, nil
	}
	pieces, err := cut()
	if err != nil {
		return false, err
	}
	if !old.Stamp.matches(stamp) {
		if err := f.remove(old); err != nil {
			return false, err
		}
	}
	data, err := json.Marshal(record{stamp, pieces})
	if err == nil {
		err = f.write(name, data)
	}
	if err != nil {
		return false, f.writeError(name, err)
	}
	for _, p := range pieces {
		if _, err := f.Update(p.Name, stamp, p.Encode); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (f *Folder) readRecord(name string) (r record, err error) {
	data, err := f.root.ReadFile(name)
	if err == nil && json.Unmarshal(data, &r) != nil {
		return record{}, fs.ErrNotExist // a power cut has left part of it
	}
	return r, err
}

func (f *Folder) has(name string, stamp Stamp) bool {
	old, err := f.readStamp(name)
	return err == nil && old.matches(stamp)
}

// remove deletes the pieces that are as they were written, and the folders that this empties.
func (f *Folder) remove(r record) error {
	for _, p := range r.Pieces {
		if !f.has(p.Name, r.Stamp) {
			continue
		}
		if err := f.root.Remove(p.Name); err != nil {
			return f.writeError(p.Name, err)
		}
		if dir := path.Dir(p.Name); dir != "." {
			_ = f.root.Remove(dir) // it stays unless it is empty
		}
	}
	return nil
}

// Names returns those of the files and folders at the top.
func (f *Folder) Names() (names []string, err error) {
	entries, err := fs.ReadDir(f.root.FS(), ".")
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

// CheckList fails if the named file is there, and is no list with the given header.
func (f *Folder) CheckList(name string, header []string) error {
	file, err := f.root.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return f.writeError(name, err)
	}
	defer file.Close()
	want := strings.Join(header, ",") + "\n"
	start, err := io.ReadAll(io.LimitReader(file, int64(len(want))))
	if err != nil || len(start) > 0 && string(start) != want {
		return fmt.Errorf("%s exists and is not the list of an earlier run; move it, or choose another folder", f.path(name))
	}
	return nil
}

// WriteList writes a CSV with a row for each piece in the folder, whichever run made it, in the order of their names.
func (f *Folder) WriteList(name string, header []string) error {
	// A run beside this one may write an older list over a newer, so each looks again after it
	// writes. If the pieces keep changing, another run is still at work, and will write last.
	const mostTries = 4
	for range mostTries {
		list, err := f.list(header)
		if err != nil {
			return f.writeError(name, err)
		}
		if old, err := f.root.ReadFile(name); err == nil && bytes.Equal(old, list) || list == nil && err != nil {
			return nil
		}
		if err := f.write(name, list); err != nil {
			return f.writeError(name, err)
		}
	}
	return nil
}

// list returns nil if there are no pieces.
func (f *Folder) list(header []string) ([]byte, error) {
	names, err := fs.Glob(f.root.FS(), recordFolder+"/*.json")
	if err != nil {
		return nil, err
	}
	var rows [][]string
	for _, name := range names {
		r, err := f.readRecord(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, p := range r.Pieces {
			if _, err := f.root.Lstat(p.Name); err == nil {
				row := append([]string{p.Name}, p.Notes...)
				for i := range row {
					row[i] = spreadsheet.Defuse(row[i])
				}
				rows = append(rows, row)
			}
		}
	}
	if len(rows) == 0 {
		return nil, nil
	}
	slices.SortFunc(rows, slices.Compare)
	var list bytes.Buffer
	err = csv.NewWriter(&list).WriteAll(append([][]string{header}, rows...))
	return list.Bytes(), err
}
