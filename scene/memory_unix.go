//go:build unix

package scene

import (
	"math"
	"syscall"
)

// canMap finds the limits of ulimit by asking for pages, which cost nothing while they are untouched.
func canMap(bytes int64) bool {
	pages, err := syscall.Mmap(-1, 0, int(min(bytes, math.MaxInt)), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(pages) == nil
}
