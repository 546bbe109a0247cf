package imagefile

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// ellFiles holds ell in every coding that can be made without outside programs.
func ellFiles(tb testing.TB) map[string][]byte {
	drawing := bitmap.Parse(ell)
	var gifFile bytes.Buffer
	if err := gif.Encode(&gifFile, drawing, nil); err != nil {
		tb.Fatal(err)
	}
	draw := func(ink, paper string) string {
		return strings.NewReplacer("#", ink, ".", paper, "/", "").Replace(ell)
	}
	reversed := func(data []byte) []byte {
		data = slices.Clone(data)
		raster.ReverseBits(data)
		return data
	}
	tiff := func(tags tags, strip []byte) []byte { return makeTIFF(tiffPage{tags, strip}) }
	const whiteBlack = "\xff\xff\xff\x00\x00\x00\x00\x00"
	files := map[string][]byte{
		"PNG":   encodePNG(tb, drawing),
		"JPEG":  makeJPEG(tb, drawing, 1),
		"GIF":   gifFile.Bytes(),
		"IHead": makeIHead(map[int]string{114: "5", 122: "3", 130: "1"}, ellStrip),

		"P1":              []byte("P1\n# a comment\n5 3\n10000\n1 0 0 0 0#another\n11110"),
		"P2":              []byte("P2 5 3 15\r\n" + draw("2 ", "15 ")),
		"P3":              []byte("P3 5 3 1000 " + draw("0 0 900 ", "1000 1000 900 ")),
		"P4":              append([]byte("P4 5#width\n3#height\n"), ellStrip...),
		"P5":              []byte("P5 5 3 255\n" + draw("\n", "\xff")),
		"P5, 12 bits":     []byte("P5 5 3 4095\n" + draw("\x01\xff", "\x0f\x00")),
		"P6":              []byte("P6 5 3 255\n" + draw("\x00\x00\xff", "\xff\xff\x00")),
		"P7":              []byte("P7\nWIDTH 5\nHEIGHT 3\nDEPTH 1\nMAXVAL 1\nTUPLTYPE BLACKANDWHITE\nENDHDR\n" + draw("\x00", "\x01")),
		"P7, grey, alpha": []byte("P7\nWIDTH 5\nHEIGHT 3\nDEPTH 2\nMAXVAL 255\nENDHDR\n" + draw("\x00\xff", "\xff\xff")),

		"BMP":           makeBMP(5, 3, 1, bmpRaw, whiteBlack, "\xf0...\x80...\x80..."),
		"BMP, top down": makeBMP(5, -3, 1, bmpRaw, whiteBlack+"a gap", "\x80...\x80...\xf0..."),
		"BMP, RLE8":     makeBMP(5, 3, 8, bmpRLE8, whiteBlack, "\x04\x01\x00\x00"+"\x00\x03\x01\x00\x00.\x00\x00"+"\x01\x01\x00\x01"),
		"BMP, RLE4":     makeBMP(5, 3, 4, bmpRLE4, whiteBlack, "\x04\x11\x00\x00"+"\x02\x10\x00\x00"+"\x01\x10\x00\x02\x01\x01"),
		"BMP, 32 bits":  makeBMP(5, -3, 32, bmpRaw, "", draw("\x00\x00\x00\x00", "\xff\xff\xff\x00")),
		"BMP, masks":    makeBMP(5, -3, 32, bmpMasks, "\x03\x00\x00\x00\x0c\x00\x00\x00\x30\x00\x00\x00", draw("\xc0...", "\x3f...")),

		"TIFF":                        tiff(nil, ellStrip),
		"TIFF, low bit first":         tiff(tags{tagFillOrder: 2}, reversed(ellStrip)),
		"TIFF, 8 bits":                tiff(tags{tagBitsPerSample: 8, tagPhotometric: blackIsZero}, []byte(draw("\x00", "\xff"))),
		"TIFF, 4 bits":                tiff(tags{tagBitsPerSample: 4}, []byte("\xf0\x00\x00\xf0\x00\x00\xff\xff\x00")),
		"TIFF, JPEG":                  tiff(tags{tagCompression: tiffJPEG, tagPhotometric: 6, tagSamplesPerPixel: 3}, makeJPEG(tb, drawing, 1)),
		"TIFF, Group 3":               tiff(tags{tagCompression: tiffGroup3}, ellGroup3(endOfLine)),
		"TIFF, Group 3 with fill":     tiff(tags{tagCompression: tiffGroup3}, ellGroup3("00000"+endOfLine)),
		"TIFF, Group 3 low bit first": tiff(tags{tagCompression: tiffGroup3, tagFillOrder: 2}, reversed(ellGroup3(endOfLine))),
		"TIFF, Group 4":               tiff(tags{tagCompression: tiffGroup4}, ellGroup4),
		"TIFF, Group 4 low bit first": tiff(tags{tagCompression: tiffGroup4, tagFillOrder: 2}, reversed(ellGroup4)),
	}
	maps.Copy(files, deviceFiles(tb, draw))
	return files
}

func TestEveryCodingGivesTheSameGlyph(t *testing.T) {
	for name, file := range ellFiles(t) {
		t.Run(name, func(t *testing.T) {
			picture := mustDecode(t, file)
			clear(file) // the picture must not depend on it
			checkInk(t, picture, ell)
		})
	}
}

func TestFileCutShortIsAnErrorOrStillRight(t *testing.T) {
	for name, file := range ellFiles(t) {
		if name == "P2" || name == "P3" {
			continue // a number cut short is another number
		}
		t.Run(name, func(t *testing.T) {
			for size := range file {
				pictures, err := decodeAll(file[:size:size])
				checkNoPanic(t, err)
				if err == nil {
					checkInk(t, pictures[0], ell)
				}
			}
		})
	}
}

func checkNoPanic(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, errPanic) {
		t.Fatal(err)
	}
}

func TestTextIsNotAnImage(t *testing.T) {
	for _, text := range []string{
		"BMW parts, by year of manufacture\n", "BM", "P1 is the first priority\n", "P1 2 3 testing\n", "P6\n", "P7 notes\n",
		"288\n", "288,0,0,255\n", "II", "GIF files go here", "<html><svg></svg></html>", "<!-- <svg> --><a/>",
		"RIFF\x00\x00\x00\x00WAVE", "\x00\x00\x00\x14ftypisom\x00\x00\x00\x00mp41", "\x00\x00\x08\x03",
	} {
		if _, err := Pages([]byte(text)); !errors.Is(err, ErrNotImage) {
			t.Errorf("%q: got %v, want %v", text, err, ErrNotImage)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	tiff := func(tags tags) string { return string(makeTIFF(tiffPage{tags, ellStrip})) }
	files := ellFiles(t)
	for want, file := range map[string]string{
		"the file is empty":              "",
		"HEIC is not supported: convert": "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic",
		"AVIF is not":                    "\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00mif1avif",
		"JPEG XL is not":                 "\xff\x0a\x00",
		"JPEG 2000 is not":               "\x00\x00\x00\x0cjP  \r\n",
		"needs import _":                 "%PDF-1.7\n",
		"SVG is not":                     "<?xml version='1.0'?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg/>",
		"PSD is not":                     "8BPS\x00\x01",
		"BigTIFF is not":                 "II+\x00\x08\x00",
		"animated WebP is not":           "RIFF\x0c\x00\x00\x00WEBPANIM\x00\x00\x00\x00",
		"arithmetic coding is not":       jpegStart + "\xff\xc9\x00\x02",
		"Zstandard compression is not":   tiff(tags{tagCompression: 50000}),
		"CIELAB colours is not":          tiff(tags{tagPhotometric: 8}),
		"separate colour planes is not":  tiff(tags{tagSamplesPerPixel: 3, tagPlanar: 2}),
		"floating-point samples is not":  tiff(tags{tagSampleFormat: 3}),
		"0×3 has no pixels":              tiff(tags{tagWidth: 0}),
		"WSQ":                            string(makeIHead(map[int]string{114: "5", 122: "3", 130: "8", 146: "7"}, nil)),
		"a MIS file is a stack":          string(makeIHead(map[int]string{114: "5", 122: "6", 280: "5", 288: "3"}, nil)),
		"PAM with CMYK":                  "P7\nWIDTH 1\nTUPLTYPE CMYK\nENDHDR\n",
		"above the stated greatest":      "P2 1 1 15 16",
		"the PNG file is cut short":      string(files["PNG"][:len(files["PNG"])-20]),
		"the JPEG file is cut short":     string(files["JPEG"][:len(files["JPEG"])-8]),
	} {
		if _, err := decodeAll([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSmallFileThatClaimsAHugeSizeIsRefusedCheaply(t *testing.T) {
	jpegFile := func(side string) []byte {
		return []byte(jpegStart + "\xff\xc2\x00\x0b\x08" + side + side + "\x01\x01\x11\x00\xff\xda\x00\x03\x01")
	}
	const over, under = "too large", "too few"
	for _, c := range []struct {
		file []byte
		want string
	}{
		{makePNG(60000, 60000, 8, pngGrey, nil), over},
		{makePNG(1, 100_000_000, 1, pngGrey, nil), over},
		{makePNG(11000, 11000, 16, pngRGBA, nil), under},
		{jpegFile("\xff\xff"), over},
		{jpegFile("\x2b\x00"), under},
		{[]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), over},
		{[]byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x00\x00\x00\x00\xff\x3f\x00\xff\x3f\x00"), over},
		{makeBMP(40000, -40000, 8, bmpRLE8, "\x00\x00\x00\x00", "\x00\x01"), over},
		{makeBMP(11000, 11000, 24, bmpRaw, "", ""), under},
		{[]byte("P5 99999999999999999999 99999999999999999999 255\n"), over},
		{[]byte("P6 11000 11000 65535\n"), under},
		{makeTIFF(tiffPage{tags: tags{tagWidth: 60000, tagHeight: 60000}}), over},
		{makeTIFF(tiffPage{tags: tags{tagWidth: 11000, tagHeight: 11000, tagBitsPerSample: 16}}), under},
		{makeTIFF(tiffPage{tags: tags{tagCompression: tiffGroup4, tagTileWidth: 60000, tagTileHeight: 60000}}), "impossible size"},
		{makeIHead(map[int]string{114: "60000", 122: "60000", 130: "8"}, nil), over},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := decodeAll(c.file)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", Sniff(c.file), err, c.want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%s: allocated %d bytes", Sniff(c.file), spent)
		}
	}
}

func TestHundredMegapixelScanIsWithinTheLimit(t *testing.T) {
	const side = 10000
	blankRows := bytes.Repeat([]byte{0xff}, side/8) // one bit for each row that repeats the last
	pages, err := Pages(makeTIFF(tiffPage{tags{tagWidth: side, tagHeight: side, tagCompression: tiffGroup4}, blankRows}))
	if err != nil {
		t.Fatal(err)
	}
	if got := pages[0].Memory(); got != side*side {
		t.Errorf("Memory() = %d, want %d", got, side*side)
	}
}

func TestDepthAndAlphaAreKept(t *testing.T) {
	bounds := image.Rect(0, 0, 2, 1)
	deep := &image.Gray16{Pix: []byte{0x13, 0x88, 0xea, 0x60}, Stride: 4, Rect: bounds}
	veiled := &image.NRGBA{Pix: []byte{0, 0, 0, 255, 0, 0, 0, 0}, Stride: 8, Rect: bounds}
	for _, c := range []struct {
		file []byte
		want image.Image
	}{
		{encodePNG(t, deep), deep},
		{append([]byte("P5 2 1 65535\n"), deep.Pix...), deep},
		{makeTIFF(tiffPage{tags{tagWidth: 2, tagHeight: 1, tagBitsPerSample: 16, tagPhotometric: blackIsZero}, deep.Pix}), deep},
		{encodePNG(t, veiled), veiled},
	} {
		checkPixels(t, mustDecode(t, c.file), c.want, 0)
	}
}

func TestGIFFrameStartsAtTheOrigin(t *testing.T) {
	frame := image.NewPaletted(image.Rect(3, 4, 5, 5), color.Palette{color.White, color.Black})
	frame.Pix[0] = 1
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}}); err != nil {
		t.Fatal(err)
	}
	checkInk(t, mustDecode(t, file.Bytes()), "#.")
}

func TestDecoderPanicBecomesAnError(t *testing.T) {
	page := Page{format: GIF, Pixels: func() (image.Image, error) { panic("out of range") }}
	if _, err := page.Decode(); err == nil || !strings.Contains(err.Error(), "GIF") {
		t.Errorf("got %v, want an error that names the format", err)
	}
}

// fuzzFormat checks that no file makes a decoder panic or break Decode's promises.
func fuzzFormat(f *testing.F, formats ...Format) {
	files := ellFiles(f)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if slices.Contains(formats, Sniff(files[name])) {
			f.Add(files[name])
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		pages, _ := Pages(data)
		for _, page := range pages {
			if page.Memory() > 1<<22 {
				continue // sound, but it would slow the search
			}
			picture, err := page.Decode()
			checkNoPanic(t, err)
			if err != nil {
				continue
			}
			bounds := picture.Bounds()
			if bounds.Empty() || bounds.Min != (image.Point{}) || int64(bounds.Dx()*bounds.Dy()) > 16*page.Memory() {
				t.Fatalf("bounds are %v for a page of %v", bounds, page.Shown)
			}
			for y := range bounds.Dy() {
				for x := range bounds.Dx() {
					picture.At(x, y).RGBA() // panics on an index outside the palette
				}
			}
		}
	})
}

func FuzzTIFF(f *testing.F)   { fuzzFormat(f, TIFF) }
func FuzzBMP(f *testing.F)    { fuzzFormat(f, BMP) }
func FuzzNetpbm(f *testing.F) { fuzzFormat(f, Netpbm) }

// FuzzHeaders covers the formats of which this package reads only the outline.
func FuzzHeaders(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"))
	f.Add([]byte("<?xml?><!-- --><svg/>"))
	f.Add(append([]byte("RIFF\x5e\x00\x00\x00WEBPEXIF\x4a\x00\x00\x00"), exif(6)...))
	fuzzFormat(f, PNG, JPEG, GIF, IHead)
}
