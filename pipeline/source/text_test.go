package source

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// savedAs rewrites text in ways that must not change what it says.
var savedAs = map[string]func(string) string{
	"as it is":    func(s string) string { return s },
	"CR LF":       strings.NewReplacer("\n", "\r\n").Replace,
	"CR":          strings.NewReplacer("\n", "\r").Replace,
	"blank lines": strings.NewReplacer("\n", "\n \n").Replace,
	"end spaces":  strings.NewReplacer("\n", " \n").Replace,
	"no last LF":  func(s string) string { return strings.TrimSuffix(s, "\n") },
	"BOM":         func(s string) string { return "\ufeff" + s },
	"UTF-16": func(s string) string {
		return get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
	},
	"in a ``` box": func(s string) string { return "```text\n" + s + "```\n" },
	"gzip":         gzipped,
}

// Rows of 4×4 pixels, and their header.
const (
	rowA     = "0,0,200,0,9,0,0,0,0,0,0,0,0,0,0,0"
	rowB     = "0,0,0,100,0,0,0,0,0,0,0,0,0,0,0,0"
	imageA   = "4x4[0 0 200 0 9 0]"
	imageB   = "4x4[0 0 0 100 0 0]"
	headings = "p0,p1,p2,p3,p4,p5,p6,p7,p8,p9,p10,p11,p12,p13,p14,p15"
)

func TestTextFormats(t *testing.T) {
	files{"img/a.png": dot(1), "img/b, c.png": dot(2), "img/bare": dot(3)}.write(t)
	rows := strings.NewReplacer("A", rowA, "B", rowB, "H", headings).Replace
	both := []string{"7=" + imageA, "2=" + imageB}
	listed := []string{"7=1x1[1]", "2=1x1[2]"}
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"JSON Lines", `{"label":"é","string":"ab"}` + "\n" + `{"label":7,"tree":"{s{a}}"}` + "\n", []string{"é=[a b]", "7={s{a}}"}},
		{"Abbadingo", "3 12\n1 2 0 11\n1 0\n-1 1 0\n", []string{"1=[0 11]", "1=[]", "=[0]"}},
		{"Abbadingo below a comment", "# made by hand\n1 2\n0 1 1\n", []string{"0=[1]"}},
		{"strings", "ab\n01|2\n", []string{"stdin=[a b]", "stdin=[0 1 | 2]"}},
		{"strings that start as Abbadingo does", "1 2\n3 4\n5 6\n", []string{"stdin=[1 2]", "stdin=[3 4]", "stdin=[5 6]"}},
		{"strings that start as comments do", "# a #\n# b #\n", []string{"stdin=[# a #]", "stdin=[# b #]"}},
		{"labelled strings", "yes\tae\u0301\nno\t\n", []string{"yes=[a é]", "no=[]"}},
		{"words", "open close\nopen\n", []string{"stdin=[open close]", "stdin=[open]"}},
		{"trees", "7\t{s{a}{b}}\n1 {a}\n{\"x\"}\n", []string{"7={s{a}{b}}", "1={a}", `={"x"}`}},
		{"trees with commas", "{s{,}}\n{s{,}}\n", []string{"stdin={s{,}}", "stdin={s{,}}"}},
		{"numbers with commas", "1,000\n2,500\n", []string{"stdin=[1 , 0 0 0]", "stdin=[2 , 5 0 0]"}},
		{"names with commas", "Smith, John\nSmith, Ann\n", []string{"stdin=[Smith, John]", "stdin=[Smith, Ann]"}},
		{"a letter and a word", "a cat\na dog\n", []string{"stdin=[a cat]", "stdin=[a dog]"}},
		{"lines that end in a tab", "ab\t\nba\t\n", []string{"stdin=[a b]", "stdin=[b a]"}},
		{"a label before a tab, however long", "smith\tEn\njones\tEn\nli\tZh\n", []string{"smith=[E n]", "jones=[E n]", "li=[Z h]"}},
		{"a lone string of two numbers", "0 1\n", []string{"stdin=[0 1]"}},
		{"PAutomaC", "3 8\n0\n2 4 7\n1 5\n", []string{"stdin=[]", "stdin=[4 7]", "stdin=[5]"}},
		{"an accent apart in JSON", `{"label":"cafe\u0301","string":"a"}` + "\n", []string{"café=[a]"}},
		{"a header of other words", "language,name\nen,li\n", []string{"en=[l i]"}},
		{"a row of units", "label,string\n-,\n1,ab\n", []string{"1=[a b]"}},
		{"a class named as units are", "label,string\n-,\n-,ab\n", []string{"-=[]", "-=[a b]"}},
		{"a total", "label,string\n1,ab\nTotal,1\n", []string{"1=[a b]"}},
		{"a class named as a total is", "label,string\ntotal,0\ntotal,1\n", []string{"total=[0]", "total=[1]"}},
		{"trees before their labels", "{s{a}}\t7\n", []string{"7={s{a}}"}},
		{"pairs with a header", "word,language\nab,en\nb,en\n", []string{"en=[a b]", "en=[b]"}},
		{"pairs with a space", "+ ab\n+ aa\n- ba\n", []string{"+=[a b]", "+=[a a]", "-=[b a]"}},
		{"a header above tabs", "Class\tCode\n7\tab\n", []string{"7=[a b]"}},
		{"a label that is no header", "class\tab\nid\ta\nclass\tb\n", []string{"class=[a b]", "id=[a]", "class=[b]"}},
		{"a title above tabs", "My strings\t\n7\tab\n", []string{"7=[a b]"}},
		{"a first line without its label", "a\n7\tab\n7\tb\n", []string{"=[a]", "7=[a b]", "7=[b]"}},
		{"a lone word first", "open\nopen close\n", []string{"stdin=[open]", "stdin=[open close]"}},
		{"characters before words", "01\n0 1 10\n", []string{"stdin=[0 1]", "stdin=[0 1 10]"}},
		{"quoted pairs", "\"yes\"\t\"ab\"\n", []string{"yes=[a b]"}},
		{"MLRegTest", "ab\tTRUE\nb\tFALSE\n", []string{"TRUE=[a b]", "FALSE=[b]"}},
		{"table of strings", "id;String;Label\n1;ab;yes\n", []string{"yes=[a b]"}},

		{"Kaggle", rows("label,H\n7,A\n2,B\n"), both},
		{"Kaggle's test set", rows("H\nA\nB\n"), []string{"=" + imageA, "=" + imageB}},
		{"label first", rows("7,A\n2,B\n"), both},
		{"label last", rows("A,7\nB,2\n"), both},
		{"word last", rows("A,cat\nB,dog\n"), []string{"cat=" + imageA, "dog=" + imageB}},
		{"no label", rows("A\nB\n"), []string{"=" + imageA, "=" + imageB}},
		{"row numbers", rows("id,H\n0,A\n"), []string{"=" + imageA}},
		{"pandas", rows(",0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16\n0,A,7.0\n1,B,2e+00\n"), both},
		{"spreadsheet", strings.ReplaceAll(rows("My digits,,\n\nH,Class,\nA,7,\n,,,\nH,Class,\nB,\"2\",\n"), ",", ";"), both},
		{"columns out of order", "p1,p0" + headings[5:] + "\n50,60" + rowB[3:] + "\n", []string{"=4x4[60 50 0 100 0 0]"}},
		{"fractions", "7\t" + strings.Repeat("0,0\t", 2) + "1,0\t0,2" + strings.Repeat("\t0", 12) + "\n", []string{"7=4x4[0 0 255 51 0 0]"}},
		{"pixels in one cell", "emotion,pixels\n7," + strings.ReplaceAll(rowA, ",", " ") + "\n", both[:1]},
		{"pixels in a list", rows("image,label\n\"[A]\",7\n"), both[:1]},
		{"pixels in one cell without a header", "7,0 0 200" + strings.Repeat(" 0", 61) + "\n", []string{"7=8x8[0 0 200 0 0 0]"}},
		{"units and a total", rows("label,H\n-" + strings.Repeat(",px", 16) + "\n7,A\n2,B\nTotal,A\n"), both},
		{"postal digits", "6.0000 -1 -1 1.0" + strings.Repeat(" -1", 61) + "\n", []string{"6=8x8[0 0 255 0 0 0]"}},

		{"paths", "img/a.png,7\n\"img/b, c.png\",2\n", listed},
		{"paths from Windows", "Digit;File\n7;img\\a.png\n2;img\\b, c.png\n", listed},
		{"paths and more", "Scans of May\nid,file,note,label\n1,img/a.png,\"two\nlines\",7\n2,\"img/b, c.png\",,2\n", listed},
		{"paths and spaces", "img/a.png 7\n", listed[:1]},
		{"paths without extensions", "path,label\nimg/bare,7\n", []string{"7=1x1[3]"}},
		{"paths alone", "img/a.png\n./img/a.png\n", []string{"=1x1[1]", "=1x1[1]"}},
	} {
		for way, save := range savedAs {
			t.Run(test.name+"/"+way, func(t *testing.T) {
				check(t, dump(t, labelled, Options{Stdin: iotest.OneByteReader(strings.NewReader(save(test.text)))}, "-"), test.want...)
			})
		}
	}
}

func TestBadLinesCostOnlyThemselves(t *testing.T) {
	dots("a.png").write(t)
	for text, want := range map[string][]string{
		"{\"string\":\n\n{\"string\":\"a\"}":                    {"!stdin:1: not a sample…", "=[a]"},
		"[\n{\"string\":\"a\"}\n]":                              {"!stdin: this is a JSON array…"},
		"{a}\r\n\r\n{s{a}\r\n{b}":                               {"stdin={a}", "!stdin:3: unbalanced tree…", "stdin={b}"},
		"3 2\n1 2 0\n1 1 0":                                     {`!stdin:2: the length is given as "2", but 1 symbols follow`, "1=[0]", "!stdin: the first line announces 3 strings, but there are 2"},
		"a\ncaf\xe9\nb":                                         {"stdin=[a]", "!stdin:2: the line is not UTF-8…", "stdin=[b]"},
		"A,x" + rowA[1:] + "\n2," + rowB + "\n3,0\n":            {`A=!column 2: "x" is not a number`, "2=" + imageB, "3=!the row has 2 cells, but the table has 17 columns"},
		rowA + ",0,0\n":                                         {"!stdin: a row has 18 pixels, which is no square image…"},
		strings.Repeat(rowA+"\n", 16):                           {"!stdin: this could be one image 16 pixels wide…"},
		"P2 1 1 9 1\nP2 1 1 9 2\n":                              {"=!a Netpbm file of several images…"},
		"b.txt,1\na.png,7\na.png,7\n,7\na.png,7,8\n\"a.png,7\n": {"1=!no such file…", "7=1x1[1]", "7=1x1[1]", "!stdin:4: the row names no file", "!stdin:5: the row has 3 cells…", "!stdin:6: a quote is opened and not closed"},
	} {
		check(t, dump(t, labelled, fromStdin(text), "-"), want...)
	}
}

func TestLineLimit(t *testing.T) {
	long := strings.Repeat("a", MaxLineBytes+smallBytes)
	check(t, dump(t, name, fromStdin("a\n"+long+"\r\nb"), "-"), "stdin:1", "!stdin: line 2: the line is longer than the limit…")
}

func TestCutGzipGivesNoHalfLine(t *testing.T) {
	var text strings.Builder
	for i := range 30_000 {
		fmt.Fprintf(&text, "%06d\n", i)
	}
	packed := gzipped(text.String())
	got := dump(t, func(it Item) string { return it.Sample.String.String() }, fromStdin(packed[:len(packed)*3/4]), "-")
	check(t, got[len(got)-2:], fmt.Sprintf("%06d", len(got)-2), "!stdin: the file is truncated")
}

func TestLabelLastAfterManyZeros(t *testing.T) {
	got := dump(t, labelled, fromStdin(strings.Repeat(rowA+",0\n", 300)+rowB+",1\n"), "-")
	check(t, got[299:], "0=…", "1="+imageB)
}

// A space in a cell sends its row the long way.
func TestPlainRowsEqualPaddedOnes(t *testing.T) {
	for _, end := range []string{"0", "16", "17", "255", "256", "1000", "", "0,", "0,1", "-1"} {
		text := "7," + rowA + "\n2,0,0,9" + strings.Repeat(",0", 12) + "," + end + "\n"
		check(t, dump(t, labelled, fromStdin(text), "-"), dump(t, labelled, fromStdin(strings.ReplaceAll(text, ",", ", ")), "-")...)
	}
}

func TestLabelColumn(t *testing.T) {
	files{"a.png": anyDot, "list.csv": "file,who,what\na.png,ann,7\n"}.write(t)
	for column, want := range map[string]string{"What": "7", "2": "ann", "last": "7", "none": "", "9": `!list.csv: the table has no column "9"…`} {
		check(t, dump(t, label, Options{LabelColumn: column}, "list.csv"), want)
	}
}

func TestPathsStartFromTheTable(t *testing.T) {
	files{"set/7/a.png": dot(1), "b.png": dot(2), "set/list.csv": "7/a.png,7\n../b.png,..\n", "set/train.csv": "c.png,3\n", "set/train/c.png": dot(3)}.write(t)
	check(t, dump(t, described, Options{}, filepath.FromSlash("set/list.csv")), "set/7/a.png 7/a.png 7=1x1[1]", "b.png %2E./_../b.png ..=1x1[2]")
	check(t, dump(t, described, Options{}, filepath.FromSlash("set/train.csv")), "set/train/c.png 3/c.png 3=1x1[3]")
}
