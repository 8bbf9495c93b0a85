package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func TestCapsuleWeighsAsItsOutlineDoes(t *testing.T) {
	r := inSpace(t)
	for _, c := range []struct{ half, mass, inertia float64 }{{1, 2.785398, 2.050240}, {0, math.Pi / 4, math.Pi / 32}} {
		end := heading(0.4).Scale(c.half)
		b, err := r.Body(r.at(0, 0, spatial.Capsule(end.Neg(), end, 0.5)))
		r.must(err)
		r.near("the mass", b.Mass, c.mass, 1e-6)
		r.near("the inertia", b.Inertia, c.inertia, 1e-6)
		if isDisc := b.Colliders[0].Shape.Kind() == spatial.KindCircle; isDisc != (c.half == 0) {
			t.Errorf("with ends %g apart it is a %v", 2*c.half, b.Colliders[0].Shape.Kind())
		}
	}
}

// deepest returns the greatest overlap among the contacts of the last step.
func (r *rig) deepest() (overlap float64) {
	for c := range r.sim.Contacts() {
		overlap = max(overlap, c.Overlap)
	}
	return overlap
}

func TestBodiesSpawnedAtOnePointPartGentlyAndRepeatably(t *testing.T) {
	shapes := assorted(0.5)[:5]
	for i, first := range shapes {
		for k, second := range shapes {
			for _, e := range []float64{0, 1} {
				var hashes [2]uint64
				for run := range hashes {
					r := inSpace(t).madeOf(0.5, e)
					a, b := r.at(3, 4, first...), r.at(3, 4, second...)
					r.run(2)
					what := fmt.Sprintf("shapes %d and %d, e = %g: ", i, k, e)
					r.near(what+"the overlap", r.deepest(), 0, 0.01)
					r.near(what+"the speed of parting", r.state(a).Velocity.Sub(r.state(b).Velocity).Len(), 0, 0.01)
					r.near(what+"the distance", r.state(a).Center.Sub(r.state(b).Center).Len(), 0.75, 0.3) // no further than they must
					hashes[run] = r.Hash()
				}
				if hashes[0] != hashes[1] {
					t.Errorf("shapes %d and %d part differently each time", i, k)
				}
			}
		}
	}
}

func TestHeapSpawnedAtOnePointSpreadsGently(t *testing.T) {
	for kind, shapes := range assorted(0.5)[:5] {
		for _, count := range []int{17, 20, 23} {
			r := inSpace(t)
			for range count {
				r.at(0, 0, shapes...)
			}
			r.run(5)
			totals := r.Totals()
			r.near(fmt.Sprintf("%d of shape %d: the overlap", count, kind), r.deepest(), 0, 0.02)
			r.near(fmt.Sprintf("%d of shape %d: the typical speed", count, kind), math.Sqrt(2*totals.KineticEnergy()/totals.Mass), 0, 0.01)
		}
	}
}

func TestBuriedBodyLeavesByTheShortestWay(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		r := inSpace(t).madeOf(0.5, float64(random.IntN(2)))
		angle, depth, kind := between(random, 0, 7), between(random, 0.1, 8), random.IntN(6)
		out := heading(angle).Perp()
		r.add(ecs.Body{Type: ecs.Static, Position: out.Scale(-10), Angle: angle}, spatial.Box(60, 20))
		body := r.add(ecs.Body{Position: out.Scale(-depth), Angle: angle}, assorted(0.5)[kind]...)
		start := r.state(body).Center
		r.run(8)
		s := r.state(body)
		r.near(fmt.Sprintf("shape %d: the speed left over", kind), s.Velocity.Len(), 0, 0.01)
		r.near("the way sideways", out.Cross(s.Center.Sub(start)), 0, 0.05)
		lowest := math.Inf(1)
		for _, shape := range assorted(0.5)[kind] {
			lowest = min(lowest, shape.Rotated(s.Angle).Translated(s.Position).Rotated(-angle).Bounds().Min.Y)
		}
		r.near("its height above the surface", lowest, 0, 0.15*0.5) // the last move may overshoot
	})
}

func TestEveryShapeComesToRestOnEveryGround(t *testing.T) {
	variations(t, 60, func(t *testing.T, random *rand.Rand) {
		r := onEarth(t)
		r.must(r.SetMaterial(0, ecs.Material{Density: 1, Friction: 0.5, RollingResistance: 0.05, Restitution: 0.3 * float64(random.IntN(2))}))
		r.slope(random, 0)
		kind := random.IntN(6)
		shapes := assorted(between(random, 0.1, 2))[kind]
		body := r.add(ecs.Body{Position: spatial.V(0, 4), Angle: between(random, 0, 7)}, shapes...)
		r.run(15)
		s, lowest := r.state(body), math.Inf(1)
		for _, shape := range shapes {
			lowest = min(lowest, shape.Rotated(s.Angle).Translated(s.Position).Bounds().Min.Y)
		}
		if r.near("its lowest point", lowest, 0, 2e-3); !s.Asleep {
			t.Errorf("shape %d is still awake: %+v", kind, s)
		}
	})
}

func TestFrictionlessBodyGlidesOverSeams(t *testing.T) {
	for _, ground := range []string{
		"tiles", "one body of tiles", "chain", "segments", "kinematic tiles", "tiles with cracks",
		"triangles", "slivers", "kinematic triangles", "shingles",
	} {
		t.Run(ground, func(t *testing.T) {
			variations(t, 16, func(t *testing.T, random *rand.Rand) {
				r := onEarth(t).madeOf(0, 0.5*float64(random.IntN(2)))
				pitch := between(random, 0.3, 2)
				r.pave(ground, pitch)
				speed, kind := []float64{5, -5, 0.5, 30}[random.IntN(4)], random.IntN(5)
				shape := assorted(between(random, 0.2, 1))[kind][0]
				height := -shape.Bounds().Min.Y
				body := r.add(ecs.Body{Position: spatial.V(-math.Copysign(20*pitch, speed), height), Velocity: spatial.V(speed, 0)}, shape)
				for r.Time() < min(40*pitch/math.Abs(speed), 10) && !t.Failed() {
					r.step(1)
					r.nearVec(fmt.Sprintf("shape %d at step %d: the velocity", kind, r.Steps()), r.state(body).Velocity, spatial.V(speed, 0), max(0.01*math.Abs(speed), 0.02))
					r.near("the height", r.state(body).Position.Y, height, 1e-3)
				}
			})
		})
	}
}

// pave lays 60 abutting pieces of ground, with their tops at y = 0.
func (r *rig) pave(ground string, pitch float64) {
	var points []spatial.Vec
	var tiles []spatial.Shape
	for i := range 60 {
		left := spatial.V(float64(i-30)*pitch, 0)
		center := left.Add(spatial.V(pitch/2, -0.5))
		points, tiles = append(points, left), append(tiles, spatial.Box(pitch, 1).Translated(center))
		switch ground {
		case "tiles":
			r.add(ecs.Body{Type: ecs.Static, Position: center}, spatial.Box(pitch, 1))
		case "kinematic tiles":
			r.add(ecs.Body{Type: ecs.Kinematic, Position: center}, spatial.Box(pitch, 1))
		case "triangles", "slivers", "kinematic triangles":
			half, kind := 0.5, ecs.Static
			switch ground {
			case "slivers":
				half = 0.04
			case "kinematic triangles":
				kind = ecs.Kinematic
			}
			a, b := spatial.V(pitch/2, half), spatial.V(-pitch/2, half)
			if i%3 == 0 {
				a, b = b, a
			}
			r.add(ecs.Body{Type: kind, Position: spatial.V(center.X, -half)}, spatial.Polygon(a, b, a.Neg()), spatial.Polygon(a, b.Neg(), a.Neg()))
		case "shingles": // every other one is in two layers
			for layer, layers := 0.0, float64(1+i%2); layer < layers; layer++ {
				down := spatial.V(pitch, -0.4).Scale(1 / layers)
				r.add(ecs.Body{Type: ecs.Static, Position: left.Add(down.Scale(layer))}, spatial.Polygon(spatial.Vec{}, spatial.V(pitch, 0), down.Add(spatial.V(pitch, 0)), down))
			}
		case "tiles with cracks":
			r.add(ecs.Body{Type: ecs.Static, Position: center}, spatial.Box(pitch-1e-5, 1))
		case "segments":
			r.add(ecs.Body{Type: ecs.Static, Position: left}, spatial.Segment(spatial.Vec{}, spatial.V(pitch, 0)))
		}
	}
	switch ground {
	case "one body of tiles":
		r.add(ecs.Body{Type: ecs.Static}, tiles...)
	case "chain":
		r.add(ecs.Body{Type: ecs.Static}, spatial.Chain(points...))
	}
}

func TestCompoundTurnsAboutItsCentreOfMass(t *testing.T) {
	r := inSpace(t)
	dense := r.material(ecs.Material{Density: 3})
	body := r.add(ecs.Body{AngularVelocity: 2, Colliders: []ecs.Collider{{Shape: spatial.Box(1, 1).Translated(spatial.V(4, 0)), Material: dense}}}, spatial.Box(1, 1))
	r.run(1)
	r.nearVec("the centre of mass", r.state(body).Center, spatial.V(3, 0), 1e-9)
	r.nearVec("the origin", r.state(body).Position, spatial.V(3, 0).Sub(heading(2).Scale(3)), 1e-9)
	r.near("the energy", r.Totals().KineticEnergy(), (4.0/6+9+3)*4/2, 1e-9)
}

func TestEachShapeOfACompoundHasItsOwnMaterial(t *testing.T) {
	for angle, want := range map[float64]float64{0: 0, math.Pi: 3} {
		r := onEarth(t)
		r.floor()
		ice := ecs.Collider{Shape: spatial.Box(2, 0.5).Translated(spatial.V(0, 0.25)), Material: r.material(ecs.Material{Density: 1})}
		sledge := r.add(ecs.Body{Position: spatial.V(0, 0.5), Angle: angle, Velocity: spatial.V(3, 0), Colliders: []ecs.Collider{ice}},
			spatial.Box(2, 0.5).Translated(spatial.V(0, -0.25)))
		r.run(1)
		r.near("the speed", r.state(sledge).Velocity.X, want, 0.01)
	}
}

func TestConcaveCupHoldsABall(t *testing.T) {
	v := spatial.V
	parts, err := spatial.Decompose(v(-2, 0), v(2, 0), v(2, 2), v(1.5, 2), v(1.5, 0.5), v(-1.5, 0.5), v(-1.5, 2), v(-2, 2))
	r := onEarth(t)
	r.must(err)
	r.floor()
	cup, ball := r.at(0, 0.2, parts...), r.add(ecs.Body{Position: v(0, 2), Velocity: v(3, 0)}, spatial.Circle(0.4))
	r.run(4)
	r.near("the ball's height", r.state(ball).Position.Y, 0.9, 5e-3)
	r.near("its place in the cup", r.state(ball).Position.X, r.state(cup).Position.X, 1.11)
}

func TestDiscSlidesRoundAChainBowlToTheHeightThatItLeft(t *testing.T) {
	r := onEarth(t).madeOf(0, 0)
	points := make([]spatial.Vec, 401)
	for i := range points {
		points[i] = heading(math.Pi * (1 + float64(i)/400)).Scale(5)
	}
	r.add(ecs.Body{Type: ecs.Static}, spatial.Chain(points...))
	start := heading(1.2 * math.Pi).Scale(4.5)
	// Each of the 240 joins on the way costs sin²(π/400) of the energy: under 1.5% in all.
	r.near("the height reached", r.peaks(r.at(start.X, start.Y, spatial.Circle(0.5)), 1)[0], start.Y, 0.03*(4.5+start.Y))
}

func TestWireRoundedByAThousandthRestsOnAChain(t *testing.T) {
	ground := spatial.Chain(spatial.V(-9, 0), spatial.V(-0.3, 0), spatial.V(0.4, 0), spatial.V(9, 0))
	for _, wire := range []spatial.Shape{
		spatial.Segment(spatial.V(-1, 0), spatial.V(1, 0)),
		spatial.Chain(spatial.V(-0.7, 0.7), spatial.Vec{}, spatial.V(0.7, 0.7)),
	} {
		for tenths := range 16 {
			r := onEarth(t)
			r.add(ecs.Body{Type: ecs.Static}, ground)
			e := r.add(ecs.Body{Position: spatial.V(0, 1.3), Angle: float64(tenths) / 10, Mass: 1}, wire.Rounded(0.002))
			r.run(6)
			r.nearVec("the force that holds a "+wire.Kind().String(), r.contactForce(e), spatial.V(0, g), 0.01*g)
		}
	}
}

func TestBareSegmentsRestOnEachOther(t *testing.T) {
	floor := spatial.Chain(spatial.V(-14, 0), spatial.V(0.1, 0), spatial.V(14, 0))
	for _, shape := range []spatial.Shape{
		spatial.Segment(spatial.V(-1, 0), spatial.V(1, 0)), spatial.Chain(spatial.V(-0.5, 0.5), spatial.V(0, 0), spatial.V(0.5, 0.5)),
	} {
		for k := range 8 {
			r := onEarth(t)
			r.add(ecs.Body{Type: ecs.Static}, floor)
			e := r.add(ecs.Body{Position: spatial.V(0, 1.3), Angle: 0.1 + 0.4*float64(k), Mass: 1}, shape)
			r.run(8)
			force, err := r.sim.ContactForce(e)
			r.must(err)
			r.nearVec(fmt.Sprint("the force on a ", shape.Kind(), " in drop ", k), force, spatial.V(0, g), 0.01*g)
		}
	}
}
