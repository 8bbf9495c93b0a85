package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// longFloor has its top at y = 0, from one x to another.
func longFloor(random *rand.Rand, from, to float64) ecs.Body {
	middle, length := (from+to)/2, to-from
	upright := scenery(middle, -0.5, spatial.Box(1, length))
	upright.Angle = math.Pi / 2
	return oneOf(random, upright,
		scenery(middle, -0.5, spatial.Box(length, 1)),
		scenery(0, 0, spatial.Segment(spatial.V(from, 0), spatial.V(to, 0))),
		scenery(middle, -0.25, rod(length, 0.25)))
}

// bystanders rest on a shelf of their own, so that a body which strays is patched, and keeps its contacts.
func (s *stage) bystanders() {
	s.spawn(scenery(0, 10, spatial.Box(5000, 1)))
	for i := range 2000 {
		s.spawn(loose(float64(i-1000)*1.2, 11, spatial.Circle(0.5)))
	}
}

func TestSmallBodiesRollAndSlideOnAVeryLongFloorAsOnAnyOther(t *testing.T) {
	variations(t, 12, func(t *testing.T, random *rand.Rand) {
		const friction, slope = 0.5, 0.2
		s := staged(t, random, systems.Config{Gravity: spatial.V(math.Sin(slope), -math.Cos(slope)).Scale(g)})
		s.madeOf(friction, 0)
		flat := oneOf(random, spatial.Box(0.4, 0.1), spatial.Polygon(spatial.V(-0.2, -0.05), spatial.V(0.2, -0.05), spatial.V(0, 0.05)))
		block := loose(-5, 0.05, flat)
		block.Velocity = spatial.V(2, 0)
		bodies := s.spawn(loose(0, 0.05, spatial.Circle(0.05)), block, longFloor(random, -between(random, 20, 1e5), between(random, 1e3, 1e5)))
		s.run(1)
		s.near("the disc's speed", s.seen(bodies[0]).Velocity.X, 2.0/3*g*math.Sin(slope)*s.Time(), 0.005)
		s.near("the block's way", s.seen(bodies[1]).Position.X+5, 2*2/(2*g*(friction*math.Cos(slope)-math.Sin(slope))), 0.005)
		for _, e := range bodies[:2] {
			s.near("the height", s.seen(e).Position.Y, 0.05, 0.001)
		}
	})
}

// It keeps one contact, for up to nearly the whole length of the floor.
func TestGrainThatRacesAlongAFloorFallsFromItsEnd(t *testing.T) {
	variations(t, 12, func(t *testing.T, random *rand.Rand) {
		const radius, length = 0.001, 9
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)})
		s.madeOf(0, 0)
		s.bystanders()
		grain, speed := loose(-between(random, 1.5, 2)-oneOf(random, 0.0, 6.5), radius, spatial.Circle(radius)), oneOf(random, 5.0, 10, 20)
		grain.Velocity = spatial.V(speed, 0)
		body := s.spawn(grain, scenery(-length/2.0, -0.05, spatial.Box(length, 0.1)))[0]
		leaves := -grain.Position.X / speed
		s.run(leaves + 0.1)
		s.near("the time that it has fallen for", -s.seen(body).Velocity.Y/g, s.Time()-leaves, 1.0/240)
	})
}

func TestBodyGlidesOnFromAFloorThatWasItsOnlyOne(t *testing.T) {
	variations(t, 12, func(t *testing.T, random *rand.Rand) {
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)})
		s.madeOf(0, 0)
		s.bystanders()
		length, speed := oneOf(random, 30.0, 30_000), between(random, 2, 30)
		b := loose(-between(random, 3, 6), 0.25, oneOf(random, spatial.Box(0.8, 0.5), spatial.Circle(0.25)))
		b.Velocity = spatial.V(speed, 0)
		body := s.spawn(b, scenery(-length/2, -0.5, spatial.Box(length, 1)), scenery(length/2, -0.5, spatial.Box(length, 1)))[0]
		for s.Time() < 10/speed {
			s.step(1)
			s.nearVec("the velocity", s.seen(body).Velocity, b.Velocity, 0.02)
		}
	})
}

func TestGrainThatRattlesAlongADuctAsItSpinsStaysInIt(t *testing.T) {
	variations(t, 20, func(t *testing.T, random *rand.Rand) {
		s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g), Workers: 1})
		s.madeOf(0, 1)
		s.bystanders()
		grain := loose(1.2, 0.01, spatial.Box(0.008, 0.002))
		grain.Angle, grain.Velocity, grain.AngularVelocity = between(random, 0, 7), spatial.V(10, 0), 1000
		side := spatial.Segment(spatial.V(0, 0), spatial.V(9, 0))
		body := s.spawn(grain, scenery(0, 0, side), scenery(0, 0.02, side))[0]
		for range 45 {
			if s.step(1); math.Abs(s.seen(body).Position.Y-0.01) > 0.01 {
				t.Fatalf("it has gone through, at %v", s.seen(body).Position)
			}
		}
	})
}

func TestStiffGrainPutsItsWeightOnAFarLargerBodyUnderAForceLaw(t *testing.T) {
	const radius = 0.001
	underEachLaw(t, func(t *testing.T, law systems.ContactLaw) {
		variations(t, 6, func(t *testing.T, random *rand.Rand) {
			s := staged(t, random, systems.Config{Gravity: spatial.V(0, -g), ContactLaw: law, NoSleep: true})
			s.must(s.SetMaterial(0, ecs.Material{Density: 5, Friction: 0.5, Restitution: 0.3, Stiffness: 1e5, YoungModulus: 7e10}))
			grain := s.spawn(loose(0, radius, rod(10*radius, radius)), scenery(0, -0.5, spatial.Box(oneOf(random, 4.0, 100), 1)))[0]
			s.dt = 1e-4
			s.step(200)
			for weight := s.Totals().Mass * g; s.Steps() < 300 && !t.Failed(); s.step(1) {
				s.near("the load", s.contactForce(grain).Len(), weight, 0.01*weight)
			}
		})
	})
}

func TestCopyGoesOnExactlyWhereFloorsSlidePastEachOtherInAShearedCell(t *testing.T) {
	variations(t, 12, func(t *testing.T, random *rand.Rand) {
		r := onEarth(t).madeOf(0.3, 0)
		r.must(r.SetPeriod(ecs.Period{Min: spatial.V(-5, -0.02), Size: spatial.V(10, 20)}))
		r.must(r.SetDeformation(ecs.Deformation{ShearRate: oneOf(random, -0.5, 0.5)}))
		r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(2.5, -0.05)}, spatial.Box(5, 0.1)) // across the seam, so it slides past the other
		r.add(ecs.Body{Type: ecs.Static}, spatial.Segment(spatial.V(-5, 0), spatial.V(0, 0)))
		for i := range 8 {
			r.add(ecs.Body{Position: spatial.V(0.5*float64(i-4), 0.1), Velocity: spatial.V(between(random, -8, 8), 0)}, spatial.Box(0.3, 0.2))
		}
		r.step(10)
		twin := copies()["clone"](r)
		for range 40 {
			inStep(r, twin)
		}
	})
}
