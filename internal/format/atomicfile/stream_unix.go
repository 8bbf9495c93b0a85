//go:build unix

package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// duplicate shares a descriptor's place in its file, which opening the path again would not.
func duplicate(number int, path string) (*os.File, error) {
	flags, err := unix.FcntlInt(uintptr(number), unix.F_GETFD, 0)
	mode, _ := unix.FcntlInt(uintptr(number), unix.F_GETFL, 0)
	// One that closes on exec was not handed to this process: it is the runtime's, or another output's.
	if err != nil || flags&unix.FD_CLOEXEC != 0 || mode&unix.O_ACCMODE == unix.O_RDONLY {
		return nil, errors.New("that stream is not open for writing")
	}
	twin, err := unix.FcntlInt(uintptr(number), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(twin), path), nil
}
