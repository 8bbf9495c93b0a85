package promises

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// archeMark comes before the one block that needs a module from outside.
const archeMark = "<!-- not compiled: needs Arche -->\n"

func pages(t *testing.T) []string {
	t.Helper()
	docs, err := fs.Glob(os.DirFS(root), "docs/*.md")
	if err != nil || len(docs) == 0 {
		t.Fatal("no docs:", err)
	}
	return append(docs, "README.md")
}

// flatten drops indentation, alignment and empty lines, and keeps the ends of lines.
func flatten(code string) string {
	var flat strings.Builder
	flat.WriteByte('\n')
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			flat.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return flat.String()
}

func TestGoInTheManualIsTakenFromTestedFiles(t *testing.T) {
	files, tested := sources(t), map[string]bool{}
	for _, file := range files {
		tested[path.Dir(file)] = tested[path.Dir(file)] || strings.HasSuffix(file, "_test.go")
	}
	var code []string
	for _, file := range files {
		if tested[path.Dir(file)] {
			code = append(code, flatten(read(t, file)))
		}
	}
	block, marked := regexp.MustCompile("(?s)("+archeMark+")?```go\n(.*?)```"), 0
	for _, page := range pages(t) {
		for _, m := range block.FindAllStringSubmatch(read(t, page), -1) {
			excerpt := flatten(m[2])
			if m[1] != "" {
				marked++
			} else if !slices.ContainsFunc(code, func(file string) bool { return strings.Contains(file, excerpt) }) {
				t.Errorf("%s has code that is in no tested file:\n%s", page, m[2])
			}
		}
	}
	if marked > 1 {
		t.Errorf("%d blocks are marked as not compiled, and only one may be", marked)
	}
}

func TestLinksInTheManualResolve(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^)\s]+)\)`)
	for _, page := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			if strings.Contains(m[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(m[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which is not there", page, m[1])
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, m[1])
			}
		}
	}
}

func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return names
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range pages(t) {
		if page != "README.md" && !strings.Contains(readme, "]("+page+") |") {
			t.Errorf("the README's table lacks %s", page)
		}
	}
}
