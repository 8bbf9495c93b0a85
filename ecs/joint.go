package ecs

import (
	"cmp"
	"fmt"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A JointID names a joint. Zero is null. Once a joint is gone, its value never names another.
type JointID uint64

// String returns the joint's index and generation, as in "joint 7.1".
func (id JointID) String() string { return describe("joint", uint64(id)) }

// A JointKind says what a joint holds and what it leaves free.
type JointKind uint8

// The kinds of joint, with the fields of [Joint] that each takes beside the common ones.
const (
	// Fixed welds two bodies together: Anchor.
	Fixed JointKind = iota + 1
	// Hinge leaves the angle free: Anchor, and limits, motor and spring on the angle.
	Hinge
	// Distance is a rod, or with limits a rope: AnchorA, AnchorB, and Length or Limits.
	Distance
	// Spring pulls two points towards a length apart: AnchorA, AnchorB, Length and spring.
	Spring
	// Slider leaves travel along an axis free: Anchor, Axis, and limits, motor and spring on the travel.
	Slider
	// Wheel leaves both free: Anchor, Axis, limits and spring on the travel, and motor on the angle.
	Wheel
	// Target drags a point of B to a point of the world: Anchor, Target, MotorMax
	// and spring. With no spring given it has 5 Hz and a damping ratio of 0.7.
	Target
)

// String returns the kind's name in lower case.
func (k JointKind) String() string {
	if k < Fixed || k > Target {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return [...]string{"fixed", "hinge", "distance", "spring", "slider", "wheel", "target"}[k-Fixed]
}

func (k JointKind) twoAnchors() bool { return k == Distance || k == Spring }

// Limits bound a joint's angle in radians, or its travel or length in metres.
// A hinge's may span many turns. To leave one side open, give it ±[MaxCoordinate].
type Limits struct{ Low, High float64 }

// A Joint describes a joint, to add it, read it or change it. Angles and travel are
// those of B relative to A, from zero when the joint is added. A field that the
// kind does not take must be left zero.
type Joint struct {
	Kind JointKind
	A, B Entity // with a null A, the joint holds B to the world

	// Anchors and the axis are in the world's coordinates, and then move with their bodies.
	Anchor           Optional[spatial.Vec] // m; B's position if left out
	AnchorA, AnchorB Optional[spatial.Vec] // m; the body's position if left out, or the origin for a null A
	Axis             spatial.Vec           // of any length but zero; it turns with A

	Target Optional[spatial.Vec] // m; the anchor if left out
	Length Optional[float64]     // m; as placed if left out
	Limits Optional[Limits]

	MotorSpeed float64 // rad/s, or m/s on a slider
	// MotorMax is the motor's greatest torque in N·m, or force in N on a slider; zero is no motor.
	// On a target joint it is the greatest force, and zero is no bound.
	MotorMax float64

	// A spring is given by Stiffness and Damping, or by Hertz and DampingRatio.
	// On a hinge, slider or wheel it pulls towards an angle or travel of zero.
	//
	// Hertz is the frequency of the two bodies alone on this spring, so the lighter one sets the
	// stiffness: between a chassis and a wheel it is the wheel's hop, and not the ride. For a
	// ride of f Hz with m kg on each wheel, give Stiffness m·(2πf)². Off the centres of mass, the
	// stiffness for Hertz changes as the bodies turn, and only Stiffness keeps the energy.
	Stiffness    float64 // N/m, or N·m/rad on a hinge
	Damping      float64 // N·s/m, or N·m·s/rad on a hinge
	Hertz        float64 // Hz
	DampingRatio float64 // 1 is critical; it needs Hertz

	BreakForce  float64 // N above which the joint breaks and is removed; zero for never
	BreakTorque float64 // N·m, likewise
	Collide     bool    // lets the two bodies collide with each other
}

// AddJoint adds a joint and wakes its bodies, of which at least one must be dynamic.
// In a periodic world it joins the nearest images of its anchors.
func (w *World) AddJoint(j Joint) (_ JointID, err error) {
	defer place(&err, "add joint")
	s, err := w.edit()
	if err != nil {
		return 0, err
	}
	if err := first(w.checkEnds(&j), j.checkAnchors()); err != nil {
		return 0, err
	}
	made := j.placed(s)
	if err := j.tune(s, &made); err != nil {
		return 0, err
	}
	return JointID(s.JointHandle(s.AddJoint(made))), nil
}

func (w *World) checkEnds(j *Joint) error {
	s := w.store()
	b, err := w.bodyRow(j.B)
	if err != nil {
		return fmt.Errorf("body B: %w", err)
	}
	dynamic := s.State[b].Flags.Dynamic()
	if j.A != 0 {
		a, err := w.bodyRow(j.A)
		if err != nil {
			return fmt.Errorf("body A: %w", err)
		}
		dynamic = dynamic || s.State[a].Flags.Dynamic()
	}
	var c store.Check
	c.That(dynamic, "a joint needs a dynamic body, and static or kinematic ones would not feel it")
	c.That(len(s.Joints) < MaxJoints || len(s.FreeJoints) > 0, "the world holds as many joints as it can")
	return c.Err
}

func (j *Joint) checkAnchors() error {
	var c store.Check
	c.That(!j.Kind.twoAnchors() || !j.Anchor.given, "this kind of joint takes AnchorA and AnchorB, not Anchor")
	c.That(j.Kind.twoAnchors() || !j.AnchorA.given && !j.AnchorB.given, "this kind of joint takes Anchor, not AnchorA and AnchorB")
	c.Vec("anchor", j.Anchor.value, MaxCoordinate)
	c.Vec("anchor A", j.AnchorA.value, MaxCoordinate)
	c.Vec("anchor B", j.AnchorB.value, MaxCoordinate)
	c.That(j.Axis.IsFinite(), "the axis is not finite")
	return c.Err
}

// placed returns the part of a joint that never changes, in its bodies' frames.
func (j *Joint) placed(s *store.World) store.Joint {
	a, angleA := s.Frame(uint64(j.A))
	b, angleB := s.Frame(uint64(j.B))
	onA, onB := j.AnchorA.Or(a.Position), j.AnchorB.Or(b.Position)
	if !j.Kind.twoAnchors() {
		onB = j.Anchor.Or(b.Position)
		onA = onB
	}
	if j.A != 0 {
		onA = a.Rotation.Undo(s.Period.Nearest(onA.Sub(a.Position)))
	}
	made := store.Joint{
		Kind: store.JointKind(j.Kind), A: uint64(j.A), B: uint64(j.B),
		AnchorA: onA, AnchorB: b.Rotation.Undo(s.Period.Nearest(onB.Sub(b.Position))),
		Axis: a.Rotation.Undo(store.Direction(j.Axis)), Reference: angleB - angleA,
	}
	s.Reshift(&made)
	return made
}

// tune writes to a placed joint all that can change, and checks the whole.
func (j *Joint) tune(s *store.World, t *store.Joint) error {
	var c store.Check
	c.That(j.Kind == Target || !j.Target.given, "only a target joint has a Target")
	c.That(j.Kind != Distance || !j.Length.given || !j.Limits.given, "a distance joint takes a Length or Limits, not both")
	if c.Vec("target", j.Target.value, MaxCoordinate); c.Err != nil {
		return c.Err
	}
	if j.Target.given {
		t.AnchorA = j.Target.value
		s.Reshift(t)
	}
	// A joint that is new, or was a rope, has no length to keep.
	if j.Kind.twoAnchors() && (t.Generation == 0 || t.Limited && !j.Limits.given) {
		t.Length = s.Gap(t).Len()
	}
	t.Length = j.Length.Or(t.Length)
	t.Limited, t.Low, t.High = j.Limits.given, j.Limits.value.Low, j.Limits.value.High
	t.MotorSpeed, t.MotorMax = j.MotorSpeed, j.MotorMax
	t.Stiffness, t.Damping, t.Hertz, t.DampingRatio = j.Stiffness, j.Damping, j.Hertz, j.DampingRatio
	if j.Kind == Target && j.Stiffness == 0 && j.Damping == 0 && j.Hertz == 0 {
		t.Hertz, t.DampingRatio = 5, cmp.Or(j.DampingRatio, 0.7)
	}
	t.BreakForce, t.BreakTorque, t.Collide = j.BreakForce, j.BreakTorque, j.Collide
	c.Err = t.Check()
	c.That(t.DampingRatio == 0 || t.Hertz > 0, "a damping ratio needs hertz; for a damper alone, give Damping")
	return c.Err
}

// Joint returns a joint, with its anchors and axis where they are now.
func (w *World) Joint(id JointID) (_ Joint, err error) {
	defer place(&err, "joint")
	t, err := w.joint(id)
	if err != nil {
		return Joint{}, err
	}
	j := Joint{
		Kind: JointKind(t.Kind), A: Entity(t.A), B: Entity(t.B),
		MotorSpeed: t.MotorSpeed, MotorMax: t.MotorMax,
		Stiffness: t.Stiffness, Damping: t.Damping, Hertz: t.Hertz, DampingRatio: t.DampingRatio,
		BreakForce: t.BreakForce, BreakTorque: t.BreakTorque, Collide: t.Collide,
	}
	a, _ := w.store().Frame(t.A)
	b, _ := w.store().Frame(t.B)
	j.Axis = a.Rotation.Apply(t.Axis)
	if j.Kind.twoAnchors() {
		j.AnchorA, j.AnchorB = Some(a.Apply(t.AnchorA)), Some(b.Apply(t.AnchorB))
	} else {
		j.Anchor = Some(b.Apply(t.AnchorB))
	}
	if t.Limited {
		j.Limits = Some(Limits{t.Low, t.High})
	} else if j.Kind.twoAnchors() {
		j.Length = Some(t.Length)
	}
	if j.Kind == Target {
		j.Target = Some(t.AnchorA)
	}
	return j, nil
}

// SetJoint changes a joint's parameters. Any change wakes its bodies. Pass what
// [World.Joint] returned, or what the joint was added with, with some fields changed.
//
// Kind, A and B must stay the same. The anchors and the axis were settled when the
// joint was added, and are ignored. A Length or Target that is left out is kept.
func (w *World) SetJoint(id JointID, j Joint) error {
	return w.editJoint("set joint", id, func(s *store.World, t *store.Joint) error {
		if j.Kind != JointKind(t.Kind) || j.A != Entity(t.A) || j.B != Entity(t.B) {
			return store.Invalid("a joint's kind and bodies cannot change")
		}
		tuned := *t
		if err := j.tune(s, &tuned); err != nil {
			return err
		}
		if tuned.Collide != t.Collide || (tuned.Length == 0) != (t.Length == 0) { // a spring of no length is solved as a pin
			s.Rearranged(0)
		}
		if tuned != *t {
			*t = tuned
			s.Tuned(s.JointIndex(uint64(id)))
		}
		return nil
	})
}

// SetMotor is [World.SetJoint] for MotorSpeed and MotorMax alone, which a game sets in every step.
func (w *World) SetMotor(id JointID, motorSpeed, motorMax float64) error {
	return w.editJoint("set motor", id, func(s *store.World, t *store.Joint) error {
		tuned := *t
		tuned.MotorSpeed, tuned.MotorMax = motorSpeed, motorMax
		if err := tuned.Check(); err != nil || t.MotorSpeed == motorSpeed && t.MotorMax == motorMax {
			return err
		}
		*t = tuned
		s.Tuned(s.JointIndex(uint64(id)))
		return nil
	})
}

// RemoveJoint removes a joint and wakes its bodies.
func (w *World) RemoveJoint(id JointID) error {
	return w.editJoint("remove joint", id, func(s *store.World, _ *store.Joint) error {
		s.RemoveJoint(s.JointIndex(uint64(id)))
		return nil
	})
}

// editJoint calls change with a live joint, and names the call and the joint in any error.
func (w *World) editJoint(call string, id JointID, change func(*store.World, *store.Joint) error) (err error) {
	defer place(&err, call)
	s, err := w.edit()
	if err != nil {
		return err
	}
	t, err := w.joint(id)
	if err != nil {
		return err
	}
	if err := change(s, t); err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	return nil
}

func (w *World) joint(id JointID) (*store.Joint, error) {
	index := w.store().JointIndex(uint64(id))
	if index < 0 {
		return nil, fmt.Errorf("%v: %w", id, ErrStale)
	}
	return &w.store().Joints[index], nil
}
