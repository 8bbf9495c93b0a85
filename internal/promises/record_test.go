package promises

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the records in testdata")

// compare holds some promises, one to a line, to a record.
func compare(t *testing.T, name string, lines []string) {
	t.Helper()
	sources(t)
	slices.Sort(lines)
	lines = slices.Compact(lines)
	path := "internal/promises/testdata/" + name
	if *update {
		if err := os.WriteFile(filepath.Join(root, path), []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	recorded := strings.Split(strings.TrimSpace(read(t, path)), "\n")
	for _, line := range recorded {
		if !slices.Contains(lines, line) {
			t.Errorf("removed or changed, which breaks users: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(recorded, line) {
			t.Errorf("new; if it is to be kept, run go test ./internal/promises -update: %s", line)
		}
	}
}
