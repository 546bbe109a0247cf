// Package testset finds the outside data and programs that some tests need, and
// skips those tests, saying why, where they are missing.
package testset

import (
	"archive/zip"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"
)

// Path returns the place of a file in the folder that GLYPHGRAM_TESTDATA names.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	return inFolder(tb, "GLYPHGRAM_TESTDATA", name)
}

// MNIST returns the place of a file, such as t10k-images-idx3-ubyte.gz, in the
// folder that GLYPHGRAM_MNIST names.
func MNIST(tb testing.TB, name string) string {
	tb.Helper()
	return inFolder(tb, "GLYPHGRAM_MNIST", name)
}

func inFolder(tb testing.TB, variable, name string) string {
	tb.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		tb.Skipf("%s is not set", variable)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

// Program returns the path of an installed program.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	program, err := exec.LookPath(name)
	if err != nil {
		tb.Skipf("%s is not installed", name)
	}
	return program
}

// Python returns an interpreter that can import the given module.
func Python(tb testing.TB, module string) string {
	tb.Helper()
	// Debian's modules are for the system's interpreter, which may not be first on PATH.
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.CommandContext(tb.Context(), python, "-c", "import "+module).Run() == nil {
			return python
		}
	}
	tb.Skipf("no Python with %s is installed", module)
	return ""
}

// An Image is a labelled picture.
type Image struct {
	image.Image
	Name, Label string
}

// Images decodes the first perClass PNGs (0 for all) in each folder of a zip
// file under GLYPHGRAM_TESTDATA.
func Images(tb testing.TB, name string, perClass int) []Image {
	tb.Helper()
	archive, err := zip.OpenReader(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	defer archive.Close()
	var images []Image
	taken := map[string]int{}
	for _, file := range archive.File {
		label := path.Dir(file.Name)
		if path.Ext(file.Name) != ".png" || perClass > 0 && taken[label] == perClass {
			continue
		}
		taken[label]++
		content, err := file.Open()
		if err != nil {
			tb.Fatal(err)
		}
		picture, err := png.Decode(content)
		if err != nil {
			tb.Fatalf("%s: %v", file.Name, err)
		}
		images = append(images, Image{picture, file.Name, label})
	}
	return images
}
