package glyphgram

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// Open reads an image file as the command does: in whichever format its content
// shows, gzipped or not, turned upright, and within the limits on size.
//
// A file of several pages is an error, lest the others be lost unnoticed.
// Package source reads those, as it does folders, archives and data sets.
func Open(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, err := OpenReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

// OpenReader is [Open] for an upload or any other stream, which it reads to its end.
func OpenReader(r io.Reader) (image.Image, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	const gzipSignature = "\x1f\x8b"
	if head, _ := buffered.Peek(len(gzipSignature)); string(head) == gzipSignature {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, imagefile.SniffLen))
	if err == nil && imagefile.Sniff(data) != imagefile.Unknown {
		data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(data), r), imagefile.MaxBytes+1))
	}
	if err != nil {
		return nil, err
	}
	if len(data) > imagefile.MaxBytes {
		return nil, imagefile.ErrTooManyBytes
	}
	pages, err := imagefile.Pages(data)
	if err != nil {
		return nil, err
	}
	if len(pages) > 1 {
		return nil, fmt.Errorf("the file has %d pages, but one picture is needed here", len(pages))
	}
	return pages[0].Decode()
}
