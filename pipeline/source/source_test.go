package source

import (
	"archive/zip"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// everyKind has several items and a failure in each kind of input.
func everyKind() (files, []string) {
	tree := dots("1/a.png 1/b.png 1/c.png 2/a.png 2/b.png")
	tree["1/0.tif"], tree["2/0.tif"], tree["2/0.png"], tree["2/0.zip"] = pages(1, 2, 3), "II*\x00", "", "PK"
	all := tree.under("data")
	all["a.zip"], all["a.tgz"], all["a.tif"] = tree.zip(), gzipped(tree.tar()), pages(4, 5, 6)
	all["a-images.idx"], all["a-labels.idx"] = idx("abcde", 6, 1, 1), idx("\x01\x01\x02\x01\x02\x02", 6)
	all["a.mis"], all["a.cls"] = mis("abcd"), "4\n31\n31\n31\n32\n"
	all["paths.csv"] = "data/1/a.png,x\ndata/1/b.png,x\n,x\ndata/1/c.png,x\n"
	all["rows.csv"] = strings.Repeat("7,"+rowA+"\n", 4)
	all["a.txt"] = "1\ta\n1\t{\n1\tb\n2\tc\n1\td\n"
	return all, []string{"data", "a.zip", "a.tgz", "a.tif", "a-images.idx", "a.mis", "paths.csv", "rows.csv", "a.txt"}
}

func TestShardsMakeUpTheWhole(t *testing.T) {
	all, inputs := everyKind()
	all.write(t)
	for _, inputs := range append(slices.Collect(slices.Chunk(inputs, 1)), inputs) {
		for _, perClass := range []int{0, 2} {
			whole := dump(t, described, Options{PerClass: perClass}, inputs...)
			for _, count := range []int{2, 5} {
				var parts []string
				for index := range count {
					part := dump(t, described, Options{PerClass: perClass, Shard: Shard{index, count}}, inputs...)
					if count == 2 && len(part) == 0 {
						t.Errorf("%v: shard %d/2 is empty", inputs, index)
					}
					parts = append(parts, part...)
				}
				check(t, slices.Sorted(slices.Values(parts)), slices.Sorted(slices.Values(whole))...)
			}
		}
	}
}

func TestEveryShardReportsAMissingInput(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, dump(t, name, Options{Shard: Shard{1, 2}}, "missing"), "!missing: …")
}

func TestParseShard(t *testing.T) {
	if shard, err := ParseShard("3/4"); err != nil || shard != (Shard{3, 4}) {
		t.Errorf("got %v, %v", shard, err)
	}
	for _, text := range []string{"", "1", "4/4", "-1/4", "0/0", "a/b"} {
		if _, err := ParseShard(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestCopiesGoWithTheirOriginal(t *testing.T) {
	opts := fromStdin(`{"label":"7","string":"a"}
		{"label":"7","string":"aa","copy":1}
		{"label":"7","string":"b"}
		{"label":"7","string":"bb","copy":1}
		{"label":"7","string":"c"}
		{"label":"7","string":"cc","copy":1}`)
	opts.PerClass, opts.Shard = 2, Shard{1, 2}
	check(t, dump(t, labelled, opts, "-"), "7=[b]", "7=[b b]")
}

func TestStoppingAnywhere(t *testing.T) {
	all, inputs := everyKind()
	all.write(t)
	whole := len(dump(t, name, Options{}, inputs...))
	for stop := range whole {
		seen := 0
		// The runtime panics if Read yields again after the break.
		for range Read(Options{}, inputs...) {
			if seen++; seen > stop {
				break
			}
		}
		if seen != stop+1 {
			t.Fatalf("stopped after %d items, want %d", seen, stop+1)
		}
	}
}

func TestWorkersShareItems(t *testing.T) {
	all, inputs := everyKind()
	all.write(t)
	want := dump(t, labelled, Options{}, inputs...)
	got := make([]string, len(want))
	var workers sync.WaitGroup
	next := 0
	for item, err := range Read(Options{}, inputs...) {
		if i := next; err == nil {
			workers.Go(func() { got[i] = labelled(item) })
		} else {
			got[i] = want[i]
		}
		next++
	}
	workers.Wait()
	check(t, got, want...)
}

func TestChecksumFollowsTheContent(t *testing.T) {
	sum := func(content string, index int) uint32 {
		for item := range Read(Options{Stdin: strings.NewReader(content), Shard: Shard{index, 2}}, "-") {
			return get(item.Checksum())
		}
		panic("no item")
	}
	for _, pair := range [][2]string{
		{dot(1), dot(2)}, {pages(1, 1), pages(2, 1)}, {idx("a", 1, 1, 1), idx("b", 1, 1, 1)}, {mis("ab"), mis("bb")}, {rowA, rowB},
	} {
		if first, again := sum(pair[0], 0), sum(pair[0], 0); first != again || first == sum(pair[1], 0) {
			t.Errorf("the checksums of %q are wrong", pair)
		}
	}
	if sum(pages(1, 2), 0) == sum(pages(1, 2), 1) {
		t.Error("two pages have one checksum")
	}
}

func TestBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const megabyte = 1 << 20
		b := newBudget(10 * megabyte)
		var held atomic.Int64
		var workers sync.WaitGroup
		for _, size := range []int64{4, 4, 4, 50, 4, 4} {
			workers.Go(func() {
				must(b.within(size*megabyte, func() error {
					if now := held.Add(size); now > 10 && now != size {
						t.Errorf("%d MB are held at once", now)
					}
					time.Sleep(time.Second)
					held.Add(-size)
					return nil
				}))
			})
		}
		workers.Wait()
	})
}

func TestImage(t *testing.T) {
	item := Image("../mine", "7", image.NewGray(image.Rect(0, 0, 2, 1)))
	check(t, []string{described(item), labelled(Image("", "", nil))}, "../mine _../mine 7=2x1[0 0]", "=!this is not an image")
}

// fuzzRead feeds variations of the seeds through the whole reader.
func fuzzRead(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		const maxItems = 100
		count := 0
		for item, err := range Read(fromStdin(string(data)), "-") {
			if err == nil && !filepath.IsLocal(item.Path) {
				t.Errorf("%s has the path %q", item.Name, item.Path)
			}
			// A list of paths may name any file of the machine.
			if err == nil && strings.HasPrefix(item.Name, StdinName) && item.content() == "" {
				t.Errorf("%s has neither content nor an error", item.Name)
			}
			if count++; count == maxItems {
				break
			}
		}
	})
}

func FuzzArchive(f *testing.F) {
	tree := dots("7/a.png")
	fuzzRead(f, tree.zip(), tree.tar()[:1024], gzipped(tree.tar()), rawZip(zip.FileHeader{UncompressedSize64: 5 << 30}),
		files{"a-images.idx": twoImages, "a-labels.idx": idx("ab", 2)}.zip())
}

func FuzzIDX(f *testing.F) { fuzzRead(f, twoImages, idx("a", 1, 1, 1, 1), idx("", 1, 300, 300)) }

func FuzzText(f *testing.F) {
	fuzzRead(f, "label,"+headings+"\n7,"+rowA+"\n", rowA+",7\n"+rowB+",0\n", "title\nfile;label\n\"a.png\";7\n", "label,string\n1,ab\n",
		"a,b\na,{c}\n", "2 2\n1 0\n0 1 1\n", "# note\n7\t{s{a}}\r\n", `{"string":"a","copy":1}`)
}
