package systems_test

import (
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// Contacts keep their geometry from step to step while little moves. What creeps must be noticed all the same.

func wakeful(t testing.TB) *rig {
	return newRig(t, systems.Config{Gravity: spatial.V(0, -g), NoSleep: true})
}

func TestABoxThatCreepsOffABeltTipsWhenItsCentrePassesTheEnd(t *testing.T) {
	const speed = 0.002 // m/s
	r := wakeful(t)
	belt := r.material(ecs.Material{Density: 1, Friction: 0.6, SurfaceSpeed: speed})
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(-5, -0.5), Colliders: []ecs.Collider{{Shape: spatial.Box(10, 1), Material: belt}}})
	box, last := r.at(-0.02, 0.25, spatial.Box(1, 0.5)), 0.0
	for math.Abs(r.state(box).AngularVelocity) < 0.01 && r.Time() < 20 || r.Time() < 1 {
		last = r.state(box).Position.X
		r.step(1)
	}
	r.near("where its centre is when it starts to tip", last, 0, 0.002)
}

func TestABoxOnAFloorThatTiltsVerySlowlySlipsAtTheAngleOfFriction(t *testing.T) {
	const friction, rate = 0.3, 5e-4 // rad/s
	r, start := wakeful(t).madeOf(friction, 0), math.Atan(friction)-0.01
	floor := r.add(ecs.Body{Type: ecs.Kinematic, Angle: start, AngularVelocity: rate}, spatial.Box(4, 0.2))
	box := r.add(ecs.Body{Position: spatial.V(0, 0.35).Rotate(start), Angle: start}, spatial.Box(1, 0.5))
	for r.run(2); r.state(box).Velocity.Len() < 0.002 && r.Time() < 40; {
		r.step(1)
	}
	// From the angle of friction, it gains speed as g·rate·t²/2.
	r.near("the angle at which it is seen to slip", r.state(floor).Angle, math.Atan(friction)+math.Sqrt(2*0.002*rate/g), 3e-4)
}

func TestAStillHeapGoesOnFromASnapshotBitForBit(t *testing.T) {
	wedge := spatial.Polygon(spatial.V(-0.5, -0.4), spatial.V(0.6, -0.4), spatial.V(0.4, 0.4), spatial.V(-0.3, 0.4))
	for name, copyOf := range copies() {
		for _, noSleep := range []bool{true, false} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, systems.Config{Gravity: spatial.V(0, -g), NoSleep: noSleep, Events: systems.AllEvents})
				r.floor()
				for i := range 24 {
					r.at(float64(i%6)*1.3, 0.4+float64(i/6)*0.8, []spatial.Shape{spatial.Box(1, 0.8), wedge}[i%5/3])
				}
				r.add(ecs.Body{Position: spatial.V(-19, 0.3), Velocity: spatial.V(9, 0)}, spatial.Circle(0.3)) // wakes what has slept
				for range 60 {
					c := copyOf(r)
					for range 5 {
						inStep(r, c)
					}
				}
			})
		}
	}
}
