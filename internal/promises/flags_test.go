package promises

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheCommandsAndTheirFlagsAreAsRecorded(t *testing.T) {
	dir := t.TempDir()
	output(t, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", dir, "./cmd/scree", "./cmd/stress")
	compare(t, "flags.txt", append(flagsOf(t, dir, "scree"), flagsOf(t, dir, "stress")...))
}

// flagsOf reads from a command's help each flag, whether it takes a value, and any fixed default.
func flagsOf(t *testing.T, dir, command string) []string {
	t.Helper()
	var (
		flagLine   = regexp.MustCompile(`^ {2,6}((?:-\w, )?--?[a-z][\w-]*)( \S+)?`)
		preset     = regexp.MustCompile(`\(default [^)]*\)`)
		subcommand = regexp.MustCompile(`^  ([a-z]+) `)
	)
	words := strings.Fields(command)
	lines, section := []string{command}, ""
	for line := range strings.Lines(output(t, filepath.Join(dir, words[0]), append(words[1:], "--help")...)) {
		inFlags := strings.HasPrefix(section, "Flags:") || strings.HasPrefix(section, "Usage of")
		if !strings.HasPrefix(line, " ") {
			section = line
		} else if m := subcommand.FindStringSubmatch(line); m != nil && strings.HasPrefix(section, "Available Commands:") {
			lines = append(lines, flagsOf(t, dir, command+" "+m[1])...)
		} else if m := flagLine.FindStringSubmatch(line); m != nil && inFlags {
			if lines = append(lines, command+" "+m[1]); m[2] != "" {
				lines[len(lines)-1] += " VALUE"
			}
		}
		if value := preset.FindString(line); value != "" && inFlags {
			lines[len(lines)-1] += " " + value
		}
	}
	return lines
}
