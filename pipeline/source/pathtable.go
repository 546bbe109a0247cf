package source

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

// eachPath hands on the good rows of a table of paths, and reports the others.
func (r *reader) eachPath(f file, text *textfile.File, use func(name string, m mark)) {
	for row := range text.Rows {
		switch name, m, err := text.Paths.Parse(row); {
		case r.stopped:
			return
		case err != nil:
			r.fail(lineName(f, row.Number), err)
		default:
			use(name, m)
		}
	}
}

func (r *reader) readPaths(f file, text *textfile.File) {
	folder := imageFolder(f, text.Paths.FirstPaths())
	r.eachPath(f, text, func(listed string, m mark) {
		name := locate(folder, listed)
		image := file{name: name, path: localPath(toSlash(listed)), content: diskFile(name)}
		if !text.Paths.HasLabels() {
			m.Label = r.labelOf(image)
		}
		if !slices.Contains(strings.Split(parent(image.path), "/"), m.Label) {
			image.path = join(labelFolder("", m.Label), image.path)
		}
		if !f.alone {
			image.path = join(f.path, image.path)
		}
		r.readNamedImage(image, m)
	})
}

// imageFolder returns the folder that the table's paths start from: its own, or
// else the first of the other usual places in which one of its first files is.
func imageFolder(f file, first []string) string {
	for _, folder := range append(imageFolders(filepath.ToSlash(f.name)), ".") {
		for _, name := range first {
			if _, err := os.Stat(locate(folder, name)); err == nil && !filepath.IsAbs(name) {
				return folder
			}
		}
	}
	return filepath.Dir(f.name)
}

// imageFolders lists the usual places for the images of a table such as
// set/train_labels.csv: set, set/train_labels, set/train and set/images.
func imageFolders(table string) []string {
	own, name := path.Dir(table), stem(table)
	word, _, _ := strings.Cut(strings.ReplaceAll(name, "-", "_"), "_")
	return []string{own, path.Join(own, name), path.Join(own, word), path.Join(own, "images")}
}

func locate(folder, name string) string {
	if name = filepath.FromSlash(toSlash(name)); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// toSlash reads paths that were written on Windows, wherever it runs.
func toSlash(name string) string { return strings.ReplaceAll(name, `\`, "/") }
