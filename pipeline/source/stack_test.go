package source

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/internal/testset"
)

var twoImages = idx("\x01\x02\x03\x04\x05\x06\x0b\x0c\x0d\x0e\x0f\x10", 2, 2, 3)

func TestIDXFindsItsLabels(t *testing.T) {
	labels := idx("\x07\x02", 2)
	qmnist := "\x00\x00\x0c" + idx("\x00\x00\x00\x07\x00\x00\x00\x09\x00\x00\x00\x02\x00\x00\x00\x09", 2, 2)[3:]
	for _, set := range []files{
		{"t-images-idx3-ubyte": twoImages, "t-labels-idx1-ubyte.gz": gzipped(labels)},
		{"t-images-idx3-ubyte.gz": gzipped(twoImages), "t-labels-idx1-ubyte": labels},
		{"t-images.idx3-ubyte": twoImages, "t-labels.idx1-ubyte": labels},
		{"t-images-idx3-ubyte": twoImages, "t-labels.idx1-ubyte": labels},
		{"t-images/t-images": twoImages, "t-labels/t-labels": labels},
		{"t_images.bin": twoImages, "t_labels.bin": labels},
		{"t-images.idx": twoImages, "t-labels.idx": labels},
		{"t-images-idx3-ubyte": twoImages, "t-labels-idx2-int": qmnist},
	} {
		set.write(t)
		for _, inputs := range [][]string{set.names()[:1], set.names(), {"."}} {
			check(t, dump(t, labelled, Options{}, inputs...), "7=3x2[1 2 3 4 5 6]", "2=3x2[11 12 13 14 15 16]")
		}
	}
	files{"answers": labels}.write(t)
	opts := fromStdin(twoImages)
	opts.LabelFile = "answers"
	check(t, dump(t, described, opts, "-"), "stdin#1 7/stdin-000001.png 7=…", "stdin#2 2/stdin-000002.png 2=…")
}

func TestIDXOfFlatSquares(t *testing.T) {
	check(t, dump(t, labelled, fromStdin(idx(strings.Repeat("a", 16)+strings.Repeat("b", 16), 2, 16)), "-"), "=4x4[97…", "=4x4[98…")
	files{"a.idx": idx(strings.Repeat("a", 16), 1, 16)}.write(t)
	check(t, dump(t, labelled, Options{}, "a.idx"), "=4x4[97…")
}

func TestEMNIST(t *testing.T) {
	files{
		"emnist-letters-test-images-idx3-ubyte": twoImages, "emnist-letters-test-labels-idx1-ubyte": idx("\x01\x02", 2),
		"emnist-letters-mapping.txt": "1 65 97\r\n2 47\r\n", "emnist-letters-test.csv": "1,0,0,0,0,99,0,0,0,0,0,0,0,0,0,0,0\n",
	}.write(t)
	check(t, dump(t, func(it Item) string { return parent(it.Path) + " " + labelled(it) }, Options{}, "."),
		"A A=2x3[1 4 2 5 3 6]", "%2F /=2x3[11 14 12 15 13 16]", "A A=4x4[0 99 0 0 0 0]")
}

func TestBadIDXAndMIS(t *testing.T) {
	for _, test := range []struct {
		files files
		want  []string
	}{
		{files{"a-images.idx": twoImages, "a-labels.idx": idx("\x01", 1)}, []string{"!a-images.idx: label file a-labels.idx: the label count does not match: 1 labels for 2 images"}},
		{files{"a-images.idx": twoImages, "a-labels.idx": idx("\x01", 2)}, []string{"!a-images.idx: label file a-labels.idx: the file is truncated"}},
		{files{"a.idx": twoImages[:len(twoImages)-1]}, []string{"=3x2…", "!a.idx: entry 2 of 2: the file is truncated"}},
		{files{"a.idx": idx("", 1<<31-1, 60000, 60000)}, []string{"!a.idx: an image of 60000×60000 is too large…"}},
		{files{"a.idx": idx("", 1<<31-1, 9000, 9000)}, []string{"!a.idx: entry 1 of 2147483647: the file is truncated"}},
		{files{"a.idx": idx("\x01", 1)}, []string{"!a.idx: this IDX file holds labels…"}},
		{files{"a.idx": idx("", 0, 1, 1)}, []string{"!a.idx: it holds no images or samples"}},
		{files{"a.MIS": mis("ab"), "a.cls": "1\n37\n"}, []string{"!a.MIS: label file a.cls: the label count does not match: 1 labels for 2 images"}},
		{files{"a.MIS": mis("ab")[:297], "a.cls": "2\n37\n4a\n"}, []string{"7=1x1[97]", "!a.MIS: entry 2 of 2: the file is truncated"}},
	} {
		test.files.write(t)
		check(t, dump(t, labelled, Options{}, test.files.names()[0]), test.want...)
	}
}

func TestEveryEntryOfALongIDX(t *testing.T) {
	const count = 700
	var pixels []byte
	var want []string
	for i := range count {
		pixels = append(pixels, byte(i>>8), byte(i))
		want = append(want, fmt.Sprintf("=2x1[%d %d]", i>>8, i&255))
	}
	long := idx(string(pixels), count, 1, 2)
	files{"a.idx": long, "a.idx.gz": gzipped(long)}.write(t)
	check(t, dump(t, labelled, Options{}, "a.idx"), want...)
	check(t, dump(t, labelled, Options{}, "a.idx.gz"), want...)
}

func TestLargeIDXEntries(t *testing.T) {
	large := idx(strings.Repeat("\x01", 300*300)+strings.Repeat("\x02", 300*300), 2, 300, 300)
	files{"a.idx": large, "a.idx.gz": gzipped(large)}.write(t)
	for _, input := range []string{"a.idx", "a.idx.gz"} {
		check(t, dump(t, labelled, Options{}, input), "=300x300[1 1…", "=300x300[2 2…")
	}
}

func TestRealDataSets(t *testing.T) {
	count := func(t *testing.T, input string) map[string]int {
		classes := map[string]int{}
		for item, err := range Read(Options{}, input) {
			if err != nil {
				t.Fatal(err)
			}
			classes[item.Label]++
		}
		return classes
	}
	t.Run("MNIST", func(t *testing.T) {
		if classes := count(t, testset.MNIST(t, "t10k-images-idx3-ubyte.gz")); len(classes) != 10 || classes["0"] != 980 || classes["1"] != 1135 {
			t.Errorf("classes: %v", classes)
		}
	})
	t.Run("Abbadingo", func(t *testing.T) {
		if classes := count(t, testset.Path(t, "automata/abbadingo-a.train")); len(classes) != 2 || classes["0"]+classes["1"] != 4456 {
			t.Errorf("classes: %v", classes)
		}
	})
	t.Run("zip", func(t *testing.T) {
		const archive = "nist/digits-test.zip"
		var want []string
		for _, img := range testset.Images(t, archive, 20) {
			want = append(want, labelled(Image(img.Name, img.Label, img)))
		}
		check(t, dump(t, labelled, Options{PerClass: 20}, testset.Path(t, archive)), want...)
	})
}

func BenchmarkIDXEntry(b *testing.B) {
	const count = 60_000
	files{"a-images.idx": idx(strings.Repeat("x", count*28*28), count, 28, 28), "a-labels.idx": idx(strings.Repeat("\x07", count), count)}.write(b)
	benchmarkItems(b, "a-images.idx", count)
}

func benchmarkItems(b *testing.B, input string, count int) {
	b.ReportAllocs()
	for b.Loop() {
		for item, err := range Read(Options{}, input) {
			must(err)
			must(item.WithImage(func(image.Image) error { return nil }))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/item")
}

func BenchmarkSmallFile(b *testing.B) {
	const count = 2000
	tree := files{}
	for i := range count {
		tree[fmt.Sprintf("%d/%d.pbm", i%10, i)] = "P4 1 1\n\x80"
	}
	all := tree.under("folder")
	all["zip"], all["tgz"] = tree.zip(), gzipped(tree.tar())
	all.write(b)
	for _, input := range []string{"folder", "zip", "tgz"} {
		b.Run(input, func(b *testing.B) { benchmarkItems(b, input, count) })
	}
}
