package systems_test

import (
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func (r *rig) wantAsleep(what string, want bool, bodies ...ecs.Entity) {
	r.t.Helper()
	for i, e := range bodies {
		if r.Asleep(e) != want {
			r.t.Fatalf("%s: body %d is %+v", what, i, r.state(e))
		}
	}
}

func TestSleepingStackFallsWhenItsSupportGoes(t *testing.T) {
	for name, change := range map[string]func(r *rig, e ecs.Entity){
		"removed":  func(r *rig, e ecs.Entity) { r.must(r.Remove(e)) },
		"moved":    func(r *rig, e ecs.Entity) { r.must(r.Teleport(e, spatial.V(0, -50), 0)) },
		"disabled": func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Disabled = true }) },
		"dynamic":  func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Type = ecs.Dynamic }) },
		"sensor":   func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Colliders[0].Sensor = true }) },
		"filtered": func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Colliders[0].Filter.Ignore = 1 }) },
		"hollow":   func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Colliders = nil }) },
		"written": func(r *rig, e ecs.Entity) {
			r.must(r.Write(func(c ecs.Chunk) {
				for i := range c.Entity {
					if c.Entity[i] == e {
						c.Position[i].Y -= 50
					}
				}
			}))
		},
	} {
		for _, kind := range []ecs.Type{ecs.Static, ecs.Kinematic} {
			t.Run(kind.String()+" "+name, func(t *testing.T) {
				r := onEarth(t)
				floor := r.add(ecs.Body{Type: kind, Position: spatial.V(0, -0.5)}, spatial.Box(20, 1))
				stack := append(r.column(0, 5), r.at(4, 0.5, spatial.Circle(0.5)))
				r.run(3)
				r.wantAsleep("at rest", true, stack...)
				change(r, floor)
				r.run(0.5)
				r.wantAsleep("falling", false, stack...)
				if name == "dynamic" { // the squeezed contacts push the freed floor off, so only the whole falls freely
					totals := r.Totals()
					r.near("the speed of falling", -totals.Momentum.Y/totals.Mass, g*0.5, 1e-3)
					return
				}
				for _, e := range stack {
					r.near("the speed of falling", -r.state(e).Velocity.Y, g*0.5, 0.05)
				}
			})
		}
	}
}

func TestWakingOneHeapLeavesTheOthersAsleep(t *testing.T) {
	for name, disturb := range map[string]func(r *rig, e ecs.Entity){
		"woken":   func(r *rig, e ecs.Entity) { r.must(r.Wake(e)) },
		"kicked":  func(r *rig, e ecs.Entity) { r.must(r.ApplyImpulse(e, spatial.V(0.1, 0))) },
		"pushed":  func(r *rig, e ecs.Entity) { r.must(r.ApplyForce(e, spatial.V(1, 0))) },
		"removed": func(r *rig, e ecs.Entity) { r.must(r.Remove(e)) },
		"heavier": func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Mass *= 2 }) },
		"struck": func(r *rig, _ ecs.Entity) {
			r.add(ecs.Body{Position: spatial.V(0, 4.5), Velocity: spatial.V(0, -8)}, spatial.Circle(0.3))
		},
		"shoved": func(r *rig, _ ecs.Entity) {
			r.add(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(-1.3, 0.6), Velocity: spatial.V(2, 0)}, spatial.Box(1, 1))
		},
		"written": func(r *rig, e ecs.Entity) {
			r.must(r.Write(func(c ecs.Chunk) {
				for i := range c.Entity {
					if c.Entity[i] == e {
						c.Velocity[i].X = 0.1
					}
				}
			}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := onEarth(t)
			r.floor()
			heap, others := r.column(0, 3), append(r.column(4, 3), r.column(-6, 3)...)
			r.run(3)
			before := r.state(others[2])
			disturb(r, heap[0])
			r.step(12)
			r.wantAsleep("the heap", false, heap[1:]...)
			if r.wantAsleep("the others", true, others...); r.state(others[2]) != before {
				t.Errorf("a sleeper moved from %+v to %+v", before, r.state(others[2]))
			}
		})
	}
}

func TestSleeperIsStruckAsAnAwakeBodyIs(t *testing.T) {
	for _, speed := range []float64{1, 20, 240} {
		r := inSpace(t).madeOf(0, 1)
		sleeper := r.at(0, 0, spatial.Circle(0.5))
		r.run(2)
		r.wantAsleep("alone", true, sleeper)
		r.add(ecs.Body{Position: spatial.V(-2.3, 0), Velocity: spatial.V(speed, 0)}, spatial.Circle(0.5))
		r.run(2)
		r.nearVec("the velocity", r.state(sleeper).Velocity, spatial.V(speed, 0), 1e-3*speed)
	}
}

func TestSlowDriftersStayAwake(t *testing.T) {
	for _, speed := range []float64{1e-2, 1e-5} {
		r := inSpace(t)
		v := spatial.V(speed, 0)
		a := r.add(ecs.Body{Velocity: v}, spatial.Box(1, 1))
		r.add(ecs.Body{Position: spatial.V(1, 0), Velocity: v}, spatial.Box(1, 1))
		turning := r.add(ecs.Body{Position: spatial.V(9, 0), AngularVelocity: speed}, spatial.Box(1, 1))
		r.run(20)
		r.near("the distance", r.state(a).Position.X, 20*speed, 0.2*speed)
		r.near("the angle", r.state(turning).Angle, 20*speed, 0.2*speed)
	}
}

func TestSlowSwingDoesNotSleepAtItsTurningPoint(t *testing.T) {
	for _, c := range []struct{ length, angle float64 }{{1, 0.01}, {10, 0.01}, {100, 0.002}} {
		r := onEarth(t)
		bob := r.at(c.length*math.Sin(c.angle), -c.length*math.Cos(c.angle), spatial.Circle(0.5))
		_, err := r.AddJoint(ecs.Joint{Kind: ecs.Distance, B: bob})
		r.must(err)
		for range 30 {
			r.run(1)
			r.wantAsleep("swinging", false, bob)
		}
	}
}

func TestDiscRollingDownAFaintSlopeStaysAwake(t *testing.T) {
	r := onEarth(t)
	r.add(ecs.Body{Type: ecs.Static, Angle: -0.003}, spatial.Segment(spatial.V(-9, 0), spatial.V(9, 0)))
	disc := r.add(ecs.Body{Position: heading(-0.003).Perp().Scale(0.5)}, spatial.Circle(0.5))
	r.run(10)
	r.near("the distance", r.state(disc).Position.X, g*0.003*100/3, 0.01)
}

func TestNoSleepKeepsAWholeGroupAwake(t *testing.T) {
	r := onEarth(t)
	r.floor()
	stack := r.column(0, 3)
	r.edit(stack[2], func(b *ecs.Body) { b.NoSleep = true })
	r.run(3)
	r.wantAsleep("under a body that cannot sleep", false, stack...)

	r = newRig(t, systems.Config{NoSleep: true})
	alone := r.at(0, 0, spatial.Circle(1))
	r.run(3)
	r.wantAsleep("in a world without sleep", false, alone)
}

func TestSleepersFollowGravityAndPlatformsThatStart(t *testing.T) {
	r := onEarth(t)
	platform := r.add(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(0, -0.5)}, spatial.Box(20, 1))
	stack := r.column(0, 2)
	r.run(3)
	r.wantAsleep("at rest", true, stack...)
	r.must(r.SetVelocity(platform, spatial.V(1e-3, 0)))
	r.run(5)
	r.near("the way carried", r.state(stack[1]).Position.X, 5e-3, 2e-4)
	r.must(r.SetVelocity(platform, spatial.Vec{}))
	r.run(3)
	r.wantAsleep("at rest again", true, stack...)
	r.must(r.sim.SetGravity(spatial.V(0, g)))
	r.run(1)
	r.near("the speed of rising", r.state(stack[1]).Velocity.Y, g, 0.1)
}

func TestSleepersThatASimNeverSawFallWhenTheirFloorGoes(t *testing.T) {
	for name, hand := range map[string]func(from *rig) *rig{
		"new Sim": func(from *rig) *rig {
			to := &rig{World: from.Clone(), t: t, dt: dt}
			var err error
			to.sim, err = systems.New(to.World, from.sim.Config())
			to.must(err)
			t.Cleanup(to.sim.Close)
			return to
		},
		"restored world": func(from *rig) *rig {
			to := onEarth(t)
			to.must(to.Restore(from.World))
			return to
		},
		"clone of a restored world": func(from *rig) *rig {
			to := onEarth(t)
			to.must(to.Restore(from.World))
			clone, err := to.sim.Clone()
			to.must(err)
			return &rig{World: clone.World(), sim: clone, t: t, dt: dt}
		},
	} {
		r := onEarth(t)
		floor, box := r.floor(), r.at(0, 0.5, spatial.Box(1, 1))
		if r.run(3); !r.Asleep(box) {
			t.Fatal("the box never slept")
		}
		r = hand(r)
		r.must(r.Remove(floor))
		r.run(1)
		r.near("in a "+name+", the box's height", r.state(box).Position.Y, 0.5-g/2, 1e-3)
	}
}
