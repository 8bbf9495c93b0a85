// Package atomicfile writes files so that no failure or kill leaves half of anything.
//
// Before a run, call [CheckDistinct] with all inputs and outputs, and [CheckWritable] on each
// output that is written only at the end, and [Claim] the outputs. Then use
//
//   - [Write] or [Create] for a file that appears whole or not at all;
//   - [Log] for a file that grows by whole records and can go back to a [Mark];
//   - [Sequence] for numbered files, one for each frame.
//
// Streams, such as /dev/stdout, are written in place: see [IsStream].
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const bufferSize = 256 << 10

// ErrDraftLost means that a draft was removed before it could be committed.
var ErrDraftLost = errors.New("its draft was removed meanwhile")

// A File is a draft that replaces its destination only when committed.
type File struct {
	path  string // as the user gave it
	final string // with links resolved; empty for a stream
	file  *os.File
	done  bool
}

// Write fills a new file through write and then puts it at path. On an error, path is as it was.
func Write(path string, write func(io.Writer) error) error { return writeFile(path, true, write) }

func writeFile(path string, durable bool, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	buffer := bufio.NewWriterSize(f, 32<<10)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return f.commit(f.final, durable)
}

// Create starts a draft of path. Follow it with a deferred Discard, and end with Commit.
func Create(path string) (*File, error) {
	if IsStream(path) {
		file, err := openStream(path)
		if err != nil {
			return nil, failure(path, err)
		}
		return &File{path: path, file: file}, nil
	}
	final := resolve(path)
	file, err := os.OpenFile(hidden(final)+draftTag+rand.Text()[:8], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, failure(path, err)
	}
	if info, err := os.Stat(final); err == nil && info.Mode().IsRegular() {
		_ = file.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	return &File{path: path, final: final, file: file}, nil
}

// Write adds to the draft.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.failure(err)
}

// failure tells a lost draft from other faults. On NFS, even a write to one fails.
func (f *File) failure(err error) error {
	if f.final != "" && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE)) {
		if _, gone := os.Lstat(f.file.Name()); gone != nil {
			err = ErrDraftLost
		}
	}
	return failure(f.path, err)
}

// Commit puts the draft on the disk, in place of whatever was at its path.
func (f *File) Commit() error { return f.commit(f.final, true) }

// CommitAs is like Commit, for another path on the same file system.
func (f *File) CommitAs(path string) error { return f.commit(path, true) }

func (f *File) commit(final string, durable bool) error {
	defer f.Discard()
	if f.final == "" {
		return f.failure(f.file.Close())
	}
	if durable {
		if err := f.file.Sync(); err != nil {
			return f.failure(err)
		}
	}
	if err := f.file.Close(); err != nil {
		return f.failure(err)
	}
	if err := os.Rename(f.file.Name(), final); err != nil {
		return f.failure(err)
	}
	f.done = true
	if durable {
		syncFolder(final)
	}
	return nil
}

// Discard removes the draft, unless it has been committed.
func (f *File) Discard() {
	if f.done {
		return
	}
	f.done = true
	_ = f.file.Close()
	if f.final != "" {
		_ = os.Remove(f.file.Name())
	}
}

// syncFolder makes the name of a file last. Not every system can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// failure names the user's path in an error, instead of a draft's.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		if _, missing := os.Stat(filepath.Dir(path)); missing != nil {
			return fmt.Errorf("cannot write %s: there is no folder %s: %w", path, filepath.Dir(path), err)
		}
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
