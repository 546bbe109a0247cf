package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/testset"
)

// deviceFiles holds ell as devices write it, against the letter of the standards or in their corners.
func deviceFiles(tb testing.TB, draw func(ink, paper string) string) map[string][]byte {
	tiff := func(all, more tags, strip string) []byte {
		all = maps.Clone(all)
		maps.Copy(all, more)
		return makeTIFF(tiffPage{all, []byte(strip)})
	}
	grey := tags{tagBitsPerSample: 8, tagPhotometric: blackIsZero}
	rgb := tags{tagBitsPerSample: 8, tagPhotometric: tiffRGB, tagSamplesPerPixel: 3}
	fax := func(compression, options int, code string) []byte {
		return makeTIFF(tiffPage{tags{tagCompression: compression, tagGroup3Options: options}, bitString(code)})
	}
	photo := makeJPEG(tb, bitmap.Parse(ell), 1)
	f, _ := parseJPEG(photo)
	heightless := slices.Clone(photo[:f.end])
	clear(heightless[f.heightAt:][:2])
	const firstStrip = 8
	return map[string][]byte{
		"JPEG without Huffman tables": bytes.Replace(photo, segment(markerHuffman, f.huffman), nil, 1),
		"JPEG with a trailer, no end": append(slices.Clone(photo[:f.end]), "\x00\x00\x01\x0aImage_UTC\xff\xc0\x00\x01SEFT"...),
		"JPEG with its height last":   slices.Concat(heightless, segment(markerHeight, []byte{0, 3}), []byte(jpegEnd)),
		"BMP with a stray spare byte": makeBMP(5, -3, 32, bmpRaw, "", strings.Replace(draw("\x00\x00\x00\x00", "\xff\xff\xff\x00"), "\xff\x00", "\xff\x07", 1)),

		"TIFF, grey and a spare":       tiff(grey, tags{tagSamplesPerPixel: 2, tagExtraSamples: 0}, draw("\x00\x00", "\xff\x00")),
		"TIFF, RGB and a spare":        tiff(rgb, tags{tagSamplesPerPixel: 4, tagExtraSamples: 0}, draw("\x00\x00\x00\x00", "\xff\xff\xff\x00")),
		"TIFF, one depth for RGB":      tiff(rgb, nil, draw("\x00\x00\x00", "\xff\xff\xff")),
		"TIFF, CMYK":                   tiff(rgb, tags{tagPhotometric: tiffCMYK, tagSamplesPerPixel: 4}, draw("\x00\x00\x00\xff", "\x00\x00\x00\x00")),
		"TIFF without byte counts":     tiff(grey, tags{tagStripByteCounts: absent}, draw("\x00", "\xff")),
		"TIFF, Group 4 of no bytes":    tiff(tags{tagCompression: tiffGroup4}, tags{tagStripByteCounts: 0}, string(ellGroup4)),
		"TIFF, CCITT run-length":       fax(tiffFaxRuns, 0, ellRuns[0]+"."+ellRuns[1]+"."+ellRuns[2]),
		"TIFF, Group 3 without codes":  fax(tiffGroup3, 0, strings.Join(ellRuns, "")),
		"TIFF, Group 3, no first code": fax(tiffGroup3, 0, strings.Join(ellRuns, endOfLine)),
		"TIFF, 2-D Group 3":            fax(tiffGroup3, 1, endOfLine+"1"+ellRuns[0]+endOfLine+"0 1 1 1"+"000"+endOfLine+"0 1 0000011 1"),
		"TIFF, old-style JPEG":         tiff(rgb, tags{tagPhotometric: 6, tagCompression: tiffOldJPEG, tagOldJPEG: firstStrip, tagStripOffsets: absent}, string(photo)),
	}
}

func TestOldStyleJPEGInStripsEqualsTheWhole(t *testing.T) {
	const width, stripRows, strips = 40, 16, 11
	picture := &image.RGBA{Pix: noise(4 * width * stripRows * strips), Stride: 4 * width, Rect: image.Rect(0, 0, width, stripRows*strips)}
	whole := makeJPEG(t, picture, 1)
	f, _ := parseJPEG(whole)
	const start = 8
	body, offsets := slices.Clone(whole[:f.scanAt]), []byte{}
	for y := 0; y < picture.Rect.Dy(); y += stripRows {
		strip, _ := parseJPEG(makeJPEG(t, picture.SubImage(image.Rect(0, y, width, y+stripRows)), 1))
		offsets = binary.BigEndian.AppendUint32(offsets, uint32(start+len(body)))
		body = append(body, strip.data[strip.scanAt:strip.end]...)
	}
	file := makeTIFF(tiffPage{tags{
		tagWidth: width, tagHeight: picture.Rect.Dy(), tagCompression: tiffOldJPEG, tagPhotometric: 6, tagRowsPerStrip: stripRows,
		tagOldJPEG: start, tagOldJPEGLength: f.scanAt, tagStripOffsets: start + len(body), tagStripByteCounts: absent,
	}, append(body, offsets...)})
	checkPixels(t, mustDecode(t, retype(file, tagStripOffsets, typeLong, strips)), mustDecode(t, whole), 0)
}

// retype makes the number in a tag of makeTIFF's the offset of so many others.
func retype(file []byte, tag, kind uint16, count uint32) []byte {
	entry := func(kind uint16, count uint32) []byte {
		return binary.BigEndian.AppendUint64(nil, uint64(tag)<<48|uint64(kind)<<32|uint64(count))
	}
	return bytes.ReplaceAll(file, entry(typeLong, 1), entry(kind, count))
}

func TestFaxIsStretchedToSquarePixels(t *testing.T) {
	for _, c := range []struct {
		across, down uint64
		want         string
	}{
		{204, 98, "#..../#..../#..../#..../####./####."},
		{200, 400, "##......../##......../########.."},
		{204, 196, ell}, {300, 1, ell}, {300, 0, ell}, {0, 0, ell},
	} {
		fractions := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, c.across<<32|1), c.down<<32|1)
		file := makeTIFF(tiffPage{tags{tagCompression: tiffGroup4, tagXResolution: 8, tagYResolution: 16, tagStripOffsets: 24}, append(fractions, ellGroup4...)})
		checkInk(t, mustDecode(t, retype(retype(file, tagXResolution, typeRational, 1), tagYResolution, typeRational, 1)), c.want)
	}
}

// everyRun has runs of both colours that take every code of T.4, and rows that differ a little from the last.
func everyRun() *bitmap.Bitmap {
	const width = 5400
	b, random := bitmap.New(width, 400), rand.New(rand.NewPCG(1, 2))
	for y := 0; y < b.Height; y += 2 {
		length := y/2%64 + 64*(y/2%42)
		b.FillRun(y, length, 2*length)
		b.FillRun(y, 2*length+y/2%64, 2*length+y/2%64*2)
		b.FillRun(y, width-y%3, width)
		for start, end := range b.Runs(y) {
			b.FillRun(y+1, start+random.IntN(9)-4, end+random.IntN(9)-4)
		}
	}
	return b
}

const pillowFaxes = `
import sys
from PIL import Image
page = Image.open(sys.argv[1] + "/page.png").convert("1")
for options in [0, 1, 4, 5]:
    page.save(f"{sys.argv[1]}/{options}.tif", compression="group3", tiffinfo={292: options})
for name in ["group4", "tiff_ccitt"]:
    page.save(f"{sys.argv[1]}/{name}.tif", compression=name)
`

func TestFaxCodingsOfLibtiffAreRead(t *testing.T) {
	t.Parallel()
	folder, want := t.TempDir(), everyRun()
	if err := os.WriteFile(filepath.Join(folder, "page.png"), encodePNG(t, want), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, testset.Python(t, "PIL"), "-c", pillowFaxes, folder)
	for _, name := range []string{"0", "1", "4", "5", "group4", "tiff_ccitt"} {
		if !mustDecode(t, read(t, filepath.Join(folder, name+".tif"))).(*bitmap.Bitmap).Equal(want) {
			t.Errorf("%s: the pixels differ", name)
		}
	}
}

func TestFilesOfRealDevicesShowTheirPicture(t *testing.T) {
	t.Parallel()
	seven := imaging.Grayscale(mustDecode(t, read(t, testset.Path(t, "cases/files/no-bytecounts.tif"))))
	for _, path := range outsideFiles(t, "cases/files/*.[bjt][mpi][pgf]") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			picture := mustDecode(t, read(t, path))
			if picture.Bounds() == seven.Bounds() {
				const thresholded = 20
				checkPixels(t, imaging.Grayscale(picture), seven, thresholded)
				return
			}
			if testing.Short() {
				t.Skip("it is a whole page")
			}
			const pillow = "import sys; from PIL import Image; Image.open(sys.argv[1]).convert('RGB').save(sys.stdout.buffer, 'PPM')"
			checkPixels(t, picture, mustDecode(t, run(t, testset.Python(t, "PIL"), "-c", pillow, path)), 0.5)
		})
	}
}
