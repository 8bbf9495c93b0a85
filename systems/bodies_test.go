package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func TestKinematicPlatformCarriesItsLoad(t *testing.T) {
	variations(t, 20, func(t *testing.T, random *rand.Rand) {
		r, v := onEarth(t), heading(between(random, 0, 7)).Scale(between(random, 0.2, 3))
		platform, box := r.add(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(0, -0.5)}, spatial.Box(10, 1)), r.at(0, 0.25, spatial.Box(1, 0.5))
		byPose := random.IntN(2) == 0
		for range 240 {
			if byPose {
				r.must(r.MoveTo(platform, r.state(platform).Position.Add(v.Scale(dt)), 0))
			} else {
				r.must(r.SetVelocity(platform, v))
			}
			r.step(1)
		}
		r.nearVec("the platform's place", r.state(platform).Position, spatial.V(0, -0.5).Add(v.Scale(4)), 1e-9)
		r.nearVec("the load's velocity", r.state(box).Velocity, v, 1e-3)
		r.near("its height on the platform", r.state(box).Position.Y-r.state(platform).Position.Y, 0.75, 2e-3)
	})
}

func TestKinematicBodyPushesARowOfAnyMass(t *testing.T) {
	for _, mass := range []float64{1e-3, 1, 1e6} {
		r := onEarth(t)
		r.floor()
		r.add(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(-2, 1), Velocity: spatial.V(2, 0)}, spatial.Box(1, 2))
		var last ecs.Entity
		for i := range 5 {
			last = r.add(ecs.Body{Position: spatial.V(1.5*float64(i), 0.5), Mass: mass}, spatial.Box(1, 1))
		}
		r.run(5)
		r.nearVec("the last box's place", r.state(last).Position, spatial.V(13, 0.5), 0.01)
	}
}

func TestBodyChangesTypeWhileItFalls(t *testing.T) {
	r := onEarth(t)
	body := r.at(0, 0, spatial.Box(1, 1))
	for _, c := range []struct {
		kind   ecs.Type
		height float64
	}{{ecs.Dynamic, -5}, {ecs.Kinematic, -15}, {ecs.Static, -15}, {ecs.Dynamic, -20}} {
		r.edit(body, func(b *ecs.Body) { b.Type = c.kind })
		r.run(1)
		r.near("after a second as "+c.kind.String()+", the height", r.state(body).Position.Y, c.height, 1e-5)
	}
}

func TestRestingBodyTakesANewShapeMassAndMaterial(t *testing.T) {
	r := onEarth(t)
	r.floor()
	body := r.at(0, 0.5, spatial.Circle(0.5))
	for _, shape := range []spatial.Shape{spatial.Circle(1), spatial.Box(2, 0.4), assorted(2)[4][0], spatial.Circle(0.2), spatial.Box(1, 1)} {
		r.edit(body, func(b *ecs.Body) { b.Colliders, b.Mass, b.Inertia = ecs.Solid(shape), 0, 0 })
		r.run(2)
		r.near("as a "+shape.Kind().String()+", the height", r.state(body).Position.Y, -shape.Bounds().Min.Y, 2e-3)
	}
	for _, mass := range []float64{1000, 0.01} {
		r.edit(body, func(b *ecs.Body) { b.Mass, b.Inertia = mass, 0 })
		for range 30 {
			r.step(1)
			r.near("with a new mass, the height", r.state(body).Position.Y, 0.5, 2e-3)
		}
		force, err := r.sim.ContactForce(body)
		r.must(err)
		r.near("the floor's force", force.Y, mass*g, 0.01*mass*g)
	}
	r.must(r.SetVelocity(body, spatial.V(5, 0)))
	r.run(0.4)
	r.madeOf(0, 0).run(1)
	r.near("the speed once friction is gone", r.state(body).Velocity.X, 3, 0.03)
}

func TestDisabledBodyWaitsUntouched(t *testing.T) {
	r := onEarth(t)
	body := r.add(ecs.Body{Velocity: spatial.V(1, 0), Disabled: true}, spatial.Box(1, 1))
	other := r.at(0, 2, spatial.Box(1, 1))
	r.run(1)
	r.nearVec("the disabled body's place", r.state(body).Position, spatial.Vec{}, 0)
	r.near("the other's height", r.state(other).Position.Y, -3, 1e-9)
	r.edit(body, func(b *ecs.Body) { b.Disabled = false })
	r.run(1)
	r.nearVec("once enabled, its place", r.state(body).Position, spatial.V(1, -5), 1e-9)
}

func TestFixedRotationBalancesABoxOnItsCorner(t *testing.T) {
	r := onEarth(t)
	r.floor()
	box := r.add(ecs.Body{Position: spatial.V(0, 2), Angle: 0.3, Velocity: spatial.V(2, 0), FixedRotation: true}, spatial.Box(1, 1))
	r.run(3)
	r.near("the angle", r.state(box).Angle, 0.3, 0)
	r.near("the height", r.state(box).Position.Y, (math.Cos(0.3)+math.Sin(0.3))/2, 2e-3)
}

func TestBodyWithNoShapeFallsThroughEverything(t *testing.T) {
	r := onEarth(t)
	r.floor()
	r.column(0, 2)
	point := r.add(ecs.Body{Position: spatial.V(0, 3), Mass: 2})
	r.run(2)
	r.near("the height", r.state(point).Position.Y, -17, 1e-9)
}

func TestHeapSurvivesBodiesComingAndGoingEveryStep(t *testing.T) {
	r, random := onEarth(t), rand.New(rand.NewPCG(1, 1))
	r.add(ecs.Body{Type: ecs.Static}, spatial.Chain(spatial.V(-5, 99), spatial.V(-5, 0), spatial.V(5, 0), spatial.V(5, 99)))
	var bodies []ecs.Entity
	for step := range 400 {
		at := spatial.V(float64(step%9)-4, 14)
		bodies = append(bodies, r.add(ecs.Body{Position: at, Velocity: spatial.V(0, -8)}, assorted(0.45)[random.IntN(6)]...))
		if i := random.IntN(len(bodies)); len(bodies) > 100 {
			r.must(r.Remove(bodies[i]))
			bodies = append(bodies[:i], bodies[i+1:]...)
		}
		r.step(1)
	}
	r.run(6)
	r.near("the deepest overlap", r.deepest(), 0, 0.02)
	for _, e := range bodies {
		if at := r.state(e).Center; math.Abs(at.X) > 5 || at.Y < 0 || at.Y > 14 {
			t.Errorf("%v ends at %v", e, at)
		}
	}
}

func TestKinematicPaddleTurnsAboutItsCentreOfMassIfItHasOne(t *testing.T) {
	for density, want := range map[float64]spatial.Vec{1: spatial.V(4, 0), 0: {}} {
		r := inSpace(t)
		blade := ecs.Collider{Shape: spatial.Box(1, 1).Translated(spatial.V(2, 0)), Material: r.material(ecs.Material{Density: density})}
		paddle := r.add(ecs.Body{Type: ecs.Kinematic, AngularVelocity: math.Pi, Colliders: []ecs.Collider{blade}})
		r.run(1)
		r.nearVec("its position after half a turn", r.state(paddle).Position, want, 1e-9)
	}
}
