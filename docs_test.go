package glyphgram_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/internal/testset"
)

// TestDocs runs each page's sh blocks in order, and each Go block as a module of its
// own. A bash block is one that needs outside data or services, and is not run.
func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	shell, bin := testset.Program(t, "sh"), t.TempDir()
	run(t, exec.CommandContext(t.Context(), "go", "build", "-o", bin, "./cmd/glyphgram"))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	block := regexp.MustCompile("(?ms)^```(sh|go)\n(.*?)^```")
	for _, page := range append(must(filepath.Glob("docs/*.md")), "README.md") {
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS("testdata")); err != nil {
			t.Fatal(err)
		}
		for _, match := range block.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			t.Run(filepath.Base(page), func(t *testing.T) {
				language, code := match[1], match[2]
				command := exec.CommandContext(t.Context(), shell, "-ec", code)
				if language == "go" {
					writeModule(t, dir, code)
					command = exec.CommandContext(t.Context(), "go", "run", "-mod=mod", ".")
				} else if strings.HasPrefix(code, "parallel ") {
					testset.Program(t, "parallel")
				}
				command.Dir = dir
				run(t, command)
			})
		}
	}
}

func writeModule(t *testing.T, dir, program string) {
	const path = "github.com/glyphgram/glyphgram"
	module := strings.Replace(string(must(os.ReadFile("go.mod"))), path, "example.com/user", 1) +
		"\nrequire " + path + " v0.0.0\nreplace " + path + " => " + strconv.Quote(must(os.Getwd())) + "\n"
	files := map[string]string{"main.go": program, "go.mod": module, "go.sum": string(must(os.ReadFile("go.sum")))}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func TestDocsLinkToWhatExists(t *testing.T) {
	link, unlinkable := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]+))?\)`), regexp.MustCompile(`[^\w \n#-]`)
	for _, page := range append(must(filepath.Glob("docs/*.md")), "README.md", "CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			text, err := os.ReadFile(target)
			anchors := strings.ReplaceAll(unlinkable.ReplaceAllString(strings.ToLower(string(text)), ""), " ", "-")
			if err != nil || match[2] != "" && !strings.Contains(anchors, "#-"+match[2]+"\n") {
				t.Errorf("%s: broken link %s", page, match[0])
			}
		}
	}
}
