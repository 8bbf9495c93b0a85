package trajectory

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files stands in for a full disk. It binds a whole process, so the test runs in a child.
func TestFullDiskSpoilsNoEarlierFrame(t *testing.T) {
	if os.Getenv("SCREE_TEST_CHILD") == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "SCREE_TEST_CHILD=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 16 << 10, Max: 16 << 10}))
	large := sample(2)
	for step := range 300 {
		large.Bodies = append(large.Bodies, sample(step).Bodies...)
	}
	for _, name := range []string{"t.csv", "t.xyz.gz", "t.dump.zst", "t.pvd", "t.parquet"} {
		t.Chdir(t.TempDir())
		w, err := Open(name, Options{}, Mark{})
		must(t, err)
		must(t, w.Write(sample(0)))
		_, err = w.Mark()
		must(t, err)
		before := contents(t, ".")
		if err := errors.Join(w.Write(large), w.Close()); !errors.Is(err, syscall.EFBIG) || !strings.Contains(err.Error(), "cannot write t") {
			t.Errorf("%s: %v", name, err)
		}
		if after := contents(t, "."); !maps.Equal(before, after) {
			t.Errorf("%s changed: %v", name, slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestClosedPipeIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe.csv", 0o600))
	reader, err := os.OpenFile("pipe.csv", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	w, err := Open("pipe.csv", Options{}, Mark{})
	must(t, err)
	must(t, errors.Join(w.Write(sample(0)), reader.Close()))
	if err := w.Write(sample(1)); !errors.Is(err, syscall.EPIPE) || !strings.Contains(err.Error(), "pipe.csv") {
		t.Error(err)
	}
	must(t, w.Close())
}
