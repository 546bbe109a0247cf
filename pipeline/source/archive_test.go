package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestZipHasTheOrderOfItsFolder(t *testing.T) {
	tree := dots("a/x.png a-b/x.png a.png a/b/x.png a/b.png B/x.png")
	all := tree.under("data")
	all["data.zip"] = tree.zip()
	all.write(t)
	check(t, dump(t, placed, Options{}, "data.zip"), dump(t, placed, Options{}, "data")...)
}

func TestLargeMembersOutliveTheIteration(t *testing.T) {
	large := func(grey string) string { return "P5 300 300 255\n" + strings.Repeat(grey, 300*300) }
	tree := files{"1/a.pgm": large("\x01"), "2/a.pgm": large("\x02"), "3/a": gzipped(large("\x03"))}
	all := files{"a.zip": tree.zip(), "a.tar": tree.tar(), "a.tgz": gzipped(tree.tar()), "b.tgz": gzipped(files{"a.zip": tree.zip()}.tar())}
	all.write(t)
	for input := range all {
		check(t, dump(t, labelled, Options{}, input), "1=300x300[1 1…", "2=300x300[2 2…", "3=300x300[3 3…")
	}
}

func TestDataSetsWithinArchives(t *testing.T) {
	set := files{"raw/a-images-idx3-ubyte.gz": gzipped(idx("\x05", 1, 1, 1)), "raw/a-labels-idx1-ubyte": idx("\x07", 1), "raw/b.cls": "1\n41\n", "raw/b.mis": mis("\x06")}
	files{"a.zip": set.zip(), "a.tgz": gzipped(set.tar()), "classes/1/a.zip": dots("x/a.png").zip(), "classes/2/a.png": anyDot, "classes/3/a.png": anyDot}.write(t)
	check(t, dump(t, labelled, Options{}, "a.zip", "a.tgz"), "7=1x1[5]", "A=1x1[6]", "7=1x1[5]", "A=1x1[6]")
	check(t, dump(t, placed, Options{}, "classes"), "1/a.zip/x/a.png=1", "2/a.png=2", "3/a.png=3")
}

func TestArchiveOfOneFolderIsNoClassByItself(t *testing.T) {
	files{"cat.zip": dots("cat/a.png").zip(), "dog.tar.gz": gzipped(dots("dog/a.png").tar())}.write(t)
	check(t, dump(t, label, Options{}, "cat.zip"), "")
	check(t, dump(t, label, Options{}, "dog.tar.gz"), "")
	check(t, dump(t, label, Options{}, "cat.zip", "dog.tar.gz"), "cat", "dog")
}

func TestMembersStayInsideTheTree(t *testing.T) {
	tree := dots(`../../a.png /b.png 7\c.png 8/../../d.png ` + "\x82/e.png")
	check(t, dump(t, placed, fromStdin(tree.zip()), "-"), "7/c.png=7", "a.png=", "b.png=", "d.png=", "é/e.png=é")
}

// rawZip holds a good image and one with the given header and no data.
func rawZip(header zip.FileHeader) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	header.Name = "a.png"
	get(archive.CreateRaw(&header))
	get(io.WriteString(get(archive.Create("b.png")), anyDot))
	must(archive.Close())
	return buffer.String()
}

func TestBadZipMemberCostsOnlyItself(t *testing.T) {
	for want, header := range map[string]zip.FileHeader{
		"=!the file is encrypted…":                         {Flags: 1},
		"=!zip compression method 12 is not supported…":    {Method: 12},
		"=!the file is damaged within the zip file":        {CRC32: 1},
		"!stdin/a.png: the file is larger than the limit…": {UncompressedSize64: 5 << 30},
	} {
		check(t, dump(t, labelled, fromStdin(rawZip(header)), "-"), want, "=1x1[1]")
	}
}

func TestZip64Directory(t *testing.T) {
	const count = 1<<16 + 1
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for i := range count {
		get(archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("%05d.png", count-1-i)}))
	}
	must(archive.Close())
	seen := 0
	for item, err := range Read(Options{Stdin: &buffer}, "-") {
		if want := fmt.Sprintf("%05d.png", seen); err != nil || item.Path != want {
			t.Fatalf("got %q, %v; want %q", item.Path, err, want)
		}
		seen++
	}
	if seen != count {
		t.Errorf("%d items, want %d", seen, count)
	}
}

func TestArchiveLimits(t *testing.T) {
	nested := dots("a.png").zip()
	for range MaxNesting - 1 {
		nested = files{"a.zip": nested}.zip()
	}
	check(t, dump(t, labelled, fromStdin(nested), "-"), "=1x1[1]")
	check(t, dump(t, labelled, fromStdin(gzipped(nested)), "-"), "!stdin/a.zip/a.zip/a.zip/a.zip: archives are nested deeper than…")

	var bomb bytes.Buffer
	must(tar.NewWriter(&bomb).WriteHeader(&tar.Header{Name: "zeros", Size: 4 << 30}))
	files{"bomb.tgz": gzipped(bomb.String())}.write(t)
	check(t, dump(t, name, Options{}, "bomb.tgz"), "!bomb.tgz: zeros: it unpacks to more than the limit…")

	r := reader{allowance: 100}
	if err := inMemory(gzipped(strings.Repeat("a", 101))).read(r.unpacking(checkEnd)); err == nil {
		t.Error("a gzip stream went past its allowance")
	}
}

func TestTruncatedTarGivesWhatItHas(t *testing.T) {
	whole := dots("a.png b.png").tar()
	files{"a.tar": whole[:1024+100], "a.tgz": gzipped(whole[:1024+100])}.write(t)
	check(t, dump(t, labelled, Options{}, "a.tar", "a.tgz"), "=1x1[1]", "!a.tar: the file is truncated", "=1x1[1]", "!a.tgz: the file is truncated")
}
