//go:build !unix

package atomicfile

import "os"

// duplicate adds to the end of the file, since descriptors have no names here.
func duplicate(_ int, path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}
