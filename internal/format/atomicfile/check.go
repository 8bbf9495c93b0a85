package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Errors of the checks.
var (
	ErrSameFile = errors.New("the same file")
	ErrFolder   = errors.New("it names a folder, not a file")
)

// CheckWritable reports why [Write] to path would fail. It changes nothing.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	_, isOpen := descriptorOf(path)
	switch {
	case path == "" || os.IsPathSeparator(path[len(path)-1]) || err == nil && info.IsDir():
		return failure(path, ErrFolder)
	case path == "-":
		return failure(path, errors.New("name standard output as /dev/stdout, or a file of that name as ./-"))
	case isOpen:
		// Create tries the descriptor, whatever the file's own permissions are.
	case err == nil && !info.Mode().IsRegular():
		return nil // to open and close a pipe would end its reader
	case err == nil:
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return failure(path, err)
		}
		_ = file.Close()
	case !errors.Is(err, os.ErrNotExist):
		return failure(path, err)
	}
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
}

// CheckDistinct returns an error if an output is also an input or another output,
// by whatever spelling or link. It skips empty paths, pipes and devices, and lets outputs share a stream.
func CheckDistinct(inputs, outputs []string) error {
	for i, out := range outputs {
		if info, err := os.Stat(out); out == "" || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			continue
		}
		same := func(other string) bool { return other != "" && Same(out, other) }
		if j := slices.IndexFunc(inputs, same); j >= 0 {
			return fmt.Errorf("the output %s and the input %s are %w: choose another name for the output", out, inputs[j], ErrSameFile)
		}
		clashes := func(other string) bool { return same(other) && (!IsStream(out) || !IsStream(other)) }
		if j := slices.IndexFunc(outputs[:i], clashes); j >= 0 {
			return fmt.Errorf("the outputs %s and %s are %w: choose another name for one", outputs[j], out, ErrSameFile)
		}
	}
	return nil
}

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return resolve(a) == resolve(b)
}

// resolve returns the absolute path at which a write to path would land.
// It stops at the name of a descriptor, which stands for more than its file.
func resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder = resolved + string(filepath.Separator)
		}
		path = folder + name
		target, err := os.Readlink(path)
		if _, isOpen := parseDescriptor(path); err != nil || isOpen {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = folder + target
		}
	}
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		if resolved, err := filepath.EvalSymlinks(here); err == nil {
			return filepath.Join(resolved, path)
		}
	}
	return path
}
