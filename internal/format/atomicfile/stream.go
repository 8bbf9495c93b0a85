package atomicfile

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// IsStream reports whether path is written in place and in order: a pipe, a device, or a file that
// is open already, as /dev/stdout is. To replace or cut that one would lose what others write to it.
func IsStream(path string) bool {
	if _, ok := descriptorOf(path); ok {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func openStream(path string) (*os.File, error) {
	d, ok := descriptorOf(path)
	switch {
	case !ok:
		return os.OpenFile(path, os.O_WRONLY, 0)
	case d.ours:
		return duplicate(d.number, path)
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

// A descriptor is an open file of this process, or of another.
type descriptor struct {
	number int
	ours   bool
}

// descriptorOf finds the descriptor that path names, or else the standard one that writes to its file.
func descriptorOf(path string) (descriptor, bool) {
	if d, ok := parseDescriptor(resolve(path)); ok {
		return d, true
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		for i, standard := range []*os.File{os.Stdout, os.Stderr} {
			if open, err := standard.Stat(); err == nil && os.SameFile(info, open) {
				return descriptor{number: 1 + i, ours: true}, true
			}
		}
	}
	return descriptor{}, false
}

// parseDescriptor takes a path whose folder has no links: /dev/fd/1 on macOS, /proc/PID/fd/1 on Linux.
func parseDescriptor(path string) (descriptor, bool) {
	folder, name := filepath.Split(path)
	number, err := strconv.ParseUint(name, 10, 31)
	if err != nil {
		return descriptor{}, false
	}
	match := regexp.MustCompile(`^/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/$`).FindStringSubmatch(folder)
	if match == nil {
		return descriptor{}, false
	}
	self, _ := os.Readlink("/proc/self") // in a container it may differ from os.Getpid
	return descriptor{number: int(number), ours: match[1] == "" || match[1] == self}, true
}
