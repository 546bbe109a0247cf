// Command samebits lists the lines whose results can differ between amd64 and
// arm64, and fails if there are any. It runs in the module's root:
//
//	go run ./tools/samebits [PACKAGE...]
//
// It reads the compiler's listing for arm64, by default of all packages that
// lead to samples, models or answers. A line is at fault if it fuses a
// multiplication with an addition, which a conversion around the product
// prevents, or if it reaches code outside the packages that does, or a function
// of package math that internal/exact replaces. A line whose result is only looked
// at may say so, with a comment that starts "// inexact:".
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// exempt matches the packages that draw for people, or that serve tools and tests.
// Of the decoders, pdfcpu hands over a scan's bytes as they are, and gobmp rounds
// v·255/mask, which is never near a half.
var exempt = regexp.MustCompile(`/(tools/|cmd/glyphgram/internal/|internal/(pen|testset|plaintree)$|\w+test$|progressbar/|pdfcpu/|gobmp$)`)

func main() {
	log.SetFlags(0)
	faults, err := check(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	for _, fault := range faults {
		fmt.Println(fault)
	}
	if len(faults) > 0 {
		log.Fatalf("%d lines can give other bits on arm64; see go doc ./tools/samebits", len(faults))
	}
}

// check returns the faults of some packages, each as "file:line: reason".
func check(patterns []string) ([]string, error) {
	if len(patterns) == 0 {
		all, err := goForARM("list", "./...")
		if err != nil {
			return nil, err
		}
		patterns = slices.DeleteFunc(strings.Fields(all), exempt.MatchString)
	}
	packages, err := goForARM(append([]string{"list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}} {{.DepOnly}}\n{{end}}"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	// Without -trimpath, the listing names files that can be opened.
	build, checked := []string{"build", "-trimpath=false", "-o", os.DevNull}, map[string]bool{}
	for words := range slices.Chunk(strings.Fields(packages), 2) {
		if name, imported := words[0], words[1] == "true"; !imported || !exempt.MatchString(name) {
			build, checked[name] = append(build, "-gcflags="+name+"=-S"), !imported
		}
	}
	listing, err := goForARM(append(build, patterns...)...)
	if err != nil {
		return nil, err
	}
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var faults []string
	found := parse(listing, root, checked).faults()
	for _, p := range slices.SortedFunc(maps.Keys(found), place.compare) {
		source, err := os.ReadFile(p.file)
		if err != nil {
			return nil, err
		}
		if !strings.Contains(strings.Split(string(source), "\n")[p.line-1], "// inexact:") {
			faults = append(faults, fmt.Sprintf("%s:%d: %s", p.file, p.line, found[p]))
		}
	}
	return faults, nil
}

// goForARM runs the go command. The compiler's listing comes on standard error.
func goForARM(arguments ...string) (string, error) {
	command := exec.Command("go", arguments...)
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	var listing strings.Builder
	command.Stderr = &listing
	output, err := command.Output()
	if err != nil {
		complaints := regexp.MustCompile(`(?m)^(go: |\S+\.(go|s):\d).*`).FindAllString(listing.String(), -1)
		return "", fmt.Errorf("go %s: %w\n%s", arguments[0], err, strings.Join(complaints, "\n"))
	}
	if arguments[0] == "build" {
		return listing.String(), nil
	}
	return string(output), nil
}
