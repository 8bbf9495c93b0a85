package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func TestWrapCountsGiveTrueDisplacement(t *testing.T) {
	r := inSpace(t)
	r.must(r.SetPeriod(ecs.Period{Min: spatial.V(-2, 3), Size: spatial.V(10, 7)}))
	body := r.add(ecs.Body{Position: spatial.V(0, 5), Velocity: spatial.V(13, -900)}, spatial.Circle(0.5))
	r.run(2)
	s := r.state(body)
	r.nearVec("the unwrapped place", s.Unwrapped, spatial.V(26, -1795), 1e-9)
	if r.nearVec("the place", s.Position, spatial.V(6, 4), 1e-9); s.Wraps != [2]int{2, -257} {
		t.Errorf("the wrap counts are %v", s.Wraps)
	}
}

func TestBodiesCollideAcrossSeamsAsTheyDoElsewhere(t *testing.T) {
	variations(t, 60, func(t *testing.T, random *rand.Rand) {
		n, first, second := heading(between(random, 0, 7)), random.IntN(6), random.IntN(6)
		size := []spatial.Vec{{X: 12}, {Y: 12}, {X: 12, Y: 15}}[random.IntN(3)]
		kind, e := ecs.Type(random.IntN(3)), float64(random.IntN(2))
		var ends [2]ecs.State
		for i, period := range []ecs.Period{{}, {Size: size}} {
			r := inSpace(t).madeOf(0.3, e)
			r.must(r.SetPeriod(period))
			body := r.add(ecs.Body{Position: n.Scale(-1.5), Velocity: n.Scale(3)}, assorted(0.5)[first]...)
			r.add(ecs.Body{Type: kind, Position: n.Scale(0.3), Angle: 0.3}, assorted(0.5)[second]...)
			r.run(0.6)
			if ends[i] = r.state(body); i == 1 {
				r.nearVec("the velocity", ends[1].Velocity, ends[0].Velocity, 0.03)
				r.nearVec("the place", ends[1].Unwrapped, ends[0].Position, 0.01)
			}
		}
		if ends[0].Velocity == n.Scale(3) {
			t.Error("they never met")
		}
	})
}

func TestBodiesGlideRoundAPeriodicFloor(t *testing.T) {
	for name, floor := range map[string]spatial.Shape{
		"as long as the period": spatial.Box(10, 1).Translated(spatial.V(5, -0.5)),
		"longer":                spatial.Box(35, 1).Translated(spatial.V(5, -0.5)),
		"segment":               spatial.Segment(spatial.V(0, 0), spatial.V(10, 0)),
	} {
		for _, shape := range []spatial.Shape{spatial.Box(1, 1), spatial.Circle(0.5)} {
			t.Run(name+" "+shape.Kind().String(), func(t *testing.T) {
				r := onEarth(t).madeOf(0, 0)
				r.must(r.SetPeriod(ecs.Period{Size: spatial.V(10, 0)}))
				r.add(ecs.Body{Type: ecs.Static}, floor)
				body := r.add(ecs.Body{Position: spatial.V(3, 0.5), Velocity: spatial.V(-5, 0)}, shape)
				for r.Time() < 20 && !t.Failed() {
					r.step(1)
					r.nearVec("the velocity", r.state(body).Velocity, spatial.V(-5, 0), 0.05)
					r.near("the height", r.state(body).Position.Y, 0.5, 1e-3)
				}
				r.near("the way gone", r.state(body).Unwrapped.X, 3-5*r.Time(), 1)
			})
		}
	}
}

func TestStackStandsAndSleepsOnASeam(t *testing.T) {
	r := onEarth(t)
	r.must(r.SetPeriod(ecs.Period{Size: spatial.V(8, 0)}))
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(4, -0.5)}, spatial.Box(8, 1))
	var stack []ecs.Entity
	for i := range 5 {
		stack = append(stack, r.at(0.1-0.2*float64(i%2), float64(i)+0.5, spatial.Box(1, 1)))
	}
	r.run(5)
	r.nearVec("the top's place", r.state(stack[4]).Unwrapped, spatial.V(0.1, 4.5), 0.01)
	r.wantAsleep("at rest", true, stack...)
}

func TestPeriodicGasKeepsItsEnergyAndMomentumAndStaysApart(t *testing.T) {
	for _, side := range []int{2, 3, 8} {
		r, random := inSpace(t).madeOf(0, 1), rand.New(rand.NewPCG(1, 1))
		period := ecs.Period{Size: spatial.V(1.5, 1.6).Scale(float64(side))}
		r.must(r.SetPeriod(period))
		var discs []ecs.Entity
		for i := range side * side {
			at := spatial.V(float64(i%side), float64(i/side)).Scale(1.5)
			discs = append(discs, r.add(ecs.Body{Position: at, Velocity: heading(between(random, 0, 7)).Scale(3)}, spatial.Circle(0.5)))
		}
		before, nearest := r.Totals(), math.Inf(1)
		for range 100 {
			r.step(10)
			for i, a := range discs {
				for _, b := range discs[:i] {
					nearest = min(nearest, period.Nearest(r.state(a).Position.Sub(r.state(b).Position)).Len())
				}
			}
		}
		r.near("the nearest approach", nearest, 1, 0.05)
		r.near("the energy", r.Totals().KineticEnergy(), before.KineticEnergy(), 1e-3*before.KineticEnergy())
		r.nearVec("the momentum", r.Totals().Momentum, before.Momentum, 1e-5*3*before.Mass)
	}
}
