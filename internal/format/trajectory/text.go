package trajectory

import (
	"fmt"
	"io"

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
	printer printer
	packed  *packedText // after the last whole frame
}

func text(format textFormat) opener {
	return func(path string, options Options, from Mark) (Writer, error) {
		if atomicfile.IsStream(path) {
			from.Packed = nil // the stopped run has ended its member
		}
		packer, err := newPacker(path, from.Packed)
		if err != nil {
			return nil, fmt.Errorf("cannot resume %s: %w", path, err)
		}
		log, err := atomicfile.OpenLog(path, packer.trailer(), from.Mark)
		if err != nil {
			return nil, err
		}
		return &textWriter{format, options, log, printer{packer: packer}, from.Packed}, nil
	}
}

func (w *textWriter) Write(f *frame.Frame) error {
	err := w.log.AppendWithTrailer(func(out io.Writer) (string, error) {
		return w.printer.record(out, func() { w.format.print(&w.printer, f, w.options, w.log.Empty()) })
	})
	if err == nil {
		w.packed, err = w.printer.packer.state()
	}
	return err
}

func (w *textWriter) Mark() (Mark, error) {
	mark, err := w.log.Mark()
	return Mark{Mark: mark, Packed: w.packed}, err
}

func (w *textWriter) Close() error { return w.log.Close() }
