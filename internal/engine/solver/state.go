package solver

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/snapshot"
	"github.com/scree2d/scree/internal/engine/solver/broadphase"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
	"github.com/scree2d/scree/internal/engine/store"
)

// A State is all that a solver knows beyond its world. It is never changed, so it can be shared.
type State struct {
	// Lasting: any release can go on from these.
	dt, unit float64
	substeps int // of a force law; otherwise the settings have them
	law      law.Law
	saved    []pairs.Saved // those of sleepers last

	// The rest makes the continuation exact.
	awake         int // how many of saved are not on the shelf; negative to go by the bodies
	pace, horizon float64
	plans         broadphase.Plans
	violent       bool
	search        *broadphase.State // nil if the next step must search
	kept          narrowphase.Kept
	rules         []model.Borne // of the search
}

// cacheVersion changes with anything that changes what a search makes of the same samples.
const cacheVersion = 12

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
	st := &State{dt: m.DT, unit: m.Unit, substeps: m.Substeps, law: m.Law, pace: m.Pace, plans: s.search.Plans(), violent: s.violent}
	st.saved = s.held(make([]pairs.Saved, 0, count+s.pairs.Shelf.Len()))
	st.awake = len(st.saved)
	if st.saved = slices.AppendSeq(st.saved, s.pairs.Shelf.All); s.searched() {
		st.horizon, st.search, st.kept, st.rules = m.Horizon, s.search.Capture(), s.narrow.Capture(), m.Rules()
	}
	return st
}

// Resume has the next step go on from a state. The world must be as it was when that was captured.
func (s *Solver) Resume(st *State) {
	s.pending, s.resumeAt, s.Report = st, s.world.Layout, Report{}
}

// Unsettle has the next step go on by the names of the contacts alone, in a world that may have changed in any way. All must be awake.
func (s *Solver) Unsettle() {
	st := s.Capture()
	st.search, st.awake = nil, len(st.saved)
	s.Resume(st)
}

func (s *Solver) resume() {
	st := s.pending
	if st == nil {
		return
	}
	s.pending, s.violent = nil, st.violent
	s.pairs.Shelf.Reset(st.saved[st.awake:], s.world)
	s.islands.Forget()
	s.startFrom(nil)
	s.model.Obey(s.Settings.Law)
	step := model.Step{Substeps: cmp.Or(st.substeps, s.Settings.Substeps), DT: st.dt, Pace: st.pace, Horizon: st.horizon}
	if st.search == nil || s.world.Layout != s.resumeAt || !s.replay(st, step) {
		s.startFrom(slices.Clone(st.saved[:st.awake]))
		s.model.Resume(step, st.unit)
	}
	s.search.Adopt(st.plans)
}

// replay reports whether the state's search could be repeated, and had a lane for each saved contact.
func (s *Solver) replay(st *State, step model.Step) bool {
	m, samples := s.model, st.search.Samples
	s.pairs.Remember(s.Settings.Events.Any())
	m.RecallRules(st.rules)
	defer m.EndRecall()
	s.enrol(st.search.Searched())
	if len(samples) != len(m.Shapes)+len(m.Kinematics) || !st.search.Fits(m) {
		return false
	}
	m.Resume(step, st.unit)
	s.search.Sort(st.search)
	round := func() bool { return s.patch(nil) == nil }
	return s.pack(samples[len(m.Shapes):]) == nil && s.search.Replay(st.search, round) && s.pairs.Restore(st.saved[:st.awake]) && s.narrow.Restore(st.kept)
}

// Write adds the state's sections to a snapshot of its world.
func (st *State) Write(out *snapshot.Writer, w *store.World) {
	out.Section("contacts")
	out.Float64(st.dt, st.unit)
	pairs.Write(out, st.saved)
	if stretched := st.law != law.Rigid && st.dt > 0; stretched || pairs.Bridged(st.saved) {
		out.Section("springs")
		out.Uint32(uint32(st.substeps) * uint32(store.Bit(stretched)))
		pairs.WriteSprings(out, st.saved, stretched)
	}
	out.Section("search")
	out.Uint32(cacheVersion)
	pairs.WriteDepths(out, st.saved)
	out.Count(st.awake)
	out.Float64(st.pace, st.plans.Elbow)
	out.Uint64(st.plans.SortAt)
	out.Uint8(st.plans.Wary)
	out.Bool(st.plans.Smooth)
	out.Bool(st.violent)
	if out.Bool(st.search != nil); st.search != nil {
		out.Float64(st.horizon)
		st.search.Write(out, w)
		st.kept.Write(out)
		model.WriteRules(out, st.rules)
	}
}

func require(in *snapshot.Reader, ok bool) {
	if !ok {
		in.Fail(errors.New("a number is out of range"))
	}
}

// Complete fills in what a file leaves to its world, and drops what makes no sense there.
func (st *State) Complete(w *store.World) {
	if st.search != nil && !st.search.Complete(w) {
		st.search = nil
	}
	sleeps := func(e store.Entity) bool { return w.Row(e) >= 0 && w.Sleepers.Has(w.Row(e)) }
	known := func(e store.Entity) bool { return e != 0 && uint64(uint32(e)) < uint64(len(w.Slots)) }
	var awake, shelved []pairs.Saved
	for i, held := range st.saved {
		a, b := held.A.Entity, held.B.Entity
		if known(a) && known(b) && (st.awake < 0 && (sleeps(a) || sleeps(b)) || st.awake >= 0 && i >= st.awake) {
			shelved = append(shelved, held)
		} else if len(shelved) > 0 {
			awake = append(awake, held)
		}
	}
	st.awake = len(st.saved) - len(shelved)
	copy(st.saved[st.awake-len(awake):], awake)
	copy(st.saved[st.awake:], shelved)
}

// ReadState reads what Write wrote. It drops the search of another version. Complete must follow.
func ReadState(f *snapshot.File, l law.Law) (*State, error) {
	in := f.Section("contacts")
	st := &State{dt: in.Float64(), unit: in.Float64(), law: l, awake: -1}
	require(in, (st.dt == 0 || st.dt >= MinStep && st.dt <= MaxStep) && st.unit >= 1e-40 && st.unit <= 1e40)
	st.saved = pairs.Read(in)
	if err := in.Close(); err != nil {
		return nil, err
	}
	if in = f.Section("springs"); f.Has("springs") || l != law.Rigid && st.dt > 0 {
		st.substeps = int(in.Uint32() & math.MaxInt32)
		require(in, st.substeps > 0 == (l != law.Rigid) && st.substeps <= 1024)
		if pairs.ReadSprings(in, st.saved, l != law.Rigid); in.Close() != nil {
			return nil, in.Close()
		}
	}
	in = f.Section("search")
	if !f.Has("search") || in.Uint32() != cacheVersion {
		return st, nil
	}
	pairs.ReadDepths(in, st.saved)
	st.awake = int(in.Uint32() & math.MaxInt32)
	st.pace, st.plans.Elbow, st.plans.SortAt, st.plans.Wary, st.plans.Smooth, st.violent = in.Float64(), in.Float64(), in.Uint64(), in.Uint8(), in.Bool(), in.Bool()
	if require(in, st.pace >= 0 && st.pace <= MaxStep); in.Bool() {
		st.horizon = in.Float64()
		require(in, st.horizon >= MinStep && st.horizon <= MaxStep)
		st.search = broadphase.ReadState(in)
		st.kept = narrowphase.ReadKept(in)
	}
	rules, err := model.ReadRules(f)
	st.rules = rules
	return st, cmp.Or(in.Close(), err)
}
