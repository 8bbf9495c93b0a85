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

func TestDeadStackThatIsDroppedStaysDown(t *testing.T) {
	variations(t, 16, func(t *testing.T, random *rand.Rand) {
		s, size, n := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), oneOf(random, 0.5, 1, 2), 3+random.IntN(6)
		shape, drop := oneOf(random, spatial.Circle(size/2), spatial.Box(size, size)), between(random, 0.5, 2)
		bodies := []ecs.Body{slab()}
		for i := range n {
			bodies = append(bodies, loose(0, drop+(float64(i)+0.5)*size, shape))
		}
		top, hop := s.spawn(bodies...)[n], 0.0
		s.run(math.Sqrt(2*drop/g) + 2*dt)
		for range 60 {
			s.step(1)
			hop = max(hop, s.seen(top).Position.Y-(float64(n)-0.5)*size)
		}
		s.near(fmt.Sprintf("of %d %vs that fell %.2g m, the top one's hop", n, shape.Kind(), drop), hop, 0, 0.05*drop)
	})
}

func TestPushedRowDoesNotOutrunItsPusher(t *testing.T) {
	variations(t, 16, func(t *testing.T, random *rand.Rand) {
		s, size, n := staged(t, random, systems.Config{}), oneOf(random, 0.5, 1, 2), 2+random.IntN(9)
		s.madeOf(0, 0)
		shape, gap, speed := oneOf(random, spatial.Circle(size/2), spatial.Box(size, size)), oneOf(random, 0, 0.05)*size, between(random, 1, 5)
		bodies := []ecs.Body{{Type: ecs.Kinematic, Velocity: spatial.V(speed, 0), Colliders: ecs.Solid(spatial.Box(size, 3*size))}}
		for i := range n {
			bodies = append(bodies, loose(float64(i+1)*(size+gap), 0, shape))
		}
		last := s.spawn(bodies...)[n]
		s.run(float64(n)*gap/speed + 0.5)
		s.near(fmt.Sprintf("of %d %vs %g m apart, the last one's speed", n, shape.Kind(), gap), s.seen(last).Velocity.X, speed, 0.05*speed)
	})
}

func TestTowerOfSmallBlocksStands(t *testing.T) {
	for _, c := range []struct {
		blocks int
		size   float64
	}{{12, 0.1}, {15, 0.1}, {15, 0.2}, {8, 0.05}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			variations(t, 2, func(t *testing.T, random *rand.Rand) {
				s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g), NoSleep: true})
				bodies := []ecs.Body{slab()}
				for i := range c.blocks {
					bodies = append(bodies, loose(between(random, 0, 0.01)*c.size, (float64(i)+0.5)*c.size, spatial.Box(c.size, c.size)))
				}
				top := s.spawn(bodies...)[c.blocks]
				s.run(15)
				s.nearVec("the top's place", s.seen(top).Position, bodies[c.blocks].Position, c.size/2)
			})
		})
	}
}

func TestHeapInABinComesToRest(t *testing.T) {
	v, lobe := spatial.V, spatial.Circle(0.27).Translated(spatial.V(0.22, 0))
	for name, kinds := range map[string][][]spatial.Shape{
		"rods": {{rod(0.7, 0.05)}, {rod(0.8, 0.05)}, {rod(0.9, 0.05)}},
		"compounds": {
			{lobe, lobe.Rotated(2 * math.Pi / 3), lobe.Rotated(-2 * math.Pi / 3)},
			{spatial.Box(0.7, 0.24).Translated(v(0, -0.23)), spatial.Box(0.24, 0.46).Translated(v(-0.23, 0.12))},
			{spatial.Polygon(v(0, 0.5), v(-0.38, -0.3), v(0, -0.1)), spatial.Polygon(v(0, 0.5), v(0, -0.1), v(0.38, -0.3))},
		},
	} {
		t.Run(name, func(t *testing.T) {
			variations(t, 2, func(t *testing.T, random *rand.Rand) {
				const columns, rows = 3, 30
				s := staged(t, random, systems.Config{Gravity: v(0, -g), NoSleep: true})
				bodies := []ecs.Body{slab(), scenery(-1, 25, spatial.Box(2, 50)), scenery(1.05*columns+1, 25, spatial.Box(2, 50))}
				// Smooth walls leave the whole weight on the bottom of the heap.
				smooth := s.material(ecs.Material{})
				bodies[1].Colliders[0].Material, bodies[2].Colliders[0].Material = smooth, smooth
				for i := range columns * rows {
					b := loose(1.05*(float64(i%columns)+0.5), 1.05*(float64(i/columns)+0.5), oneOf(random, kinds...)...)
					b.Angle = between(random, 0, 7)
					bodies = append(bodies, b)
				}
				heap, squares := s.spawn(bodies...)[3:], 0.0
				s.step(400)
				for _, e := range heap {
					squares += s.seen(e).Velocity.Dot(s.seen(e).Velocity)
				}
				s.near("the typical speed", math.Sqrt(squares/columns/rows), 0, 0.02)
			})
		})
	}
}

func TestOverlapInACrowdGivesNoSpeed(t *testing.T) {
	variations(t, 8, func(t *testing.T, random *rand.Rand) {
		s, size, side := staged(t, random, systems.Config{}), oneOf(random, 0.2, 1, 3), 6+random.IntN(10)
		s.madeOf(oneOf(random, 0, 0.5), oneOf(random, 0, 0.5))
		shape, overlap := oneOf(random, spatial.Circle(size/2), spatial.Circle(size/2), spatial.Box(size, size)), oneOf(random, 0.05, 0.1, 0.2)*size
		var bodies []ecs.Body
		for i := range side * side {
			bodies = append(bodies, loose(float64(i%side)*(size-overlap), float64(i/side)*(size-overlap), shape))
		}
		crowd, fastest := s.spawn(bodies...), 0.0
		s.step(200)
		for _, e := range crowd {
			fastest = max(fastest, s.state(e).Velocity.Len())
		}
		s.near(fmt.Sprintf("among %d %vs that overlap by %.2g m, the greatest speed", len(crowd), shape.Kind(), overlap), fastest, 0, 0.1*min(size, 1))
		s.near("the overlap that is left", s.deepest(), 0, overlap/4)
	})
}

func TestFlowingGrainsMoveByTheirVelocity(t *testing.T) {
	variations(t, 2, func(t *testing.T, random *rand.Rand) {
		s, radius := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), oneOf(random, 0.02, 0.1, 0.5)
		s.dt = 0.04 * math.Sqrt(radius/g)
		s.must(s.SetMaterial(0, ecs.Material{Density: 1, Friction: 0.4, Restitution: 0.1, RollingResistance: 0.02}))
		side := func(sign float64) spatial.Shape {
			return spatial.Chain(spatial.V(12*sign, 150).Scale(radius), spatial.V(12*sign, 8).Scale(radius), spatial.V(5*sign, 0).Scale(radius))
		}
		bodies := []ecs.Body{scenery(0, 0, side(-1), side(1))}
		for i := range 400 {
			bodies = append(bodies, loose((2.35*(float64(i%10)-4.5)+between(random, -0.05, 0.05))*radius, (10+2.3*float64(i/10))*radius,
				spatial.Circle(between(random, 0.8, 1.1)*radius)))
		}
		grains, before := s.spawn(bodies...)[1:], make([]ecs.State, 400)
		s.step(300)
		var moves, jumps float64
		for range 40 {
			for i, e := range grains {
				before[i] = s.seen(e)
			}
			s.step(1)
			for i, e := range grains {
				if a, b := before[i], s.seen(e); a.Position.Y > 0 { // still in the hopper
					if moves++; b.Position.Sub(a.Position).Sub(a.Velocity.Add(b.Velocity).Scale(s.dt/2)).Len() > 0.05*radius {
						jumps++
					}
				}
			}
		}
		s.near("the share of moves that are off by 5% of a radius", jumps/moves, 0, 0.01)
	})
}
