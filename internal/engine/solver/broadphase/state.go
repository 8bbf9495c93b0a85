package broadphase

import (
	"errors"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/snapshot"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// A State is the inputs of a search and its patches. Repeating them gives the same lanes in the same order.
type State struct {
	Samples  []model.Sample // of the shapes, and then of the kinematic bodies
	roll     []model.Member // with those that arrived
	hubs     []int32
	forecast model.Forecast
	debt     int
	log      []patch
	rounds   []int32
	tows     []uint8 // by round, and at the end
}

// Plans are what one search leaves to the next.
type Plans struct {
	SortAt uint64  // the step from which the world's rows are due to be put in order
	Elbow  float64 // see model.Forecast
	Wary   uint8   // how many are to go without tows, unless this one lasts
	Smooth bool    // the bodies moved as their neighbours did
}

// Plans returns those of the last search.
func (s *Search) Plans() Plans { return s.plans }

// Adopt takes the plans of another search.
func (s *Search) Adopt(plans Plans) {
	if s.plans = plans; !(plans.Elbow >= 1 && plans.Elbow <= mostElbow) {
		s.plans.Elbow = 1
	}
}

// Reset drops the search, and keeps its plans.
func (s *Search) Reset() {
	s.valid = false
	s.clearPatches()
}

// Capture returns the state of a valid search.
func (s *Search) Capture() *State {
	samples := append(make([]model.Sample, 0, s.searched+len(s.model.Kinematics)), s.samples[:s.searched]...)
	for i := range s.model.Kinematics {
		samples = append(samples, s.model.Kinematics[i].First)
	}
	return &State{
		samples, s.model.Roll(), slices.Clone(s.hubs), s.begun, s.debt,
		slices.Clone(s.log), slices.Clone(s.rounds), append(slices.Clone(s.tows), uint8(s.towed)),
	}
}

// Searched returns the bodies that the search had. It is never nil.
func (st *State) Searched() []model.Member {
	n := len(st.roll)
	for i := range st.log {
		n -= int(lane.Bit(st.log[i].deed == arrives))
	}
	return st.roll[:max(n, 0)]
}

// Fits says that a state names only bodies that a model has.
func (st *State) Fits(m *model.Model) bool {
	return (m.Detailed || st.forecast.Tows == 0) && !slices.ContainsFunc(st.hubs, func(first int32) bool {
		_, found := slices.BinarySearch(m.Long, first)
		return !found
	})
}

// Replay logs a state's patches again, after its search, and calls round for each round of them.
// It reports whether they fit the tiling, and all the calls returned true.
func (s *Search) Replay(st *State, round func() bool) bool {
	s.arrivals = append(s.arrivals[:0], st.roll[len(st.Searched()):]...)
	for k, to := range st.rounds {
		s.replayTows(st.tows[k])
		if int(to) <= len(s.log) || int(to) > len(st.log) {
			return false
		}
		if s.log = append(s.log, st.log[len(s.log):to]...); !round() {
			return false
		}
	}
	s.replayTows(st.tows[len(st.rounds)])
	s.debt, s.drives = st.debt, 0
	return s.arrived == len(s.arrivals)
}

// Write writes the state into a snapshot of a world.
func (st *State) Write(out *snapshot.Writer, w *store.World) {
	writeRoll(out, st.roll, w)
	out.Uint64(uint64(st.debt))
	out.Count(len(st.Samples))
	for i := range st.Samples {
		writeSample(out, &st.Samples[i])
	}
	out.Count(len(st.log))
	for i := range st.log {
		out.Uint32(uint32(st.log[i].slot))
		out.Uint8(uint8(st.log[i].deed))
		writeSample(out, &st.log[i].sample)
	}
	snapshot.WriteSlice(out, st.rounds)
	snapshot.WriteSlice(out, st.hubs)
	snapshot.WriteSlice(out, st.tows)
	out.Float64(st.forecast.Outlook, st.forecast.Elbow)
	out.Uint8(uint8(st.forecast.Tows))
	out.Vec(st.forecast.Flow)
}

func writeSample(out *snapshot.Writer, a *model.Sample) {
	out.Vec(a.Origin)
	out.Uint64(uint64(math.Float32bits(a.VX)) | uint64(math.Float32bits(a.VY))<<32)
	out.Uint64(uint64(math.Float32bits(a.Spin)) | uint64(math.Float32bits(a.Angle))<<32)
}

// ReadState reads what Write wrote. Complete must follow.
func ReadState(in *snapshot.Reader) *State {
	st := &State{roll: readRoll(in), debt: int(in.Uint64() & math.MaxInt32)}
	st.Samples = make([]model.Sample, in.Count(32))
	for i := range st.Samples {
		st.Samples[i] = readSample(in)
	}
	st.log = make([]patch, in.Count(37))
	for i := range st.log {
		st.log[i] = patch{int32(in.Uint32()), deed(in.Uint8()), readSample(in)}
	}
	st.rounds, st.hubs = snapshot.ReadSlice[int32](in), snapshot.ReadSlice[int32](in)
	st.tows, st.forecast = snapshot.ReadSlice[uint8](in), model.Forecast{Outlook: in.Float64(), Elbow: in.Float64(), Tows: int(in.Uint8()), Flow: in.Vec()}
	if f := &st.forecast; len(st.tows) != len(st.rounds)+1 || f.Tows > mostTows ||
		!(f.Outlook >= 1 && f.Outlook <= leashSteps && f.Elbow >= 1 && f.Elbow <= mostElbow && f.Flow.Len() < 2*store.MaxSpeed) {
		in.Fail(errors.New("a number is out of range"))
	}
	return st
}

func readSample(in *snapshot.Reader) model.Sample {
	a := model.Sample{Origin: in.Vec(), VX: in.Float32(), VY: in.Float32(), Spin: in.Float32(), Angle: in.Float32()}
	if !(a.Origin.Len() < 1e30 && lane.Abs(a.VX)+lane.Abs(a.VY)+lane.Abs(a.Spin)+lane.Abs(a.Angle) < 4*store.MaxSpeed) {
		in.Fail(errors.New("a number is out of range"))
	}
	return a
}
