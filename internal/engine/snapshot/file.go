package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The reasons to refuse a snapshot.
var (
	ErrNotSnapshot = errors.New("not a Scree snapshot")
	ErrTruncated   = errors.New("the snapshot is cut short")
	ErrCorrupt     = errors.New("the snapshot is corrupted")
	ErrNewer       = errors.New("the snapshot is from a newer release")
)

// A File is a whole snapshot whose checksums were right.
type File struct {
	Version  uint32
	sections map[string][]byte
}

// Read reads one snapshot, and not a byte past its end. Its memory grows only
// with the bytes that arrive, whatever lengths they claim.
func Read(in io.Reader) (*File, error) {
	s := &stream{in: in}
	f := &File{Version: s.header(), sections: map[string][]byte{}}
	for s.err == nil {
		name := string(s.take(int(s.take(1)[0])))
		if name == "" {
			s.verify()
			break
		}
		if data := s.section(); s.err != nil {
			return nil, fmt.Errorf("section %q: %w", name, s.err)
		} else if f.Has(name) || len(f.sections) == maxSections {
			return nil, fmt.Errorf("%w: section %q is repeated, or one too many", ErrCorrupt, name)
		} else {
			f.sections[name] = data
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return f, nil
}

// Has reports whether the file has a section.
func (f *File) Has(name string) bool {
	_, ok := f.sections[name]
	return ok
}

// Section returns a reader of a section. If there is none, its Close says so.
func (f *File) Section(name string) *Reader {
	r := &Reader{name: name, data: f.sections[name]}
	if !f.Has(name) {
		r.Fail(errors.New("it is missing"))
	}
	return r
}

// A stream reads and sums bytes. After its first error it gives zeros.
type stream struct {
	in     io.Reader
	offset int64
	sum    uint32
	err    error
}

func (s *stream) take(n int) []byte {
	data := make([]byte, n)
	if s.err != nil {
		return data
	}
	got, err := io.ReadFull(s.in, data)
	s.offset, s.sum = s.offset+int64(got), checksum(s.sum, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.err = fmt.Errorf("%w after %d bytes", ErrTruncated, s.offset)
	} else if err != nil {
		s.err = fmt.Errorf("reading a snapshot: %w", err)
	}
	return data
}

func (s *stream) uint32() uint32 { return binary.LittleEndian.Uint32(s.take(4)) }

func (s *stream) verify() {
	want := s.sum
	if got := s.uint32(); s.err == nil && got != want {
		s.err = fmt.Errorf("%w: the checksum at byte %d is wrong", ErrCorrupt, s.offset-4)
	}
	s.sum = want
}

func (s *stream) header() (version uint32) {
	if magic := s.take(len(Magic)); !strings.HasPrefix(Magic, string(magic[:s.offset])) {
		s.err = ErrNotSnapshot
	}
	version = s.uint32()
	s.verify()
	if s.err == nil && version > Version {
		s.err = fmt.Errorf("%w: its format is version %d, and this one reads up to %d", ErrNewer, version, Version)
	} else if s.err == nil && version == 0 {
		s.err = fmt.Errorf("%w: there is no version 0", ErrCorrupt)
	}
	return version
}

func (s *stream) section() []byte {
	var blocks [][]byte
	for {
		n := s.uint32()
		if s.err == nil && n > maxBlock {
			s.err = fmt.Errorf("%w: the block at byte %d claims %d bytes", ErrCorrupt, s.offset-4, n)
		}
		if s.err != nil {
			return nil
		}
		blocks = append(blocks, s.take(int(n)))
		if s.verify(); n == 0 {
			return bytes.Join(blocks, nil)
		}
	}
}
