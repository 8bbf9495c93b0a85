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

// crawl runs a stage for 20 s, in which something is driven at a speed, and checks how far that went.
func (s *stage) crawl(speed float64, travel func() float64) {
	s.t.Helper()
	s.run(20)
	s.near(fmt.Sprintf("driven at %g a second, the way that it went", speed), travel(), 20*speed, math.Abs(speed))
}

func crawlingSpeed(random *rand.Rand) float64 { return oneOf(random, 1e-3, -1e-3, 3e-4, -1e-4) }

func TestSlowMotorStaysAwake(t *testing.T) {
	for _, kind := range []ecs.JointKind{ecs.Hinge, ecs.Slider, ecs.Wheel} {
		t.Run(kind.String(), func(t *testing.T) {
			variations(t, 4, func(t *testing.T, random *rand.Rand) {
				s, size, speed := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), oneOf(random, 0.5, 1, 2), crawlingSpeed(random)
				j := ecs.Joint{Kind: kind, B: s.spawn(loose(0, 0, spatial.Box(2*size, 0.2*size)))[0], MotorMax: 100}
				if kind != ecs.Hinge {
					j.Axis = heading(s.angle)
				}
				id := s.join(j)
				s.run(oneOf(random, 0.0, 3)) // awake, or asleep
				s.must(s.SetMotor(id, speed, j.MotorMax))
				s.crawl(speed, func() float64 {
					if kind == ecs.Slider {
						return s.jointState(id).Travel
					}
					return s.jointState(id).Angle
				})
			})
		})
	}
}

func TestSlowBeltKeepsItsLoadAwake(t *testing.T) {
	for _, kind := range []string{"belt", "platform"} {
		t.Run(kind, func(t *testing.T) {
			variations(t, 6, func(t *testing.T, random *rand.Rand) {
				s, size, speed := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), oneOf(random, 0.5, 1, 2), crawlingSpeed(random)
				bodies := []ecs.Body{slab()}
				if kind == "belt" {
					bodies[0].Colliders[0].Material = s.material(ecs.Material{Density: 1, Friction: 0.5, SurfaceSpeed: speed})
				} else {
					bodies[0].Type, bodies[0].Velocity = ecs.Kinematic, spatial.V(speed, 0)
				}
				for i := range 1 + random.IntN(2) {
					bodies = append(bodies, loose(0, (float64(i)+0.5)*size, spatial.Box(2*size, size)))
				}
				top := s.spawn(bodies...)[len(bodies)-1]
				s.crawl(speed, func() float64 { return s.seen(top).Position.X })
			})
		})
	}
}
