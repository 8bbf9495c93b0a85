package systems_test

import (
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// A stage is a rig whose scene is given, and read, in a frame of its own. Physics is the same in any.
type stage struct {
	*rig
	random *rand.Rand
	origin spatial.Vec
	angle  float64
}

// staged puts the frame at a random place and, half of the time, at a random angle. Gravity turns with it.
func staged(t testing.TB, random *rand.Rand, config systems.Config) *stage {
	s := &stage{random: random, origin: heading(between(random, 0, 7)).Scale(between(random, 0, 100))}
	s.angle = between(random, 0, 7) * float64(random.IntN(2))
	config.Gravity = config.Gravity.Rotate(s.angle)
	s.rig = newRig(t, config)
	return s
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// place returns where a point of the frame is in the world.
func (s *stage) place(p spatial.Vec) spatial.Vec { return s.origin.Add(p.Rotate(s.angle)) }

// spawn adds bodies in a random order, and returns them in the order given.
func (s *stage) spawn(bodies ...ecs.Body) []ecs.Entity {
	s.t.Helper()
	entities := make([]ecs.Entity, len(bodies))
	for _, i := range s.random.Perm(len(bodies)) {
		b := bodies[i]
		b.Position, b.Angle, b.Velocity = s.place(b.Position), b.Angle+s.angle, b.Velocity.Rotate(s.angle)
		entities[i] = s.add(b)
	}
	return entities
}

// seen returns a body's state in the frame.
func (s *stage) seen(e ecs.Entity) ecs.State {
	b := s.state(e)
	b.Position, b.Center = b.Position.Sub(s.origin).Rotate(-s.angle), b.Center.Sub(s.origin).Rotate(-s.angle)
	b.Angle, b.Velocity = b.Angle-s.angle, b.Velocity.Rotate(-s.angle)
	return b
}

func loose(x, y float64, shapes ...spatial.Shape) ecs.Body {
	return ecs.Body{Position: spatial.V(x, y), Colliders: ecs.Solid(shapes...)}
}

func scenery(x, y float64, shapes ...spatial.Shape) ecs.Body {
	return ecs.Body{Type: ecs.Static, Position: spatial.V(x, y), Colliders: ecs.Solid(shapes...)}
}

// slab is a floor whose top is at y = 0.
func slab() ecs.Body { return scenery(0, -0.5, spatial.Box(400, 1)) }

// rod is a capsule along x, of the given length between the centres of its ends.
func rod(length, radius float64) spatial.Shape {
	return spatial.Capsule(spatial.V(-length/2, 0), spatial.V(length/2, 0), radius)
}
