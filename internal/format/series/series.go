// Package series writes measurements over time as CSV or TSV while a run goes on, and plots them.
//
// [Open] a file with the run's columns, Write a row every so many steps, and Close it. For a
// checkpoint, save the result of Mark with the world, and open the file with it to resume.
// [Plot] draws from a CSV file, so a resumed run's plot is whole. [Check] and [CheckPlot] try
// the paths beforehand.
package series

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/frame"
)

// Errors of this package.
var (
	ErrColumns = errors.New("the columns do not match")
	ErrFormat  = errors.New("unsupported format")
)

// A Column is one measured quantity. The columns step and time come first of themselves.
type Column struct {
	Name  string // the heading, such as "kinetic_energy"
	Unit  string // such as "J"; empty for a pure number
	Panel string // columns with the same panel and unit share a plot; empty for one of its own
	Count bool   // it is written as an integer
}

// A Mark is a place in a series, fit to be saved as JSON. Its zero value starts a new one.
type Mark = atomicfile.Mark

// A Writer adds rows to a file. Each can be read as soon as it is written.
type Writer struct {
	path      string
	columns   []Column
	separator byte
	log       *atomicfile.Log
	row       []byte
}

// Check reports why path cannot be opened, without changing anything.
func Check(path string) error {
	_, err := separatorOf(path)
	return cmp.Or(err, atomicfile.CheckWritable(path))
}

func separatorOf(path string) (byte, error) {
	separator, ok := frame.TableSeparator(path)
	if !ok {
		return 0, fmt.Errorf("%s: %w: end the name of a series in .csv or .tsv", path, ErrFormat)
	}
	return separator, nil
}

// Open starts a series, in place of any at path, or continues one from a mark.
func Open(path string, columns []Column, from Mark) (*Writer, error) {
	separator, err := separatorOf(path)
	if err != nil {
		return nil, err
	}
	header, taken := fmt.Appendf(nil, "step%ctime", separator), map[string]bool{"step": true, "time": true, "": true}
	for _, c := range columns {
		if taken[c.Name] {
			return nil, fmt.Errorf("%s: %w: the name %q is empty or taken", path, ErrColumns, c.Name)
		}
		header, taken[c.Name] = frame.AppendCell(append(header, separator), c.Name), true
	}
	log, err := atomicfile.OpenLog(path, "", from)
	if err != nil {
		return nil, err
	}
	if log.Empty() {
		if err := log.AppendBytes(append(header, '\n')); err != nil {
			_ = log.Close()
			return nil, err
		}
	}
	return &Writer{path: path, columns: columns, separator: separator, log: log}, nil
}

// Write adds a row, whole or not at all, with a value for each column. Time is in seconds.
func (w *Writer) Write(step uint64, time float64, values []float64) error {
	if len(values) != len(w.columns) {
		return fmt.Errorf("%s: %w: %d values for %d columns", w.path, ErrColumns, len(values), len(w.columns))
	}
	w.row = frame.AppendReal(append(strconv.AppendUint(w.row[:0], step, 10), w.separator), time)
	for i, v := range values {
		if w.row = append(w.row, w.separator); w.columns[i].Count {
			w.row = strconv.AppendInt(w.row, int64(v), 10)
		} else {
			w.row = frame.AppendReal(w.row, v)
		}
	}
	w.row = append(w.row, '\n')
	return w.log.AppendBytes(w.row)
}

// Mark puts all rows on the disk, and returns the place after them.
func (w *Writer) Mark() (Mark, error) { return w.log.Mark() }

// Close finishes the file.
func (w *Writer) Close() error { return w.log.Close() }
