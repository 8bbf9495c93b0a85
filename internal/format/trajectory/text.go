package trajectory

import (
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/frame"
)

// A textFormat prints frames one after another. The first of a file is told so.
type textFormat interface {
	print(p *printer, f *frame.Frame, options Options, first bool)
}

type textWriter struct {
	format  textFormat
	options Options
	log     *atomicfile.Log
	printer *printer
}

func text(format textFormat) opener {
	return func(path string, options Options, from Mark) (Writer, error) {
		p, err := newPrinter(path)
		if err != nil {
			return nil, err
		}
		log, err := atomicfile.OpenLog(path, "", from.Mark)
		if err != nil {
			return nil, err
		}
		return &textWriter{format, options, log, p}, nil
	}
}

func (w *textWriter) Write(f *frame.Frame) error {
	return w.log.Append(func(out io.Writer) error {
		return w.printer.record(out, func() { w.format.print(w.printer, f, w.options, w.log.Empty()) })
	})
}

func (w *textWriter) Mark() (Mark, error) {
	mark, err := w.log.Mark()
	return Mark{Mark: mark}, err
}

func (w *textWriter) Close() error { return w.log.Close() }

// A printer builds lines of values, and keeps its first error for the end of the record.
type printer struct {
	separator byte
	packer    interface {
		io.WriteCloser
		Reset(io.Writer)
	}
	out    io.Writer
	buffer []byte
	err    error
}

func newPrinter(path string) (p *printer, err error) {
	p = new(printer)
	switch _, packing := cutPacking(path); packing {
	case ".gz":
		p.packer, err = gzip.NewWriterLevel(nil, gzip.BestSpeed)
	case ".zst":
		p.packer, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	}
	return p, err
}

// record sends what fill prints to out. Compressed, each record is a member of its own,
// so that the file can end after any of them, and does not depend on where the marks fell.
func (p *printer) record(out io.Writer, fill func()) error {
	p.out, p.buffer, p.err, p.separator = out, p.buffer[:0], nil, ' '
	if p.packer != nil {
		p.packer.Reset(out)
		p.out = p.packer
	}
	fill()
	if p.flush(); p.err == nil && p.packer != nil {
		return p.packer.Close()
	}
	return p.err
}

func (p *printer) flush() {
	if p.err == nil {
		_, p.err = p.out.Write(p.buffer)
	}
	p.buffer = p.buffer[:0]
}

func (p *printer) printf(format string, args ...any) {
	p.buffer = fmt.Appendf(p.buffer, format, args...)
}

func (p *printer) numbers(values ...float64) {
	for _, v := range values {
		p.buffer = append(frame.AppendNumber(p.buffer, v), p.separator)
	}
}

func (p *printer) integers(values ...int64) {
	for _, v := range values {
		p.buffer = append(strconv.AppendInt(p.buffer, v, 10), p.separator)
	}
}

// words prints text of our own.
func (p *printer) words(words ...string) {
	for _, word := range words {
		p.buffer = append(append(p.buffer, word...), p.separator)
	}
}

// label prints a user's text.
func (p *printer) label(escape func([]byte, string) []byte, text string) {
	p.buffer = append(escape(p.buffer, text), p.separator)
}

func (p *printer) endLine() {
	if p.buffer[len(p.buffer)-1] = '\n'; len(p.buffer) >= 64<<10 {
		p.flush()
	}
}

func (p *printer) line(words ...string) {
	p.words(words...)
	p.endLine()
}
