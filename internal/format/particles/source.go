package particles

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"regexp"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/scree2d/scree/internal/format/plaintext"
)

const headSize = 64 << 10 // how much of a file tells its format

// unpack returns the stream as text in UTF-8 or a one-byte encoding, without a byte-order mark.
func (r *reader) unpack(stream io.Reader) (text *bufio.Reader, release func(), err error) {
	packed := &meter{Reader: stream}
	text, release = bufio.NewReaderSize(packed, headSize), func() {}
	magic, _ := text.Peek(4)
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		z, err := gzip.NewReader(text)
		if err != nil {
			return nil, nil, r.invalid("the gzip data are damaged: %v", err)
		}
		text = bufio.NewReaderSize(&meter{Reader: z, source: packed}, headSize)
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		z, err := zstd.NewReader(text, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20), zstd.WithDecoderMaxMemory(128<<20))
		if err != nil {
			return nil, nil, r.invalid("the zstd data are damaged: %v", err)
		}
		text, release = bufio.NewReaderSize(&meter{Reader: z, source: packed}, headSize), z.Close
	}
	return bufio.NewReaderSize(plaintext.NewReader(text), headSize), release, nil
}

// A meter counts the bytes that pass, and stops once they far outnumber those of its source.
// It repeats its first error, which a bufio.Reader would report only once.
type meter struct {
	io.Reader
	source *meter
	bytes  int64
	err    error
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err == nil && m.source != nil && m.bytes > 32<<20+MaxSwelling*m.source.bytes {
		m.err = ErrTooLarge
	}
	if m.err == nil {
		n, m.err = m.Reader.Read(p)
		m.bytes += int64(n)
	}
	return n, m.err
}

// recognise returns the parser for a file that starts with head.
func (r *reader) recognise(head []byte) (parse func() error, err error) {
	has := func(pattern string) bool { return regexp.MustCompile(pattern).Match(head) }
	head = bytes.ReplaceAll(head[:min(len(head), 8<<10)], []byte("\r"), []byte("\n"))
	extension := filepath.Ext(plainName(r.name))
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return nil, r.invalid("this is a spreadsheet or a zip archive; save the table as CSV")
	case bytes.HasPrefix(head, []byte("PAR1")), has(`\A(<\?xml.*\s*)?<VTKFile`):
		return nil, r.invalid("Parquet and VTK files cannot be read; use CSV, extended XYZ or a LAMMPS file")
	case has(`(?s)\A.{1,8}DUMP(ATOM|CUSTOM)\x01`):
		return nil, r.invalid("binary dumps cannot be read; convert it with LAMMPS's binary2txt")
	case has(`(?im)^[ \t]*ITEM:[ \t]*(TIMESTEP|NUMBER OF)`):
		parse = r.dump
	case has(`(?im)^[ \t]*\d+[ \t]+atoms\b`) && has(`(?im)\sxlo[ \t]+xhi|\savec\s|^[ \t]*Atoms[ \t]*(#|$)`):
		return r.data, nil
	case has(`(?im)^[ \t]*\d+[ \t]*\n+.*\bProperties *=`), extension == ".xyz", extension == ".extxyz", extension == ".exyz":
		parse = r.xyz
	default:
		parse = r.table
	}
	if r.options.AtomStyle != "" {
		return nil, r.invalid("an atom style is for a LAMMPS data file, which this is not")
	}
	return parse, nil
}

func (r *reader) scan(text io.Reader) {
	r.lines = bufio.NewScanner(text)
	r.lines.Buffer(make([]byte, headSize), MaxLine)
	r.lines.Split(splitLines)
}

// splitLines ends a line at LF, CRLF or a lone CR, and keeps the ending.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	end := -1
	for from := 0; from < len(data) && end < 0; from += 256 { // in pieces, lest a file without LF take quadratic time
		piece := data[from:min(from+256, len(data))]
		if lf := bytes.IndexByte(piece, '\n'); lf >= 0 {
			piece, end = piece[:lf], from+lf
		}
		if cr := bytes.IndexByte(piece, '\r'); cr >= 0 {
			end = from + cr
		}
	}
	switch {
	case end < 0 || data[end] == '\r' && end+1 == len(data):
		if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	case data[end] == '\r' && data[end+1] == '\n':
		end++
	}
	return end + 1, data[:end+1], nil
}

// next moves to the next line, and reports whether there is one.
func (r *reader) next() bool {
	if r.lines.Scan() {
		text := r.lines.Bytes()
		if r.lines.Err() == nil || text[len(text)-1] == '\n' { // else a failure has torn the line
			r.line, r.text = r.line+1, text
			return true
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		r.broken = r.errorAt(r.line+1, ErrTooLarge, "the line is longer than %d bytes", MaxLine)
	case errors.Is(err, ErrTooLarge):
		r.broken = r.errorAt(0, ErrTooLarge, "it unpacks to over %d times its size; if you trust it, unpack it first", MaxSwelling)
	case errors.Is(err, io.ErrUnexpectedEOF):
		r.broken = r.cutShort("in the middle of its compressed data")
	case err != nil:
		r.broken = r.errorAt(r.line, ErrInvalid, "cannot read on: %v", err)
	}
	return false
}

// nextWords moves to the next line that has more than a comment, and splits it at white space.
func (r *reader) nextWords() bool {
	for r.next() {
		if r.splitWords() {
			return true
		}
	}
	return false
}

// splitWords splits the present line up to any comment, and reports whether it has a word.
func (r *reader) splitWords() bool {
	r.cells = r.cells[:0]
	for word := range bytes.FieldsSeq(r.text) {
		if word[0] == '#' || word[0] == 0x1a || bytes.HasPrefix(word, []byte("```")) {
			break
		}
		r.cells = append(r.cells, word)
	}
	return len(r.cells) > 0
}
