// Package series writes measurements over time as CSV while a run goes on, and plots them.
//
// [Open] a file with the run's columns, Write a row every so many steps, and Close it. For a
// checkpoint, save the result of Mark with the world, and open the file with it to resume.
// [Plot] draws from the file, so a resumed run's plot is whole; a run that wants only the plot
// still needs a CSV, beside it or in a scratch folder. [CheckPlot] tries its path beforehand.
package series

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/scree2d/scree/internal/atomicfile"
	"github.com/scree2d/scree/internal/frame"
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
}

// A Mark is a place in a series, fit to be saved as JSON. Its zero value starts a new one.
type Mark = atomicfile.Mark

// A Writer adds rows to a CSV file. Each can be read as soon as it is written.
type Writer struct {
	path    string
	columns int
	log     *atomicfile.Log
	row     []byte
}

// Open starts a series, in place of any at path, or continues one from a mark.
func Open(path string, columns []Column, from Mark) (*Writer, error) {
	header, taken := []byte("step,time"), map[string]bool{"step": true, "time": true, "": true}
	for _, c := range columns {
		if taken[c.Name] {
			return nil, fmt.Errorf("%s: %w: the name %q is empty or taken", path, ErrColumns, c.Name)
		}
		header, taken[c.Name] = frame.AppendCell(append(header, ','), c.Name), true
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
	return &Writer{path: path, columns: len(columns), log: log}, nil
}

// Write adds a row, whole or not at all, with a value for each column. Time is in seconds.
func (w *Writer) Write(step uint64, time float64, values []float64) error {
	if len(values) != w.columns {
		return fmt.Errorf("%s: %w: %d values for %d columns", w.path, ErrColumns, len(values), w.columns)
	}
	w.row = frame.AppendNumber(append(strconv.AppendUint(w.row[:0], step, 10), ','), time)
	for _, v := range values {
		w.row = frame.AppendNumber(append(w.row, ','), v)
	}
	w.row = append(w.row, '\n')
	return w.log.AppendBytes(w.row)
}

// Mark puts all rows on the disk, and returns the place after them.
func (w *Writer) Mark() (Mark, error) { return w.log.Mark() }

// Close finishes the file.
func (w *Writer) Close() error { return w.log.Close() }
