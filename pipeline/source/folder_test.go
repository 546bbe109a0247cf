package source

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestLayoutsOfFoldersAndArchives(t *testing.T) {
	for _, test := range []struct{ name, paths, labels string }{
		{"a folder of images", "images/a.png", "-"},
		{"a folder per class", "1/a.png 7/a.png z.png", "1 7 -"},
		{"flat", "a.png b.png", "- -"},
		{"any depth", "cat/a.png cat/x/y/b.png dog/x/c.png", "cat cat dog"},
		{"wrapped", "set/v2/cat/a.png set/v2/dog/a.png set/v2/z.png", "cat dog -"},
		{"one wrapped class", "set/7/a.png", "7"},
		{"splits", "test/a.png train/1/a.png train/7/a.png", "- 1 7"},
		{"splits among other folders", "docs/a.png test/7/a.png train/1/a.png", "- 7 1"},
		{"flat splits", "test/a.png train/a.png", "- -"},
		{"doubled splits", "testSet/testSet/a.png trainingSet/trainingSet/7/a.png", "- 7"},
		{"classes named as splits are", "car/a.png test_tube/a.png train/a.png", "car test_tube train"},
		{"classes that end as splits do", "blood_test/a.png eye_test/a.png urine_test/a.png", "blood_test eye_test urine_test"},
		{"splits within classes", "cat/test/a.png cat/train/a.png dog/train/a.png", "cat cat dog"},
		{"named splits", "mnist_test/1/a.png mnist_train/7/a.png", "1 7"},
		{"a class named data", "data/a.png process/a.png", "data process"},
		{"one part in each class", "cat/images/a.png dog/images/a.png", "cat dog"},
		{"escaped names", "%2E/a.png %2F/a.png 100%/a.png", ". / 100%"},
		{"Omniglot", "Greek/character01/a.png Greek/character02/a.png Latin/character01/a.png", "Greek/character01 Greek/character02 Latin/character01"},
		{"one alphabet", "Greek/character01/a.png Greek/character02/a.png", "character01 character02"},
		{"SD19", "30/hsf_0/a.png 37/hsf_4/a.png 37/train_37/a.png", "0 7 7"},
		{"SD19 by field", "by_field/hsf_0/digit/30/a.png by_field/hsf_0/upper/41/a.png by_field/hsf_4/digit/30/a.png", "0 A 0"},
		{"SD19 by name", "by_class/30/a.png by_class/31/a.png", "0 1"},
		{"names that look like codes", "4a/a.png 4b/a.png 5a/a.png", "4a 4b 5a"},
		{"SD19 merged", "by_merge/30/hsf_0/a.png by_merge/43_63/hsf_0/a.png", "0 C"},
		{"numbers that are not SD19", "30/a.png 31/a.png 41/x/a.png", "30 31 41"},
		{"an accent from macOS", "e\u0301/a.png o/a.png", "\u00e9 o"},
	} {
		t.Run(test.name, func(t *testing.T) {
			tree := dots(test.paths)
			all := tree.under("data")
			all["data.zip"], all["data.tar"], all["data.tgz"] = tree.zip(), tree.tar(), gzipped(tree.tar())
			all.write(t)
			var want []string
			for i, label := range strings.Fields(test.labels) {
				want = append(want, strings.Fields(test.paths)[i]+"="+strings.Trim(label, "-"))
			}
			for _, input := range []string{"data", "data.zip", "data.tar", "data.tgz"} {
				check(t, dump(t, placed, Options{}, input), want...)
			}
			check(t, dump(t, placed, fromStdin(all["data.zip"]), "-"), want...)
			check(t, dump(t, placed, fromStdin(all["data.tgz"]), "-"), want...)
		})
	}
}

func TestInputsThatAreClasses(t *testing.T) {
	dots(`d/1/a.png d/7/a.png d/loose.png shapes/bat/a.png shapes/cup/a.png shapes/README
		by_class/37/hsf_0/a.png sets/train/a.png sets/test/a.png scans/a.png`).write(t)
	for inputs, want := range map[string]string{
		"d/7":                                 "a.png=7",
		"d/7/a.png":                           "a.png=7",
		"d/1 d/7 d/loose.png":                 "1/a.png=1 7/a.png=7 loose.png=",
		"shapes/README shapes/bat shapes/cup": "bat/a.png=bat cup/a.png=cup",
		"shapes/bat/a.png shapes/cup/a.png":   "bat/a.png=bat cup/a.png=cup",
		"by_class/37":                         "hsf_0/a.png=7",
		"scans":                               "a.png=",
		"scans/a.png":                         "a.png=",
		"shapes d":                            "shapes/bat/a.png=bat shapes/cup/a.png=cup d/1/a.png=1 d/7/a.png=7 d/loose.png=",
		"sets/test sets/train":                "test/a.png= train/a.png=",
	} {
		t.Run(inputs, func(t *testing.T) {
			check(t, dump(t, placed, Options{}, strings.Fields(inputs)...), strings.Fields(want)...)
		})
	}
}

func TestDoubtfulLayoutIsNoticed(t *testing.T) {
	dots("data/upper/A/a.png data/lower/b/a.png").write(t)
	var notices []string
	opts := Options{Notice: func(message string) { notices = append(notices, message) }}
	check(t, dump(t, label, opts, "data"), "lower", "upper")
	opts.LabelPattern = regexp.MustCompile(`([^/]+)/[^/]+$`)
	check(t, dump(t, label, opts, "data"), "b", "A")
	check(t, notices, "data: each top folder is one class…")

	dots("data/cat/ann/a.png data/dog/bob/a.png").write(t)
	opts.LabelPattern, notices = nil, nil
	check(t, dump(t, label, opts, "data/cat", "data/dog"), "ann", "bob")
	if len(notices) != 1 || !strings.Contains(notices[0], "the classes are taken from within each input") {
		t.Errorf("the notices are %q", notices)
	}
}

func TestTablesLabelTheImagesBesideThem(t *testing.T) {
	for _, test := range []struct {
		images string
		tables files
		want   string
	}{
		{"a.png b.png", files{"labels.csv": "a.png,7\n"}, "7 -"},
		{"set/Img/a.png", files{"set/english.csv": "image,label\nImg/a.png,7\n"}, "7"},
		{"scans/a.png", files{"truth.tsv": "a.png\t7\n"}, "7"},
		{"scans/a.png", files{"truth.csv": `C:\me\data\scans\a.png,7`}, "7"},
		{"test/a.png train/a.png", files{"train_labels.csv": "a.png,7\n", "test.csv": "a.png\n", "test_submission.csv": "a.png,0\n"}, "- 7"},
		{"cat/a.png dog/a.png", files{"guesses.csv": "source,label\ncat/a.png,7\n", "who.csv": "file,writer\ncat/a.png,ann\n"}, "cat dog"},
		{"cat/a.png dog/a.png", files{"labels.csv": "cat/a.png,cat\n", "pieces-1.csv": "path,label\ndog/a.png,7\n"}, "cat dog"},
		{"a.png b.png", files{"labels.csv": "a.png,7\n", "guesses.csv": "source,label\na.png,1\nb.png,1\n"}, "7 -"},
		{"june/a.png may/a.png", files{"june/labels.csv": "a.png,7\n", "may/labels.csv": "path,label\na.png,1\n"}, "7 1"},
		{"ann/x/a.png bob/x/a.png bob/y/a.png", files{"labels.csv": "ann/x/a.png,1\nbob/x/a.png,2\n"}, "1 2 -"},
	} {
		tree := dots(test.images)
		maps.Copy(tree, test.tables)
		all := tree.under("data")
		all["data.zip"], all["data.tgz"] = tree.zip(), gzipped(tree.tar())
		all.write(t)
		for _, input := range []string{"data", "data.zip", "data.tgz"} {
			check(t, dump(t, func(it Item) string { return cmp.Or(it.Label, "-") }, Options{}, input), strings.Fields(test.want)...)
		}
	}
}

func TestLabelFileOverridesFolders(t *testing.T) {
	files{"data/may/a.png": anyDot, "data/june/a.png": anyDot, "truth.csv": "data/may/a.png,7\njune/a.png,1\n", "words": "abc"}.write(t)
	check(t, dump(t, label, Options{LabelFile: "truth.csv"}, "data"), "1", "7")
	check(t, dump(t, label, Options{LabelFile: "words"}, "data"), "!data: label file words: it is not a table of image files…")
}

func TestTextFilesInFolders(t *testing.T) {
	files{
		"classes/bad/a.txt": "b", "classes/good/a.txt": "a", "classes/README.txt": "c", "7/bad.txt": "b", "7/good.txt": "a",
		"set/raw/all.tsv": "good\ta", "set/raw/notes.txt": "c", "set/raw/sizes.csv": "1,2,3", "set/raw/test.csv": rowA,
	}.write(t)
	for _, inputs := range []string{"classes", "classes/bad classes/good", "classes/bad/a.txt classes/good/a.txt", "7/bad.txt 7/good.txt"} {
		check(t, dump(t, labelled, Options{}, strings.Fields(inputs)...), "bad=[b]", "good=[a]")
	}
	check(t, dump(t, labelled, Options{}, "set"), "good=[a]", "="+imageA)
}

func TestLabelPattern(t *testing.T) {
	dots("data/w3/7_a.png data/w3/b.png").write(t)
	for pattern, want := range map[string][]string{`^(\d)_`: {"7", ""}, `\d`: {"7", "3"}, `^(w\d)/`: {"w3", "w3"}} {
		check(t, dump(t, label, Options{LabelPattern: regexp.MustCompile(pattern)}, "data"), want...)
	}
}

func TestClutterIsNoClassAndNoError(t *testing.T) {
	var photo bytes.Buffer
	must(jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 2, 1)), nil))
	tree := files{
		"set/1/A.PNG": dot(1), "set/1/jpeg.png": photo.String(), "set/7/no-extension": dot(7),
		"set/7/.ipynb_checkpoints/a.png": anyDot, "set/.DS_Store": "\x00\x00\x00\x01Bud1", "__MACOSX/set/._a.png": "\x00\x05",
		"set/7/Thumbs.db": "\xd0\xcf", "README.md": "# Digits", "docs/notes.txt": "abc", "set/old.jsonl": `{"string":"a"}`,
	}
	all := tree.under("data")
	all["data.zip"], all["data.tgz"] = tree.zip(), gzipped(tree.tar())
	all.write(t)
	for _, input := range []string{"data", "data.zip", "data.tgz"} {
		skipped := 0
		check(t, dump(t, labelled, Options{Skipped: func(string) { skipped++ }}, input), "1=1x1[1]", "1=2x1[0 0]", "7=1x1[7]")
		if skipped != 7 {
			t.Errorf("%s: %d skipped, want 7", input, skipped)
		}
	}
}

func TestLinks(t *testing.T) {
	dots("data/1/a.png data/7/a.png store/9/a.png other/a.png").write(t)
	for link, target := range map[string]string{
		"data/loop": ".", "data/1/up": "../..", "data/1/across": "../7", "data/7/back": "../1", "data/7/self": "self",
		"data/9": "../store/9", "store/9/again": "../9", "data/7/b.png": "../../other/a.png", "data/7/c.png": "gone",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	check(t, dump(t, labelled, Options{}, "data"), "1=1x1[1]", "7=1x1[1]", "7=1x1[1]", "7=!no such file or directory", "9=1x1[1]")
}

func TestExclude(t *testing.T) {
	dots("data/cat/a.png data/cat/b.png data/out/cat/a.png").write(t)
	check(t, dump(t, placed, Options{Exclude: []string{"data/out/", "./data/cat/b.png", "not/yet"}}, "data"), "cat/a.png=cat")
}

func TestBadFilesCostOnlyThemselves(t *testing.T) {
	files{
		"data/a.png": "", "data/b.png": anyDot[:40], "data/c.jpg": "hello", "data/d.pdf": "%PDF-1.4", "data/e.zip": "PK\x03\x04",
		"data/f.png": pages(1, 2), "data/g.7z": "7z\xbc\xaf\x27\x1c", "data/z.png": anyDot,
		"none/docs/README": "", "empty": "", "text.png": "hello", "lost.tar.gz": "<html>Not found</html>", "noise": "\x00\x01\x02\xff",
	}.write(t)
	check(t, dump(t, labelled, Options{}, "data", "none", "empty", "text.png", "lost.tar.gz", "noise", "missing"),
		"=!the file is empty", "=!the PNG file is cut short", "=!not an image…", "!data/d.pdf: this program reads no PDF…",
		"!data/e.zip: the zip file is damaged or truncated", "=1x1[1]", "=1x1[2]", "!data/g.7z: 7z is not supported…", "=1x1[1]",
		"!text.png: not an image…",
		"!lost.tar.gz: the file is damaged…", "!noise: not an image…", "!missing: …")
}

func TestPagesOfTIFF(t *testing.T) {
	files{"data/7/scan.tif": pages(1, 2, 3), "data/7/z.tif": pages(4)}.write(t)
	want := []string{
		"data/7/scan.tif#1 7/scan#1.tif 7=1x1[1]", "data/7/scan.tif#2 7/scan#2.tif 7=1x1[2]",
		"data/7/scan.tif#3 7/scan#3.tif 7=1x1[3]", "data/7/z.tif 7/z.tif 7=1x1[4]",
	}
	check(t, dump(t, described, Options{}, "data"), want...)
	check(t, dump(t, described, Options{PerClass: 2}, "data"), want[:2]...)
	check(t, dump(t, labelled, fromStdin(pages(5, 6)), "-"), "=1x1[5]", "=1x1[6]")
}
