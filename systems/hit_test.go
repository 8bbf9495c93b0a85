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

// eachShot fires a bullet square at a light plank, at many speeds and from many distances, and passes on what was reported.
func eachShot(t *testing.T, test func(s *stage, speed float64, hits []systems.Impact, book *ledger)) {
	for _, speed := range []float64{30, 300, 1000, 5000} {
		t.Run(fmt.Sprint(speed, " m/s"), func(t *testing.T) {
			variations(t, 100, func(t *testing.T, random *rand.Rand) {
				s := staged(t, random, systems.Config{Events: systems.AllEvents})
				s.madeOf(0.5, oneOf(random, 0, 0, 0.5))
				plank := loose(0.2+between(random, 0.6, 2.2)*speed*dt, 0, oneOf(random, spatial.Box(0.1, 0.7), rod(0.7, 0.05).Rotated(math.Pi/2)))
				bullet := loose(0, between(random, -0.3, 0.3), oneOf(random, spatial.Circle(0.02), spatial.Circle(0.02), spatial.Box(0.04, 0.04)))
				plank.Mass, bullet.Mass, bullet.Velocity = 2, 0.01, spatial.V(speed, 0)
				s.spawn(plank, bullet)
				book := s.keepLedger()
				var hits []systems.Impact
				for range 6 {
					s.step(1)
					hits = append(hits, s.sim.Events().Impacts...)
				}
				test(s, speed, hits, book)
			})
		})
	}
}

func TestEveryHitIsReportedHoweverFast(t *testing.T) {
	eachShot(t, func(s *stage, _ float64, hits []systems.Impact, book *ledger) {
		if len(hits) == 0 || book.counts.began == 0 {
			s.t.Errorf("there are %d impacts, and %d contacts began", len(hits), book.counts.began)
		}
	})
}

func TestHitIsReportedAtTheSpeedOfApproach(t *testing.T) {
	eachShot(t, func(s *stage, speed float64, hits []systems.Impact, _ *ledger) {
		if len(hits) > 0 {
			s.near("the speed of the first hit", hits[0].Speed, speed, 0.01*speed)
		}
	})
}

// sensor is a static body that senses.
func sensor(x, y float64, shape spatial.Shape) ecs.Body {
	return ecs.Body{Type: ecs.Static, Position: spatial.V(x, y), Colliders: []ecs.Collider{{Shape: shape, Sensor: true}}}
}

func TestSensorBeforeAWallSeesEveryBallThatBounces(t *testing.T) {
	variations(t, 40, func(t *testing.T, random *rand.Rand) {
		s, size, speed := staged(t, random, systems.Config{Events: systems.SensorEvents}), oneOf(random, 0.5, 1, 2), oneOf(random, 20.0, 50, 200)
		s.madeOf(0, oneOf(random, 1, 0.5))
		ball := loose(0, 0.5+between(random, 1, 2)*speed*dt, oneOf(random, spatial.Circle(0.05*size), spatial.Box(0.1*size, 0.1*size)))
		ball.Velocity = spatial.V(oneOf(random, 0, 0.5), -1).Scale(speed)
		s.spawn(ball, slab(), sensor(0, 0.15*size, spatial.Box(40, 0.05*size)))
		book := s.keepLedger()
		// It clears the gate on the way in, so two visits are right, and one is fair within a step.
		if s.step(12); book.counts.entered < 1 || book.counts.entered > 2 || book.counts.left != book.counts.entered {
			t.Errorf("at %g m/s the events are %+v", speed, book.counts)
		}
	})
}

func TestSensorDoesNotSeeTheShortCutAcrossABounce(t *testing.T) {
	variations(t, 20, func(t *testing.T, random *rand.Rand) {
		s, speed := staged(t, random, systems.Config{Events: systems.SensorEvents}), between(random, 60, 300)
		s.madeOf(0, 1)
		// The ball's path in the step is a V, and the sensor is midway between the V's two ends.
		leg, share := speed*dt, between(random, 0.4, 0.6)
		ball := loose(-share*leg, 0.05+share*leg, spatial.Circle(0.05))
		ball.Velocity = spatial.V(speed, -speed)
		e := s.spawn(ball, slab(), sensor((0.5-share)*leg, 0.05+leg/2, spatial.Circle(0.15*leg)))[0]
		book := s.keepLedger()
		s.step(1)
		s.nearVec("the velocity", s.seen(e).Velocity, spatial.V(speed, speed), 0.01*speed)
		book.expect(t, eventCounts{})
	})
}
