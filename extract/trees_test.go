package extract

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

var treeSettings = []Settings{
	{Features: Quadtree}, {Features: Quadtree, Depth: 4}, {Features: Segments}, {Features: Segments, Window: 2},
}

func darkExtractor(tb testing.TB, s Settings) *Extractor {
	tb.Helper()
	s.Ink = ink.Dark
	e, err := New(s)
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// treeOf describes a bitmap as it is, with no search for its ink.
func treeOf(tb testing.TB, s Settings, b *bitmap.Bitmap, sketch *Sketch) (tree sample.Tree) {
	tb.Helper()
	darkExtractor(tb, s).tree.makeTree(b, &tree, sketch)
	return tree
}

// brief writes a tree as (0 0 (2 2)).
func brief(tree sample.Tree) string {
	if tree[0].IsLeaf() {
		return tree[0].Label
	}
	var children []string
	for child := range tree.Children(0) {
		children = append(children, brief(tree.Subtree(child)))
	}
	return "(" + strings.Join(children, " ") + ")"
}

func TestPaperTrees(t *testing.T) {
	depth2, window2 := Settings{Features: Quadtree, Depth: 2}, Settings{Features: Segments, Window: 2}
	for _, test := range []struct {
		name     string
		settings Settings
		picture  string
		want     string
	}{
		{"quadtree of the ink's box", depth2, "......../.##...../.##...../.####.../.#......", "(b w (b b b w) (b b w w))"},
		{"grey", Settings{Features: Quadtree, Depth: 1}, "##../#.../#.##/#.##", "(b w g b)"},
		{"solid", depth2, "##/##", "b"},
		{"dot", window2, "#", "(+)"},
		{"corner", window2, "#..../#..../#..../#..../#..../.####", "(2 2 1 0)"},
		{"root in mid-stroke", window2, "..#../.#.#./#...#", "((1) (3))"},
		{"ring", window2, "..#../.#.#./#...#/.#.#./..#..", "(1 3 5 7 o)"},
		{"two components", window2, "#####/...../#####", "(0 0 + (0 0))"},
		{"T with a spur", window2, `
			#########
			....#....
			....#....
			....#....
			..###....
			....#....
			....#....
			....#....
			....#....`, "(0 0 (0 0) (2 2 2 2))"},
		{"ring with two tails", window2, `
			..#..
			..#..
			..#..
			..#..
			..#..
			.#.#.
			#...#
			.#.#.
			..#..
			..#..
			..#..
			..#..
			..#..`, "(2 2 (1 3 (2 2) (5 7 o)))"},
	} {
		if got := brief(treeOf(t, test.settings, bitmap.Parse(test.picture), nil)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

// letterT draws a T of the given height, whose stem leans by slant.
func letterT(height int, pen, slant float64) *bitmap.Bitmap {
	b := bitmap.New(2*height, height)
	for y := range b.Height {
		for x := range b.Width {
			down := (float64(y) + 0.5) / float64(height)
			across := math.Abs((float64(x)+0.5)/float64(height) - 1 + slant*down)
			b.SetInk(x, y, across < pen/2 || down < pen && across < 0.3)
		}
	}
	return b
}

func TestNormalTreesIgnoreSizeSlantAndPen(t *testing.T) {
	firstQuadtree := treeOf(t, Settings{Features: Quadtree}, letterT(50, 0.1, 0), nil)
	for _, b := range []*bitmap.Bitmap{letterT(20, 0.1, 0), letterT(50, 0.1, 0.4), letterT(900, 0.1, -0.3), letterT(900, 0.003, 0)} {
		// The bar's right half is a branch, and the longer stem goes on in the root.
		segments := treeOf(t, Settings{Features: Segments}, b, nil)
		text := brief(segments)
		if strings.Count(text, "(") > 3 || !strings.Contains(text, "0 0)") || !strings.HasSuffix(text, "2 2 2 2 2 2)") || len(segments) > 26 {
			t.Errorf("height %d: segment tree %s", b.Height, text)
		}
		if got := treeOf(t, Settings{Features: Quadtree}, b, nil); len(got) < len(firstQuadtree)/2 || !strings.Contains(brief(got), "b") {
			t.Errorf("height %d: quadtree %s is unlike %s", b.Height, brief(got), brief(firstQuadtree))
		}
	}
}

func randomDots(random *rand.Rand, side int, density float64) *bitmap.Bitmap {
	b := bitmap.New(side, side)
	for i := range side * side {
		b.SetInk(i%side, i/side, i == 0 || random.Float64() < density)
	}
	return b
}

func TestTreesAreWellFormed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		settings, b := treeSettings[i%len(treeSettings)], randomDots(random, 1+random.IntN(80), random.Float64())
		var sketch Sketch
		tree := treeOf(t, settings, b, &sketch)
		if parsed, err := sample.ParseTree(tree.String()); err != nil || brief(parsed) != brief(treeOf(t, settings, b, nil)) {
			t.Fatalf("%v: %v in %v", settings, err, tree)
		}
		if len(sketch.Pieces[0]) != len(tree) {
			t.Fatalf("%v: %d pieces for %d nodes", settings, len(sketch.Pieces[0]), len(tree))
		}
		for node, piece := range sketch.Pieces[0] {
			if tree[node].IsLeaf() && (tree[node].Label == "" || !liesOn(piece, &sketch)) {
				t.Fatalf("%v: leaf %q stands for %+v", settings, tree[node].Label, piece)
			}
		}
	}
}

// liesOn reports whether a piece is a line on the skeleton or a cell of the picture.
func liesOn(piece Piece, sketch *Sketch) bool {
	pixel := func(p contour.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }
	if sketch.Skeleton == nil {
		return piece.Min.X < piece.Max.X && piece.Min.Y < piece.Max.Y && pixel(piece.Min).In(sketch.Ink.Bounds())
	}
	for _, p := range piece.Line {
		if !sketch.Skeleton.Ink(pixel(p).X, pixel(p).Y) {
			return false
		}
	}
	return len(piece.Line) > 0
}

func TestDeepSegmentTreeStaysWithinTheLimit(t *testing.T) {
	const teeth = sample.MaxDepth + 100
	comb := bitmap.Parse(strings.Repeat("######/#/#/#/", teeth))
	tree, err := sample.ParseTree(treeOf(t, Settings{Features: Segments, Window: 4}, comb, nil).String())
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(tree.String(), "{0}"); got < teeth-2 {
		t.Errorf("%d of %d teeth are left", got, teeth)
	}
}

func TestTreeSettingsAreChecked(t *testing.T) {
	for _, s := range []Settings{
		{Features: Quadtree, Depth: -1}, {Features: Quadtree, Depth: 13}, {Features: Quadtree, Window: 4},
		{Features: Segments, Window: -1}, {Features: Segments, Thin: "none"}, {Features: Segments, Depth: 4},
	} {
		if _, err := New(s); err == nil {
			t.Errorf("%+v is accepted", s)
		}
	}
}

func TestTreesNeedNoAllocation(t *testing.T) {
	b := letterT(100, 0.1, 0.2)
	for _, settings := range treeSettings {
		maker := darkExtractor(t, settings).tree
		var tree sample.Tree
		if n := testing.AllocsPerRun(5, func() { tree = tree[:0]; maker.makeTree(b, &tree, nil) }); n > 0 {
			t.Errorf("%v: %v allocations a glyph", settings, n)
		}
	}
}

func TestDefaultTreesReadNISTDigits(t *testing.T) {
	train, test := testset.Images(t, "nist/digits-train.zip", 100), testset.Images(t, "nist/digits-test.zip", 50)
	for _, features := range []Features{Quadtree, Segments} {
		e := darkExtractor(t, Settings{Features: features})
		describe := func(images []testset.Image) []sample.Sample {
			samples := make([]sample.Sample, len(images))
			for i, img := range images {
				samples[i].Label = img.Label
				if err := e.Extract(img.Image, &samples[i]); err != nil {
					t.Fatal(err)
				}
			}
			return samples
		}
		model, err := treeecgi.Learner{}.Learn(t.Context(), &infer.TrainingSet{Samples: describe(train)})
		if err != nil {
			t.Fatal(err)
		}
		verdicts, correct := make([]infer.Verdict, len(test)), 0
		model.NewClassifier().Classify(describe(test), verdicts)
		for i, v := range verdicts {
			if v.Class != infer.Tie && model.Classes()[v.Class] == test[i].Label {
				correct++
			}
		}
		if 100*correct < 90*len(test) {
			t.Errorf("%s: %d of %d right from 100 a class", features, correct, len(test))
		}
	}
}

func BenchmarkTrees(b *testing.B) {
	glyph := letterT(90, 0.12, 0.2)
	for _, settings := range treeSettings {
		b.Run(fmt.Sprint(settings.Features, settings.Depth+settings.Window), func(b *testing.B) {
			maker := darkExtractor(b, settings).tree
			var tree sample.Tree
			for b.Loop() {
				tree = tree[:0]
				maker.makeTree(glyph, &tree, nil)
			}
		})
	}
}
