package outfolder

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func encodeDot() ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)))
	return file.Bytes(), err
}

func open(t *testing.T) (*Folder, string) {
	dir := t.TempDir()
	folder, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { folder.Close() })
	return folder, dir
}

func TestRunsSideBySideAllFinish(t *testing.T) {
	_, dir := open(t)
	const files = 200
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() {
			folder, err := Open(dir)
			if err != nil {
				t.Error(err)
				return
			}
			defer folder.Close()
			for i := range files {
				if _, err := folder.Update(strconv.Itoa(i), Stamp{1, 1, 1}, encodeDot); err != nil {
					t.Error(err)
				}
			}
		})
	}
	runs.Wait()
	if left, err := os.ReadDir(dir); len(left) != files {
		t.Errorf("%d files, want %d: %v", len(left), files, err)
	}
}

func TestName(t *testing.T) {
	for input, want := range map[string]string{
		"7/a.png":   "7/a.png",
		"a.1.png":   "a.1.png",
		"a.jpg":     "a.jpg.png",
		"a.jpg.png": "a.jpg.png.png",
		"a.PNG":     "a.PNG.png",
		"a.png.png": "a.png.png.png",
	} {
		if got := Name(input); got != want {
			t.Errorf("Name(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestUpdateRedoesOnlyWhatHasChanged(t *testing.T) {
	folder, dir := open(t)
	for _, step := range []struct {
		name           string
		stamp          Stamp
		written, fails bool
	}{
		{"first run", Stamp{1, 1, 1}, true, false},
		{"same again", Stamp{1, 1, 1}, false, false},
		{"input moved", Stamp{2, 1, 1}, false, false},
		{"other settings", Stamp{1, 1, 2}, true, false},
		{"input changed", Stamp{1, 2, 2}, true, false},
		{"another input", Stamp{2, 3, 2}, false, true},
	} {
		if written, err := folder.Update("7/a.png", step.stamp, encodeDot); written != step.written || (err != nil) != step.fails {
			t.Errorf("%s: written %v, error %v", step.name, written, err)
		}
	}
	data, err := os.ReadFile(filepath.Join(dir, "7", "a.png"))
	if err == nil {
		_, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		t.Errorf("the stamped file does not open: %v", err)
	}
}

func TestUpdateLeavesOtherFilesAlone(t *testing.T) {
	folder, dir := open(t)
	path := filepath.Join(dir, "a.png")
	theirs, _ := encodeDot()
	if err := os.WriteFile(path, theirs, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.png", "../outside.png"} {
		if _, err := folder.Update(name, Stamp{}, encodeDot); err == nil {
			t.Errorf("%s was written", name)
		}
	}
	if data, err := os.ReadFile(path); err != nil || !bytes.Equal(data, theirs) {
		t.Errorf("the file has changed: %v", err)
	}
}
