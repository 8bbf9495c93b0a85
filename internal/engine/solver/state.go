package solver

import (
	"errors"
	"slices"

	"github.com/scree2d/scree/internal/engine/snapshot"
	"github.com/scree2d/scree/internal/engine/solver/broadphase"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
)

// A State is all that a solver knows beyond its world. It is never changed, so it can be shared.
type State struct {
	// Lasting: any release can go on from these.
	dt, unit float64
	saved    []pairs.Saved

	// The rest makes the continuation exact.
	pace, horizon float64
	sortAt        uint64
	violent       bool
	search        *broadphase.State // nil if the next step must search
	kept          narrowphase.Kept
}

// cacheVersion changes with anything that changes what a search makes of the same samples.
const cacheVersion = 8

// Capture returns the solver's state.
func (s *Solver) Capture() *State {
	if s.pending != nil {
		st := *s.pending
		if s.world.Layout != s.resumeAt {
			st.search = nil
		}
		return &st
	}
	m := s.model
	count, _ := s.Pairs()
	st := &State{dt: m.DT, unit: m.Unit, pace: m.Pace, sortAt: s.search.SortAt(), violent: s.violent}
	if st.saved = slices.AppendSeq(make([]pairs.Saved, 0, count), s.pairs.Holding); s.search.Valid() {
		st.horizon, st.search, st.kept = m.Horizon, s.search.Capture(), s.narrow.Capture()
	}
	return st
}

// Resume has the next step go on from a state. The world must be as it was when that was captured.
func (s *Solver) Resume(st *State) {
	s.pending, s.resumeAt, s.Report = st, s.world.Layout, Report{}
}

func (s *Solver) resume() {
	st := s.pending
	if st == nil {
		return
	}
	s.pending, s.violent, s.reload = nil, st.violent, true
	s.startFrom(nil)
	s.search.Reset(st.sortAt)
	step := model.Step{Substeps: s.Settings.Substeps, DT: st.dt, Pace: st.pace, Horizon: st.horizon}
	if st.search == nil || s.world.Layout != s.resumeAt || s.world.Flagged || !s.replay(st, step) {
		s.startFrom(slices.Clone(st.saved))
		s.model.Resume(step, st.unit)
	}
}

// replay reports whether the state's search could be repeated, and had a lane for each saved contact.
func (s *Solver) replay(st *State, step model.Step) bool {
	m, samples := s.model, st.search.Samples
	s.pairs.Remember(s.Settings.Events.Any())
	if s.enrol() != nil || len(samples) != len(m.Shapes)+len(m.Kinematics) || !st.search.Fits(m) {
		return false
	}
	m.Resume(step, st.unit)
	s.search.Sort(st.search)
	round := func() bool { return s.patch(nil, nil) == nil }
	return s.pack(samples[len(m.Shapes):]) == nil && s.search.Replay(st.search, round) && s.pairs.Restore(st.saved) && s.narrow.Restore(st.kept)
}

// Write adds the state's sections to a snapshot.
func (st *State) Write(out *snapshot.Writer) {
	out.Section("contacts")
	out.Float64(st.dt, st.unit)
	pairs.Write(out, st.saved)
	out.Section("search")
	out.Uint32(cacheVersion)
	pairs.WriteDepths(out, st.saved)
	out.Float64(st.pace)
	out.Uint64(st.sortAt)
	out.Bool(st.violent)
	if out.Bool(st.search != nil); st.search != nil {
		out.Float64(st.horizon)
		st.search.Write(out)
		st.kept.Write(out)
	}
}

func require(in *snapshot.Reader, ok bool) {
	if !ok {
		in.Fail(errors.New("a number is out of range"))
	}
}

// ReadState reads what Write wrote. It drops the search of another version.
func ReadState(f *snapshot.File) (*State, error) {
	in := f.Section("contacts")
	st := &State{dt: in.Float64(), unit: in.Float64()}
	require(in, (st.dt == 0 || st.dt >= MinStep && st.dt <= MaxStep) && st.unit >= 1e-40 && st.unit <= 1e40)
	st.saved = pairs.Read(in)
	if err := in.Close(); err != nil {
		return nil, err
	}
	in = f.Section("search")
	if !f.Has("search") || in.Uint32() != cacheVersion {
		return st, nil
	}
	pairs.ReadDepths(in, st.saved)
	st.pace, st.sortAt, st.violent = in.Float64(), in.Uint64(), in.Bool()
	if require(in, st.pace >= 0 && st.pace <= MaxStep); in.Bool() {
		st.horizon = in.Float64()
		require(in, st.horizon >= MinStep && st.horizon <= MaxStep)
		st.search = broadphase.ReadState(in)
		st.kept = narrowphase.ReadKept(in)
	}
	return st, in.Close()
}
