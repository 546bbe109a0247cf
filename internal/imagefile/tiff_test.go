package imagefile

import (
	"strings"
	"testing"
)

func TestEveryTIFFPageButThumbnailsIsRead(t *testing.T) {
	pictures, err := decodeAll(makeTIFF(
		tiffPage{tags{tagNewSubfileType: 1}, ellStrip},
		tiffPage{tags{tagNewSubfileType: 2}, ellStrip},
		tiffPage{tags{tagCompression: tiffGroup4, tagOrientation: 6}, ellGroup4},
		tiffPage{tags{tagCompression: tiffGroup4, tagPhotometric: blackIsZero}, ellGroup4},
	))
	if err != nil || len(pictures) != 3 {
		t.Fatalf("got %d pages and error %v, want 3 pages", len(pictures), err)
	}
	checkInk(t, pictures[0], ell)
	checkInk(t, pictures[1], "###/#../#../#../...")
	checkInk(t, pictures[2], ".####/.####/....#")
}

func TestBadTIFFPageCostsOnlyItself(t *testing.T) {
	good := tiffPage{strip: ellStrip}
	file := makeTIFF(good, tiffPage{tags{tagWidth: 1 << 30}, ellStrip}, good, good)
	pages, err := Pages(file[:len(file)-20])
	if err != nil || len(pages) != 4 {
		t.Fatalf("got %d pages and error %v, want 4 pages", len(pages), err)
	}
	for i, page := range pages {
		if _, err := page.Decode(); (err != nil) != (i%2 == 1) {
			t.Errorf("page %d: error is %v", i+1, err)
		}
	}
}

func TestLoopOfTIFFPagesEnds(t *testing.T) {
	file := makeTIFF(tiffPage{strip: ellStrip})
	copy(file[len(file)-4:], file[4:8])
	checkInk(t, mustDecode(t, file), ell)
}

func TestFaxSurvivesAFewSpoiltRows(t *testing.T) {
	fax := func(start string, good int) []byte {
		const overlong = "00110101 0011" + "1011"
		code := start + "1111" + overlong + strings.Repeat(endOfLine+ellRuns[2], good)
		return makeTIFF(tiffPage{tags{tagCompression: tiffGroup3, tagHeight: 1 + good}, bitString(code)})
	}
	for _, start := range []string{endOfLine, ""} {
		checkInk(t, mustDecode(t, fax(start, 20)), "....."+strings.Repeat("/####.", 20))
	}
	if _, err := decodeAll(fax(endOfLine, 3)); err == nil {
		t.Error("a page with a quarter of its rows spoilt was read")
	}
}
