package joint

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/prefetch"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// A loader puts one joint in the kernels' terms. Each kind of joint is one method.
type loader struct {
	model *model.Model
	lanes *kernel.JointBatch
	i     int32
	joint *store.Joint
	a, b  end
}

// An end is one body of a joint.
type end struct {
	origin              vec             // that its record's Place counts from
	arm                 vec             // to the anchor, in the frame that its record's Facing turns
	rest                convex.Rotation // of a static body, which its record lacks
	angle               float64
	row                 int32   // of a dynamic body, or -1
	invMass, invInertia float64 // once it is weighed
}

func (s *Set) placeEnd(side *end, e store.Entity, slot int32, anchor vec) {
	w := s.model.World
	side.origin, side.arm, side.rest, side.angle, side.row = anchor, vec{}, convex.Rotation{Cos: 1}, 0, -1
	if e == 0 {
		return
	}
	row := s.rowOf(e, slot)
	side.angle = w.Angle[row]
	switch {
	case slot == s.tiling.Ground:
		side.rest = convex.Turn(side.angle)
		side.origin = w.Unwrapped(row).Add(side.rest.Apply(anchor))
	case slot > s.tiling.Ground:
		side.origin = s.model.Kinematics[s.model.KinematicOf(e)].First.Origin
		side.arm = anchor.Sub(w.Center(row))
	default:
		sl := &s.tiling.Slots[slot]
		if side.origin, side.arm, side.row = sl.Origin, anchor, sl.Row; sl.Traits&model.Quirky != 0 {
			side.arm = anchor.Sub(s.model.Offsets[sl.Shape].Local)
		}
	}
}

// weigh fills in the ends' masses, which most joints have no need of.
func (l *loader) weigh() {
	for _, side := range [...]*end{&l.a, &l.b} {
		if side.invMass, side.invInertia = 0, 0; side.row < 0 {
			continue
		}
		if side.invMass = 1 / l.model.World.Mass[side.row]; l.model.Turns(side.row) {
			side.invInertia = 1 / l.model.World.Inertia[side.row]
		}
	}
}

// rowOf returns the row of a body, given its record.
func (s *Set) rowOf(e store.Entity, record int32) int {
	if record < s.tiling.Ground {
		return int(s.tiling.Slots[record].Row)
	}
	return s.model.World.Row(e)
}

// Outdate has the next Load write anew the tiles whose joints have been tuned, or all of them.
func (s *Set) Outdate(all bool) {
	m, w := s.model, s.model.World
	if all = all || !w.Tunes.Holds(s.tunes); !all {
		for index := range w.Tunes.Since(s.tunes) {
			if k, found := slices.BinarySearchFunc(m.Joints, int32(index), func(j model.Joint, i int32) int { return int(j.Index - i) }); found {
				s.tiles[s.tiling.TileOf(min(s.placeOf(m.Joints[k].A), s.placeOf(m.Joints[k].B))).Index].stale = true
			}
		}
	}
	for k := 0; all && k < len(s.tiles); k++ {
		s.tiles[k].stale = true
	}
	s.tunes = w.Tunes.Now()
}

// Load writes a tile's joints into its lanes. Most pins keep theirs until they are outdated, and need at most their angle.
func (s *Set) Load(t *batch.Tile) {
	if len(t.Pins)+len(t.Lines) == 0 {
		return
	}
	l, edited := loader{model: s.model}, s.tiles[t.Index].stale
	s.tiles[t.Index].stale = false
	for _, batches := range [...][]kernel.JointBatch{t.Pins, t.Lines} {
		for n := range batches {
			b := &batches[n]
			if n+1 < len(batches) && (edited || batches[n+1].Shifting != 0) {
				prefetch.Each(s.model.World.Joints, batches[n+1].Joint[:batches[n+1].Count])
			}
			if edited {
				b.Driven, b.Frail, b.Shifting = 0, 0, 1<<b.Count-1
			}
			for i := range lane.Each(b.Driven &^ b.Shifting) {
				angles, slots := s.model.World.Angle, s.tiling.Slots
				b.Drive.Offset[i] = float32(angles[slots[b.B[i]].Row] - angles[slots[b.A[i]].Row] - b.Reference[i])
			}
			for i := range lane.Each(b.Shifting) {
				s.load(&l, b, i)
			}
		}
	}
}

func (s *Set) load(l *loader, b *kernel.JointBatch, i int32) {
	j, d := &s.model.World.Joints[b.Joint[i]], &b.Drive
	l.lanes, l.i, l.joint = b, i, j
	s.placeEnd(&l.a, j.A, b.A[i], j.AnchorA)
	s.placeEnd(&l.b, j.B, b.B[i], j.AnchorB)
	b.OX[i], b.OY[i] = lane.Narrow(l.b.origin.Sub(l.a.origin).Add(j.Shift))
	b.AX[i], b.AY[i] = lane.Narrow(l.a.arm)
	b.BX[i], b.BY[i] = lane.Narrow(l.b.arm)
	kick := s.model.H / s.model.Unit
	for k, p := range warmLanes(b) {
		p[i] = float32(j.Warm[k] * kick)
	}
	d.Offset[i], d.Stiffness[i], d.Damping[i], d.Speed[i], d.Max[i], d.Low[i], d.High[i] = 0, 0, 0, 0, 0, -kernel.Far, kernel.Far
	b.Stiffness[i], b.Damping[i], d.Share[i] = 0, 0, l.share()
	switch j.Kind {
	case store.Hinge:
		l.hinge()
	case store.Fixed:
		l.fixed()
	case store.Distance:
		l.distance()
	case store.Spring:
		l.spring()
	case store.Slider:
		l.slider()
	case store.Wheel:
		l.wheel()
	default:
		l.target()
	}
	plain := j.Kind == store.Hinge && !j.Limited && j.MotorMax+j.Stiffness+j.Damping+j.Hertz == 0 && [3]float64(j.Warm[2:]) == [3]float64{}
	steady := plain || max(b.A[i], b.B[i]) < s.tiling.Ground && (j.Kind == store.Fixed || j.Kind == store.Hinge && j.Stiffness+j.Damping+j.Hertz == 0)
	b.Driven, b.Shifting, b.Reference[i] = b.Driven&^(1<<i)|lane.Bit(!plain)<<i, b.Shifting&^(lane.Bit(steady)<<i), j.Reference
	b.Frail |= lane.Bit(j.BreakForce+j.BreakTorque > 0) << i
}

func warmLanes(b *kernel.JointBatch) [5]*kernel.Floats {
	return [...]*kernel.Floats{&b.P, &b.Q, &b.Drive.PS, &b.Drive.PM, &b.Drive.PL}
}
