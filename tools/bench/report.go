package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

// A table is a section of the report.
type table struct {
	key, title, legend string
	headings           []string
	rows               []row
}

// A row measures when it is asked for the cells that follow its name.
type row struct {
	name  string
	cells func() ([]string, error)
}

// print writes the selected rows in Markdown, each as soon as it is measured, and
// returns the names of those that failed.
func (t table) print(w io.Writer, selected *regexp.Regexp) (failed []string) {
	started := false
	for _, r := range t.rows {
		name := t.key + "/" + r.name
		if !selected.MatchString(name) {
			continue
		}
		if !started {
			started = true
			fmt.Fprintf(w, "\n## %s\n\n%s\n\n", t.title, t.legend)
			printCells(w, t.headings)
			fmt.Fprintln(w, strings.Repeat("| --- ", len(t.headings))+"|")
		}
		cells, err := r.cells()
		if errors.Is(err, errNoData) {
			cells = append(make([]string, len(t.headings)-2), "not run: "+err.Error())
		} else if err != nil {
			failed = append(failed, name)
			cells = append(make([]string, len(t.headings)-2), "failed: "+err.Error())
		}
		printCells(w, append([]string{r.name}, cells...))
	}
	return failed
}

var cellEscaper = strings.NewReplacer("|", `\|`, "\n", "; ")

func printCells(w io.Writer, cells []string) {
	for _, cell := range cells {
		fmt.Fprintf(w, "| %s ", cellEscaper.Replace(cell))
	}
	fmt.Fprintln(w, "|")
}

func describeMachine(w io.Writer) {
	processor := "Unknown processor"
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		processor = string(match[1])
	}
	for set := kernel.AVX512; set > kernel.Portable; set-- {
		if set.Available() {
			processor += " with " + set.String()
			break
		}
	}
	fmt.Fprintf(w, "## The machine\n\n%s, %d cores, %s/%s, %s.", processor, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	// OpenFst is the one peer that cannot tell its own version.
	if version, err := exec.Command("dpkg-query", "-Wf", "${Version}", "libfst-dev").Output(); err == nil {
		fmt.Fprintf(w, " OpenFst is %s.", version)
	}
	fmt.Fprintf(w, "\nEach figure is the best of up to %d runs, as many as start within %d s, with the files in the page cache.\n", maxRuns, maxSeconds)
}

func formatSeconds(seconds float64) string { return scaled(seconds*1e9, "ns", "µs", "ms", "s") }

func formatBytes(bytes float64) string { return scaled(bytes, "B", "kB", "MB", "GB") }

// scaled writes a value in the largest of some units, a thousand apart, that it reaches.
func scaled(value float64, units ...string) string {
	for len(units) > 1 && value >= 999.5 {
		value, units = value/1000, units[1:]
	}
	return threeDigits(value) + " " + units[0]
}

func threeDigits(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// grouped writes a count with commas.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// verdict marks a target that was missed.
func verdict(target string, met bool) string {
	if met {
		return target
	}
	return target + " **missed**"
}

// formatLimited writes a size, with its limit unless that is 0.
func formatLimited(bytes, limit float64) string {
	if limit == 0 {
		return formatBytes(bytes)
	}
	return fmt.Sprintf("%s (%s)", formatBytes(bytes), verdict("limit "+formatBytes(limit), bytes <= limit))
}
