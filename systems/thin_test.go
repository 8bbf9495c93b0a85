package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// ring is a closed wall of no thickness.
func ring(radius float64, sides int) spatial.Shape {
	corners := make([]spatial.Vec, sides)
	for i := range corners {
		corners[i] = heading(2 * math.Pi * float64(i) / float64(sides)).Scale(radius)
	}
	return spatial.Loop(corners...)
}

func sliver(random *rand.Rand, length, thickness float64) spatial.Shape {
	return oneOf(random, rod(length, thickness/2), spatial.Box(length, thickness),
		spatial.Polygon(spatial.V(-length/2, 0), spatial.V(length/2, 0), spatial.V(0, thickness)))
}

// load fills a round hole about the origin with bodies that each fit a disc of the given radius, at random angles.
func (s *stage) load(hole, radius float64, shape spatial.Shape) []ecs.Entity {
	var bodies []ecs.Body
	for y := -hole; y < hole; y += 2.1 * radius {
		for x := -hole; x < hole; x += 2.1 * radius {
			if math.Hypot(x, y) < hole-1.1*radius {
				bodies = append(bodies, ecs.Body{Position: spatial.V(x, y), Angle: between(s.random, 0, 7), Colliders: ecs.Solid(shape)})
			}
		}
	}
	return s.spawn(bodies...)
}

func (s *stage) expectInside(container ecs.Entity, radius float64, bodies []ecs.Entity) {
	s.t.Helper()
	escaped := 0
	for _, e := range bodies {
		if !(s.state(e).Center.Sub(s.state(container).Position).Len() < radius) {
			escaped++
		}
	}
	if escaped > 0 {
		s.t.Errorf("%d of %d got out", escaped, len(bodies))
	}
}

func TestThinRodsStayInATurningDrum(t *testing.T) {
	for name, c := range map[string]struct {
		kind        ecs.Type
		radius, rpm float64
		shape       spatial.Shape
	}{
		"capsules":           {ecs.Kinematic, 6, 6, rod(0.58, 0.009)},
		"planks, by a motor": {ecs.Dynamic, 2.5, -15, spatial.Box(0.58, 0.02)},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(c.kind), 4))
			s, spin := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), c.rpm*math.Pi/30
			drum := s.spawn(ecs.Body{Type: c.kind, Mass: 10, AngularVelocity: spin, Colliders: ecs.Solid(ring(c.radius, 64))})[0]
			if c.kind == ecs.Dynamic {
				s.join(ecs.Joint{Kind: ecs.Hinge, B: drum, MotorSpeed: spin, MotorMax: 1e6})
			}
			rods := s.load(c.radius, 0.4, c.shape)
			s.run(7)
			s.expectInside(drum, c.radius, rods)
		})
	}
}

func TestThinBodiesStayInAShakenCan(t *testing.T) {
	variations(t, 6, func(t *testing.T, random *rand.Rand) {
		const radius = 1.5
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)})
		s.madeOf(0.5, oneOf(random, 0, 0.5))
		can := s.spawn(ecs.Body{Type: ecs.Kinematic, Colliders: ecs.Solid(ring(radius, 8))})[0]
		bodies, stroke := s.load(0.9*radius, 0.3, sliver(random, 0.55, 0.02)), heading(between(random, 0, 7)).Scale(between(random, 0.3, 0.8))
		for range 90 {
			s.must(s.MoveTo(can, s.place(stroke.Scale(math.Sin(15*(s.Time()+dt)))), s.angle))
			s.step(1)
		}
		s.expectInside(can, radius, bodies)
	})
}

func TestThinBodyDoesNotCrossAThinWall(t *testing.T) {
	for _, kind := range []string{"static", "advancing", "sliding", "turning", "dynamic"} {
		t.Run(kind, func(t *testing.T) {
			variations(t, 40, func(t *testing.T, random *rand.Rand) {
				s, length := staged(t, random, systems.Config{}), oneOf(random, 0.2, 0.6, 2)
				s.madeOf(oneOf(random, 0, 0.5), oneOf(random, 0, 0.5, 1))
				wall := ecs.Body{Type: ecs.Kinematic, Colliders: ecs.Solid(oneOf(random, spatial.Box(400, 0.01), spatial.Segment(spatial.V(-200, 0), spatial.V(200, 0))))}
				speed := oneOf(random, 3.0, 15, 60, 240)
				b := loose(0, between(random, 0.6, 2)*length, sliver(random, length, oneOf(random, 0.01, 0.03)*length))
				b.Angle, b.AngularVelocity, b.Velocity = between(random, 0, 7), between(random, -30, 30), spatial.V(between(random, -0.3, 0.3), -1).Scale(speed)
				switch kind {
				case "static":
					wall.Type = ecs.Static
				case "advancing":
					wall.Velocity, b.Velocity = b.Velocity.Neg(), spatial.Vec{}
				case "sliding":
					wall.Velocity = spatial.V(20, 0)
				case "turning":
					wall.AngularVelocity, b.Position.X = 1, 10
				case "dynamic":
					wall = loose(0, 0, spatial.Box(400, 0.01)) // a segment this long would be rounded by 0.4 m
					wall.Mass, b.Mass = 100, 1
				}
				both := s.spawn(wall, b)
				for range 20 + int(2*length/speed/dt) {
					s.step(1)
					w := s.state(both[0])
					if at := s.state(both[1]).Center.Sub(w.Position).Rotate(-w.Angle); math.Abs(at.X) > 190 {
						break
					} else if !(at.Y > 0) {
						t.Fatalf("a %v of %g m at %g m/s is through at step %d", b.Colliders[0].Shape.Kind(), length, speed, s.Steps())
					}
				}
			})
		})
	}
}

func TestShapeHiddenInARollingMarbleHitsNothing(t *testing.T) {
	variations(t, 16, func(t *testing.T, random *rand.Rand) {
		s, radius, speed := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), oneOf(random, 0.008, 0.008, 0.02, 0.1), between(random, 1.5, 4)
		hidden := oneOf(random, spatial.Box(1.8*radius, 0.05*radius), rod(1.8*radius, 0.03*radius), spatial.Box(1.3*radius, 1.3*radius))
		b := loose(0, radius, oneOf(random, []spatial.Shape{spatial.Circle(radius), hidden}, []spatial.Shape{hidden, spatial.Circle(radius)})...)
		b.Velocity, b.AngularVelocity = spatial.V(speed, 0), -speed/radius
		marble := s.spawn(b, slab())[0]
		s.run(1)
		s.nearVec(fmt.Sprintf("at a radius of %g m, the velocity", radius), s.seen(marble).Velocity, b.Velocity, 0.01*min(speed, 2))
	})
}
