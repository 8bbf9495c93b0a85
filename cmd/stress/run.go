package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/term"

	"github.com/scree2d/scree/bench"
	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/systems"
)

func run(workload bench.Workload, o options, stderr io.Writer) (*report, error) {
	world, setup, err := workload.Build(o.bodies, o.seed)
	if err != nil {
		return nil, err
	}
	config := setup.Config()
	config.Workers, config.Kernel = o.workers, o.kernel
	sim, err := systems.New(world, config)
	if err != nil {
		return nil, err
	}
	defer sim.Close()
	r := &report{
		Workload: workload.Name, Bodies: world.BodyCount(), Steps: cmp.Or(o.steps, setup.Steps),
		Workers: sim.Config().Workers, Kernel: sim.Config().Kernel, CPU: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH),
	}
	err = profiled(o.profile, func() error { return r.measure(sim, setup.Dt, terminal(stderr)) })
	if err != nil {
		return nil, err
	}
	r.Rate = float64(r.Bodies*sim.Config().Substeps) * 1e3 / r.Mean
	v := setup.Judge(world)
	r.Escaped, r.MeanOverlap, r.P99Overlap, r.JointGap = v.Escaped, 1e3*v.MeanOverlap, 1e3*v.P99Overlap, 1e3*v.JointGap
	r.Speed, r.Travel, r.EnergyRatio, r.Energy = v.Speed, v.Travel, v.Energy, world.Totals().KineticEnergy()
	r.Hash = fmt.Sprintf("%016x", world.Hash())

	// What the world and the Sim hold: the judge's copy of the start is garbage by now.
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(sim)
	r.MemoryMB = float64(memory.HeapAlloc) / 1e6
	return r, nil
}

func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := pprof.StartCPUProfile(w); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		return work()
	})
}

// terminal returns w if a person is watching it.
func terminal(w io.Writer) io.Writer {
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return w
	}
	return io.Discard
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }

func (r *report) measure(sim *systems.Sim, dt float64, progress io.Writer) error {
	var times []float64
	var shown time.Time
	defer func() { _, _ = io.WriteString(progress, "\r\x1b[K") }()
	for step := range r.Steps {
		start := time.Now()
		if err := sim.Step(dt); err != nil {
			return err
		}
		times = append(times, milliseconds(time.Since(start)))
		r.Mean += times[step] / float64(r.Steps)
		r.note(sim.Stats())
		if time.Since(shown) > 100*time.Millisecond {
			shown = time.Now()
			_, _ = fmt.Fprintf(progress, "\r\x1b[K%s: step %d of %d, %.1f ms", r.Workload, step+1, r.Steps, times[step])
		}
	}
	slices.Sort(times)
	r.P50, r.P99 = times[len(times)/2], times[len(times)*99/100]
	return nil
}

func (r *report) note(stats systems.Stats) {
	for i, s := range stats.Systems {
		if i == len(r.Systems) {
			r.Systems = append(r.Systems, system{Name: s.Name})
		}
		r.Systems[i].Mean += milliseconds(s.Time) / float64(r.Steps)
		r.Systems[i].Count += float64(s.Count) / float64(r.Steps)
	}
	r.Searches += stats.Counts["full searches"]
	r.Patched += stats.Counts["single searches"]
}
