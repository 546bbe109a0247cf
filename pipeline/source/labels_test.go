package source

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/sample"
)

func (fs files) with(more files) files {
	maps.Copy(fs, more)
	return fs
}

// crossed returns a tree with each of the lower folders in each of the upper ones.
func crossed(upper, lower string) files {
	tree := files{}
	for a := range strings.FieldsSeq(upper) {
		for b := range strings.FieldsSeq(lower) {
			tree["d/"+a+"/"+b+"/a.png"] = anyDot
		}
	}
	return tree
}

func TestTwoReadingsAreShownAndAFlagPicksOne(t *testing.T) {
	depth := func(n int) Options { return Options{LabelDepth: &n} }
	noisy := "1,9,2" + strings.Repeat(",50", 12) + ",3,4\n2,8,3" + strings.Repeat(",50", 12) + ",4,5\n"
	for _, test := range []struct {
		files         files
		inputs, doubt string
		picks         Options
		labels        string // the different ones, in order
	}{
		{crossed("process data decision", "ann bob"), "d", "data, decision, process or the folders within, ann, bob: choose with --label-depth 1 or --label-depth 2", depth(1), "data decision process"},
		{crossed("1 2 3", "circle square star"), "d", "1, 2, 3 or the folders within, circle, square, star", depth(2), "circle square star"},
		{crossed("upper lower", "a b"), "d", "--label-depth", depth(2), "a b"},
		{crossed("upper lower", "a b c d e f g h i j"), "d", "a, b, c, …", depth(1), "lower upper"},
		{dots("d/upper/A/a.png d/lower/a/a.png"), "d", "--label-depth", depth(2), "A a"},
		{dots("d/docs/a.png d/images/cat/a.png"), "d", "docs, images", depth(2), " cat"},
		{dots("7/ann/a.png 7/bob/a.png"), "7", "--label-depth 0 or --label-depth 1", depth(0), "7"},
		{dots("cat/a.png dog/ann/a.png"), "cat dog", "cat, dog or the folders within, ann", depth(0), "cat dog"},
		{dots("d/may/a.png d/june/a.png").with(files{"d/truth.csv": "may/a.png,7\njune/a.png,1\n"}), "d", `"june", from its folder, or "1", from truth.csv`, Options{LabelFile: "d/truth.csv"}, "1 7"},
		{dots("d/a.png").with(files{"d/a.csv": "a.png,7\n", "d/b.csv": "a.png,1\n"}), "d", "--labels", Options{LabelFile: "d/b.csv"}, "1"},
		{dots("d/a.png").with(files{"d/a.csv": "file,student,class,digit\na.png,ann,4b,7\n"}), "d", `"class" or "digit": choose with --label-column`, Options{LabelColumn: "digit"}, "7"},
		{dots("a.png").with(files{"a.csv": "a.png,7,ann\n"}), "a.csv", "column 2 or 3", Options{LabelColumn: "2"}, "7"},
		{files{"a.txt": "cat,aa\ndog,ab\n"}, "a.txt", "--label-column first or --label-column none", Options{LabelColumn: "first"}, "cat dog"},
		{files{"a.txt": "cat,aa\ndog,ab\n"}, "a.txt", "--label-column", Options{LabelColumn: "none"}, "a"},
		{files{"a.csv": "language,nom\nen,li\n"}, "a.csv", "--header-rows 1 or --header-rows 0", Options{HeaderRows: new(1)}, "en"},
		{files{"a.txt": "Values\t\nyes\tab\n"}, "a.txt", "--header-rows 1", Options{HeaderRows: new(1)}, "yes"},
		{files{"a.csv": noisy}, "a.csv", "the first column or the last", Options{LabelColumn: "last"}, "4 5"},
		{files{"a.txt": "de luca\nli\nsmith\njones\n"}, "a.txt", "--notation words or --notation characters", Options{Notation: sample.InCharacters}, "a"},
	} {
		test.files.write(t)
		read := func(opts Options) (labels []string, doubt error) {
			for item, err := range Read(opts, strings.Fields(test.inputs)...) {
				if err != nil {
					t.Errorf("%v: %v", test.files.names(), err)
				} else if labels == nil {
					doubt = item.Doubt()
				}
				labels = append(labels, item.Label)
			}
			return slices.Compact(slices.Sorted(slices.Values(labels))), doubt
		}
		if _, doubt := read(Options{}); !errors.As(doubt, new(*Refusal)) || !strings.Contains(doubt.Error(), test.doubt) {
			t.Errorf("%v: the doubt is %v, want %q", test.files.names(), doubt, test.doubt)
		}
		if labels, doubt := read(test.picks); doubt != nil || strings.Join(labels, " ") != test.labels {
			t.Errorf("%v: got %q, %v; want %q", test.files.names(), labels, doubt, test.labels)
		}
		for _, err := range Read(Options{PerClass: 1}, strings.Fields(test.inputs)...) {
			if !errors.As(err, new(*Refusal)) {
				t.Errorf("%v: PerClass went on with %v", test.files.names(), err)
			}
		}
	}
}

func TestPairsInACSVHaveOneOrder(t *testing.T) {
	files{"a.csv": "cat,aa\ndog,ab\ncow,ab\n", "b.csv": "a;01\nb;\n"}.write(t)
	check(t, dump(t, labelled, Options{}, "a.csv", "b.csv"), "cat=[a a]", "dog=[a b]", "cow=[a b]", "a=[0 1]", "b=[]")
	check(t, dump(t, label, Options{LabelColumn: "last"}, "a.csv"), "aa", "ab", "ab")
}

func TestATabFileHasOneOrderWhateverRepeats(t *testing.T) {
	opts := fromStdin("smith\tEn\njones\tEn\n")
	opts.Notice = func(message string) { t.Error(message) }
	check(t, dump(t, label, opts, "-"), "smith", "jones")
}

func TestOnlyAListedEmptyLabelIsABlankText(t *testing.T) {
	dots("d/a.png d/b.png").with(files{"d/labels.csv": "path,label\na.png,\n", "guesses.csv": "source,label\nd/a.png,\n", "list.csv": "d/a.png\n"}).write(t)
	check(t, dump(t, func(it Item) string { return fmt.Sprint(it.HasText()) }, Options{}, "d", "guesses.csv", "list.csv"), "true", "false", "false", "false")
}

func TestNegativeOptionsAreRefused(t *testing.T) {
	for _, opts := range []Options{{LabelDepth: new(-1)}, {HeaderRows: new(-1)}, {ImageSize: image.Pt(-4, -4)}} {
		check(t, dump(t, name, opts, "-"), "!a label depth…")
	}
}

func TestBatchesKeepTheirOwnLabels(t *testing.T) {
	dots("batch1/a.png batch2/a.png").with(files{"batch1/labels.csv": "a.png,7\n", "batch2/labels.csv": "a.png,1\n"}).write(t)
	check(t, dump(t, label, Options{}, "batch1", "batch2"), "7", "1")
}

func TestWholeTextsComeThroughExactly(t *testing.T) {
	texts := []string{"007", "12.50", "1,000", "-5", "12.00", "1e+03", "..7/3.."}
	set := files{"d/labels.csv": "path,label\n"}
	for i, text := range texts {
		set[fmt.Sprintf("d/%d.png", i)] = anyDot
		set["d/labels.csv"] += fmt.Sprintf("%d.png,%q\n", i, text)
	}
	set.write(t)
	for _, input := range []string{"d", "d/labels.csv"} {
		check(t, dump(t, Item.Text, Options{}, input), texts...)
		check(t, dump(t, label, Options{}, input), "007", "12.50", "1,000", "-5", "12", "1000", "..7/3..")
	}
}

func TestBoxes(t *testing.T) {
	tree := files{"a.pgm": "P2 3 2 255 1 2 3 4 5 6", "list.csv": "file,x,y,w,h,name\na.pgm,0,0,1,2,p\na.pgm,1,0,2,2,q\na.pgm,9,9,2,2,r\n"}
	tree.under("d").with(files{"d.tgz": gzipped(tree.tar())}).write(t)
	for _, input := range []string{"d", "d/list.csv", "d.tgz"} {
		check(t, dump(t, labelled, Options{}, input), "p=1x2[1 4]", "q=2x2[2 3 5 6]", "r=!the box (9,9)-(11,11) lies outside the image…")
	}
}

func TestSD19(t *testing.T) {
	dots("by_class/30/hsf_0/a.png by_class/30/hsf_4/a.png by_class/30/train_30/a.png by_class/4a/train_4a/a.png by_field/hsf_4/digit/30/a.png").write(t)
	for inputs, want := range map[string]string{
		"by_class/30/train_30 by_class/4a/train_4a": "30/train_30/a.png=0 4a/train_4a/a.png=J",
		"by_class/30/hsf_4":                         "a.png=0",
		"by_field/hsf_4/digit/30":                   "a.png=0",
		"by_field/hsf_4/digit":                      "30/a.png=0",
		"by_class":                                  "30/hsf_0/a.png=0 30/hsf_4/a.png=0 4a/train_4a/a.png=J",
		"by_class/30/hsf_0 by_class/30/train_30":    "hsf_0/a.png=0",
	} {
		check(t, dump(t, placed, Options{}, strings.Fields(inputs)...), strings.Fields(want)...)
	}
}

func TestFoldersOfMNISTAndQMNIST(t *testing.T) {
	images, labels := idx("\x05", 1, 1, 1), idx("\x07", 1)
	for _, set := range []files{
		{"t-images-idx3-ubyte": images, "t-images-idx3-ubyte.gz": gzipped(images), "t-labels-idx1-ubyte": labels, "t-labels-idx1-ubyte.gz": gzipped(labels)},
		{"qmnist-test-images-idx3-ubyte.gz": gzipped(images), "qmnist-test-labels-idx1-ubyte": labels, "qmnist-test-labels.tsv.gz": gzipped("7\t4\t2578\t69\t37\n")},
	} {
		raw := set.under("raw")
		inputs := raw.names()
		raw.with(files{"a.zip": set.zip()}).write(t)
		for _, inputs := range [][]string{{"raw"}, {"a.zip"}, inputs} {
			check(t, dump(t, labelled, Options{}, inputs...), "7=1x1[5]")
		}
	}
}

func TestRowsThatAreNoSquares(t *testing.T) {
	// rows draws a slanting stroke in each image, with the channels of a pixel side by side.
	rows := func(width, height int, ink, paper string) (text string) {
		for n := range 3 {
			text += fmt.Sprint(n + 1)
			for i := range width * height {
				if x, y := i%width, i/width; 2+n+y/8 <= x && x < 6+n+y/8 {
					text += ink
				} else {
					text += paper
				}
			}
			text += "\n"
		}
		return text
	}
	tall := fromStdin(rows(18, 32, ",255", ",0"))
	tall.ImageSize = image.Pt(18, 32)
	check(t, dump(t, labelled, tall, "-"), "1=18x32[0 0 255…", "2=18x32…", "3=18x32…")
	check(t, dump(t, labelled, fromStdin(rows(24, 24, ",255", ",0")), "-"), "1=24x24…", "2=24x24…", "3=24x24…")
	check(t, dump(t, labelled, fromStdin(rows(18, 32, ",255", ",0")), "-"), "!stdin: a row could be a grey image of 24×24, but its values line up every 18…")
	check(t, dump(t, labelled, fromStdin(rows(14, 14, ",200,0,0,255", ",0,0,0,255")), "-"), "!stdin: a row could be a grey image of 28×28…")
	picture := strings.Repeat(strings.Repeat("0,", 30)+"255,255,"+strings.Repeat("0,", 31)+"0\n", 80)
	check(t, dump(t, labelled, fromStdin(picture), "-"), "!stdin: this could be one image 64 pixels wide…")
}

func TestUnicodePathAndOldTar(t *testing.T) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	local, name := "\x86/a.png", "Ж/a.png"
	extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(name)), 0, 1}, crc32.ChecksumIEEE([]byte(local)))
	get(io.WriteString(get(archive.CreateHeader(&zip.FileHeader{Name: local, NonUTF8: true, Extra: append(extra, name...)})), anyDot))
	must(archive.Close())
	check(t, dump(t, placed, Options{Stdin: &buffer}, "-"), "Ж/a.png=Ж")

	v7 := []byte(dots("7/a.png").tar())
	clear(v7[257:512])
	sum := 0
	copy(v7[148:156], "        ")
	for _, b := range v7[:512] {
		sum += int(b)
	}
	copy(v7[148:], fmt.Sprintf("%06o\x00", sum))
	check(t, dump(t, placed, fromStdin(string(v7)), "-"), "7/a.png=7")
}

func TestEmptyClassesAndFilesAreNamed(t *testing.T) {
	dots("d/cat/a.png d/dog/a.png").with(files{"d/owl/.keep": "", "part.jsonl": ""}).write(t)
	for _, inputs := range []string{"d part.jsonl", "d/cat d/dog d/owl part.jsonl"} {
		var notices []string
		check(t, dump(t, label, Options{Notice: func(message string) { notices = append(notices, message) }}, strings.Fields(inputs)...), "cat", "dog")
		check(t, notices, "d/owl: this folder is empty, so it is no class", "part.jsonl: the file is empty")
	}
}

func TestFolderNamesAreReadBack(t *testing.T) {
	for _, label := range []string{"/", ".", "..", ".5", "%2F", "100%", `a\b`, "__MACOSX", "é"} {
		dots(FolderName(label) + "/a.png").write(t)
		check(t, dump(t, Item.Text, Options{}, "."), label)
	}
}

func TestVetSeesEveryFileThatIsRead(t *testing.T) {
	dots("scans/a.png listed.png").with(files{
		"scans/labels.csv": "a.png,7\n", "list.csv": "listed.png,7\n", "words/good.txt": "a",
		"a-images.idx": idx("a", 1, 1, 1), "a-labels.idx": idx("a", 1), "a.mis": mis("a"), "a.cls": "1\n37\n",
	}).write(t)
	inputs := strings.Fields("scans list.csv words a-images.idx a.mis")
	for target := range strings.FieldsSeq("scans/a.png scans/labels.csv list.csv listed.png words/good.txt a-images.idx a-labels.idx a.cls") {
		vet := func(path string) error {
			return map[string]error{target: os.ErrExist}[filepath.ToSlash(path)]
		}
		var last error
		for _, last = range Read(Options{Vet: vet, Shard: Shard{99, 100}}, inputs...) {
			if !errors.Is(last, os.ErrExist) || !errors.As(last, new(*Refusal)) {
				t.Errorf("%s: got %v", target, last)
			}
		}
		if last == nil {
			t.Errorf("%s was not shown", target)
		}
	}
}

func TestContextEndsAWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent, writer := io.Pipe()
	defer writer.Close()
	go cancel()
	check(t, dump(t, name, Options{Context: ctx, Stdin: silent}, "-"), "!stdin: context canceled")
}

func TestSamplesDoNotDependOnWorkers(t *testing.T) {
	var text strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&text, `{"label":%d,"string":"%b"}%.*s`+"\n", i%7, i, i%500/499, "x")
	}
	read := func(workers int) []string {
		return dump(t, described, Options{Stdin: strings.NewReader(text.String()), Workers: workers, PerClass: 400}, "-")
	}
	check(t, read(4), read(1)...)
}

func TestPagesUnderAnotherName(t *testing.T) {
	tree := files{"7/a.png": pages(1, 2), "7/b.png": dot(3)}
	tree.under("d").with(files{"d.zip": tree.zip(), "list.csv": "d/7/a.png,7\nd/7/b.png,7\n"}).write(t)
	for _, input := range []string{"d", "d.zip", "list.csv"} {
		check(t, dump(t, labelled, Options{}, input), "7=1x1[1]", "7=1x1[2]", "7=1x1[3]")
	}
}

func TestReadTable(t *testing.T) {
	files{"a.csv": "Fields\n\nName; X ;pattern\nage;1;\"\\d;\"\n;;\n", "b.csv": "name,x\na,1,2\n", "c.csv": "name,x,X\n"}.write(t)
	check(t, []string{fmt.Sprint(ReadTable("a.csv", "name", "x"))}, `[{4 map[name:age pattern:\d; x:1]}] <nil>`)
	check(t, []string{fmt.Sprint(ReadTable("a.csv", "y")), fmt.Sprint(ReadTable("b.csv", "x")), fmt.Sprint(ReadTable("c.csv", "x"))},
		"[] a.csv: it has no header with the columns y", "[] b.csv:2: the row has 3 cells…", `[] c.csv:1: two columns are headed "x"`)
}
