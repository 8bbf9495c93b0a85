// Package joint puts the world's joints into lanes, sweeps them, and writes back what they bore.
// It leaves to package mechanism those that are solved directly. A joint's warm impulses live in the world, in store.Joint. Each kind of joint is a method of loader.
package joint

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/prefetch"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/drift"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/mechanism"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Broken joint bore more than it could, and is gone.
type Broken struct {
	Joint  uint64
	A, B   store.Entity
	Force  vec
	Torque float64
}

// A Set is the joints that take part in steps.
type Set struct {
	model   *model.Model
	tiling  *batch.Tiling
	kernels kernel.Set
	tiles   []tile
	tunes   store.Cursor
	direct  *mechanism.Set
	stored  mechanism.Stored // bound once, since binding allocates
}

type tile struct {
	pins, lines  []batch.Link
	broken       []Broken
	strained     []uint64
	tried, eased []int32
	stale        bool // its lanes are out of date
}

// New returns an empty set.
func New(m *model.Model, g *batch.Tiling, drifter *drift.Drifter, kernels kernel.Set) *Set {
	s := &Set{model: m, tiling: g, kernels: kernels, direct: mechanism.New(m, g, drifter)}
	s.stored = s.judge
	return s
}

// Equip lends the set scratch memory for each of its pool's workers.
func (s *Set) Equip(works []*mechanism.Work) { s.direct.Equip(works) }

// TryTorn looks at the joints of the bodies that have been teleported, before any kernel does.
func (s *Set) TryTorn() {
	w := s.model.World
	for row := range w.Flagged.Rows {
		for index := range w.Joined(row) {
			j := &w.Joints[index]
			frame, _ := w.Frame(j.A)
			if w.Separation(j, w.Gap(j), frame.Rotation.Apply(j.Axis)) > kernel.Strain*math.Sqrt(w.Inertia[row]/w.Mass[row]) {
				w.Try(index, true)
			}
		}
	}
}

// Misdealt says that some joints have been tuned so that they need a search. The model must be Laid.
func (s *Set) Misdealt() bool { return s.direct.Misgrouped() }

func (s *Set) placeOf(end int32) int32 {
	if end < 0 {
		return s.tiling.Ground + ^end
	}
	return s.tiling.SlotOf[end]
}

// Extend makes room for the tiles that are new.
func (s *Set) Extend() {
	k := len(s.tiles)
	for s.tiles = grid.Resize(s.tiles, len(s.tiling.Tiles)); k < len(s.tiles); k++ {
		t := &s.tiles[k]
		*t = tile{t.pins[:0], t.lines[:0], t.broken[:0], t.strained[:0], t.tried[:0], t.eased[:0], true}
	}
	s.direct.Extend()
}

// Deal gives each joint to the tile of its earlier body.
func (s *Set) Deal() {
	s.tiles = s.tiles[:0]
	s.Extend()
	s.direct.Deal()
	for k, j := range s.model.Joints {
		if s.direct.Takes(k) {
			continue
		}
		a, b := s.placeOf(j.A), s.placeOf(j.B)
		t := &s.tiles[s.tiling.TileOf(min(a, b)).Index]
		links := &t.lines
		if j.Pin {
			links = &t.pins
		}
		*links = append(*links, batch.Link{})
		l := &(*links)[len(*links)-1] // in place, since a copy through the stack stalls
		l.A, l.B, l.ID = a, b, j.Index
	}
}

// Links yields the joints: two slots, and an index into the world's joints.
// An end that is not dynamic is the ground, plus one more than its number as a kinematic body.
func (s *Set) Links(yield func(batch.Link) bool) {
	for _, j := range s.model.Joints {
		if !yield(batch.Link{A: s.placeOf(j.A), B: s.placeOf(j.B), ID: j.Index}) {
			return
		}
	}
}

// Pack gives a tile's joints their lanes.
func (s *Set) Pack(t *batch.Tile, p *batch.Packer) {
	t.Pins, t.Lines = s.pack(t, p, t.Pins, s.tiles[t.Index].pins), s.pack(t, p, t.Lines, s.tiles[t.Index].lines)
	s.direct.Pack(t, p)
}

func (s *Set) pack(t *batch.Tile, p *batch.Packer, batches []kernel.JointBatch, links []batch.Link) []kernel.JointBatch {
	ground := s.tiling.Ground
	for k := range links {
		l := &links[k]
		if l.A < ground {
			l.UA = p.Use(l.A)
		}
		if l.B < ground {
			l.UB = p.Use(l.B)
		}
	}
	batches = batch.Extend(batches, p, links, t.Spare, open)
	for _, l := range links {
		b, i := &batches[l.Lane/kernel.Lanes], l.Lane%kernel.Lanes
		b.A[i], b.B[i], b.OutA[i], b.OutB[i], b.Joint[i] = l.A, l.B, l.A, l.B, l.ID
		if l.A >= ground {
			b.A[i], b.OutA[i] = s.tiling.RecordOf(t, l.A-ground-1), t.Sink()
		}
		if l.B >= ground {
			b.B[i], b.OutB[i] = s.tiling.RecordOf(t, l.B-ground-1), t.Sink()
		}
	}
	return batches
}

func open(b *kernel.JointBatch, o batch.Opening, spare int32) {
	b.Count, b.Apart = o.Count, o.Apart
	for i := o.Count; i < kernel.Lanes; i++ {
		b.A[i], b.B[i], b.OutA[i], b.OutB[i] = spare, spare, spare, spare
	}
}

// Sweep solves a tile's joints once. The last sweep of a step also writes them back.
func (s *Set) Sweep(t *batch.Tile, sw *batch.Sweep) {
	if len(t.Pins)+len(t.Lines) == 0 {
		return
	}
	plain, tried := true, false
	for n := range t.Pins {
		plain, tried = plain && t.Pins[n].Driven == 0, tried || t.Pins[n].Tried != 0
	}
	pins, plainPins, lines := kernel.Set.SolvePins, kernel.Set.SolvePlainPins, kernel.Set.SolveLines
	if sw.Warms {
		pins, plainPins, lines = kernel.Set.WarmPins, kernel.Set.WarmPlainPins, kernel.Set.WarmLines
	} else if sw.Relaxes {
		pins, plainPins, lines = kernel.Set.RelaxPins, kernel.Set.RelaxPlainPins, kernel.Set.RelaxLines
	} else if tried {
		pins, plain = kernel.Set.SolveTriedPins, false
	}
	if plain {
		pins = plainPins
	}
	pins(s.kernels, t.Pins, &sw.Pass)
	lines(s.kernels, t.Lines, &sw.Pass)
	if sw.Relaxes && !sw.Warms {
		s.store(t, t.Pins)
		s.store(t, t.Lines)
	}
}

// SweepDirectly is Sweep for a tile's mechanisms.
func (s *Set) SweepDirectly(t *batch.Tile, sw *batch.Sweep, worker int) {
	if t.Mechanisms > 0 {
		s.direct.Sweep(t, sw, worker, s.stored)
	}
}

func (s *Set) store(t *batch.Tile, batches []kernel.JointBatch) {
	m, w := s.model, s.model.World
	perSubstep, perStep := m.Unit/m.H, m.Unit/m.DT
	for n := range batches {
		b := &batches[n]
		for ahead := n + 2*int(lane.Bit(n > 0)); ahead < min(n+3, len(batches)); ahead++ {
			next := batches[ahead].Joint[:batches[ahead].Count]
			prefetch.EachField(w.Joints, &w.Joints[0].Warm, next)
			prefetch.EachField(w.Joints, &w.Joints[0].Torque, next)
		}
		warm := warmLanes(b)
		for i := range lane.Each(b.Strained | b.Whirling) {
			s.tiles[t.Index].tried = append(s.tiles[t.Index].tried, b.Joint[i])
		}
		if b.Driven|b.Frail|b.Strained == 0 {
			storePins(w.Joints, b, perSubstep, perStep)
			continue
		}
		for i := range b.Count {
			j := &w.Joints[b.Joint[i]]
			force, torque := lane.Widen(b.SX[i], b.SY[i]).Scale(perStep), float64(float64(b.SL[i])*perStep)
			sum := force.X + force.Y + torque
			for k, p := range warm {
				load := float64(float64(p[i]) * perSubstep)
				j.Warm[k], sum = load, sum+load
			}
			j.Force, j.Torque, j.Warm[len(warm)] = force, torque, 0
			if !(math.Abs(sum) <= store.MaxForce) { // its bodies are being set aside
				j.Force, j.Torque, j.Warm = vec{}, 0, [len(j.Warm)]float64{}
			}
			// Reading a joint would wait on memory, where writing one does not.
			if (b.Frail|b.Strained)>>i&1 != 0 {
				s.judge(t, b.Joint[i], b.Strained>>i&1 != 0, false)
			}
		}
	}
}

// storePins is store for a batch of plain pins that cannot break.
func storePins(joints []store.Joint, b *kernel.JointBatch, perSubstep, perStep float64) {
	for k, index := range b.Joint[:b.Count] {
		j, i := &joints[index], k%kernel.Lanes
		warm, force := lane.Widen(b.P[i], b.Q[i]).Scale(perSubstep), lane.Widen(b.SX[i], b.SY[i]).Scale(perStep)
		if !(math.Abs(warm.X+warm.Y+force.X+force.Y) <= store.MaxForce) {
			warm, force = vec{}, vec{}
		}
		j.Warm[0], j.Warm[1], j.Force, j.Torque = warm.X, warm.Y, force, 0
	}
}

// judge lists a joint that has just been written back, if it breaks, is strained, or is tried no longer.
func (s *Set) judge(t *batch.Tile, index int32, strained, eased bool) {
	w, own := s.model.World, &s.tiles[t.Index]
	if eased {
		own.eased = append(own.eased, index)
	}
	if j := &w.Joints[index]; j.BreakForce > 0 && j.Force.Len() > j.BreakForce || j.BreakTorque > 0 && math.Abs(j.Torque) > j.BreakTorque {
		own.broken = append(own.broken, Broken{w.JointHandle(int(index)), j.A, j.B, j.Force, j.Torque})
	} else if strained {
		own.strained = append(own.strained, w.JointHandle(int(index)))
	}
}

// End removes from the world the joints that broke in this step, and appends them and those that are strained.
func (s *Set) End(broken []Broken, strained []uint64) ([]Broken, []uint64) {
	w := s.model.World
	for k := range s.tiles {
		t := &s.tiles[k]
		for _, index := range t.tried {
			w.Try(int(index), true)
		}
		for _, index := range t.eased {
			w.Try(int(index), false)
		}
		for _, b := range t.broken {
			w.RemoveJoint(w.JointIndex(b.Joint))
		}
		broken, strained = append(broken, t.broken...), append(strained, t.strained...)
		t.broken, t.strained, t.tried, t.eased = t.broken[:0], t.strained[:0], t.tried[:0], t.eased[:0]
	}
	return broken, strained
}
