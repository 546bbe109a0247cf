package main

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

//go:embed peers/*.cc peers/*.h peers/*.py
var drivers embed.FS

var driverFolder = fresh("drivers", func(path string) error { return os.CopyFS(path, drivers) })

// libraries holds what g++ needs for each C++ driver.
var libraries = map[string]string{
	"contours":  "-I/usr/include/opencv4 -lopencv_imgproc -lopencv_core",
	"leptonica": "-llept",
	"openfst":   "-lfst -ldl",
}

// cpp runs the driver peers/NAME.cc.
func cpp(name string, inputs ...input) job {
	// Compiling is slow, so the program is kept until its sources change.
	sum := crc32.NewIEEE()
	headers, _ := fs.Glob(drivers, "peers/*.h")
	for _, file := range append(headers, "peers/"+name+".cc") {
		text, _ := drivers.ReadFile(file) // g++ reports a missing one
		sum.Write(text)
	}
	compiled := cached(fmt.Sprintf("%s-%x", name, sum.Sum32()), from(driverFolder, func(folder, path string) error {
		args := []string{"-O3", "-DNDEBUG", "-std=c++17", "-o", path, filepath.Join(folder, "peers", name+".cc")}
		return run("g++", append(args, strings.Fields(libraries[name])...)...)
	}))
	return driver("", append([]input{compiled}, inputs...))
}

// python runs a job of peers/driver.py in each interpreter, and takes the fastest.
func python(name string, inputs ...input) job {
	script := derive(driverFolder, func(folder string) (string, error) { return filepath.Join(folder, "peers", "driver.py"), nil })
	var jobs []job
	for _, interpreter := range pythons {
		jobs = append(jobs, driver("? ? "+name, append([]input{given(interpreter), script}, inputs...)))
	}
	return fastest(jobs...)
}

// driver runs a program that times itself.
func driver(words string, inputs []input) job {
	return sync.OnceValues(func() (result, error) {
		_, output, err := launch(words, inputs...)
		if err != nil {
			log.Println("a peer did not run:", err) // the table says so only if no other did
			return result{}, err
		}
		line, err := os.ReadFile(output)
		if err != nil {
			return result{}, err
		}
		return parseReport(string(line))
	})
}

// parseReport reads a driver's line: its name, the seconds for each item on the
// clock and on the processor, and its work, with tabs between them.
func parseReport(line string) (r result, err error) {
	fields := strings.Split(strings.TrimSpace(line), "\t")
	if len(fields) != 4 {
		return r, fmt.Errorf("a driver printed %q", line)
	}
	r.by, r.work = fields[0], fields[3]
	_, err = fmt.Sscan(fields[1]+" "+fields[2], &r.wall, &r.cpu)
	return r, err
}

func firstRelease() (string, error) {
	if release == "" {
		return "", errors.New("-release names no program")
	}
	return release, nil
}

var errNoPPOCR = errors.New("-ppocr names no command")

// readByPPOCR runs PP-OCRv4 once on a folder of fields. One job is its whole process,
// and the other what it reports of itself, with its model loaded. Both are for one field.
func readByPPOCR(folder input) (whole, loaded job) {
	return unpair(func() (r [2]result, err error) {
		if ppocr == "" {
			return r, errNoPPOCR
		}
		all, output, err := launch(ppocr, folder)
		if err != nil {
			return r, err
		}
		report, err := os.ReadFile(output)
		if err != nil {
			return r, err
		}
		var fields, percent, milliseconds float64
		_, line, _ := strings.Cut(string(report), "\n")
		if _, err := fmt.Sscan(line, new(string), &fields, &percent, &milliseconds); err != nil {
			return r, fmt.Errorf("PP-OCRv4 printed %q", report)
		}
		return [2]result{
			{by: "PP-OCRv4, whole process", cpu: all.cpu / fields},
			{by: "PP-OCRv4, model loaded", cpu: milliseconds / 1000, work: formatAccuracy(percent / 100)},
		}, nil
	})
}

// fastest takes the peer that needs the least CPU time. It fails only if all do.
func fastest(peers ...job) job {
	return func() (winner result, firstErr error) {
		found := false
		for _, peer := range peers {
			if r, err := peer(); err != nil {
				firstErr = cmp.Or(firstErr, err)
			} else if !found || r.cpu < winner.cpu {
				winner, found = r, true
			}
		}
		if found {
			return winner, nil
		}
		return winner, firstErr
	}
}

// named gives a name to a job that stands in a peer's place.
func named(name string, j job) job {
	return func() (result, error) {
		r, err := j()
		r.by = name
		return r, err
	}
}
