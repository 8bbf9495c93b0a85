package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A Sequence is a set of files named by a prefix, a number of six digits or more, and a suffix.
type Sequence struct {
	prefix, suffix string
	unsynced       []string
}

// OpenSequence removes the files numbered keep or higher, and drafts that a kill left.
// The folder need not exist yet.
func OpenSequence(prefix, suffix string, keep int) (*Sequence, error) {
	s := &Sequence{prefix: prefix, suffix: suffix}
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(folder + ".") // a bad folder is reported by the first write
	for _, entry := range entries {
		name, _, draft := strings.Cut(entry.Name(), draftTag)
		if draft {
			name = strings.TrimPrefix(name, ".")
		}
		n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, start), suffix))
		if err == nil && folder+name == s.Path(n) && (draft || n >= keep) {
			if err := os.Remove(folder + entry.Name()); err != nil {
				return nil, failure(folder+entry.Name(), err)
			}
		}
	}
	return s, nil
}

// Path returns the path of file n.
func (s *Sequence) Path(n int) string { return fmt.Sprintf("%s%06d%s", s.prefix, n, s.suffix) }

// Expect returns [ErrChanged] unless the first count files exist.
func (s *Sequence) Expect(count int) error {
	for n := range count {
		if _, err := os.Stat(s.Path(n)); err != nil {
			return fmt.Errorf("cannot resume after %s: %w", s.Path(n), ErrChanged)
		}
	}
	return nil
}

// Write writes file n whole or not at all, without waiting for the disk.
func (s *Sequence) Write(n int, write func(io.Writer) error) error {
	err := writeFile(s.Path(n), false, write)
	if err == nil {
		s.unsynced = append(s.unsynced, s.Path(n))
	}
	return err
}

// Sync puts all files written so far on the disk.
func (s *Sequence) Sync() error {
	for _, path := range s.unsynced {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = errors.Join(file.Sync(), file.Close())
		}
		if err != nil {
			return failure(path, err)
		}
	}
	s.unsynced = s.unsynced[:0]
	syncFolder(s.Path(0))
	return nil
}
