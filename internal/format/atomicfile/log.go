package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// ErrChanged means that an output no longer holds what it held at the checkpoint.
var ErrChanged = errors.New("it was changed or removed after the checkpoint; restore it, or remove the checkpoint to start again")

// A Mark is a place in a [Log], fit to be saved as JSON. Its zero value is the start.
type Mark struct {
	Bytes int64  `json:"bytes,omitempty"`
	Check uint32 `json:"check,omitempty"` // CRC-32 of the last bytes before the place
}

// A Log is a file that grows by whole records.
type Log struct {
	path    string
	trailer string
	file    *os.File
	regular bool  // not a stream, so it can be cut back
	size    int64 // of the whole records
	buffer  *bufio.Writer
}

// OpenLog opens path and drops whatever follows the mark. The trailer, if the format has one,
// is kept after the last record, so that the file can be read while it grows.
func OpenLog(path, trailer string, from Mark) (*Log, error) {
	regular, open := !IsStream(path), openStream
	if regular {
		open = func(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666) }
	}
	if regular && from.Bytes != 0 {
		if check, err := checksum(path, from.Bytes); err != nil || check != from.Check {
			return nil, fmt.Errorf("cannot resume %s: %w", path, ErrChanged)
		}
	}
	file, err := open(path)
	if err != nil {
		return nil, failure(path, err)
	}
	l := &Log{path: path, trailer: trailer, file: file, regular: regular, size: from.Bytes}
	l.buffer = bufio.NewWriterSize(file, bufferSize)
	if err := l.cutBack(); err != nil {
		_ = file.Close()
		return nil, failure(path, err)
	}
	return l, nil
}

// Empty reports whether the log has no record yet, and so needs its header.
func (l *Log) Empty() bool { return l.size == 0 }

// Append adds all that write produces, or on an error none of it.
// A write that fails makes later ones fail, so write need not check each.
func (l *Log) Append(write func(io.Writer) error) error {
	return l.AppendWithTrailer(func(w io.Writer) (string, error) { return l.trailer, write(w) })
}

// AppendWithTrailer is like Append, for a trailer that depends on the records but is always as long.
func (l *Log) AppendWithTrailer(write func(io.Writer) (trailer string, err error)) error {
	l.buffer.Reset(l.file)
	record := counter{Writer: l.buffer}
	trailer, err := write(&record)
	if err == nil && l.regular {
		_, err = l.buffer.WriteString(trailer)
	}
	if err == nil {
		err = l.buffer.Flush()
	}
	if err != nil {
		_ = l.cutBack() // the first error is the one to report
		return failure(l.path, err)
	}
	l.size, l.trailer = l.size+record.bytes, trailer
	if l.regular && l.trailer != "" {
		_, err = l.file.Seek(l.size, io.SeekStart)
	}
	return failure(l.path, err)
}

// AppendBytes adds one record that is already in memory.
func (l *Log) AppendBytes(record []byte) error {
	return l.Append(func(w io.Writer) error {
		_, err := w.Write(record)
		return err
	})
}

// Mark puts all records on the disk and returns the place after them.
func (l *Log) Mark() (Mark, error) {
	if !l.regular {
		return Mark{Bytes: l.size}, nil
	}
	if err := l.file.Sync(); err != nil {
		return Mark{}, failure(l.path, err)
	}
	syncFolder(l.path)
	check, err := checksum(l.path, l.size)
	return Mark{l.size, check}, failure(l.path, err)
}

// Close puts all records on the disk and closes the file.
func (l *Log) Close() error {
	var err error
	if l.regular {
		err = l.file.Sync()
	} else if l.trailer != "" {
		_, err = l.file.WriteString(l.trailer)
	}
	if closeErr := l.file.Close(); err == nil {
		err = closeErr
	}
	return failure(l.path, err)
}

// cutBack ends the file after its whole records.
func (l *Log) cutBack() error {
	if !l.regular {
		return nil
	}
	if err := l.file.Truncate(l.size); err != nil {
		return err
	}
	if _, err := l.file.Seek(l.size, io.SeekStart); err != nil || l.Empty() {
		return err
	}
	_, err := l.file.WriteAt([]byte(l.trailer), l.size)
	return err
}

func checksum(path string, end int64) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	tail := make([]byte, min(max(end, 0), 4096))
	_, err = file.ReadAt(tail, end-int64(len(tail)))
	return crc32.ChecksumIEEE(tail), err
}

type counter struct {
	io.Writer
	bytes int64
}

func (c *counter) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	c.bytes += int64(n)
	return n, err
}
