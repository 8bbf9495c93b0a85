package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// slope spawns ground through the origin, of a random kind, that falls by angle towards +x.
// It returns the directions down it and out of it.
func (r *rig) slope(random *rand.Rand, angle float64) (along, out spatial.Vec) {
	points := make([]spatial.Vec, 201)
	for i := range points {
		points[i].X = 2*float64(i) - 200.3
	}
	ground := []spatial.Shape{
		spatial.Box(400, 1).Translated(spatial.V(0, -0.5)),
		spatial.Segment(points[0], points[200]),
		spatial.Polygon(points[0], spatial.V(0, -50), points[200]),
		spatial.Chain(points...),
	}[random.IntN(4)]
	r.t.Logf("on a %v at %.3g rad", ground.Kind(), angle)
	r.add(ecs.Body{Type: ecs.Static, Angle: -angle}, ground)
	return heading(-angle), heading(-angle).Perp()
}

func TestSlidingDiscRollsAtTwoThirdsOfItsSpeed(t *testing.T) {
	variations(t, 40, func(t *testing.T, random *rand.Rand) {
		mu, radius, v0 := between(random, 0.1, 1), between(random, 0.1, 2), between(random, 1, 20)
		r := onEarth(t).madeOf(mu, 0)
		r.slope(random, 0)
		disc := r.add(ecs.Body{Position: spatial.V(0, radius), Velocity: spatial.V(v0, 0)}, spatial.Circle(radius))
		for s := r.state(disc); s.Velocity.X+s.AngularVelocity*radius > 1e-4*v0 && r.Time() < 10; s = r.state(disc) {
			r.step(1)
		}
		r.near("the time of sliding", r.Time(), v0/(3*mu*g), dt)
		r.run(1)
		r.near("the speed", r.state(disc).Velocity.X, 2*v0/3, 0.01*2*v0/3)
	})
}

func TestDiscRollsDownASlopeAtTwoThirdsOfFreeSliding(t *testing.T) {
	variations(t, 40, func(t *testing.T, random *rand.Rand) {
		mu, radius := between(random, 0.1, 0.6), between(random, 0.1, 2)
		angle := math.Atan(3 * mu * between(random, 0.02, 0.97))
		r := onEarth(t).madeOf(mu, 0)
		along, out := r.slope(random, angle)
		disc := r.add(ecs.Body{Position: out.Scale(radius)}, spatial.Circle(radius))
		r.run(3)
		want := 3 * 2.0 / 3 * g * math.Sin(angle)
		r.near("the speed", r.state(disc).Velocity.Dot(along), want, 0.01*want)
		r.near("the speed of the rim", -r.state(disc).AngularVelocity*radius, want, 0.01*want)
	})
}

func TestSpinningDiscBouncesSidewaysAtAThirdOfItsRimSpeed(t *testing.T) {
	variations(t, 40, func(t *testing.T, random *rand.Rand) {
		radius, rim := between(random, 0.1, 1), between(random, -9, 9)
		r := onEarth(t).madeOf(between(random, 0.5, 1), 0.8)
		r.slope(random, 0)
		disc := r.add(ecs.Body{Position: spatial.V(0, radius+between(random, 1, 5)), AngularVelocity: rim / radius}, spatial.Circle(radius))
		r.peaks(disc, 1)
		r.near("the sideways speed", r.state(disc).Velocity.X, -rim/3, 0.02*math.Abs(rim)/3)
	})
}

func TestRollingResistanceStopsADiscInTheTextbookDistance(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		resistance, radius, v := between(random, 0.03, 0.2), between(random, 0.1, 2), between(random, 1, 4)
		r := onEarth(t)
		r.must(r.SetMaterial(0, ecs.Material{Density: 1, Friction: 0.6, RollingResistance: resistance}))
		r.slope(random, 0)
		disc := r.add(ecs.Body{Position: spatial.V(0, radius), Velocity: spatial.V(v, 0), AngularVelocity: -v / radius}, spatial.Circle(radius))
		r.run(1.5*v/(resistance*g) + 1)
		want := 3 * v * v / (4 * resistance * g)
		r.near("the distance", r.state(disc).Position.X, want, 0.02*want)
		r.near("the speed", r.state(disc).Velocity.X, 0, 1e-3)
	})
}

func TestFrictionHoldsWithoutCreepBelowItsAngle(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		mu, size := between(random, 0.1, 1), between(random, 0.2, 2)
		angle := math.Atan(mu * between(random, 0.5, 0.98))
		r := onEarth(t).madeOf(mu, 0)
		_, out := r.slope(random, angle)
		box := r.add(ecs.Body{Position: out.Scale(size / 4), Angle: -angle, NoSleep: true}, spatial.Box(size, size/2))
		r.run(1)
		settled := r.state(box).Position
		r.nearVec("the place", settled, out.Scale(size/4), 0.01*size)
		r.run(10)
		r.nearVec(fmt.Sprintf("with μ = %.2g, the place 10 s later", mu), r.state(box).Position, settled, 1e-4*size)
	})
}

func TestBoxSlidesByCoulombsLawAboveTheFrictionAngle(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		mu := between(random, 0.1, 0.8)
		angle := math.Atan(mu * between(random, 1.1, 2))
		r := onEarth(t).madeOf(mu, 0)
		along, out := r.slope(random, angle)
		box := r.add(ecs.Body{Position: out.Scale(0.25), Angle: -angle}, spatial.Box(1, 0.5))
		r.run(3)
		want := 3 * g * (math.Sin(angle) - mu*math.Cos(angle))
		r.nearVec("the velocity", r.state(box).Velocity, along.Scale(want), 0.01*want)
	})
}

func TestConveyorBringsItsLoadToItsSpeed(t *testing.T) {
	for _, speed := range []float64{2, -3} {
		r := onEarth(t)
		belt := r.material(ecs.Material{Friction: 0.5, SurfaceSpeed: speed})
		r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -0.5), Colliders: []ecs.Collider{{Shape: spatial.Box(100, 1), Material: belt}}})
		box, disc := r.at(0, 0.5, spatial.Box(1, 1)), r.at(20, 0.5, spatial.Circle(0.5))
		r.run(0.2)
		r.near("the speed while it slips", r.state(box).Velocity.X, math.Copysign(0.5*g*0.2, speed), 0.01)
		r.run(3)
		r.near("the box's speed", r.state(box).Velocity.X, speed, 0.01)
		r.near("the disc's speed", r.state(disc).Velocity.X, speed/3, 0.01)
	}
}

func TestOverrideReplacesTheMixOfOnePair(t *testing.T) {
	r := onEarth(t)
	r.floor()
	rough := ecs.Material{Density: 1, Friction: 0.18}
	mixed, overridden := r.material(rough), r.material(rough)
	r.must(r.SetOverride(overridden, 0, ecs.Some(ecs.Override{Friction: 0.1, Restitution: 0.5})))
	slide := func(x float64, m ecs.MaterialID) ecs.Entity {
		return r.add(ecs.Body{Position: spatial.V(x, 0.5), Velocity: spatial.V(5, 0), Colliders: []ecs.Collider{{Shape: spatial.Box(1, 1), Material: m}}})
	}
	a, b := slide(0, mixed), slide(20, overridden)
	r.run(1)
	r.near("the speed with μ = √(0.5·0.18)", r.state(a).Velocity.X, 2, 0.02)
	r.near("the speed with μ = 0.1", r.state(b).Velocity.X, 4, 0.02)
	r.must(r.SetOverride(0, overridden, ecs.Some(ecs.Override{Friction: 0.2, Restitution: 0.5})))
	r.run(1)
	r.near("the speed once μ = 0.2", r.state(b).Velocity.X, 2, 0.02)
	ball := r.add(ecs.Body{Position: spatial.V(-20, 4.5), Colliders: []ecs.Collider{{Shape: spatial.Circle(0.5), Material: overridden}}})
	r.near("the height of a bounce", r.peaks(ball, 1)[0]-0.5, 1, 0.03)
}

func TestBodiesRollOnOnceTheirMaterialLosesItsResistance(t *testing.T) {
	for name, ground := range map[string]ecs.Body{
		"on scenery":     {Type: ecs.Static, Colliders: ecs.Solid(spatial.Box(400, 1).Translated(spatial.V(0, -0.5)))},
		"on a huge disc": {Position: spatial.V(0, -2000), FixedRotation: true, GravityScale: ecs.Some(0.0), Colliders: ecs.Solid(spatial.Circle(2000))},
	} {
		t.Run(name, func(t *testing.T) {
			r := onEarth(t)
			r.must(r.SetMaterial(0, ecs.Material{Density: 1, Friction: 1, RollingResistance: 0.2}))
			r.add(ground)
			wheel := r.add(ecs.Body{Position: spatial.V(0, 0.5), Velocity: spatial.V(3, 0), AngularVelocity: -6}, spatial.Circle(0.5))
			r.run(0.3)
			speed := r.madeOf(1, 0).state(wheel).Velocity.X
			r.run(0.5)
			r.near("the speed", r.state(wheel).Velocity.X, speed, 0.01)
		})
	}
}
