package pdf

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

func TestPaperBesideStringsIsNoImage(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string][]byte{"good.txt": []byte("abab"), "paper.pdf": makePDF("", page{content: someText})} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var labels []string
	for item, err := range source.Read(source.Options{}, folder) {
		if labels = append(labels, item.Label); err != nil {
			t.Error(err)
		}
	}
	if len(labels) != 1 || labels[0] != "good" {
		t.Errorf("the labels are %q", labels)
	}
}
