//go:build unix

package main

import (
	"errors"
	"os"
	"strings"
	"testing"
)

// logged runs the command with a file as its standard output and as descriptor 3, between two other
// writers to it, and returns what the command added.
func logged(t *testing.T, line string, mode int) (string, error) {
	t.Helper()
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_CREATE|os.O_TRUNC|mode, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	c := process(t, line)
	c.Stdout, c.ExtraFiles = log, []*os.File{log}
	_, _ = log.WriteString("before\n")
	err = c.Run()
	_, _ = log.WriteString("after\n")
	_ = log.Close()
	added, hasStart := strings.CutPrefix(contents("log"), "before\n")
	added, hasEnd := strings.CutSuffix(added, "after\n")
	if !hasStart || !hasEnd {
		t.Errorf("%s spoilt the log: %.80q", line, added)
	}
	return added, err
}

func TestOpenStreamKeepsWhatOthersWriteToIt(t *testing.T) {
	t.Chdir(t.TempDir())
	const run = "run orbit --steps 20 --size 200 "
	for _, output := range []string{
		run + "--out=o.csv", run + "--series=s.csv", run + "--save=o.scree", run + "--trajectory=t.dump.gz", run + "--contacts=c.csv.zst",
		run + "--trajectory=t.parquet", run + "--film=f.gif", run + "--picture=o.png", run + "--plot=p.svg", "examples orbit --out=e.yaml",
	} {
		_, name, _ := strings.Cut(output, "=")
		invoke(t, 0, output)
		want := contents(name)
		if err := errors.Join(os.Remove(name), os.Symlink("/dev/stdout", name)); err != nil {
			t.Fatal(err)
		}
		if got, err := logged(t, output, 0); err != nil || got != want {
			t.Errorf("%s adds %.80q, %v", output, got, err)
		}
	}
	invoke(t, 0, run+"--series a.csv --out b.csv")
	for _, name := range []string{"/dev/stdout", "/dev/fd/3", "log"} {
		for _, mode := range []int{0, os.O_APPEND} {
			if got, err := logged(t, run+"--series "+name+" --out "+name, mode); err != nil || got != contents("a.csv")+contents("b.csv") {
				t.Errorf("%s adds %.80q, %v", name, got, err)
			}
		}
	}
}

func TestStreamThatCannotServeIsRefusedBeforeTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flag := range []string{"--checkpoint /dev/stdout", "--out /dev/stdin", "--out /dev/fd/4", "--out /dev/fd/99"} {
		if added, err := logged(t, "run orbit --steps 1 --series /dev/stdout "+flag, os.O_APPEND); err == nil || added != "" {
			t.Errorf("%s adds %.80q, %v", flag, added, err)
		}
	}
}
