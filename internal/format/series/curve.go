package series

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"github.com/scree2d/scree/internal/format/frame"
)

const mostBins = 1024

// A curve keeps the lowest and highest point of each run of rows, so that
// a series of any length fits in little memory and loses none of its peaks.
type curve struct {
	bins       []bin
	halvings   int
	rowsInLast int
}

type bin struct{ low, high plotter.XY }

func (b bin) with(other bin) bin {
	if other.low.Y < b.low.Y {
		b.low = other.low
	}
	if other.high.Y >= b.high.Y {
		b.high = other.high
	}
	return b
}

func (c *curve) add(p plotter.XY) {
	if n := len(c.bins); n > 0 && c.rowsInLast < 1<<c.halvings {
		c.bins[n-1] = c.bins[n-1].with(bin{p, p})
		c.rowsInLast++
		return
	}
	if len(c.bins) == mostBins {
		for i := range mostBins / 2 {
			c.bins[i] = c.bins[2*i].with(c.bins[2*i+1])
		}
		c.bins = c.bins[:mostBins/2]
		c.halvings++
	}
	c.bins, c.rowsInLast = append(c.bins, bin{p, p}), 1
}

func (c *curve) points() (points plotter.XYs) {
	for _, b := range c.bins {
		if b.low.X > b.high.X {
			b.low, b.high = b.high, b.low
		}
		points = append(points, b.low, b.high)
	}
	return slices.Compact(points)
}

// readCurves reads the given columns against time, and leaves out values that cannot be drawn.
func readCurves(path string, columns []Column) ([]curve, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	rows := csv.NewReader(file)
	rows.ReuseRecord = true
	header, err := rows.Read()
	if err != nil {
		return nil, fmt.Errorf("%s: no header: %w", path, err)
	}
	var places []int
	for _, c := range append([]Column{{Name: "time"}}, columns...) {
		at := slices.IndexFunc(header, func(cell string) bool { return frame.ParseCell(cell) == c.Name })
		if at < 0 {
			return nil, fmt.Errorf("%s: %w: there is no %q", path, ErrColumns, c.Name)
		}
		places = append(places, at)
	}
	curves, values := make([]curve, len(columns)), make([]float64, len(places))
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return curves, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for i, at := range places {
			if values[i], err = strconv.ParseFloat(row[at], 64); err != nil {
				line, _ := rows.FieldPos(at)
				return nil, fmt.Errorf("%s:%d: %w", path, line, err)
			}
			if i > 0 && math.Abs(values[0]) < 1e300 && math.Abs(values[i]) < 1e300 {
				curves[i-1].add(plotter.XY{X: values[0], Y: values[i]})
			}
		}
	}
}
