package runner

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/scree2d/scree/internal/atomicfile"
	"github.com/scree2d/scree/internal/capture"
	"github.com/scree2d/scree/internal/frame"
	"github.com/scree2d/scree/internal/picture"
	"github.com/scree2d/scree/internal/series"
	"github.com/scree2d/scree/internal/trajectory"
	"github.com/scree2d/scree/scene"
)

// files are the open outputs of a run.
type files struct {
	Outputs
	scene   *scene.Scene
	camera  *capture.Camera
	columns []series.Column

	trajectories []trajectory.Writer
	films        []*picture.Film
	series       *series.Writer
	scratch      bool // the series is kept only for the plot
	courier      *courier
}

// marks are the places in the outputs at a checkpoint, by path.
type marks struct {
	Trajectories map[string]trajectory.Mark
	Films        map[string]picture.Mark
	Series       series.Mark
}

func (o *Outputs) tables() []string { return slices.Concat(o.Trajectories, o.Contacts) }

func (o *Outputs) tableOptions(i int) trajectory.Options {
	return trajectory.Options{Contacts: i >= len(o.Trajectories), Compress: o.Compress}
}

// check reports every path that cannot be written, before any is touched.
func (o *Outputs) check(inputs []string, checkpoint string) error {
	whole := []string{o.State, o.Snapshot, o.Series, checkpoint}
	faults := []error{atomicfile.CheckDistinct(inputs, slices.Concat(whole, []string{o.Picture, o.Plot}, o.tables(), o.Films))}
	for _, path := range whole {
		if path != "" {
			faults = append(faults, atomicfile.CheckWritable(path))
		}
	}
	for i, path := range o.tables() {
		faults = append(faults, trajectory.Check(path, o.tableOptions(i)))
	}
	for _, path := range append([]string{o.Picture}, o.Films...) {
		if path != "" {
			faults = append(faults, picture.Check(path, o.Style))
		}
	}
	if o.Plot != "" {
		faults = append(faults, series.CheckPlot(o.Plot))
	}
	if ext := filepath.Ext(o.State); slices.Contains([]string{".parquet", ".pvd", ".xyz", ".extxyz", ".dump", ".lammpstrj"}, ext) {
		faults = append(faults, errors.New(o.State+": the final state is CSV or TSV; write "+ext+" as a trajectory"))
	}
	return errors.Join(faults...)
}

func openFiles(o Outputs, s *scene.Scene, columns []series.Column, from marks, checkpoint string) (_ *files, err error) {
	f := &files{Outputs: o, scene: s, columns: columns}
	f.courier = newCourier(f.deliver)
	defer func() {
		if err != nil {
			_ = f.close()
		}
	}()
	if f.camera, err = capture.New(s.Sim, s.Materials()); err != nil {
		return nil, err
	}
	for i, path := range o.tables() {
		w, err := trajectory.Open(path, o.tableOptions(i), from.Trajectories[path])
		if err != nil {
			return nil, err
		}
		f.trajectories = append(f.trajectories, w)
	}
	for _, path := range o.Films {
		film, err := picture.Open(path, o.Style, from.Films[path])
		if err != nil {
			return nil, err
		}
		f.films = append(f.films, film)
	}
	if o.Series == "" && o.Plot != "" {
		beside := cmp.Or(checkpoint, o.Plot)
		f.Series, f.scratch = filepath.Join(filepath.Dir(beside), "."+filepath.Base(beside)+".series"), true
	}
	if f.Series != "" {
		f.series, err = series.Open(f.Series, columns, from.Series)
	}
	return f, err
}

// write adds the present moment to all outputs.
func (f *files) write(values []float64) error {
	if w := f.scene.Sim.World(); f.series != nil {
		if err := f.series.Write(w.Steps(), w.Time(), values); err != nil {
			return err
		}
	}
	if len(f.trajectories)+len(f.films) == 0 {
		return nil
	}
	return f.courier.send(func(next *frame.Frame) {
		f.camera.Take(next, capture.Detail{
			Stress:   len(f.Trajectories) > 0 || f.Style.Color == picture.Stress,
			Contacts: len(f.Contacts) > 0 || len(f.films) > 0 && f.Style.Chains,
		})
	})
}

func (f *files) deliver(next *frame.Frame) (err error) {
	for _, w := range f.trajectories {
		err = cmp.Or(err, w.Write(next))
	}
	for _, film := range f.films {
		err = cmp.Or(err, film.Write(next))
	}
	return err
}

func (f *files) mark() (marks, error) {
	m := marks{Trajectories: map[string]trajectory.Mark{}, Films: map[string]picture.Mark{}}
	err := f.courier.wait()
	for i := 0; i < len(f.trajectories) && err == nil; i++ {
		m.Trajectories[f.tables()[i]], err = f.trajectories[i].Mark()
	}
	for i := 0; i < len(f.films) && err == nil; i++ {
		m.Films[f.Films[i]], err = f.films[i].Mark()
	}
	if f.series != nil && err == nil {
		m.Series, err = f.series.Mark()
	}
	return m, err
}

func (f *files) close() error {
	err := f.courier.wait()
	for _, w := range f.trajectories {
		err = cmp.Or(err, w.Close())
	}
	for _, film := range f.films {
		err = cmp.Or(err, film.Close())
	}
	if f.series != nil {
		err = cmp.Or(err, f.series.Close())
	}
	return err
}

// finish writes what is written once, at the end. One that fails does not stop the others.
func (f *files) finish() error {
	var faults []error
	var last frame.Frame
	if f.Snapshot != "" {
		faults = append(faults, atomicfile.Write(f.Snapshot, f.scene.Sim.Save))
	}
	if f.State != "" || f.Picture != "" {
		f.camera.Take(&last, capture.Detail{Stress: true, Contacts: f.Picture != "" && f.Style.Chains})
	}
	if f.State != "" {
		faults = append(faults, trajectory.WriteState(f.State, &last))
	}
	if f.Picture != "" {
		faults = append(faults, picture.Save(f.Picture, &last, f.Style))
	}
	if f.Plot != "" {
		faults = append(faults, series.Plot(f.Plot, f.Series, f.columns))
	}
	if err := errors.Join(faults...); err != nil || !f.scratch {
		return err
	}
	return os.Remove(f.Series)
}
