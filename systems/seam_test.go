package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// glide slides a frictionless body over a row of abutting tiles, and calls watch after each step but the first few.
func glide(t *testing.T, random *rand.Rand, oneWay spatial.Vec, watch func(s *stage, now ecs.State, start ecs.Body)) {
	s := staged(t, random, systems.Config{Gravity: spatial.V(0, -oneOf(random, g, 2*g)), Events: systems.ImpactEvents})
	s.madeOf(0, 0)
	pitch, thickness, speed := oneOf(random, 0.5, 1, 2), oneOf(random, 0.2, 1), oneOf(random, 3.0, -3, 8, -8)
	shape := oneOf(random, spatial.Capsule(spatial.V(0, -0.6), spatial.V(0, 0.6), 0.3), spatial.Circle(0.3), spatial.Box(0.8, 1.2))
	b := loose(0, -shape.Bounds().Min.Y, shape)
	b.Velocity, b.FixedRotation = spatial.V(speed, 0), shape.Kind() == spatial.KindCapsule || random.IntN(2) == 0
	bodies := []ecs.Body{b}
	for i := -2.0; i*pitch < 2*math.Abs(speed)+2; i++ {
		tile := scenery(i*math.Copysign(pitch, speed), -thickness/2, spatial.Box(pitch, thickness))
		tile.Colliders[0].OneWay = oneWay
		bodies = append(bodies, tile)
	}
	body := s.spawn(bodies...)[0]
	t.Logf("a %v at %g m/s, on tiles of %g by %g m", shape.Kind(), speed, pitch, thickness)
	for s.step(3); s.Time() < 2 && !t.Failed(); s.step(1) {
		watch(s, s.seen(body), b)
	}
}

func TestFrictionlessBodyGlidesOverOneWayTilesAsOverSolidOnes(t *testing.T) {
	for name, oneWay := range map[string]spatial.Vec{"solid": {}, "one-way": {Y: 1}} {
		t.Run(name, func(t *testing.T) {
			variations(t, 16, func(t *testing.T, random *rand.Rand) {
				glide(t, random, oneWay, func(s *stage, now ecs.State, start ecs.Body) {
					s.nearVec("the velocity", now.Velocity, start.Velocity, 0.01*start.Velocity.Len())
					s.near("the height", now.Position.Y, start.Position.Y, 1e-3)
				})
			})
		})
	}
}

func TestSeamReportsNoHit(t *testing.T) {
	for name, oneWay := range map[string]spatial.Vec{"solid": {}, "one-way": {Y: 1}} {
		t.Run(name, func(t *testing.T) {
			variations(t, 16, func(t *testing.T, random *rand.Rand) {
				glide(t, random, oneWay, func(s *stage, _ ecs.State, _ ecs.Body) {
					if hits := s.sim.Events().Impacts; len(hits) > 0 {
						t.Errorf("step %d reports %+v", s.Steps(), hits)
					}
				})
			})
		})
	}
}
