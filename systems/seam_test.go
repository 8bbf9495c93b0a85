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
			variations(t, 64, func(t *testing.T, random *rand.Rand) {
				glide(t, random, oneWay, func(s *stage, _ ecs.State, _ ecs.Body) {
					if hits := s.sim.Events().Impacts; len(hits) > 0 {
						t.Errorf("step %d reports %+v", s.Steps(), hits)
					}
				})
			})
		})
	}
}

// The tip has sunk into the floor a little, so it passes under the end of the wall, which the floor seems to hide.
func TestPointedBodyThatSlidesIntoACornerIsStopped(t *testing.T) {
	variations(t, 120, func(t *testing.T, random *rand.Rand) {
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)})
		s.madeOf(0, oneOf(random, 0, 0.5))
		wedge := loose(-between(random, 25, 26), 0, spatial.Polygon(spatial.V(-0.5, 0.05), spatial.V(0, 0), spatial.V(-between(random, 0.05, 0.4), 0.5)))
		wedge.Velocity, wedge.FixedRotation = spatial.V(between(random, 10, 60), 0), true
		floor, corner, top := spatial.V(-200, 0), spatial.Vec{}, spatial.V(0, 5)
		tile := func(x, y float64) spatial.Shape { return spatial.Box(1, 1).Translated(spatial.V(x, y)) }
		room := oneOf(random,
			scenery(0, 0, spatial.Box(200, 1).Translated(spatial.V(-101, -0.5)), tile(-0.5, -0.5), tile(0.5, -0.5), tile(0.5, 0.5), tile(0.5, 1.5)),
			scenery(0, 0, spatial.Chain(floor, corner, top)),
			scenery(0, 0, spatial.Segment(floor, corner), spatial.Segment(corner, top)),
			scenery(0, 0, spatial.Box(200, 1).Translated(spatial.V(-100, -0.5)), spatial.Box(0.1, 5).Translated(spatial.V(0.05, 2.5))))
		body := s.spawn(wedge, room)[0]
		for s.Time() < 3 {
			if s.step(1); s.seen(body).Position.X > 0.005 {
				t.Fatalf("at %g m/s, the tip is %g m into the wall", wedge.Velocity.X, s.seen(body).Position.X)
			}
		}
	})
}

// Its geometry is kept while it slides, and must not outlast the floor.
func TestBodyThatSlidesOffALongFloorFallsFromItsEnd(t *testing.T) {
	variations(t, 40, func(t *testing.T, random *rand.Rand) {
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)})
		s.madeOf(0, 0)
		length, speed := oneOf(random, 30.0, 300, 30_000), oneOf(random, 4.0, 8, 20, 60)
		shape := oneOf(random, spatial.Box(0.8, 0.5), spatial.Polygon(spatial.V(-0.4, -0.25), spatial.V(0.4, -0.25), spatial.V(0, 0.5)), spatial.Circle(0.25))
		end, start := spatial.Vec{}, spatial.V(-length, 0)
		floor := oneOf(random, spatial.Box(length, 1).Translated(spatial.V(-length/2, -0.5)), spatial.Segment(start, end), spatial.Polygon(start, spatial.V(-5, -3), end))
		b, overhang := loose(-between(random, 10, 20), 0.25, shape), 0.4
		if b.Velocity, b.FixedRotation = spatial.V(speed, 0), true; shape.Kind() == spatial.KindCircle {
			overhang = 0
		}
		body, leaves := s.spawn(b, scenery(0, 0, floor))[0], (overhang-b.Position.X)/speed
		for s.Time() < leaves+0.3 {
			s.step(1)
		}
		s.near("the time that it has fallen for", -s.seen(body).Velocity.Y/g, s.Time()-leaves, 0.04/speed+1.0/240)
	})
}

func TestLargeBodyGlidesOverHairlineCracksBetweenSmallTiles(t *testing.T) {
	variations(t, 24, func(t *testing.T, random *rand.Rand) {
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)})
		s.madeOf(0, 0)
		b := loose(0, 1, oneOf(random, spatial.Box(2, 2), spatial.Polygon(spatial.V(-1, -1), spatial.V(1, -1), spatial.V(0, 1))))
		b.Velocity = spatial.V(3, 0)
		bodies, pitch, crack := []ecs.Body{b}, oneOf(random, 0.1, 0.25, 1), oneOf(random, 1e-4, 4e-4, 8e-4)
		for x := -2.0; x < 6; x += pitch {
			bodies = append(bodies, scenery(x, -pitch/2, spatial.Box(pitch-crack, pitch)))
		}
		body := s.spawn(bodies...)[0]
		s.step(70)
		s.nearVec("the velocity", s.seen(body).Velocity, b.Velocity, 0.03)
	})
}
