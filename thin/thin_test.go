package thin

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

func thinned(t testing.TB, picture *bitmap.Bitmap, rule Rule) *bitmap.Bitmap {
	t.Helper()
	skeleton := picture.Clone()
	if err := new(Thinner).Thin(skeleton, rule); err != nil {
		t.Fatal(err)
	}
	return skeleton
}

// checkRules compares both kernels with the plain version, on a used sheet.
func checkRules(t *testing.T, s *sheet, picture *bitmap.Bitmap) {
	t.Helper()
	before := topologyOf(picture)
	for _, rule := range allRules {
		want := plainThin(picture, rule)
		if after := topologyOf(want); after != before {
			t.Fatalf("%s turns %+v into %+v:\n%v\n\n%v", rule, before, after, picture, want)
		}
		fastest, _ := rule.passes()
		portable := [2]pass{{deletes: fastest[0].deletes}, {deletes: fastest[1].deletes}}
		for i, passes := range [][2]pass{portable, fastest} {
			got := picture.Clone()
			s.thin(got, passes, false)
			if !got.Equal(want) {
				t.Fatalf("%s, kernel %d, on\n%v\ngot\n%v\nwant\n%v", rule, i, picture, got, want)
			}
		}
	}
}

func TestEvery4x4Picture(t *testing.T) {
	t.Parallel()
	var s sheet
	// Sixteen by sixteen pictures share a bitmap, with paper between them. As no
	// component or hole can span two, each is thinned as if it were alone.
	for high := range 256 {
		pictures := bitmap.New(16*5, 16*5)
		for low := range 256 {
			for bit := range 16 {
				pictures.SetInk(low%16*5+bit%4, low/16*5+bit/4, (high<<8|low)>>bit&1 == 1)
			}
		}
		checkRules(t, &s, pictures)
	}
}

func TestRandomPictures(t *testing.T) {
	t.Parallel()
	var s sheet
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		checkRules(t, &s, randomPicture(random))
	}
}

func solid(width, height int) string { return strings.Repeat(strings.Repeat("#", width)+"/", height) }

func TestAwkwardPictures(t *testing.T) {
	var s sheet
	drawings := []string{
		"", "...", "#", "##/.#", "#####/#####/.....", solid(8, 10), solid(2, 5), solid(64, 3), solid(65, 4),
		"##..../.##.../..##../...##./....##", "....#./...#../..#.../.#..../......",
	}
	for side := 2; side <= 12; side++ {
		drawings = append(drawings, solid(side, side))
	}
	for _, drawing := range drawings {
		checkRules(t, &s, bitmap.Parse(drawing))
	}
}

func TestDefaultRule(t *testing.T) {
	for _, test := range []struct{ name, picture, want string }{
		{"square", "##/##", "#./.."},
		{"corner", "##/.#", "#./.."},
		{"already thin", "#...#/.#.#./..#../..#..", "#...#/.#.#./..#../..#.."},
		{"bar on row 0", "#######/#######/#######/.......", "......./..####./......./......."},
		{"falling stairs", "##..../.##.../..##../...##./....##", "....../.#..../..#.../...#../....#."},
		{"rising stairs", "....##/...##./..##../.##.../##....", "....#./...#../..#.../.#..../......"},
	} {
		if got := thinned(t, bitmap.Parse(test.picture), ""); !got.Equal(bitmap.Parse(test.want)) {
			t.Errorf("%s: got\n%v\nwant\n%v", test.name, got, bitmap.Parse(test.want))
		}
	}
}

func TestUnknownRule(t *testing.T) {
	b := bitmap.Parse("##/##")
	err := new(Thinner).Thin(b, "hilditch")
	if err == nil || !strings.Contains(err.Error(), `"hilditch"`) || b.Count() != 4 {
		t.Errorf("got error %v and\n%v", err, b)
	}
	if Rule("hilditch").Validate() == nil || GuoHall.Validate() != nil {
		t.Error("Validate disagrees with Thin")
	}
}

func TestNoAllocation(t *testing.T) {
	picture := randomPicture(rand.New(rand.NewPCG(3, 4)))
	b := picture.Clone()
	var thinner Thinner
	var graph Graph
	allocations := testing.AllocsPerRun(5, func() {
		copy(b.Words, picture.Words)
		if err := thinner.Thin(b, ""); err != nil {
			t.Fatal(err)
		}
		graph.Trace(b, 3)
	})
	if allocations > 0 {
		t.Errorf("%v allocations a picture", allocations)
	}
}

// The sheet takes a deleted pixel with no surviving neighbour for part of an
// erased component of at most 2×2. What happens to a pixel and its neighbours
// depends on a 5×5 window, so trying every window proves it.
func TestOnlySmallComponentsAreErased(t *testing.T) {
	t.Parallel()
	var window [5][5]uint64
	for bit := range 6 { // these six pixels vary within a word
		for lane := range 64 {
			window[bit/5][bit%5] |= uint64(lane>>bit&1) << lane
		}
	}
	for rest := range 1 << 19 {
		for bit := 6; bit < 25; bit++ {
			window[bit/5][bit%5] = -uint64(rest >> (bit - 6) & 1)
		}
		if window[2][2] == 0 {
			continue
		}
		ask := func(p predicate, x, y int) uint64 {
			above, level, below := &window[y-1], &window[y], &window[y+1]
			return p(above[x], above[x+1], level[x+1], below[x+1], below[x], below[x-1], level[x-1], above[x-1])
		}
		for _, deletes := range []predicate{nwg1, nwg2, zhangSuen1, guoHall1} { // the others are these, turned
			orphan := ask(deletes, 2, 2)
			for i := 0; i < 9 && orphan != 0; i++ {
				x, y := 1+i%3, 1+i/3
				orphan &= ^window[y][x] | ask(deletes, x, y)
			}
			for i := 0; i < 9*25 && orphan != 0; i++ {
				x, y, otherX, otherY := 1+i%3, 1+i/3%3, i/9%5, i/45
				touchesThis, touchesCentre := touch(otherX-x, otherY-y), touch(otherX-2, otherY-2)
				if touchesThis != touchesCentre && orphan&window[y][x]&window[otherY][otherX] != 0 {
					t.Fatalf("window %#x erases pixels that do not all touch", rest)
				}
			}
		}
	}
}

func touch(dx, dy int) bool { return max(dx, -dx, dy, -dy) <= 1 }
