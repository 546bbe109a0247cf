package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
)

// A result is what a job cost.
type result struct {
	by        string  // the peer's name and version
	wall, cpu float64 // seconds
	memory    float64 // bytes
	allocated bool    // whether memory is all that a call allocated, and not a process's peak
	work      string  // what was done, such as "90 contours", to compare with the other side
}

// A job measures something.
type job func() (result, error)

// A job is repeated until it reaches either limit. The drivers in peers do the same.
const (
	maxRuns    = 10
	maxSeconds = 1
)

// best repeats a job, and keeps the least of each cost.
func best(j job) (result, error) {
	least, err := j()
	for runs, spent := 1, least.wall; err == nil && runs < maxRuns && spent < maxSeconds; runs++ {
		var r result
		r, err = j()
		least, spent = r.lesser(least), spent+r.wall
	}
	return least, err
}

func (r result) lesser(other result) result {
	r.wall, r.cpu, r.memory = min(r.wall, other.wall), min(r.cpu, other.cpu), min(r.memory, other.memory)
	return r
}

// inTurns is for a race that is too close for the drift in a machine's speed to fall
// on one side. It repeats the two jobs alternately, and keeps the least costs of each.
func inTurns(ours, peer job) (_, _ job) {
	const rounds = 5
	return unpair(func() (least [2]result, _ error) {
		for turn := range 2 * rounds {
			r, err := []job{ours, peer}[turn%2]()
			if err != nil {
				return least, err
			} else if turn >= 2 {
				r = r.lesser(least[turn%2])
			}
			least[turn%2] = r
		}
		return least, nil
	})
}

// unpair makes two jobs of one measurement.
func unpair(measure func() ([2]result, error)) (_, _ job) {
	both := sync.OnceValues(measure)
	nth := func(i int) job { return derive(both, func(r [2]result) (result, error) { return r[i], nil }) }
	return nth(0), nth(1)
}

// per gives the job's times for each of its items.
func (j job) per(items int) job {
	return func() (result, error) {
		r, err := j()
		r.wall, r.cpu = r.wall/float64(items), r.cpu/float64(items)
		return r, err
	}
}

// A pass calls the library, and says what it did.
type pass func() (work string, err error)

// library times a pass in this process, on one thread. Preparing it from the
// input is not timed.
func library[T any](in func() (T, error), prepare func(T) pass) job {
	return func() (result, error) {
		data, err := in()
		if err != nil {
			return result{}, err
		}
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		run := prepare(data)
		runtime.GC()
		return best(func() (result, error) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wall, cpu := time.Now(), cpuTime()
			work, err := run()
			r := result{wall: time.Since(wall).Seconds(), cpu: (cpuTime() - cpu).Seconds(), work: work}
			runtime.ReadMemStats(&after)
			r.memory, r.allocated = float64(after.TotalAlloc-before.TotalAlloc), true
			return r, err
		})
	}
}

var program = build("cmd/glyphgram", ownTags())

// build compiles one of the project's programs.
func build(folder, tags string) input {
	return fresh(filepath.Base(folder)+tags, func(path string) error {
		return run("go", "build", "-tags", tags, "-o", path, "github.com/glyphgram/glyphgram/"+folder)
	})
}

// ownTags returns the build tags of the benchmark, so that the command gets the same kernels as the library.
func ownTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

// command times a whole process of glyphgram. The inputs take the places of the
// question marks among the words, and the rest follow.
func command(words string, inputs ...input) job { return bestOf(process(program, words, inputs...)) }

// bestOf is [best] for a job that several rows may need.
func bestOf(j job) job { return sync.OnceValues(func() (result, error) { return best(j) }) }

// process times one run of a program.
func process(program input, words string, inputs ...input) job {
	return func() (result, error) {
		r, _, err := launch("? "+words, append([]input{program}, inputs...)...)
		return r, err
	}
}

// launch runs a program once. The result's work is its standard error, and the
// file at the returned path holds its standard output.
//
// GNU time starts it, since the peak that Linux reports for a child of this
// process would count this process's memory too.
func launch(words string, inputs ...input) (r result, output string, err error) {
	args, err := expand(words, inputs)
	if err != nil {
		return r, "", err
	}
	for _, arg := range args {
		if filepath.IsAbs(arg) {
			warm(arg)
		}
	}
	stdout, err := os.Create(filepath.Join(scratch, "stdout"))
	if err != nil {
		return r, "", err
	}
	defer stdout.Close()
	var stderr bytes.Buffer
	peakFile := filepath.Join(scratch, "peak")
	cmd := exec.Command("time", append([]string{"-f", "%M", "-o", peakFile}, args...)...)
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	cmd.Stdout, cmd.Stderr = stdout, &stderr

	start := time.Now()
	if err := cmd.Run(); err != nil {
		return r, "", failure(args[0], err, stderr.String())
	}
	r.wall = time.Since(start).Seconds()
	r.cpu = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	r.work = strings.TrimSuffix(strings.TrimSpace(stderr.String()), ", 0 skipped, 0 failed")
	peak, err := os.ReadFile(peakFile)
	if err == nil {
		_, err = fmt.Sscan(string(peak), &r.memory)
	}
	r.memory *= 1024
	return r, stdout.Name(), err
}

// warm reads a file or a tree into the page cache, which a long run may have pushed
// it out of. What cannot be read is for the timed program to report.
func warm(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			_, _ = os.ReadFile(path)
		}
		return nil
	})
}

// expand splits words into arguments, and puts the inputs' paths among them.
func expand(words string, inputs []input) ([]string, error) {
	args := strings.Fields(words)
	for _, in := range inputs {
		path, err := in()
		if err != nil {
			return nil, err
		}
		if i := slices.Index(args, "?"); i >= 0 {
			args[i] = path
		} else {
			args = append(args, path)
		}
	}
	return args, nil
}

// run runs a program that is not timed.
func run(name string, args ...string) error {
	if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		return failure(name, err, string(output))
	}
	return nil
}

// failure picks the line that says why a program failed: the first that speaks of
// an error, or else the first of all.
func failure(name string, err error, output string) error {
	reason, _, _ := strings.Cut(output, "\n")
	for line := range strings.Lines(output) {
		if strings.Contains(strings.ToLower(line), "error:") {
			reason = strings.TrimSpace(line)
			break
		}
	}
	return fmt.Errorf("%s: %s", filepath.Base(name), cmp.Or(reason, err.Error()))
}
