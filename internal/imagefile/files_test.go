package imagefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

// This file makes the files that the tests read, and compares pictures.

// ell has no symmetry, so that any turn or mirror shows.
const ell = "#..../#..../####."

func decodeAll(data []byte) ([]image.Image, error) {
	pages, err := Pages(data)
	var pictures []image.Image
	for _, page := range pages {
		picture, err := page.Decode()
		if err != nil {
			return pictures, err
		}
		pictures = append(pictures, picture)
	}
	return pictures, err
}

func mustDecode(tb testing.TB, data []byte) image.Image {
	tb.Helper()
	pictures, err := decodeAll(data)
	if err != nil || len(pictures) != 1 {
		tb.Fatalf("got %d pictures and error %v, want one picture", len(pictures), err)
	}
	return pictures[0]
}

func checkInk(t *testing.T, picture image.Image, drawing string) {
	t.Helper()
	got := bitmap.New(picture.Bounds().Max.X, picture.Bounds().Max.Y)
	for y := range got.Height {
		for x := range got.Width {
			got.SetInk(x, y, color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128)
		}
	}
	if want := bitmap.Parse(drawing); !got.Equal(want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

// checkPixels allows a mean difference, in levels of 255, between premultiplied samples.
func checkPixels(t *testing.T, got, want image.Image, tolerance float64) {
	t.Helper()
	bounds := want.Bounds()
	if got.Bounds() != bounds {
		t.Fatalf("bounds are %v, want %v", got.Bounds(), bounds)
	}
	sum := 0.0
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			r, g, b, a := got.At(x, y).RGBA()
			wr, wg, wb, wa := want.At(x, y).RGBA()
			for _, pair := range [][2]uint32{{r, wr}, {g, wg}, {b, wb}, {a, wa}} {
				sum += float64(max(pair[0], pair[1]) - min(pair[0], pair[1]))
			}
		}
	}
	if mean := sum / 0x101 / float64(4*bounds.Dx()*bounds.Dy()); mean > tolerance {
		t.Errorf("samples differ by %.3g levels on average, want at most %g", mean, tolerance)
	}
}

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func encodePNG(tb testing.TB, picture image.Image) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func chunk(name string, body []byte) []byte {
	c := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

// makePNG wraps filtered rows, in two IDAT chunks.
func makePNG(width, height int, depth, colours byte, rows []byte, chunks ...[]byte) []byte {
	var deflated bytes.Buffer
	w := zlib.NewWriter(&deflated)
	_, _ = w.Write(rows)
	_ = w.Close()
	header := binary.BigEndian.AppendUint64(nil, uint64(width)<<32|uint64(height))
	return slices.Concat([]byte(pngSignature), chunk("IHDR", append(header, depth, colours, 0, 0, 0)),
		slices.Concat(chunks...), chunk("IDAT", deflated.Next(3)), chunk("IDAT", deflated.Bytes()), chunk("IEND", nil))
}

func exif(orientation int) []byte {
	return makeTIFF(tiffPage{tags: tags{tagOrientation: orientation}})
}

func makeJPEG(tb testing.TB, picture image.Image, orientation int) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 95}); err != nil {
		tb.Fatal(err)
	}
	body := append([]byte(exifPrefix), exif(orientation)...)
	return slices.Concat(file.Next(2), []byte{0xff, markerExif, 0, byte(2 + len(body))}, body, file.Bytes())
}

type tags map[uint16]int

// absent leaves out a tag that makeTIFF would write.
const absent = -1

// A tiffPage is one strip, of 5×3 bits unless the tags say otherwise.
type tiffPage struct {
	tags  tags
	strip []byte
}

var (
	ellStrip = bitString("10000... 10000... 11110...")
	// The rows of ell as runs of white and black, in the codes of ITU-T T.4.
	ellRuns = []string{"00110101 010 1011", "00110101 010 1011", "00110101 011 000111"}
	// The rows of ell in the modes of ITU-T T.6.
	ellGroup4 = bitString("001 00110101 010 1  1 1 1  1 0000011 1" + endOfLine + endOfLine)
)

const endOfLine = "000000000001"

func ellGroup3(separator string) []byte {
	return bitString(separator + strings.Join(ellRuns, separator))
}

// bitString packs bits, high bit first. A dot is a bit of padding.
func bitString(text string) []byte {
	text = strings.ReplaceAll(text, " ", "")
	data := make([]byte, (len(text)+7)/8)
	for i := range len(text) {
		if text[i] == '1' {
			data[i/8] |= 0x80 >> (i % 8)
		}
	}
	return data
}

func makeTIFF(pages ...tiffPage) []byte {
	be := binary.BigEndian
	file := []byte("MM\x00*")
	for _, page := range pages {
		all := tags{tagWidth: 5, tagHeight: 3, tagStripOffsets: len(file) + 4, tagStripByteCounts: len(page.strip)}
		maps.Copy(all, page.tags)
		maps.DeleteFunc(all, func(_ uint16, value int) bool { return value == absent })
		file = append(be.AppendUint32(file, uint32(len(file)+4+len(page.strip))), page.strip...)
		file = be.AppendUint16(file, uint16(len(all)))
		for _, tag := range slices.Sorted(maps.Keys(all)) {
			file = be.AppendUint16(be.AppendUint16(file, tag), typeLong)
			file = be.AppendUint32(be.AppendUint32(file, 1), uint32(all[tag]))
		}
	}
	return be.AppendUint32(file, 0)
}

// The values of BMP's compression field.
const bmpRaw, bmpRLE8, bmpRLE4, bmpMasks = 0, 1, 2, 3

// makeBMP writes the plain header. extra is the palette or the masks.
func makeBMP(width, height, depth, compression int, extra, pixels string) []byte {
	const infoSize, headersSize = 40, 54
	file := []byte("BM")
	for _, field := range []int{0, 0, headersSize + len(extra), infoSize, width, height, depth<<16 | 1, compression, 0, 0, 0, min(len(extra)/4, 2), 0} {
		file = binary.LittleEndian.AppendUint32(file, uint32(field))
	}
	return append(file, extra+pixels...)
}

func makeIHead(fields map[int]string, pixels []byte) []byte {
	file := make([]byte, 296)
	copy(file, "288")
	for at, text := range fields {
		copy(file[at:], text)
	}
	return append(file, pixels...)
}
