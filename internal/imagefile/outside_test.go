package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/testset"
)

func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), testset.Program(t, program), args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return output
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func outsideFiles(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(testset.Path(t, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	return paths
}

// checkWithImageMagick compares each file's pixels at 16 bits, alpha included.
func checkWithImageMagick(t *testing.T, paths []string, tolerance float64) {
	t.Helper()
	sizesPath := filepath.Join(t.TempDir(), "sizes")
	pixels := run(t, "convert", append(paths, "-auto-orient", "-set", "colorspace", "sRGB",
		"-format", "%w %h ", "-write", "info:"+sizesPath, "-depth", "16", "-endian", "MSB", "rgba:-")...)
	sizes := bytes.NewReader(read(t, sizesPath))
	for _, path := range paths {
		var width, height int
		if _, err := fmt.Fscan(sizes, &width, &height); err != nil {
			t.Fatal(err)
		}
		want := image.NewNRGBA64(image.Rect(0, 0, width, height))
		pixels = pixels[copy(want.Pix, pixels):]
		t.Run(filepath.Base(path), func(t *testing.T) {
			pictures, err := decodeAll(read(t, path))
			if err != nil {
				t.Fatal(err)
			}
			checkPixels(t, pictures[0], want, tolerance)
		})
	}
}

func TestFormatSuitesEqualImageMagick(t *testing.T) {
	t.Parallel()
	// Decoders differ in how they round when they stretch samples to the full range.
	const rounding = 0.5
	for pattern, tolerance := range map[string]float64{
		"pngsuite/*.png": 0, "tiff-ccitt-small/*": 0, "netpbm/p[abp]m/*": 0, "netpbm/pgm/*": rounding,
		"bmpsuite-good/pal*": 0, "bmpsuite-good/rgb[23]*": 0, "bmpsuite-good/rgb16*": rounding,
	} {
		checkWithImageMagick(t, outsideFiles(t, "formats/"+pattern), tolerance)
	}
}

const openCVGrey = `
import struct, sys, cv2
for path in sys.argv[1:]:
    grey = cv2.imread(path, cv2.IMREAD_GRAYSCALE)
    sys.stdout.buffer.write(struct.pack("<II", *grey.shape) + grey.tobytes())
`

// The large files are compared in grey, which is several times quicker.
func TestPagesAndPhotosEqualOpenCV(t *testing.T) {
	t.Parallel()
	python := testset.Python(t, "cv2")
	for pattern, tolerance := range map[string]byte{"formats/tiff-bilevel/*": 0, "nist/form.png": 0, "formats/exif-orientation/*.jpg": 2} {
		paths := outsideFiles(t, pattern)
		output := bytes.NewBuffer(run(t, python, append([]string{"-c", openCVGrey}, paths...)...))
		for _, path := range paths {
			height, width := int(binary.LittleEndian.Uint32(output.Next(4))), int(binary.LittleEndian.Uint32(output.Next(4)))
			want := output.Next(width * height)
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				pages, err := Pages(read(t, path))
				if err != nil {
					t.Fatal(err)
				}
				pages[0].PixelShape = 0 // OpenCV does not stretch a fax
				picture, err := pages[0].Decode()
				if err != nil {
					t.Fatal(err)
				}
				if picture.Bounds() != image.Rect(0, 0, width, height) {
					t.Fatalf("bounds are %v, want %d×%d", picture.Bounds(), width, height)
				}
				for y := range height {
					got, want := greyRow(picture, y), want[y*width:][:width]
					if bytes.Equal(got, want) {
						continue
					}
					for x := range got {
						if max(got[x], want[x])-min(got[x], want[x]) > tolerance {
							t.Fatalf("pixel (%d, %d) is %d, want %d", x, y, got[x], want[x])
						}
					}
				}
			})
		}
	}
}

func greyRow(picture image.Image, y int) []byte {
	width := picture.Bounds().Dx()
	switch p := picture.(type) {
	case *image.Gray:
		return p.Pix[y*p.Stride:][:width]
	case *image.YCbCr:
		return p.Y[y*p.YStride:][:width]
	}
	row := bytes.Repeat([]byte{0xff}, width)
	for i, word := range picture.(*bitmap.Bitmap).Row(y) {
		for ; word != 0; word &= word - 1 {
			row[64*i+bits.TrailingZeros64(word)] = 0
		}
	}
	return row
}

const pillowFiles = `
import sys
from PIL import Image
upright = Image.open(sys.argv[1]).convert("RGB")
turned, exif = upright.transpose(Image.ROTATE_90), Image.Exif()
exif[274] = 6
turned.save(sys.argv[2], "WEBP", lossless=True, exif=exif.tobytes())
turned.convert("CMYK").save(sys.argv[3], "JPEG", quality=100, exif=exif.tobytes())
upright.save(sys.argv[4], "PNG", save_all=True, append_images=[upright.rotate(180)])
`

func TestTurnedAndAnimatedFilesOfPillowAreRead(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	var paths []string
	for _, name := range []string{"upright.png", "turned.webp", "turned-cmyk.jpg", "animated.png"} {
		paths = append(paths, filepath.Join(folder, name))
	}
	if err := imaging.Save(bitmap.Parse(ell), paths[0]); err != nil {
		t.Fatal(err)
	}
	run(t, testset.Python(t, "PIL"), append([]string{"-c", pillowFiles}, paths...)...)
	for _, path := range paths[1:] {
		t.Run(filepath.Base(path), func(t *testing.T) { checkInk(t, mustDecode(t, read(t, path)), ell) })
	}
}

func TestFilesWrittenByImageMagickAreRead(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	grain := &image.NRGBA{Pix: noise(4 * 3 * 3), Stride: 4 * 3, Rect: image.Rect(0, 0, 3, 3)}
	original := filepath.Join(folder, "original.png")
	if err := imaging.Save(imaging.Resize(grain, 70, 37, imaging.Linear), original); err != nil {
		t.Fatal(err)
	}
	const (
		bilevel = "-alpha off -monochrome "
		grey    = "-alpha off -colorspace Gray "
		tiles   = " -define tiff:tile-geometry=16x16"
		strips  = " -define tiff:rows-per-strip=16"
	)
	lossless := map[string]string{
		"lzw.tif":             "-compress LZW" + strips,
		"deep.tif":            "-depth 16 -compress Zip -define tiff:endian=msb" + tiles,
		"packbits.tif":        grey + "-compress RLE -orient RightTop",
		"lzw-lsb.tif":         grey + "-compress LZW -define tiff:fill-order=lsb" + strips,
		"grey2.tif":           grey + "-depth 2 -compress LZW" + tiles,
		"grey4.tif":           grey + "-depth 4 -compress None",
		"palette4.tif":        "-alpha off -colors 12 -type Palette -depth 4",
		"palette8.tif":        "-alpha off -colors 200 -type Palette",
		"grey-alpha.tif":      "-colorspace Gray -compress LZW" + tiles,
		"deep-grey-alpha.tif": "-colorspace Gray -depth 16 -compress Zip",
		"group3.tif":          bilevel + "-compress Fax" + strips,
		"group4.tif":          bilevel + "-compress Group4" + tiles,
		"lossless.webp":       "-define webp:lossless=true",
		"interlaced.gif":      "-interlace GIF",
		"alpha.bmp":           "",
		"deep.pam":            "-depth 16",
		"deep.ppm":            "-alpha off -depth 16",
	}
	lossy := map[string]string{
		"jpeg.tif":        "-alpha off -compress JPEG" + strips,
		"grey-jpeg.tif":   grey + "-compress JPEG" + tiles,
		"progressive.jpg": "-alpha off -interlace JPEG",
		"lossy.webp":      "-alpha off",
		"alpha.webp":      "",
	}
	// Decoders differ in how they fill in a lossy file's colour between its samples.
	for tolerance, recipes := range map[float64]map[string]string{0: lossless, 2: lossy} {
		args, paths := []string{"-respect-parentheses", original}, []string{}
		for name, options := range recipes {
			paths = append(paths, filepath.Join(folder, name))
			args = append(append(args, strings.Fields("( +clone "+options)...), "-write", paths[len(paths)-1], "+delete", ")")
		}
		run(t, "convert", append(args, "null:")...)
		checkWithImageMagick(t, paths, tolerance)
	}
}
