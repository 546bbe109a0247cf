// Bench times glyphgram beside its peers, and prints the tables of
// docs/performance.md. Run it in a checkout, on an idle Unix machine:
//
//	go run ./tools/bench
//
// Its -run flag selects rows by table and name. The tables are peers, growth and
// mnist, which is the slowest:
//
//	go run ./tools/bench -run '^(peers|growth)/'
//	go run ./tools/bench -run 'peers/thin.*page'
//
// It downloads MNIST, and draws its other inputs into a cache on the first run. A
// row that lacks one of these Debian packages says so:
//
//	time g++ imagemagick libopencv-imgproc-dev libleptonica-dev libfst-dev
//	python3-opencv python3-skimage
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	cache   string
	pythons = []string{"/usr/bin/python3"}
)

func main() {
	log.SetFlags(0)
	userCache, _ := os.UserCacheDir() // without one, the working directory serves
	flag.StringVar(&cache, "cache", filepath.Join(userCache, "glyphgram-bench"), "the `folder` for inputs and compiled peers")
	selected := regexp.MustCompile("")
	flag.Func("run", "time only the rows whose table/name matches this `regexp`", func(text string) (err error) {
		selected, err = regexp.Compile(text)
		return err
	})
	flag.Func("python", "also time the peers in this `interpreter`; may be repeated", func(path string) error {
		pythons = append(pythons, path)
		return nil
	})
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
	describeMachine(os.Stdout)
	var failed []string
	for _, t := range []table{peerTable(), growthTable(), mnistTable()} {
		failed = append(failed, t.print(os.Stdout, selected)...)
	}
	os.RemoveAll(scratch)
	if len(failed) > 0 {
		log.Fatalf("these rows failed:\n%s", strings.Join(failed, "\n"))
	}
}
