package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrBusy means that an output is claimed by a run that is still alive.
var ErrBusy = errors.New("another run is writing it; wait for that one, or choose another name")

const lockTag = ".scree-lock"

// Claim keeps other runs from the paths until release is called or the process ends, and removes the
// drafts that killed runs left of them. It claims all or none, and skips streams.
//
// Each lock is on a hidden file beside its output, since the output may be replaced or not exist yet.
func Claim(paths ...string) (release func(), err error) {
	paths = slices.DeleteFunc(slices.Clone(paths), IsStream)
	// With one order for all, two runs that start together cannot both be refused.
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(resolve(a), resolve(b)) })
	var held []*flock.Flock
	release = func() {
		for _, l := range held {
			unlock(l)
		}
	}
	for _, path := range paths {
		l, err := lock(hidden(resolve(path)) + lockTag)
		if err != nil {
			release()
			return nil, failure(path, err)
		}
		held = append(held, l)
	}
	for _, path := range paths {
		removeDrafts(path)
	}
	return release, nil
}

func lock(path string) (*flock.Flock, error) {
	for access := os.O_RDWR; ; { // NFS locks only what is open for writing
		l := flock.New(path, flock.SetFlag(os.O_CREATE|access), flock.SetPermissions(0o666))
		locked, err := l.TryLock()
		_, unopened := errors.AsType[*fs.PathError](err)
		switch {
		case errors.Is(err, fs.ErrPermission) && access == os.O_RDWR:
			access = os.O_RDONLY // the file may be another user's
			continue
		case unopened:
			return nil, err
		case err != nil:
			return l, nil //nolint:nilerr // some cluster file systems have no locks, and must still take outputs
		case !locked:
			return nil, ErrBusy
		}
		held, err := l.Stat()
		named, gone := os.Stat(path)
		if err == nil && gone == nil && os.SameFile(held, named) {
			return l, nil
		}
		// Its last holder removed the file after we opened it, so this lock keeps nobody out.
		if err := errors.Join(err, l.Unlock()); err != nil && !errors.Is(err, syscall.ESTALE) {
			return nil, err
		}
	}
}

// unlock removes the file while no other run can hold it. One that stays blocks nothing.
func unlock(l *flock.Flock) {
	if runtime.GOOS == "windows" { // which removes no file that anyone has open
		_ = l.Unlock()
	}
	_ = os.Remove(l.Path())
	_ = l.Unlock()
}
