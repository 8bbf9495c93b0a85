package solver

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// A BrokenJoint bore more than it could, and is gone.
type BrokenJoint struct {
	Joint  uint64
	A, B   store.Entity
	Force  vec
	Torque float64
}

// joints are those that take part in steps.
type joints struct {
	links   []int32
	apart   []apartPair // sorted
	degrees []int32     // by entity index: how many links a dynamic body has
}

// An apartPair is two bodies that a joint keeps from colliding, the lower entity index first.
type apartPair uint64

func pairOf(a, b store.Entity) apartPair {
	return apartPair(min(uint32(a), uint32(b)))<<32 | apartPair(max(uint32(a), uint32(b)))
}

func (s *Solver) joinedApart(a, b store.Entity) bool {
	_, found := slices.BinarySearch(s.apart, pairOf(a, b))
	return found
}

// isPin says which family of kernels solves a joint.
func isPin(j *store.Joint) bool {
	return j.Kind == store.Hinge || j.Kind == store.Fixed || j.Kind == store.Target || j.Kind == store.Spring && j.Length == 0
}

func (s *Solver) flagsOf(e store.Entity) store.Flags {
	if e == 0 {
		return store.Static
	}
	return s.world.State[s.world.Row(e)].Flags
}

func (s *Solver) enrolJoints() {
	s.links, s.apart = s.links[:0], s.apart[:0]
	if len(s.world.Joints) > 0 {
		s.degrees = grid.Resize(s.degrees, len(s.world.Slots))
		clear(s.degrees)
	}
	for i := range s.world.Joints {
		j := &s.world.Joints[i]
		if j.Kind == store.NoJoint {
			continue
		}
		a, b := s.flagsOf(j.A), s.flagsOf(j.B)
		if (a|b)&store.Disabled != 0 || !a.Dynamic() && !b.Dynamic() {
			j.Force, j.Torque = vec{}, 0
			continue
		}
		s.links = append(s.links, int32(i))
		if !j.Collide && j.A != 0 {
			s.apart = append(s.apart, pairOf(j.A, j.B))
		}
		for _, e := range [...]store.Entity{j.A, j.B} {
			if !s.flagsOf(e).Dynamic() {
				continue
			}
			s.degrees[uint32(e)]++
			for k := int(s.firstOf[uint32(e)]); k < len(s.members) && s.members[k].entity == e && s.members[k].traits&jointed == 0; k++ {
				s.members[k].traits |= jointed
			}
		}
	}
	slices.Sort(s.apart)
}

// placeOf returns the slot of a joint's body; for one that is not dynamic,
// the ground, or that plus one more than its number as a driver.
func (s *Solver) placeOf(e store.Entity) int32 {
	switch flags := s.flagsOf(e); {
	case flags&store.Static != 0:
		return s.ground
	case flags&store.Kinematic != 0:
		return s.ground + 1 + s.driverOf(e)
	}
	return s.slotOf(e)
}

// dealJoints gives each joint to the tile of its earlier body.
func (s *Solver) dealJoints() {
	for k := range s.tiles {
		s.tiles[k].joints = s.tiles[k].joints[:0]
	}
	for _, index := range s.links {
		j := &s.world.Joints[index]
		a, b := s.placeOf(j.A), s.placeOf(j.B)
		t := s.tileOf(min(a, b))
		t.joints = append(t.joints, link{a: a, b: b, id: index})
	}
}

func (s *Solver) listJoints(t *tile, p *packer) {
	for _, l := range t.joints {
		if l.a < s.ground {
			l.ua = p.touch(l.a)
		}
		if l.b < s.ground {
			l.ub = p.touch(l.b)
		}
		kind := lineJoints
		if isPin(&s.world.Joints[l.id]) {
			kind = pinJoints
		}
		p.lists[kind] = append(p.lists[kind], l)
	}
}

func (s *Solver) fillJoints(t *tile, batches []kernel.JointBatch, links []link) {
	for _, l := range links {
		b, i := &batches[l.lane/kernel.Lanes], l.lane%kernel.Lanes
		b.A[i], b.B[i], b.OutA[i], b.OutB[i], b.Joint[i] = l.a, l.b, l.a, l.b, l.id
		if l.a >= s.ground {
			b.A[i], b.OutA[i] = s.recordOf(t, l.a-s.ground-1), t.sink()
		}
		if l.b >= s.ground {
			b.B[i], b.OutB[i] = s.recordOf(t, l.b-s.ground-1), t.sink()
		}
	}
}

// A jointEnd is one body of a joint.
type jointEnd struct {
	origin              vec             // that its record's Place counts from
	arm                 vec             // to the anchor, in the frame that its record's Facing turns
	rest                convex.Rotation // of a static body, which its record lacks
	angle               float64
	invMass, invInertia float64
}

func (s *Solver) endOf(e store.Entity, slot int32, anchor vec) jointEnd {
	w := s.world
	end := jointEnd{origin: anchor, rest: convex.Rotation{Cos: 1}}
	if e == 0 {
		return end
	}
	row := w.Row(e)
	end.angle = w.Angle[row]
	switch {
	case slot == s.ground:
		end.rest = convex.Turn(end.angle)
		end.origin = w.Unwrapped(row).Add(end.rest.Apply(anchor))
		return end
	case slot > s.ground:
		end.origin = s.driverAnchor(s.driverOf(e)).origin
	default:
		end.origin = s.spots[slot].origin
		if end.invMass = 1 / w.Mass[row]; s.turns(int32(row)) {
			end.invInertia = 1 / w.Inertia[row]
		}
	}
	end.arm = anchor.Sub(w.Center(row))
	return end
}

// loadJoints writes a tile's joints into its lanes. Plain pins keep theirs until the world is edited.
func (s *Solver) loadJoints(t *tile) {
	if t.dormant && !s.edited {
		return
	}
	for _, batches := range [...][]kernel.JointBatch{t.pins, t.lines} {
		for n := range batches {
			if b := &batches[n]; s.edited || b.Driven != 0 {
				b.Driven, b.Frail = 0, 0
				for i := range b.Count {
					s.loadJoint(b, i)
				}
			}
		}
	}
}

func (s *Solver) loadJoint(batch *kernel.JointBatch, i int32) {
	j, d := &s.world.Joints[batch.Joint[i]], &batch.Drive
	l := jointLane{s, batch, i, j, s.endOf(j.A, batch.A[i], j.AnchorA), s.endOf(j.B, batch.B[i], j.AnchorB)}
	batch.OX[i], batch.OY[i] = narrow(l.b.origin.Sub(l.a.origin).Add(j.Shift))
	batch.AX[i], batch.AY[i] = narrow(l.a.arm)
	batch.BX[i], batch.BY[i] = narrow(l.b.arm)
	for k, p := range warmLanes(batch) {
		p[i] = float32(j.Warm[k] * s.h / s.unit)
	}
	d.Offset[i], d.Stiffness[i], d.Damping[i], d.Speed[i], d.Max[i], d.Low[i], d.High[i] = 0, 0, 0, 0, 0, -kernel.Far, kernel.Far
	batch.Stiffness[i], batch.Damping[i], d.Share[i] = 0, 0, l.share()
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
	batch.Driven |= bit(!plain) << i
	batch.Frail |= bit(j.BreakForce+j.BreakTorque > 0) << i
}

func warmLanes(b *kernel.JointBatch) [5]*kernel.Floats {
	return [...]*kernel.Floats{&b.P, &b.Q, &b.Drive.PS, &b.Drive.PM, &b.Drive.PL}
}

func (s *Solver) sweepJoints(t *tile, sw *sweep) {
	if len(t.pins)+len(t.lines) == 0 {
		return
	}
	k, p, plain := s.Kernels, &sw.bodies, s.world.Sleepers == 0
	for n := range t.pins {
		plain = plain && t.pins[n].Driven == 0
	}
	pins, plainPins, lines := kernel.Set.SolvePins, kernel.Set.SolvePlainPins, kernel.Set.SolveLines
	if sw.warms {
		pins, plainPins, lines = kernel.Set.WarmPins, kernel.Set.WarmPlainPins, kernel.Set.WarmLines
	} else if sw.last {
		pins, plainPins, lines = kernel.Set.RelaxPins, kernel.Set.RelaxPlainPins, kernel.Set.RelaxLines
	}
	if plain {
		pins = plainPins
	}
	pins(k, t.pins, p)
	lines(k, t.lines, p)
	if sw.last {
		s.storeJoints(t, t.pins)
		s.storeJoints(t, t.lines)
	}
}

func (s *Solver) storeJoints(t *tile, batches []kernel.JointBatch) {
	perSubstep, perStep := s.unit/s.h, s.unit/s.dt
	for n := range batches {
		b := &batches[n]
		warm := warmLanes(b)
		for i := range b.Count {
			if s.world.Sleepers > 0 && s.bodies[b.A[i]].Motion.InvMass+s.bodies[b.B[i]].Motion.InvMass == 0 {
				continue
			}
			j := &s.world.Joints[b.Joint[i]]
			force, torque := widen(b.SX[i], b.SY[i]).Scale(perStep), float64(float64(b.SL[i])*perStep)
			sum := force.X + force.Y + torque
			for k, p := range warm {
				load := float64(float64(p[i]) * perSubstep)
				j.Warm[k], sum = load, sum+load
			}
			j.Force, j.Torque = force, torque
			if !(math.Abs(sum) <= store.MaxForce) { // its bodies are being set aside
				j.Force, j.Torque, j.Warm = vec{}, 0, [len(j.Warm)]float64{}
			}
			// Reading a joint would wait on memory, where writing one does not.
			if b.Frail>>i&1 == 0 {
				continue
			}
			if j.BreakForce > 0 && j.Force.Len() > j.BreakForce || j.BreakTorque > 0 && math.Abs(j.Torque) > j.BreakTorque {
				t.broken = append(t.broken, BrokenJoint{s.world.JointHandle(int(b.Joint[i])), j.A, j.B, j.Force, j.Torque})
			}
		}
	}
}
