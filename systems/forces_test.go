package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestAProjectileFliesTheTextbooksParabola(t *testing.T) {
	for _, speed := range []float64{5, 20, 150} {
		for _, degrees := range []float64{15, 44, 45, 46, 80} {
			r, from, alpha := onEarth(t), spatial.V(1e4, -70), degrees*math.Pi/180
			e := r.add(ecs.Body{Position: from, Velocity: spatial.V(speed, 0).Rotate(alpha), AngularVelocity: 3}, spatial.Box(1, 1))
			sin, cos := math.Sincos(alpha)
			steps := int(speed * sin / g / dt)
			r.step(steps)
			middle, half := r.state(e).Position.Sub(from), r.Time()
			r.step(steps)
			end := r.state(e).Position.Sub(from)
			// y = a·t² + b·t through the three samples.
			a, b := (end.Y-2*middle.Y)/(2*half*half), (4*middle.Y-end.Y)/(2*half)
			r.near("the height", -b*b/(4*a)/(speed*speed*sin*sin/(2*g)), 1, 1e-4)
			r.near("the time", -b/a/(2*speed*sin/g), 1, 1e-4)
			r.near("the range", -b/a*end.X/(2*half)/(speed*speed*2*sin*cos/g), 1, 1e-4)
		}
	}
}

func TestForcesAndImpulsesChangeMomentumByTheirSums(t *testing.T) {
	force := spatial.V(3, -4)
	for _, mass := range []float64{1e-3, 2, 5e4} {
		for _, start := range []spatial.Vec{{}, {X: 30, Y: 2}} {
			for name, push := range map[string]func(r *rig, e ecs.Entity){
				"force and torque": func(r *rig, e ecs.Entity) {
					r.must(r.ApplyForce(e, force.Scale(mass)))
					r.must(r.ApplyTorque(e, -4*mass))
				},
				"force at a point": func(r *rig, e ecs.Entity) {
					r.must(r.ApplyForceAt(e, force.Scale(mass), r.state(e).Center.Add(spatial.V(1, 0))))
				},
				"impulse at a point": func(r *rig, e ecs.Entity) {
					r.must(r.ApplyImpulseAt(e, force.Scale(mass*dt), r.state(e).Center.Add(spatial.V(1, 0))))
				},
				"columns": func(r *rig, _ ecs.Entity) {
					r.must(r.sim.Write(func(c *systems.Task) { c.Force[0], c.Torque[0] = force.Scale(mass), -4*mass }))
				},
			} {
				t.Run(fmt.Sprint(name, mass, start), func(t *testing.T) {
					r := inSpace(t)
					e := r.add(ecs.Body{Velocity: start, Angle: 1, Mass: mass, Inertia: 2 * mass}, spatial.Box(1, 1).Translated(spatial.V(1, 2)))
					r.run(2) // one at rest falls asleep
					for range 90 {
						push(r, e)
						r.step(1)
					}
					r.run(1) // a force lasts one step
					r.nearVec("Δv", r.state(e).Velocity.Sub(start), force.Scale(1.5), 1e-5*7.5)
					r.near("Δω", r.state(e).AngularVelocity, -3, 1e-5*3)
				})
			}
		}
	}
}

func TestDragAndGravityScaleGiveATerminalSpeed(t *testing.T) {
	for _, drag := range []float64{0.1, 2, 500} {
		for _, railed := range []bool{false, true} {
			r := onEarth(t)
			e := r.add(ecs.Body{AngularVelocity: 5, GravityScale: ecs.Some(-0.5), LinearDrag: drag, AngularDrag: drag}, spatial.Circle(0.5))
			if railed {
				r.join(ecs.Joint{Kind: ecs.Wheel, B: e, Axis: spatial.V(0, 1)})
			}
			r.run(1)
			want := g / 2 / drag * (1 - math.Exp(-drag))
			r.near(fmt.Sprint("the speed at drag ", drag, railed), r.state(e).Velocity.Y, want, 0.005*want)
			r.near(fmt.Sprint("the spin at drag ", drag, railed), r.state(e).AngularVelocity, 5*math.Exp(-drag), 1e-3)
		}
	}
}

func TestTwoBodiesOrbitInKeplersPeriodAndKeepTheirEnergy(t *testing.T) {
	for name, c := range map[string]struct{ G, sun, planet, axis, radius float64 }{
		"twins":         {1, 50, 50, 10, 0.5},
		"earth and sun": {6.674e-11, 2e30, 6e24, 1.5e11, 6e6},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, systems.Config{Fields: []systems.Field{systems.Gravitation{G: c.G}}})
			mass := c.sun + c.planet
			period := 2 * math.Pi * math.Sqrt(c.axis*c.axis*c.axis/(c.G*mass))
			r.dt = period / 500
			out := spatial.V(1, 0).Rotate(0.8) // at the far end of an ellipse of eccentricity 0.5
			at, v := out.Scale(1.5*c.axis), out.Perp().Scale(math.Sqrt(c.G*mass/(3*c.axis)))
			sun := r.add(ecs.Body{Mass: c.sun, Position: at.Scale(-c.planet / mass), Velocity: v.Scale(-c.planet / mass)}, spatial.Circle(c.radius))
			planet := r.add(ecs.Body{Mass: c.planet, Position: at.Scale(c.sun / mass), Velocity: v.Scale(c.sun / mass)}, spatial.Circle(c.radius))
			r.step(500)
			r.near("the time late", r.state(planet).Position.Sub(r.state(sun).Position).Cross(out)/v.Len(), 0, 0.001*period)
			r.step(99 * 500)
			r.near("the energy", (r.Totals().KineticEnergy()+r.sim.PotentialEnergy())/(-c.G*c.sun*c.planet/(2*c.axis)), 1, 0.001)
		})
	}
}

func TestAnAttractorOrAFixedSunHoldsACircularOrbit(t *testing.T) {
	center := spatial.V(1, 2)
	for name, build := range map[string]func(r *rig){
		"attractor": func(r *rig) { r.must(r.sim.SetFields(systems.Attractor{Center: center, Strength: 80})) },
		"across a seam": func(r *rig) {
			r.must(r.SetPeriod(ecs.Period{Size: spatial.V(30, 30)}))
			r.must(r.sim.SetFields(&systems.Attractor{Center: center, Strength: 80}))
		},
		"static sun": func(r *rig) {
			r.add(ecs.Body{Type: ecs.Static, Position: center, Mass: 40}, spatial.Circle(1))
			r.must(r.sim.SetFields(systems.Gravitation{G: 2}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := inSpace(t)
			build(r)
			e := r.add(ecs.Body{Position: center.Add(spatial.V(5, 0)), Velocity: spatial.V(0, 4), Mass: 3}, spatial.Circle(0.5))
			r.run(10)
			r.nearVec("the position", r.state(e).Unwrapped, center.Add(spatial.V(5, 0).Rotate(8)), 1e-3)
			r.near("the potential energy", r.sim.PotentialEnergy(), -3*80/5.0, 0.01)
		})
	}
}

func TestMagnusLiftAloneMakesACircleAtConstantSpeed(t *testing.T) {
	for _, spin := range []float64{-30, 4, 100} {
		r := newRig(t, systems.Config{Fields: []systems.Field{systems.Air{Magnus: 0.1}}})
		e := r.add(ecs.Body{Velocity: spatial.V(12, 0), AngularVelocity: spin, Mass: 2}, spatial.Circle(0.5))
		radius := 12 / (0.1 * spin / 2)
		for range 10 {
			r.run(1)
			r.near("the speed", r.state(e).Velocity.Len(), 12, 1e-6)
			r.near("the radius", r.state(e).Position.Sub(spatial.V(0, radius)).Len()/math.Abs(radius), 1, 1e-4)
		}
	}
}

func TestAirSlowsAFallToItsTerminalSpeedAndCarriesItDownwind(t *testing.T) {
	for _, terminal := range []float64{20, 5, 1} {
		r := newRig(t, systems.Config{Gravity: spatial.V(0, -g), Fields: []systems.Field{systems.Air{Wind: spatial.V(3, 0), Drag: 2 * g / (terminal * terminal)}}})
		e := r.add(ecs.Body{Velocity: spatial.V(3, 0), Mass: 2}, spatial.Circle(0.5))
		for range 4 {
			r.run(1)
			r.nearVec(fmt.Sprint("the velocity towards ", terminal), r.state(e).Velocity, spatial.V(3, -terminal*math.Tanh(g*r.Time()/terminal)), 1.1*g*dt/16) // as Air documents
		}
	}
}

// A fieldFunc is a user's field.
type fieldFunc func(*systems.Bodies)

func (f fieldFunc) Accelerate(b *systems.Bodies) { f(b) }

func TestAUsersFieldSeesTheTimeOfEachSubstep(t *testing.T) {
	r := newRig(t, systems.Config{Fields: []systems.Field{fieldFunc(func(b *systems.Bodies) {
		for i := range b.Entity {
			b.Acceleration[i].X += 6 * b.Time
			b.AngularAcceleration[i] += 2
		}
	})}})
	e := r.at(0, 0, spatial.Circle(0.5))
	r.run(2)
	r.near("x = t³", r.state(e).Position.X, 8, 1e-4)
	r.near("θ = t²", r.state(e).Angle, 4, 1e-4)
}

func TestAFieldActsOnJointsAndContactsAsGravityDoes(t *testing.T) {
	var ends [2][]ecs.State
	for i, r := range []*rig{onEarth(t), newRig(t, systems.Config{Fields: []systems.Field{fieldFunc(func(b *systems.Bodies) {
		for i := range b.Entity {
			b.Acceleration[i].Y -= g
		}
	})}})} {
		r.floor()
		bob, box := r.at(3, 9, spatial.Circle(0.5)), r.add(ecs.Body{Position: spatial.V(0, 0.5), Velocity: spatial.V(5, 0)}, spatial.Box(1, 1))
		r.join(ecs.Joint{Kind: ecs.Hinge, B: bob, Anchor: ecs.Some(spatial.V(0, 9))})
		r.run(2)
		if ends[i] = []ecs.State{r.state(bob), r.state(box)}; i == 1 {
			r.nearVec("the bob", ends[1][0].Position, ends[0][0].Position, 1e-3)
			r.nearVec("the box", ends[1][1].Position, ends[0][1].Position, 1e-3)
			r.nearVec("the floor's force", r.contactForce(box), spatial.V(0, g), 0.01*g)
		}
	}
}

func TestAFieldThatGivesNaNSetsAsideOnlyThatBody(t *testing.T) {
	r := onEarth(t)
	r.floor()
	below, above := r.at(0, 0.5, spatial.Box(1, 1)), r.at(0, 1.5, spatial.Box(1, 1))
	r.step(5)
	r.must(r.sim.SetFields(fieldFunc(func(b *systems.Bodies) {
		for i, e := range b.Entity {
			if e == above {
				b.Acceleration[i].X = math.NaN()
			}
		}
	})))
	r.step(1)
	if aside := r.sim.Events().SetAside; len(aside) != 1 || aside[0] != above {
		t.Errorf("%v were set aside, want only %v", aside, above)
	}
	r.step(30)
	r.nearVec("the body below", r.state(below).Position, spatial.V(0, 0.5), 0.01)
}
