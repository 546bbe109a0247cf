package imagefile

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

// filteredRows returns rows of noise and zeros under each filter in turn. Every
// sample stands repeat times.
func filteredRows(height, samples, repeat int) []byte {
	var rows []byte
	for i, b := range noise(height * samples) {
		if i%samples == 0 {
			rows = append(rows, byte(i/samples%5))
		}
		if i/20%2 == 1 {
			b = 0
		}
		rows = append(rows, bytes.Repeat([]byte{b}, repeat)...)
	}
	return rows
}

func TestPNGEqualsTheStandardLibrary(t *testing.T) {
	const height = 12
	palette := func(colours string) []byte { return chunk("PLTE", []byte(colours)) }
	for _, width := range []int{1, 7, 8, 64, 65, 1900} {
		bits, grey := filteredRows(height, (width+7)/8, 1), filteredRows(height, width, 3)
		tinted := slices.Clone(grey)
		tinted[len(tinted)-1]++
		for _, c := range []struct {
			file []byte
			kind image.Image
		}{
			{makePNG(width, height, 1, pngGrey, bits), &bitmap.Bitmap{}},
			{makePNG(width, height, 1, pngPalette, bits, palette("\x00\x00\x00\xff\xff\xff")), &bitmap.Bitmap{}},
			{makePNG(width, height, 1, pngPalette, bits, palette("\xff\xff\xff\x00\x00\x00")), &bitmap.Bitmap{}},
			{makePNG(width, height, 1, pngPalette, bits, palette("\xff\x00\x00\x00\x00\xff")), &image.Paletted{}},
			{makePNG(width, height, 1, pngGrey, bits, chunk("tRNS", []byte{0, 1})), &image.Paletted{}},
			{makePNG(width, height, 8, pngRGB, grey), &image.Gray{}},
			{makePNG(width, height, 8, pngRGB, tinted), &image.RGBA{}},
			{makePNG(width, height, 8, pngRGB, grey, chunk("tRNS", make([]byte, 6))), &image.NRGBA{}},
			{makePNG(width, height, 16, pngGrey, filteredRows(height, 2*width, 1)), &image.Gray16{}},
		} {
			t.Run(fmt.Sprintf("%d wide %T", width, c.kind), func(t *testing.T) {
				want, err := png.Decode(bytes.NewReader(c.file))
				if err != nil {
					t.Fatal(err)
				}
				got := mustDecode(t, c.file)
				if fmt.Sprintf("%T", got) != fmt.Sprintf("%T", c.kind) {
					t.Errorf("got a %T", got)
				}
				checkPixels(t, got, want, 0)
			})
		}
	}
}

func TestAnyDamagedByteOfAPNGIsNoticed(t *testing.T) {
	file := makePNG(4, 5, 8, pngRGB, filteredRows(5, 4, 3))
	for i := range file {
		damaged := slices.Clone(file)
		damaged[i] ^= 4
		if _, err := decodeAll(damaged); err == nil {
			t.Errorf("no error for byte %d", i)
		}
	}
}

// FuzzPNG builds the checksums itself, which would stop a search over whole files.
func FuzzPNG(f *testing.F) {
	f.Add(uint8(9), uint8(1), uint8(pngGrey), filteredRows(5, 2, 1), []byte{})
	f.Add(uint8(9), uint8(1), uint8(pngPalette), filteredRows(5, 2, 1), []byte("\x00\x00\x00\xff\xff\xff"))
	f.Add(uint8(30), uint8(8), uint8(pngRGB), filteredRows(5, 30, 3), []byte{})
	f.Fuzz(func(t *testing.T, width, depth, colours uint8, rows, palette []byte) {
		if len(palette) > 0 {
			palette = chunk("PLTE", palette)
		}
		rowSize := 1 + (int(width)*max(map[uint8]int{pngGreyAlpha: 2, pngRGB: 3, pngRGBA: 4}[colours], 1)*int(depth)+7)/8
		file := makePNG(int(width), len(rows)/rowSize, depth, colours, rows, palette)
		got, err := decodeAll(file)
		checkNoPanic(t, err)
		if want, wantErr := png.Decode(bytes.NewReader(file)); wantErr == nil {
			if err != nil {
				t.Fatal(err)
			}
			checkPixels(t, got[0], want, 0)
		}
	})
}

func BenchmarkPNG(b *testing.B) {
	ring := bitmap.New(128, 128)
	for y := range ring.Height {
		for x := range ring.Width {
			distance := 2*(x-64)*(x-64) + (y-64)*(y-64)
			ring.SetInk(x, y, 900 < distance && distance < 2000)
		}
	}
	grey, rgb := image.NewGray(ring.Bounds()), image.NewRGBA(ring.Bounds())
	draw.Draw(grey, grey.Rect, ring, image.Point{}, draw.Src)
	draw.Draw(rgb, rgb.Rect, ring, image.Point{}, draw.Src)
	for _, picture := range []image.Image{ring, grey, rgb} {
		file := encodePNG(b, picture)
		b.Run(fmt.Sprintf("%T/own", picture), func(b *testing.B) {
			for b.Loop() {
				mustDecode(b, file)
			}
		})
		b.Run(fmt.Sprintf("%T/standard", picture), func(b *testing.B) {
			for b.Loop() {
				if _, err := png.Decode(bytes.NewReader(file)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
