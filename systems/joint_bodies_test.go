package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// jointsAt returns a joint of every kind between bodies on either side of a point.
func jointsAt(p, axis spatial.Vec) map[string]ecs.Joint {
	at, a, b := ecs.Some(p), ecs.Some(p.Add(spatial.V(-0.7, 0.2))), ecs.Some(p.Add(spatial.V(0.8, 0.1)))
	limits := ecs.Some(ecs.Limits{Low: -0.3, High: 0.4})
	return map[string]ecs.Joint{
		"fixed":          {Kind: ecs.Fixed, Anchor: at},
		"hinge":          {Kind: ecs.Hinge, Anchor: at},
		"limited hinge":  {Kind: ecs.Hinge, Anchor: at, Limits: limits},
		"rod":            {Kind: ecs.Distance, AnchorA: a, AnchorB: b},
		"rope":           {Kind: ecs.Distance, AnchorA: a, AnchorB: b, Limits: ecs.Some(ecs.Limits{Low: 1, High: 2})},
		"spring":         {Kind: ecs.Spring, AnchorA: a, AnchorB: b, Stiffness: 40},
		"no length":      {Kind: ecs.Spring, AnchorA: at, AnchorB: at, Stiffness: 40},
		"slider":         {Kind: ecs.Slider, Anchor: at, Axis: axis},
		"limited slider": {Kind: ecs.Slider, Anchor: at, Axis: axis, Limits: limits},
		"wheel":          {Kind: ecs.Wheel, Anchor: at, Axis: axis, Stiffness: 40},
		"limited wheel":  {Kind: ecs.Wheel, Anchor: at, Axis: axis, Limits: limits},
	}
}

// jointBodies returns a body of every kind. They pass through each other, as joined bodies do.
func jointBodies() map[string]ecs.Body {
	box, v := ecs.Solid(spatial.Box(1, 0.6)), spatial.V(0.6, -0.9)
	return map[string]ecs.Body{
		"disc":      {Colliders: ecs.Solid(spatial.Circle(0.5)), Velocity: v, AngularVelocity: 1},
		"rotated":   {Colliders: box, Angle: -7.9, Velocity: v, Mass: 5},
		"upright":   {Colliders: box, Angle: 0.6, FixedRotation: true, Velocity: v},
		"offset":    {Colliders: ecs.Solid(spatial.Box(1, 0.6).Translated(spatial.V(0.5, -0.3)), spatial.Circle(0.2)), Angle: 2, Velocity: v},
		"point":     {Mass: 1, Velocity: v},
		"static":    {Type: ecs.Static, Colliders: box, Angle: 1.1},
		"kinematic": {Type: ecs.Kinematic, Colliders: ecs.Solid(spatial.Box(1, 1).Translated(spatial.V(0.3, 0))), Angle: 4, Velocity: v},
		"turning":   {Type: ecs.Kinematic, Colliders: ecs.Solid(spatial.Box(1, 1).Translated(spatial.V(0.3, 0))), Angle: 4, AngularVelocity: 0.5},
	}
}

// jointFault returns how far a joint is from what it must hold, in metres and radians.
func jointFault(j ecs.Joint, s ecs.JointState) float64 {
	outside := func(x float64) float64 {
		l := j.Limits.Or(ecs.Limits{Low: x, High: x})
		return max(l.Low-x, x-l.High, 0)
	}
	off := math.Sqrt(max(s.Length*s.Length-s.Travel*s.Travel, 0))
	switch j.Kind {
	case ecs.Fixed:
		return max(s.Length, math.Abs(s.Angle))
	case ecs.Hinge:
		return max(s.Length, outside(s.Angle))
	case ecs.Distance:
		return max(math.Abs(s.Length-j.Length.Or(s.Length)), outside(s.Length))
	case ecs.Slider:
		return max(off, math.Abs(s.Angle), outside(s.Travel))
	case ecs.Wheel:
		return max(off, outside(s.Travel))
	default:
		return 0
	}
}

func TestEveryJointHoldsEveryKindOfBody(t *testing.T) {
	p := spatial.V(19.9, 0.1) // beside two seams, where there are any
	for kind, j := range jointsAt(p, spatial.V(2, 0).Rotate(4.1)) {
		for nameA, a := range jointBodies() {
			for nameB, b := range jointBodies() {
				stiff := func(b ecs.Body) bool { return b.FixedRotation || b.Colliders == nil }
				if a.Type != ecs.Dynamic && b.Type != ecs.Dynamic || nameA == "turning" && stiff(b) || nameB == "turning" && stiff(a) {
					continue // nothing could obey the joint
				}
				a.Position, b.Position, b.Velocity = p.Add(spatial.V(-1, -0.3)), p.Add(spatial.V(1.1, 0.4)), b.Velocity.Perp()
				t.Run(fmt.Sprint(kind, "/", nameA, "/", nameB), func(t *testing.T) {
					open, wrapped := inSpace(t), inSpace(t)
					wrapped.must(wrapped.SetPeriod(ecs.Period{Size: spatial.V(20, 30)}))
					want, got := holdTogether(open, j, a, b), holdTogether(wrapped, j, a, b)
					open.nearVec("the place across a seam", got.Unwrapped, want.Unwrapped, 1e-3)
					open.near("the angle across a seam", got.Angle, want.Angle, 1e-3)
				})
			}
		}
	}
}

// holdTogether checks a joint and the laws of conservation for two seconds, and returns where B ends.
func holdTogether(r *rig, j ecs.Joint, a, b ecs.Body) ecs.State {
	j.A, j.B = r.add(a), r.add(b)
	id := r.join(j)
	j, err := r.Joint(id)
	r.must(err)
	first := r.Totals()
	r.step(10) // the velocities that it starts with do not fit the joint
	before, energy, worst := r.Totals(), r.Totals().KineticEnergy()+r.sim.PotentialEnergy(), 0.0
	for range 110 {
		r.step(1)
		worst = max(worst, jointFault(j, r.jointState(id)))
	}
	after := r.Totals()
	allowed := 0.002
	if _, stops := j.Limits.Get(); stops {
		allowed += 1.5 * dt / 8 // a substep's travel, as it strikes one
	}
	r.near("the joint's fault", worst, 0, allowed)
	if a.Type == ecs.Dynamic && b.Type == ecs.Dynamic {
		r.nearVec("the momentum", after.Momentum, first.Momentum, 1e-4*first.Mass)
		if turn := func(b ecs.Body) bool { return !b.FixedRotation && b.Colliders != nil }; turn(a) && turn(b) {
			own := func(t ecs.Totals) float64 { return t.AngularMomentum - t.Center.Cross(t.Momentum) }
			r.near("the angular momentum", own(after), own(before), 0.002*first.Mass)
		}
	}
	if a.Type != ecs.Kinematic && b.Type != ecs.Kinematic {
		now := after.KineticEnergy() + r.sim.PotentialEnergy()
		if _, stops := j.Limits.Get(); stops {
			now = max(now, energy)
		}
		r.near("the energy", now, energy, 0.01*first.KineticEnergy())
	}
	return r.state(j.B)
}

func TestABeadSlidesDownARailAtGSinAlpha(t *testing.T) {
	for _, kind := range []ecs.JointKind{ecs.Slider, ecs.Wheel} {
		for _, angle := range []float64{0.3, 2, 4.4} {
			r, axis := onEarth(t), spatial.V(1, 0).Rotate(angle)
			rail := r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(-4, 9), Angle: 3 * angle})
			id := r.join(ecs.Joint{Kind: kind, A: rail, B: r.add(ecs.Body{Angle: 1, Mass: 2}, spatial.Box(1, 1)), Axis: axis})
			r.run(2)
			r.near("the travel", r.jointState(id).Travel, -g*math.Sin(angle)*2, 0.002)
			r.nearVec("the rail's force", r.jointState(id).Force, axis.Perp().Scale(2*g*math.Cos(angle)), 0.02)
		}
	}
}

func TestAJointFollowsABodyThatIsChanged(t *testing.T) {
	for name, change := range map[string]func(r *rig, hook, bob ecs.Entity){
		"the hook is teleported": func(r *rig, hook, _ ecs.Entity) { r.must(r.Teleport(hook, spatial.V(0, -1), 0)) },
		"the hook is moved": func(r *rig, hook, _ ecs.Entity) {
			r.edit(hook, func(b *ecs.Body) { b.Type = ecs.Kinematic })
			r.must(r.MoveTo(hook, spatial.V(0, -0.5), 0))
		},
		"the bob is teleported": func(r *rig, _, bob ecs.Entity) { r.must(r.Teleport(bob, spatial.V(0, -3), 0)) },
		"the bob is made light": func(r *rig, _, bob ecs.Entity) { r.edit(bob, func(b *ecs.Body) { b.Mass, b.Inertia = 0.01, 0 }) },
		"the bob is reshaped": func(r *rig, _, bob ecs.Entity) {
			r.edit(bob, func(b *ecs.Body) { b.Colliders = ecs.Solid(spatial.Box(1, 1).Translated(spatial.V(0, -1))) })
		},
		"the bob is disabled for a while": func(r *rig, _, bob ecs.Entity) {
			r.edit(bob, func(b *ecs.Body) { b.Disabled = true })
			r.step(5)
			r.edit(bob, func(b *ecs.Body) { b.Disabled = false })
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := onEarth(t)
			hook, bob := r.add(ecs.Body{Type: ecs.Static}, spatial.Circle(0.1)), r.add(ecs.Body{Position: spatial.V(0, -2), Mass: 5}, spatial.Circle(0.5))
			id := r.join(ecs.Joint{Kind: ecs.Hinge, A: hook, B: bob, Anchor: ecs.Some(spatial.Vec{})})
			r.run(2)
			change(r, hook, bob)
			r.run(2)
			r.nearVec("the bob", r.state(bob).Position, r.state(hook).Position.Add(spatial.V(0, -2)), 0.002)
			r.near("the load", r.jointState(id).Force.Y/r.Totals().Mass, g, 0.01*g)
		})
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	r := onEarth(t)
	ball := r.at(0, 1, spatial.Circle(0.5))
	id := r.join(ecs.Joint{Kind: ecs.Slider, A: r.floor(), B: ball, Axis: spatial.V(0, 1), Collide: true})
	r.run(2)
	r.near("the height on the floor", r.state(ball).Position.Y, 0.5, 0.005)
	r.retune(id, func(j *ecs.Joint) { j.Collide = false })
	r.run(1)
	r.near("the height after falling through", r.state(ball).Position.Y, 0.5-g/2, 0.01)
}
