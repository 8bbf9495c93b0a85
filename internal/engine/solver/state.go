package solver

import (
	"errors"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/snapshot"
	"github.com/scree2d/scree/internal/engine/store"
)

// A State is all that a solver knows beyond its world. It is never changed, so it can be shared.
type State struct {
	// Lasting: any release can go on from these.
	dt, pace, unit float64
	records        []Record

	// The rest repeats the last search and its patches, so that the lanes come out the same.
	searched bool
	tense    bool
	horizon  float64
	sortAt   uint64
	debt     int
	anchors  []anchor
	log      []patch
	rounds   []int32
}

// cacheVersion changes with anything that changes what a search makes of the same anchors.
const cacheVersion = 4

// Capture returns the solver's state.
func (s *Solver) Capture() *State {
	if s.pending != nil {
		st := *s.pending
		st.searched = st.searched && s.world.Layout == s.resumeAt
		return &st
	}
	st := &State{dt: s.dt, pace: s.pace, unit: s.unit, sortAt: s.sortAt, tense: s.tense}
	if s.byName {
		st.records = slices.Clone(s.records)
		return st
	}
	pairs, _ := s.Pairs()
	st.records = s.appendRecords(make([]Record, 0, pairs))
	if st.searched = !s.stale && s.layout == s.world.Layout+1 && !s.world.Flagged; st.searched {
		st.horizon, st.debt = s.horizon, s.debt
		st.anchors, st.log, st.rounds = slices.Clone(s.anchors), slices.Clone(s.log), slices.Clone(s.rounds)
	}
	return st
}

// Resume has the next step go on from a state. The world must be as it was when that was captured.
func (s *Solver) Resume(st *State) {
	s.pending, s.resumeAt = st, s.world.Layout
	s.Report = Report{}
}

func (s *Solver) resume() {
	st := s.pending
	if st == nil {
		return
	}
	s.pending, s.resumed, s.version = nil, true, 0
	s.startFrom(nil)
	s.dt, s.pace, s.unit, s.sortAt, s.tense = st.dt, st.pace, st.unit, st.sortAt, st.tense
	same := st.searched && s.world.Layout == s.resumeAt && !s.world.Flagged
	if !same || !s.replay(st) {
		s.startFrom(slices.Clone(st.records))
		s.unit = st.unit
	}
	s.edited = true
}

// replay reports whether the state's search could be repeated, and held all its records.
func (s *Solver) replay(st *State) bool {
	s.remember()
	if s.muster() != nil || len(st.anchors) != len(s.members)+len(s.drivers) {
		return false
	}
	s.unit, s.horizon, s.anchors = st.unit, st.horizon, append(s.anchors[:0], st.anchors...)
	s.sort(false)
	if s.arrange() != nil {
		return false
	}
	s.byName = false
	for _, p := range st.log {
		if p.slot < 0 || int(p.slot) >= len(s.spots) || s.spots[p.slot].traits&leading == 0 {
			return false
		}
	}
	s.log = append(s.log, st.log...)
	from := int32(0)
	for _, to := range st.rounds {
		if to <= from || int(to) > len(s.log) || s.patchRound(int(from), int(to), replaying) != nil {
			return false
		}
		from = to
	}
	s.debt = st.debt
	left := st.records
	for c := range s.allContacts {
		if len(left) == 0 {
			break
		}
		if key := s.keyIn(c); key.Key == left[0].Key {
			c.hold(key.turn(left[0].held), left[0].touching)
			left = left[1:]
		}
	}
	return len(left) == 0
}

// Write adds the state's sections to a snapshot.
func (st *State) Write(out *snapshot.Writer) {
	out.Section("contacts")
	out.Float64(st.dt, st.unit)
	out.Count(len(st.records))
	for i := range st.records {
		r := &st.records[i]
		for _, n := range [...]Name{r.A, r.B} {
			out.Uint64(n.Entity)
			out.Uint64(join(uint32(n.Part), uint32(n.Collider)))
		}
		out.Uint64(join(uint32(r.Image[0]), uint32(r.Image[1])))
		out.Uint64(join(math.Float32bits(r.held.first), math.Float32bits(r.held.second)))
		out.Uint64(join(math.Float32bits(r.held.friction), math.Float32bits(r.held.rolling)))
		out.Bool(r.touching)
	}
	out.Section("search")
	out.Uint32(cacheVersion)
	out.Float64(st.pace)
	out.Uint64(st.sortAt)
	out.Bool(st.tense)
	if out.Bool(st.searched); !st.searched {
		return
	}
	out.Float64(st.horizon)
	out.Uint64(uint64(st.debt))
	out.Count(len(st.anchors))
	for i := range st.anchors {
		st.anchors[i].write(out)
	}
	out.Count(len(st.log))
	for i := range st.log {
		out.Uint32(uint32(st.log[i].slot))
		st.log[i].anchor.write(out)
	}
	snapshot.WriteSlice(out, st.rounds)
}

// join puts two words in one, so that they are written low first.
func join(low, high uint32) uint64 { return uint64(low) | uint64(high)<<32 }

func (a *anchor) write(out *snapshot.Writer) {
	out.Vec(a.origin)
	out.Uint64(join(math.Float32bits(a.vx), math.Float32bits(a.vy)))
	out.Uint64(join(math.Float32bits(a.spin), math.Float32bits(a.angle)))
}

func abs(x float32) float32 { return max(x, -x) }

var errRange = errors.New("a number is out of range")

func require(in *snapshot.Reader, ok bool) {
	if !ok {
		in.Fail(errRange)
	}
}

func readAnchor(in *snapshot.Reader) anchor {
	a := anchor{in.Vec(), in.Float32(), in.Float32(), in.Float32(), in.Float32()}
	require(in, a.origin.Len() < 1e30 && abs(a.vx)+abs(a.vy)+abs(a.spin)+abs(a.angle) < 4*store.MaxSpeed)
	return a
}

// ReadState reads what Write wrote. It drops the search of another version.
func ReadState(f *snapshot.File) (*State, error) {
	in := f.Section("contacts")
	st := &State{dt: in.Float64(), unit: in.Float64()}
	require(in, (st.dt == 0 || st.dt >= MinStep && st.dt <= MaxStep) && st.unit >= 1e-40 && st.unit <= 1e40)
	st.records = make([]Record, in.Count(57))
	for i := range st.records {
		r := &st.records[i]
		for _, n := range [...]*Name{&r.A, &r.B} {
			*n = Name{in.Uint64(), int32(in.Uint32()), int32(in.Uint32())}
		}
		r.Image = [2]int32{int32(in.Uint32()), int32(in.Uint32())}
		r.held, r.touching = impulses{in.Float32(), in.Float32(), in.Float32(), in.Float32()}, in.Bool()
		if !(abs(r.held.first)+abs(r.held.second)+abs(r.held.friction)+abs(r.held.rolling) <= math.MaxFloat32) {
			r.held = impulses{} // of a body that was set aside
		}
	}
	if err := in.Close(); err != nil {
		return nil, err
	}
	in = f.Section("search")
	if !f.Has("search") || in.Uint32() != cacheVersion {
		return st, nil
	}
	st.pace = in.Float64()
	require(in, st.pace >= 0 && st.pace <= MaxStep)
	if st.sortAt, st.tense, st.searched = in.Uint64(), in.Bool(), in.Bool(); st.searched {
		st.horizon, st.debt = in.Float64(), int(in.Uint64()&math.MaxInt32)
		require(in, st.horizon >= MinStep && st.horizon <= MaxStep)
		st.anchors = make([]anchor, in.Count(32))
		for i := range st.anchors {
			st.anchors[i] = readAnchor(in)
		}
		st.log = make([]patch, in.Count(36))
		for i := range st.log {
			st.log[i] = patch{int32(in.Uint32()), readAnchor(in)}
		}
		st.rounds = snapshot.ReadSlice[int32](in)
	}
	return st, in.Close()
}
