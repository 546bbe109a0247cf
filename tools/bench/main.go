// Bench times glyphgram beside its peers, and prints tables in Markdown. Run it in
// a checkout, on an idle Unix machine:
//
//	go run ./tools/bench
//	go run ./tools/bench -run 'peers/thin.*page'
//
// Its -run flag selects rows by table and name. The tables are peers, growth and
// mnist. What they need, and the method, are in docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	cache   string
	pythons = []string{"/usr/bin/python3"}
	ppocr   string
	release string
)

func main() {
	log.SetFlags(0)
	userCache, _ := os.UserCacheDir() // without one, the working directory serves
	flag.StringVar(&cache, "cache", filepath.Join(userCache, "glyphgram-bench"), "the `folder` for inputs and compiled peers")
	selected := regexp.MustCompile("^(peers|growth)/")
	flag.Func("run", "time only the rows whose table/name matches this `regexp` (default "+selected.String()+")", func(text string) (err error) {
		selected, err = regexp.Compile(text)
		return err
	})
	flag.Func("python", "also time the peers in this `interpreter`; may be repeated", func(path string) error {
		pythons = append(pythons, path)
		return nil
	})
	flag.StringVar(&ppocr, "ppocr", "", "the `command` that reads a folder of fields with PP-OCRv4")
	flag.StringVar(&release, "release", "", "the `program` of glyphgram 0.1.0")
	lone := flag.String("lone", "", "run only glyphgram's side of the `race`, and report as a peer's driver does")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q: select rows with -run", flag.Arg(0))
	}

	if err := os.MkdirAll(cache, 0o777); err != nil {
		log.Fatal(err)
	}
	var err error
	if scratch, err = os.MkdirTemp(cache, "run-"); err != nil {
		log.Fatal(err)
	}
	if *lone != "" {
		err = runAlone(os.Stdout, *lone)
	} else {
		err = printTables(os.Stdout, selected)
	}
	os.RemoveAll(scratch)
	if err != nil {
		log.Fatal(err)
	}
}

func printTables(w io.Writer, selected *regexp.Regexp) error {
	describeMachine(w)
	var failed []string
	for _, t := range []table{peerTable(), growthTable(), mnistTable()} {
		failed = append(failed, t.print(w, selected)...)
	}
	if len(failed) > 0 {
		return fmt.Errorf("these rows failed:\n%s", strings.Join(failed, "\n"))
	}
	return nil
}
