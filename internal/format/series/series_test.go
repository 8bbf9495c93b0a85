package series

import (
	"encoding/xml"
	"errors"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestResumedSeriesDropsRowsAfterTheMark(t *testing.T) {
	t.Chdir(t.TempDir())
	columns := []Column{{Name: "=1+1"}, {Name: "n", Count: true}}
	w, err := Open("s.csv", columns, Mark{})
	must(t, err)
	must(t, w.Write(0, 0, []float64{1.0 / 3, 0}))
	mark, err := w.Mark()
	must(t, errors.Join(err, w.Write(5, 0.5, []float64{999, 9}), w.Close()))
	w, err = Open("s.csv", columns, mark)
	must(t, err)
	if err := w.Write(5, 0.5, nil); !errors.Is(err, ErrColumns) {
		t.Error(err)
	}
	must(t, errors.Join(w.Write(5, 0.5, []float64{-2, 1e6}), w.Close()))
	if got := read(t, "s.csv"); got != "step,time,'=1+1,n\n0,0.0,0.3333333333333333,0\n5,0.5,-2.0,1000000\n" {
		t.Errorf("got %q", got)
	}
}

func TestPlotShowsNamesAsTextWhateverTheRows(t *testing.T) {
	t.Chdir(t.TempDir())
	columns := []Column{{"<b>", "J", "energy", false}, {"=1+1", "J", "energy", true}, {"never known", "m", "", false}}
	for _, rows := range []int{0, 1, 50} {
		w, err := Open("s.csv", columns, Mark{})
		must(t, err)
		for i := range rows {
			must(t, w.Write(uint64(i), float64(i), []float64{float64(i), 7, math.NaN()}))
		}
		must(t, errors.Join(w.Close(), Plot("p.svg", "s.csv", columns)))
		var svg struct {
			Text []string `xml:"g>text"`
		}
		must(t, xml.Unmarshal([]byte(read(t, "p.svg")), &svg))
		for _, want := range []string{"<b>", "=1+1", "energy (J)", "never known (m)", "time (s)"} {
			if !slices.Contains(svg.Text, want) {
				t.Errorf("%d rows: no %q in %q", rows, want, svg.Text)
			}
		}
	}
	must(t, Plot("p.png", "s.csv", columns))
	if img, err := png.Decode(strings.NewReader(read(t, "p.png"))); err != nil || img.Bounds().Dx() != 1000 {
		t.Errorf("two panels should be 1000 pixels wide: %v", err)
	}
	if err := Plot("p.jpg", "s.csv", columns); !errors.Is(err, ErrFormat) {
		t.Error(err)
	}
}

func TestLongCurveKeepsItsPeaksInBoundedMemory(t *testing.T) {
	var c curve
	peaks := map[int]float64{12_345: 9, 777_777: -9}
	for i := range 1_000_000 {
		c.add(plotter.XY{X: float64(i), Y: peaks[i]})
	}
	points := c.points()
	for at, height := range peaks {
		if len(points) > 2*mostBins || !slices.Contains(points, plotter.XY{X: float64(at), Y: height}) {
			t.Errorf("%d points, want few, with the peak at %d", len(points), at)
		}
	}
}
