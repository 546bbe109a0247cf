package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// files maps slash-separated paths to contents.
type files map[string]string

func (fs files) names() []string { return slices.Sorted(maps.Keys(fs)) }

// write makes the files in a new folder, which becomes the working one.
func (fs files) write(tb testing.TB) {
	tb.Helper()
	tb.Chdir(tb.TempDir())
	for name, content := range fs {
		must(os.MkdirAll(filepath.Dir(name), 0o755))
		must(os.WriteFile(name, []byte(content), 0o644))
	}
}

func (fs files) under(folder string) files {
	moved := files{}
	for name, content := range fs {
		moved[folder+"/"+name] = content
	}
	return moved
}

// zip stores the files backwards, since their order must not matter.
func (fs files) zip() string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for i, name := range slices.Backward(fs.names()) {
		header := &zip.FileHeader{Name: name, Method: []uint16{zip.Deflate, zip.Store}[i%2]}
		get(io.WriteString(get(archive.CreateHeader(header)), fs[name]))
	}
	must(archive.Close())
	return buffer.String()
}

func (fs files) tar() string {
	var buffer bytes.Buffer
	archive := tar.NewWriter(&buffer)
	for _, name := range fs.names() {
		must(archive.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(fs[name]))}))
		get(io.WriteString(archive, fs[name]))
	}
	must(archive.Close())
	return buffer.String()
}

func gzipped(content string) string {
	var buffer bytes.Buffer
	writer := get(gzip.NewWriterLevel(&buffer, gzip.BestSpeed))
	get(io.WriteString(writer, content))
	must(writer.Close())
	return buffer.String()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func get[T any](value T, err error) T {
	must(err)
	return value
}

// dot returns a PNG of one pixel.
func dot(grey byte) string {
	var buffer bytes.Buffer
	must(png.Encode(&buffer, &image.Gray{Pix: []byte{grey}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}))
	return buffer.String()
}

var anyDot = dot(1)

// dots returns a tree with a PNG at each of the paths, which spaces set apart.
func dots(paths string) files {
	fs := files{}
	for name := range strings.FieldsSeq(paths) {
		fs[name] = anyDot
	}
	return fs
}

// pages returns a TIFF with a page of one pixel for each grey.
func pages(greys ...byte) string {
	le := binary.LittleEndian
	const pageLen = 2 + 2 + 7*12 + 4
	data := le.AppendUint32([]byte("II*\x00"), 10)
	for i, grey := range greys {
		at := len(data)
		data = append(data, grey, 0, 7, 0)
		for _, tag := range [][2]int{{256, 1}, {257, 1}, {258, 8}, {259, 1}, {262, 1}, {273, at}, {279, 1}} {
			data = le.AppendUint32(le.AppendUint32(le.AppendUint16(le.AppendUint16(data, uint16(tag[0])), 3), 1), uint32(tag[1]))
		}
		next := at + pageLen + 2
		if i == len(greys)-1 {
			next = 0
		}
		data = le.AppendUint32(data, uint32(next))
	}
	return string(data)
}

func idx(data string, sizes ...int) string {
	header := []byte{0, 0, idxBytes, byte(len(sizes))}
	for _, size := range sizes {
		header = binary.BigEndian.AppendUint32(header, uint32(size))
	}
	return string(header) + data
}

// mis returns a stack of 8-bit entries of one pixel.
func mis(greys string) string {
	header := make([]byte, 296)
	for at, field := range map[int]string{0: "288", 114: "1", 122: fmt.Sprint(len(greys)), 130: "8", 146: "0", 280: "1", 288: "1"} {
		copy(header[at:], field)
	}
	return string(header) + greys
}

// content returns an item's sample, its size and first greys, or why it has none.
func (it Item) content() string {
	if it.Sample != nil {
		if it.Sample.IsTree() {
			return it.Sample.Tree.String()
		}
		return fmt.Sprint(it.Sample.String.Symbols())
	}
	var text string
	err := it.WithImage(func(img image.Image) error {
		size := img.Bounds().Size()
		var greys []byte
		for i := range min(size.X*size.Y, 6) {
			greys = append(greys, color.GrayModel.Convert(img.At(i%size.X, i/size.X)).(color.Gray).Y)
		}
		text = fmt.Sprintf("%dx%d%v", size.X, size.Y, greys)
		return nil
	})
	if err != nil {
		return "!" + err.Error()
	}
	return text
}

// dump shows each item, or "!" and its error, after the iteration has ended.
func dump(tb testing.TB, show func(Item) string, opts Options, inputs ...string) []string {
	tb.Helper()
	var items []Item
	var errs []error
	for item, err := range Read(opts, inputs...) {
		items, errs = append(items, item), append(errs, err)
	}
	var lines []string
	for i, item := range items {
		switch {
		case errs[i] != nil && !strings.HasPrefix(errs[i].Error(), item.Name):
			tb.Errorf("the error %q does not start with %q", errs[i], item.Name)
		case errs[i] != nil:
			lines = append(lines, "!"+filepath.ToSlash(errs[i].Error()))
		case !filepath.IsLocal(item.Path):
			tb.Errorf("%s has the path %q", item.Name, item.Path)
		default:
			lines = append(lines, show(item))
		}
	}
	return lines
}

func name(it Item) string      { return filepath.ToSlash(it.Name) }
func label(it Item) string     { return it.Label }
func labelled(it Item) string  { return it.Label + "=" + it.content() }
func placed(it Item) string    { return it.Path + "=" + it.Label }
func described(it Item) string { return name(it) + " " + it.Path + " " + labelled(it) }

// check lets a wanted line that ends in "…" stand for any that starts so.
func check(tb testing.TB, got []string, want ...string) {
	tb.Helper()
	got = slices.Clone(got)
	for i := range min(len(got), len(want)) {
		if start, open := strings.CutSuffix(want[i], "…"); open && strings.HasPrefix(got[i], start) {
			got[i] = want[i]
		}
	}
	if !slices.Equal(got, want) {
		tb.Errorf("(-want +got)\n%s", cmp.Diff(want, got))
	}
}

func fromStdin(content string) Options { return Options{Stdin: strings.NewReader(content)} }
