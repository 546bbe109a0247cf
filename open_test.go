package glyphgram_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image/jpeg"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
)

// sidewaysSix is a JPEG as a phone held upright writes it: on its side, with orientation 6.
func sidewaysSix() []byte {
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08" + "\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00"
	six := must(glyphgram.Open(must(filepath.Glob("testdata/digits/test/6/*"))[0]))
	var file bytes.Buffer
	_ = jpeg.Encode(&file, imaging.Rotate90(six), nil)
	return slices.Concat(file.Next(2), []byte(exif), file.Bytes())
}

func TestOpenTurnsAPhotoUpright(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write(sidewaysSix()))
	packer.Close()
	for name, file := range map[string][]byte{"six.jpg": sidewaysSix(), "misnamed.png": sidewaysSix(), "six.jpg.gz": packed.Bytes()} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, file, 0o666); err != nil {
			t.Fatal(err)
		}
		if result := must(glyphgram.Digits().Classify(must(glyphgram.Open(path)))); result.Label != "6" {
			t.Errorf("%s is read as %q, want 6", name, result.Label)
		}
	}
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	if _, err := glyphgram.Open("missing.png"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
	if _, err := glyphgram.Open("go.mod"); err == nil || !strings.HasPrefix(err.Error(), "go.mod: not an image") {
		t.Errorf("got %v for a text", err)
	}
	// Two directories without tags.
	const twoPages = "MM\x00*\x00\x00\x00\x08" + "\x00\x00\x00\x00\x00\x0e" + "\x00\x00\x00\x00\x00\x00"
	for want, r := range map[string]io.Reader{
		"is empty":     strings.NewReader(""),
		"too large":    strings.NewReader("P5 60000 60000 255\n"),
		"2 pages":      strings.NewReader(twoPages),
		"cut short":    bytes.NewReader(sidewaysSix()[:300]),
		"line is down": iotest.ErrReader(errors.New("line is down")),
		"not an image": io.MultiReader(bytes.NewReader(make([]byte, 1<<16)), iotest.ErrReader(errors.New("read too far"))),
	} {
		if _, err := glyphgram.OpenReader(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
