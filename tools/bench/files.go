package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/image/draw"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/nist"
)

// file returns a cached file in which write has put the stack's glyphs.
func (s stack) file(suffix string, write func(w io.Writer, glyphs []glyph) error) input {
	return cached(s.name+suffix, from(s.glyphs, func(glyphs []glyph, path string) error {
		return writeFile(path, func(w io.Writer) error { return write(w, glyphs) })
	}))
}

func (s stack) idx() input {
	return cached(s.name+".idx", from(s.glyphs, func(glyphs []glyph, path string) error {
		return writeIDX(path, glyphs, writeFile)
	}))
}

func (s stack) gzippedIDX() input {
	return cached(s.name+".idx.gz", from(s.glyphs, func(glyphs []glyph, path string) error {
		return writeIDX(path, glyphs, writeGzipped)
	}))
}

func writeIDX(path string, glyphs []glyph, create func(string, func(io.Writer) error) error) error {
	header := func(sizes ...int) []byte {
		b := []byte{0, 0, 8, byte(len(sizes))}
		for _, size := range sizes {
			b = binary.BigEndian.AppendUint32(b, uint32(size))
		}
		return b
	}
	labels := header(len(glyphs))
	err := create(path, func(w io.Writer) error {
		_, _ = w.Write(header(len(glyphs), glyphs[0].Rect.Dy(), glyphs[0].Rect.Dx()))
		for _, g := range glyphs {
			_, _ = w.Write(g.Pix)
			labels = append(labels, byte(g.class))
		}
		return nil
	})
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	return errors.Join(err, os.WriteFile(filepath.Join(filepath.Dir(path), stem+"-labels.idx"), labels, 0o666))
}

func writeGzipped(path string, write func(w io.Writer) error) error {
	return writeFile(path, func(w io.Writer) error {
		zipped := gzip.NewWriter(w)
		return errors.Join(write(zipped), zipped.Close())
	})
}

// mis returns an uncompressed NIST MIS file, without labels.
func (s stack) mis() input {
	return s.file(".mis", func(w io.Writer, glyphs []glyph) error {
		const widthAt, heightAt, depthAt, entryWidthAt, entryHeightAt = 114, 122, 130, 280, 288
		size, header := glyphs[0].Rect.Size(), make([]byte, nist.HeaderSize)
		for at, value := range map[int]int{
			0: nist.HeaderSize - 8, widthAt: size.X, heightAt: size.Y * len(glyphs), depthAt: 8,
			entryWidthAt: size.X, entryHeightAt: size.Y,
		} {
			copy(header[at:], strconv.Itoa(value))
		}
		_, _ = w.Write(header)
		for _, g := range glyphs {
			_, _ = w.Write(g.Pix)
		}
		return nil
	})
}

func (s stack) pixelCSV() input {
	return s.file(".csv", func(w io.Writer, glyphs []glyph) error {
		var line []byte
		for _, g := range glyphs {
			line = strconv.AppendInt(line[:0], int64(g.class), 10)
			for _, shade := range g.Pix {
				line = strconv.AppendInt(append(line, ','), int64(shade), 10)
			}
			_, _ = w.Write(append(line, '\n'))
		}
		return nil
	})
}

// pngKinds converts a picture to the type that image/png writes in each way.
var pngKinds = map[string]func(*image.Gray) image.Image{
	"grey": func(gray *image.Gray) image.Image { return gray },
	"1-bit": func(gray *image.Gray) image.Image {
		var bits bitmap.Bitmap
		bits.Threshold(gray, 127)
		bits.Invert()
		return &bits
	},
	"rgb": func(gray *image.Gray) image.Image {
		rgb := image.NewRGBA(gray.Rect)
		draw.Draw(rgb, rgb.Rect, gray, image.Point{}, draw.Src)
		return rgb
	},
}

// pngBuffer keeps an encoder's compressor, which costs more than a small picture, for the next.
type pngBuffer struct{ kept *png.EncoderBuffer }

func (b *pngBuffer) Get() *png.EncoderBuffer     { return b.kept }
func (b *pngBuffer) Put(kept *png.EncoderBuffer) { b.kept = kept }

// pngs returns a folder with a sub-folder for each class.
func (s stack) pngs(kind string) input {
	return cached(s.name+"-"+kind, from(s.glyphs, func(glyphs []glyph, folder string) error {
		encoder := png.Encoder{BufferPool: new(pngBuffer)}
		for i, g := range glyphs {
			path := pngPath(folder, i, g)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			if err := writeFile(path, func(w io.Writer) error { return encoder.Encode(w, pngKinds[kind](g.Gray)) }); err != nil {
				return err
			}
		}
		return nil
	}))
}

func pngPath(folder string, i int, g glyph) string {
	return filepath.Join(folder, strconv.Itoa(g.class), fmt.Sprintf("%06d.png", i))
}

func (s stack) folder() input { return s.pngs("grey") }

// png returns a file with the stack's first picture.
func (s stack) png() input {
	return s.file(".png", func(w io.Writer, glyphs []glyph) error { return png.Encode(w, glyphs[0].Gray) })
}

// asFax has ImageMagick write a picture as scanners do.
const asFax = "-threshold 50% -compress group4"

// converted has ImageMagick write the stack's first picture in the format of the suffix.
func (s stack) converted(suffix, options string) input {
	return cached(s.name+suffix, from(s.png(), func(original, path string) error {
		return run("convert", append(append([]string{original}, strings.Fields(options)...), path)...)
	}))
}

func (s stack) pathCSV() input {
	return s.file("-paths.csv", func(w io.Writer, glyphs []glyph) error {
		folder, err := derive(s.folder(), filepath.Abs)()
		for i, g := range glyphs {
			fmt.Fprintf(w, "%s,%d\n", pngPath(folder, i, g), g.class)
		}
		return err
	})
}

func (s stack) zip() input {
	return cached(s.name+".zip", from(s.folder(), func(folder, path string) error {
		return writeFile(path, func(w io.Writer) error {
			archive := zip.NewWriter(w)
			return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
		})
	}))
}

func (s stack) tarball() input {
	return cached(s.name+".tar.gz", from(s.folder(), func(folder, path string) error {
		return writeGzipped(path, func(w io.Writer) error {
			archive := tar.NewWriter(w)
			return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
		})
	}))
}

// samples returns what the extract command writes for the stack in a format.
func (s stack) samples(format string) input {
	return fresh(s.name+"."+format, func(path string) error {
		_, _, err := launch("? extract ? --format "+format+" -o", program, s.idx(), given(path))
		return err
	})
}

// walks returns 40 strings of a length, in two classes. Each is a random walk over
// the eight codes that mostly goes straight on, and turns more often in one class.
func walks(length int) input {
	return cached(fmt.Sprintf("walks-%d.txt", length), func(path string) error {
		return writeFile(path, func(w io.Writer) error {
			random, codes := newRandom(), make([]byte, length)
			for i := range 40 {
				class, heading := i%2, 0
				for at := range codes {
					if random.IntN(3+3*class) == 0 {
						heading += 1 + 6*random.IntN(2)
					}
					codes[at] = '0' + byte(heading%8)
				}
				fmt.Fprintf(w, "%d\t%s\n", class, codes)
			}
			return nil
		})
	})
}

// links returns a folder with so many links to some files, which take turns.
func links(name string, count int, files ...input) input {
	return cached(fmt.Sprint(name, "-", count), func(folder string) error {
		originals, err := expand("", files)
		if err == nil {
			err = os.Mkdir(folder, 0o777)
		}
		for i := 0; i < count && err == nil; i++ {
			original := originals[i%len(originals)]
			err = os.Link(original, filepath.Join(folder, fmt.Sprint(i, filepath.Ext(original))))
		}
		return err
	})
}
