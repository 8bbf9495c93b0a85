package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func wantFiles(t *testing.T, want string) {
	t.Helper()
	if left, _ := filepath.Glob("*"); strings.Join(left, " ") != want {
		t.Errorf("the folder holds %q, want %s", left, want)
	}
}

func TestClaimIsAllOrNoneByAnySpelling(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("b", "link"))
	long := strings.Repeat("n", 230)
	release, err := Claim("b", long+"1", os.DevNull)
	must(t, err)
	for _, path := range []string{"b", "./b", "link"} {
		if _, err := Claim("a", path); !errors.Is(err, ErrBusy) || !strings.Contains(err.Error(), "write "+path) {
			t.Errorf("%s: %v", path, err)
		}
	}
	releaseOthers, err := Claim("a", long+"2", os.DevNull)
	must(t, err)
	release()
	releaseOthers()
	wantFiles(t, "link")
}

func TestClaimHasOneHolderThoughItsFileComesAndGoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 500 {
				if release, err := Claim(path); err == nil {
					if holders.Add(1) > 1 {
						t.Error("two hold the claim")
					}
					runtime.Gosched()
					holders.Add(-1)
					release()
				}
			}
		})
	}
	group.Wait()
}

func TestLeftoversGoUnlessClaimedOrAnothers(t *testing.T) {
	t.Chdir(t.TempDir())
	release, err := Claim("live")
	must(t, err)
	defer release()
	for _, name := range []string{"dead", ".dead.draft-A", ".dead.scree-lock", ".idle.scree-lock", ".live.draft-A", ".other.draft-A"} {
		must(t, os.WriteFile(name, nil, 0o666))
	}
	RemoveLeftovers(".", func(name string) bool { return name != "other" })
	wantFiles(t, ".live.draft-A .live.scree-lock .other.draft-A dead")
}
