package systems_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func (r *rig) join(j ecs.Joint) ecs.JointID {
	r.t.Helper()
	id, err := r.AddJoint(j)
	r.must(err)
	return id
}

func (r *rig) jointState(id ecs.JointID) ecs.JointState {
	r.t.Helper()
	s, err := r.JointState(id)
	r.must(err)
	return s
}

func (r *rig) retune(id ecs.JointID, change func(*ecs.Joint)) {
	r.t.Helper()
	j, err := r.Joint(id)
	r.must(err)
	change(&j)
	r.must(r.SetJoint(id, j))
}

// A swing is what was seen of a quantity that oscillates about zero, and starts at its greatest.
type swing struct {
	period float64   // s, between the first and last crossings of zero
	peaks  []float64 // of its size, between each two crossings
}

func (r *rig) watchSwing(periods int, value func() float64) (s swing) {
	r.t.Helper()
	var crossings []float64
	older, old, peak := value(), value(), 0.0
	for start := r.Time(); len(crossings) <= 2*periods; {
		if r.step(1); r.Time()-start > 300 {
			r.t.Fatalf("it crossed zero only %d times", len(crossings))
		}
		now := value()
		if a, b, c := math.Abs(older), math.Abs(old), math.Abs(now); b > a && b >= c {
			peak = b + (c-a)*(c-a)/(8*(2*b-a-c))
		}
		if (now < 0) != (old < 0) {
			if crossings = append(crossings, r.Time()-r.dt*now/(now-old)); len(crossings) > 1 {
				s.peaks = append(s.peaks, peak)
			}
		}
		older, old = old, now
	}
	s.period = (crossings[2*periods] - crossings[0]) / float64(periods)
	return s
}

func TestAPendulumKeepsItsPeriodAndItsEnergy(t *testing.T) {
	for degrees, ratio := range map[float64]float64{30: 1.017409, 90: 1.180341} {
		for _, length := range []float64{1, 2.5, 10} {
			for _, radius := range []float64{0.5, 0.1, 0.02} {
				for _, kind := range []ecs.JointKind{ecs.Distance, ecs.Hinge} {
					t.Run(fmt.Sprint(kind, degrees, length, radius), func(t *testing.T) {
						r, pivot, angle := onEarth(t), spatial.V(-300, 41), degrees*math.Pi/180
						bob := r.add(ecs.Body{Position: pivot.Add(spatial.V(0, -length).Rotate(angle)), Angle: 0.7}, spatial.Circle(radius))
						j, reduced := ecs.Joint{Kind: kind, B: bob, AnchorA: ecs.Some(pivot)}, length
						if kind == ecs.Hinge {
							j, reduced = ecs.Joint{Kind: kind, B: bob, Anchor: ecs.Some(pivot)}, length+radius*radius/2/length
						}
						r.join(j)
						period := 2 * math.Pi * math.Sqrt(reduced/g) * ratio
						start, budget := r.sim.PotentialEnergy(), r.Totals().Mass*g*length*(1-math.Cos(angle))
						r.run(period / 2)
						r.near("the energy after half a period", r.sim.PotentialEnergy()+r.Totals().KineticEnergy(), start, 0.01*budget)
						s := r.watchSwing(1, func() float64 { return r.state(bob).Position.X - pivot.X })
						r.near("the period", s.period, period, 0.005*period)
					})
				}
			}
		}
	}
}

// oscillators each put a spring of stiffness k on a body, and return a way to start it and its displacement.
func oscillators() map[string]func(r *rig, e ecs.Entity, k float64) func() float64 {
	axis := spatial.V(1, 0).Rotate(2.2)
	along := func(j ecs.Joint) func(*rig, ecs.Entity, float64) func() float64 {
		return func(r *rig, e ecs.Entity, k float64) func() float64 {
			j.B, j.Stiffness = e, k
			r.join(j)
			r.must(r.Teleport(e, axis.Scale(0.3), 0))
			return func() float64 { return r.state(e).Position.Dot(axis) }
		}
	}
	return map[string]func(*rig, ecs.Entity, float64) func() float64{
		"spring":    along(ecs.Joint{Kind: ecs.Spring, AnchorA: ecs.Some(axis.Scale(-2))}),
		"no length": along(ecs.Joint{Kind: ecs.Spring, Length: ecs.Some(0.0)}),
		"slider":    along(ecs.Joint{Kind: ecs.Slider, Axis: axis}),
		"wheel":     along(ecs.Joint{Kind: ecs.Wheel, Axis: axis}),
		"target":    along(ecs.Joint{Kind: ecs.Target}),
		"hinge": func(r *rig, e ecs.Entity, k float64) func() float64 {
			r.join(ecs.Joint{Kind: ecs.Hinge, B: e, Stiffness: k})
			r.must(r.Teleport(e, spatial.Vec{}, 0.3))
			return func() float64 { return r.state(e).Angle }
		},
	}
}

func TestASpringKeepsItsPeriodAndItsAmplitude(t *testing.T) {
	for name, start := range oscillators() {
		for _, steps := range []float64{10, 17, 60} {
			for _, mass := range []float64{0.01, 300} {
				t.Run(fmt.Sprint(name, steps, mass), func(t *testing.T) {
					r, omega := inSpace(t), 2*math.Pi/(steps*dt)
					e := r.add(ecs.Body{Mass: mass, Inertia: mass}, spatial.Circle(0.5))
					value, energy := start(r, e, mass*omega*omega), mass*omega*omega*0.3*0.3/2
					r.near("the stored energy", r.sim.PotentialEnergy(), energy, 1e-9*energy)
					s := r.watchSwing(20, value)
					r.near("the period", s.period, steps*dt, 0.005*steps*dt)
					r.near("the amplitude after 20 periods", s.peaks[len(s.peaks)-1], 0.3, 0.05*0.3)
				})
			}
		}
	}
}

func TestASpringInHertzHasThatFrequencyAndDampingRatio(t *testing.T) {
	for name, j := range map[string]ecs.Joint{
		"spring":            {Kind: ecs.Spring},
		"slider":            {Kind: ecs.Slider, Axis: spatial.V(1, 0)},
		"wheel":             {Kind: ecs.Wheel, Axis: spatial.V(1, 0)},
		"slider, off axis":  {Kind: ecs.Slider, Axis: spatial.V(1, 0), Anchor: ecs.Some(spatial.V(1, 3))},
		"hinge":             {Kind: ecs.Hinge},
		"hinge, off centre": {Kind: ecs.Hinge, Anchor: ecs.Some(spatial.V(1, 0))},
	} {
		t.Run(name, func(t *testing.T) {
			r := inSpace(t)
			j.B, j.Hertz, j.DampingRatio = r.add(ecs.Body{Position: spatial.V(2, 0), Mass: 3}, spatial.Box(1, 1)), 2, 0.05
			if j.Kind != ecs.Hinge {
				j.A = r.add(ecs.Body{Mass: 7}, spatial.Box(1, 1))
			}
			id := r.join(j)
			value := func() float64 { return r.state(j.B).Position.X - r.state(j.A).Position.X - 2 }
			if j.Kind == ecs.Hinge {
				value = func() float64 { return r.jointState(id).Angle }
				r.must(r.SetAngularVelocity(j.B, 2))
			} else {
				r.must(r.SetVelocity(j.B, spatial.V(2, 0)))
			}
			s := r.watchSwing(3, value)
			r.near("the period", s.period, 0.5/math.Sqrt(1-0.05*0.05), 0.005*0.5)
			r.near("the damping ratio", math.Log(s.peaks[0]/s.peaks[4])/(4*math.Pi), 0.05, 0.002)
		})
	}
}

func TestASpringSagsByItsLoadOverItsStiffness(t *testing.T) {
	for _, k := range []float64{20, 500, 1e4, 1e5} {
		for _, length := range []float64{0, 1.5} {
			r := onEarth(t)
			e := r.add(ecs.Body{Position: spatial.V(0, -length), Mass: 2}, spatial.Circle(0.5))
			r.join(ecs.Joint{Kind: ecs.Spring, B: e, Length: ecs.Some(length), Stiffness: k, Damping: math.Sqrt(2 * k)})
			r.run(8)
			r.near(fmt.Sprint("the sag at stiffness ", k, " and length ", length), -r.state(e).Position.Y-length, 2*g/k, 0.005*2*g/k)
		}
	}
}

func TestAChainHoldsAHundredTimesALinksMass(t *testing.T) {
	for _, kind := range []ecs.JointKind{ecs.Hinge, ecs.Distance} {
		for _, lean := range []float64{0, 0.1, 0.5} {
			t.Run(fmt.Sprint(kind, lean), func(t *testing.T) {
				r, down := onEarth(t), spatial.V(0, -1).Rotate(lean)
				var last ecs.Entity
				var joints []ecs.JointID
				for i := range 31 {
					link, shape := ecs.Body{Position: down.Scale(float64(i) + 0.5), Angle: lean, Mass: 1}, spatial.Box(0.2, 0.9)
					if i == 30 {
						link.Mass, shape = 100, spatial.Circle(0.5)
					}
					j := ecs.Joint{Kind: kind, A: last, B: r.add(link, shape)}
					if kind == ecs.Hinge {
						j.Anchor = ecs.Some(down.Scale(float64(i)))
					}
					joints, last = append(joints, r.join(j)), j.B
				}
				r.run(5)
				total := 0.0
				for range 300 {
					r.step(1)
					for _, id := range joints {
						total += r.jointState(id).Length / 300
					}
				}
				if kind == ecs.Distance {
					total -= 30.5
				}
				r.near("the mean stretch", total/30, 0, 0.02)
			})
		}
	}
}

func TestAMotorHoldsItsSpeedBelowItsMaximumAndStallsAbove(t *testing.T) {
	axis := spatial.V(-3, 4)
	for _, kind := range []ecs.JointKind{ecs.Hinge, ecs.Wheel, ecs.Slider} {
		for _, load := range []float64{0, 9.5, 10.5, 20} {
			r := inSpace(t)
			j := ecs.Joint{Kind: kind, B: r.add(ecs.Body{Angle: 1, Mass: 2, Inertia: 2}, spatial.Box(1, 1)), MotorSpeed: 3, MotorMax: 10}
			if kind != ecs.Hinge {
				j.Axis = axis
			}
			id := r.join(j)
			r.run(1)
			for range 60 {
				if kind == ecs.Slider {
					r.must(r.ApplyForce(j.B, axis.Unit().Scale(-load)))
				} else {
					r.must(r.ApplyTorque(j.B, -load))
				}
				r.step(1)
			}
			speed, effort := r.state(j.B).AngularVelocity, r.jointState(id).Torque
			if kind == ecs.Slider {
				speed, effort = r.state(j.B).Velocity.Dot(axis.Unit()), r.jointState(id).Force.Dot(axis.Unit())
			}
			r.near(fmt.Sprint(kind, " speed against ", load), speed, 3-max(load-10, 0)/2, 0.003)
			r.near(fmt.Sprint(kind, " effort against ", load), effort, min(load, 10), 0.01)
		}
	}
}

func TestAJointBearsTheWeightAndBreaksJustBelowIt(t *testing.T) {
	above := ecs.Some(spatial.V(0, 2))
	for name, j := range map[string]ecs.Joint{
		"fixed":  {Kind: ecs.Fixed, Anchor: ecs.Some(spatial.V(1, 1))},
		"hinge":  {Kind: ecs.Hinge, Anchor: above},
		"rod":    {Kind: ecs.Distance, AnchorA: above},
		"rope":   {Kind: ecs.Distance, AnchorA: above, Limits: ecs.Some(ecs.Limits{High: 2})},
		"slider": {Kind: ecs.Slider, Axis: spatial.V(1, 0)},
		"stop":   {Kind: ecs.Slider, Axis: spatial.V(1, 2), Limits: ecs.Some(ecs.Limits{High: 1})},
		"wheel":  {Kind: ecs.Wheel, Axis: spatial.V(1, 0)},
	} {
		for _, mass := range []float64{0.02, 1, 700} {
			for _, strength := range []float64{0.9, 1.1} {
				t.Run(fmt.Sprint(name, mass, strength), func(t *testing.T) {
					r := onEarth(t)
					j.B, j.BreakForce = r.add(ecs.Body{Mass: mass}, spatial.Circle(0.5)), strength*mass*g
					id := r.join(j)
					var broken []systems.BrokenJoint
					for range 120 {
						r.step(1)
						broken = append(broken, r.sim.Events().Broken...)
					}
					state, err := r.JointState(id)
					if strength > 1 {
						r.must(err)
						r.nearVec("the force", state.Force, spatial.V(0, mass*g), 0.01*mass*g)
					} else if !errors.Is(err, ecs.ErrStale) || len(broken) != 1 || broken[0].Joint != id || r.state(j.B).Position.Y > -15 {
						t.Errorf("the joint gives %v, the events are %v, and the body is at %v", err, broken, r.state(j.B).Position)
					}
				})
			}
		}
	}
}

func TestACantileverBearsItsMomentAndBreaksWhenThatIsTooMuch(t *testing.T) {
	r := onEarth(t)
	id := r.join(ecs.Joint{Kind: ecs.Fixed, B: r.add(ecs.Body{Position: spatial.V(2, 0), Mass: 3}, spatial.Box(4, 0.2)), Anchor: ecs.Some(spatial.Vec{}), BreakTorque: 66})
	r.run(2)
	r.near("the torque", r.jointState(id).Torque, 60, 0.6)
	r.retune(id, func(j *ecs.Joint) { j.BreakTorque = 54 })
	if r.step(1); len(r.sim.Events().Broken) != 1 {
		t.Errorf("the events are %v", r.sim.Events())
	}
}

func TestAHingesLimitsMaySpanManyTurns(t *testing.T) {
	for _, limits := range []ecs.Limits{{Low: -4, High: 5}, {Low: -20, High: 0.1}, {Low: 1, High: 7}} {
		r := inSpace(t)
		e := r.add(ecs.Body{Position: spatial.V(1, 1), Angle: -8}, spatial.Box(1, 1))
		id := r.join(ecs.Joint{Kind: ecs.Hinge, B: e, Anchor: ecs.Some(spatial.V(0.5, 0)), Limits: ecs.Some(limits), MotorSpeed: 9, MotorMax: 30})
		r.run(3)
		r.near("the high stop", r.jointState(id).Angle, limits.High, 0.005)
		r.retune(id, func(j *ecs.Joint) { j.MotorSpeed = -9 })
		r.run(4)
		r.near("the low stop", r.jointState(id).Angle, limits.Low, 0.005)
		r.retune(id, func(j *ecs.Joint) { j.Limits = ecs.Optional[ecs.Limits]{} })
		r.run(1)
		r.near("the speed with no stops", r.state(e).AngularVelocity, -9, 0.01)
	}
}

func TestAJointsParametersChangeWhileItSleeps(t *testing.T) {
	r := onEarth(t)
	e := r.at(0, -2, spatial.Circle(0.5))
	id := r.join(ecs.Joint{Kind: ecs.Distance, B: e})
	for _, c := range []struct {
		change func(*ecs.Joint)
		length float64
	}{
		{func(j *ecs.Joint) { j.Length = ecs.Some(3.0) }, 3},
		{func(j *ecs.Joint) { j.Length = ecs.Some(1.0) }, 1},
		{func(j *ecs.Joint) { j.Length, j.Limits = ecs.Optional[float64]{}, ecs.Some(ecs.Limits{High: 5}) }, 5},
		{func(j *ecs.Joint) { j.Limits = ecs.Some(ecs.Limits{High: 4.5}) }, 4.5},
	} {
		if r.run(3); !r.Asleep(e) {
			t.Fatal("it hangs still but is awake")
		}
		r.retune(id, c.change)
		r.run(3)
		r.nearVec("the position", r.state(e).Position, spatial.V(0, -c.length), 0.002)
	}
	r.must(r.RemoveJoint(id))
	r.run(1)
	r.near("the speed of its fall", r.state(e).Velocity.Y, -g, 0.01)
}

func TestATargetDragsABodyWithNoMoreThanItsForce(t *testing.T) {
	r := inSpace(t)
	e := r.add(ecs.Body{Mass: 2, AngularDrag: 10}, spatial.Box(1, 1))
	id := r.join(ecs.Joint{Kind: ecs.Target, B: e, Target: ecs.Some(spatial.V(30, 40)), MotorMax: 10})
	r.run(1)
	r.nearVec("the velocity", r.state(e).Velocity, spatial.V(3, 4), 0.005)
	r.must(r.RemoveJoint(id))
	id = r.join(ecs.Joint{Kind: ecs.Target, B: e, Anchor: ecs.Some(r.state(e).Position.Add(spatial.V(0.5, 0.5)))})
	for _, to := range []spatial.Vec{{X: 3}, {X: -2, Y: 1}} {
		r.retune(id, func(j *ecs.Joint) { j.Target = ecs.Some(to) })
		r.run(5)
		r.nearVec("the anchor", r.jointState(id).AnchorB, to, 0.02)
	}
}

func TestAHubHoldsAThousandJoints(t *testing.T) {
	for _, kind := range []ecs.JointKind{ecs.Distance, ecs.Hinge, ecs.Fixed} {
		for _, c := range []struct{ spokes, hubMass float64 }{{1000, 1}, {1000, 30}, {1000, 1000}, {60, 1}, {12, 0.1}} {
			t.Run(fmt.Sprint(kind, c), func(t *testing.T) { spinHub(inSpace(t), kind, c.spokes, c.hubMass) })
		}
	}
}

// spinHub whirls bodies of 1 kg at 10 m/s, 50 m from a hub.
func spinHub(r *rig, kind ecs.JointKind, spokes, hubMass float64) {
	hub := r.add(ecs.Body{Mass: hubMass, Velocity: spatial.V(0.1, 0), AngularVelocity: 0.2}, spatial.Circle(1))
	var rim []ecs.Entity
	for i := range int(spokes) {
		at := spatial.V(50, 0).Rotate(2 * math.Pi * float64(i) / spokes)
		j := ecs.Joint{Kind: kind, A: hub, B: r.add(ecs.Body{Position: at, Velocity: at.Perp().Scale(0.2), AngularVelocity: 0.2, Mass: 1, Inertia: 1}, spatial.Circle(0.05))}
		if kind != ecs.Distance {
			j.Anchor = ecs.Some(at.Unit())
		}
		r.join(j)
		rim = append(rim, j.B)
	}
	before := r.Totals()
	for step := range 90 {
		r.step(1)
		for _, e := range rim {
			if length := r.state(e).Position.Sub(r.state(hub).Position).Len(); !(math.Abs(length-50) < 0.005*50) {
				r.t.Fatalf("at step %d a spoke of 50 m is %g long", step, length)
			}
		}
	}
	r.nearVec("the momentum", r.Totals().Momentum, before.Momentum, 1e-4*spokes*10)
	r.near("the energy", r.Totals().KineticEnergy(), before.KineticEnergy(), 0.01*before.KineticEnergy())
	r.must(r.Remove(hub))
	r.step(1)
	for id := range r.Joints() {
		r.t.Fatal(id, "outlived its body")
	}
}

func TestAWeldedBeamBearsItsMomentAndGainsNoEnergy(t *testing.T) {
	for _, kind := range []ecs.JointKind{ecs.Fixed, ecs.Slider} {
		for _, links := range []int{1, 8} {
			t.Run(fmt.Sprint(kind, links), func(t *testing.T) {
				r := onEarth(t)
				var last ecs.Entity
				var joints []ecs.JointID
				for i := range links {
					j := ecs.Joint{Kind: kind, A: last, B: r.add(ecs.Body{Position: spatial.V(float64(2*i+1), 0), Mass: 1}, spatial.Circle(0.5)), Anchor: ecs.Some(spatial.V(float64(2*i), 0))}
					if kind == ecs.Slider {
						j.Axis, j.Limits = spatial.V(1, 1), ecs.Some(ecs.Limits{})
					}
					joints, last = append(joints, r.join(j)), j.B
				}
				n, mean, highest := float64(links), 0.0, 0.0
				for range 3000 {
					r.step(1)
					mean += r.jointState(joints[0]).Torque / 3000
					highest = max(highest, r.sim.PotentialEnergy()+r.Totals().KineticEnergy())
				}
				r.near("the moment at the root", mean, g*n*n, 0.02*g*n*n)
				r.near("the energy gained", highest, 0, 0.01*n*g)
			})
		}
	}
}

func TestHertzOnAWheelIsTheFrequencyOfTheReducedMass(t *testing.T) {
	const chassis, wheel, hertz = 100.0, 20.0, 4.0
	r := onEarth(t)
	r.floor()
	a := r.add(ecs.Body{Position: spatial.V(0, 2), Mass: chassis, FixedRotation: true})
	b := r.add(ecs.Body{Position: spatial.V(0, 0.5), Mass: wheel}, spatial.Circle(0.5))
	j := ecs.Joint{Kind: ecs.Wheel, A: a, B: b, Axis: spatial.V(0, 1), DampingRatio: 1}
	if _, err := r.AddJoint(j); !errors.Is(err, ecs.ErrInvalid) {
		t.Errorf("a damping ratio with no hertz gave %v", err)
	}
	j.Hertz = hertz
	axle := r.join(j)
	r.run(4)
	const omega = 2 * math.Pi * hertz
	sag := chassis * g / (chassis * wheel / (chassis + wheel) * omega * omega)
	r.near("the sag", r.jointState(axle).Travel, sag, 0.01*sag)
}
