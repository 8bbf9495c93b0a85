package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %.60q (%v), want %q", path, got, err, want)
	}
}

// failsLate writes more than any buffer holds before it fails.
func failsLate(w io.Writer) error {
	_, _ = w.Write(make([]byte, 3*bufferSize))
	return io.ErrUnexpectedEOF
}

func writes(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func TestFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("a", writes("old")))
	if err := Write("a", failsLate); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Fatal(err)
	}
	holds(t, "a", "old")
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteGoesThroughALinkAndKeepsTheMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", nil, 0o600))
	must(t, os.Symlink("real", "link"))
	must(t, Write("link", writes("new")))
	holds(t, "real", "new")
	if info, _ := os.Stat("real"); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestBadOutputsAreFoundBeforeWriting(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", nil, 0o666))
	must(t, os.Symlink("in", "soft"))
	must(t, os.Link("in", "hard"))
	must(t, os.Symlink("later", "dangling"))
	absolute, _ := filepath.Abs("later")
	for _, out := range []string{"in", "./in", "soft", "hard"} {
		if err := CheckDistinct([]string{"in"}, []string{out}); !errors.Is(err, ErrSameFile) {
			t.Errorf("%s: %v", out, err)
		}
	}
	for _, out := range []string{"dangling", absolute} {
		if err := CheckDistinct(nil, []string{"later", out}); !errors.Is(err, ErrSameFile) {
			t.Errorf("%s: %v", out, err)
		}
	}
	must(t, CheckDistinct([]string{"in", ""}, []string{"later", "", os.DevNull, os.DevNull}))
	must(t, CheckWritable("later"))
	if err := CheckWritable("."); !errors.Is(err, ErrFolder) {
		t.Error(err)
	}
	if err := CheckWritable("no/out"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "no folder no") {
		t.Error(err)
	}
}

func TestLogKeepsOnlyWholeRecordsAndItsTrailer(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := OpenLog("log", "</>", Mark{})
	must(t, err)
	must(t, log.AppendBytes([]byte("one ")))
	mark, err := log.Mark()
	must(t, err)
	if log.Append(failsLate) == nil {
		t.Fatal("no error")
	}
	holds(t, "log", "one </>")
	must(t, log.AppendBytes([]byte("lost ")))
	must(t, log.Close())
	holds(t, "log", "one lost </>")

	log, err = OpenLog("log", "</>", mark)
	must(t, err)
	must(t, log.AppendBytes([]byte("2")))
	must(t, log.Close())
	holds(t, "log", "one 2</>")

	must(t, Write("log", writes("another run")))
	if _, err := OpenLog("log", "</>", mark); !errors.Is(err, ErrChanged) {
		t.Error(err)
	}
	holds(t, "log", "another run")
}

func TestSequenceDropsOnlyItsOwnLaterFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"f_000000.png", "f_000001.png", ".f_000000.png.draft-x", "f_1.png", "f_000001.gif", "000001"} {
		must(t, os.WriteFile(name, nil, 0o666))
	}
	s, err := OpenSequence("f_", ".png", 1)
	must(t, err)
	left, _ := filepath.Glob("*")
	if got := strings.Join(left, " "); got != "000001 f_000000.png f_000001.gif f_1.png" {
		t.Error(got)
	}
	if err := s.Expect(2); !errors.Is(err, ErrChanged) {
		t.Error(err)
	}
}
