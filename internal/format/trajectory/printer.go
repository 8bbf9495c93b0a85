package trajectory

import (
	"fmt"
	"io"
	"strconv"

	"github.com/scree2d/scree/internal/format/frame"
)

// A printer builds lines of values, and keeps its first error for the end of the record.
type printer struct {
	separator byte
	packer    packer
	buffer    []byte
	err       error
}

// record sends what fill prints to out, and returns what must follow if the file ends there.
func (p *printer) record(out io.Writer, fill func()) (trailer string, err error) {
	p.buffer, p.err, p.separator = p.buffer[:0], p.packer.begin(out), ' '
	fill()
	if p.flush(); p.err == nil {
		p.err = p.packer.Flush()
	}
	return p.packer.trailer(), p.err
}

func (p *printer) flush() {
	if p.err == nil {
		_, p.err = p.packer.Write(p.buffer)
	}
	p.buffer = p.buffer[:0]
}

func (p *printer) printf(format string, args ...any) {
	p.buffer = fmt.Appendf(p.buffer, format, args...)
}

func (p *printer) numbers(values ...float64) {
	for _, v := range values {
		p.buffer = append(frame.AppendReal(p.buffer, v), p.separator)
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
