package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// playground runs a scene that is not chaotic, with its lengths times s, about an origin.
// It returns its bodies' states, brought back to unit scale.
func playground(t *testing.T, s float64, origin spatial.Vec) (states []ecs.State) {
	r, root := onEarth(t), math.Sqrt(s)
	r.dt *= root
	place := func(x, y float64) spatial.Vec { return origin.Add(spatial.V(x, y).Scale(s)) }
	rubber := r.material(ecs.Material{Density: 1, Restitution: 0.7})
	r.add(ecs.Body{Type: ecs.Static, Position: place(0, -0.5)}, spatial.Box(100*s, s))
	bodies := []ecs.Entity{
		r.add(ecs.Body{Position: place(10, 0.5), Velocity: spatial.V(4*root, 0)}, spatial.Circle(s/2)),
		r.add(ecs.Body{Position: place(-20, 0.5), Velocity: spatial.V(5*root, 0)}, spatial.Box(s, s)),
		r.add(ecs.Body{Position: place(-10, 5), Colliders: []ecs.Collider{{Shape: spatial.Circle(s / 2), Material: rubber}}}),
		r.add(ecs.Body{Position: place(-5, 1), Angle: 0.2}, assorted(s / 2)[4]...),
		r.add(ecs.Body{Position: place(5, 1), Angle: 0.2}, assorted(s / 2)[1]...),
	}
	for i := range 4 {
		bodies = append(bodies, r.add(ecs.Body{Position: place(0, 0.5+1.01*float64(i))}, spatial.Box(s, s)))
	}
	r.step(180)
	for _, e := range bodies {
		state := r.state(e)
		state.Position, state.Velocity = state.Position.Sub(origin).Scale(1/s), state.Velocity.Scale(1/root)
		states = append(states, state)
	}
	return states
}

func TestSceneIsTheSameAtAnySizeAndPlace(t *testing.T) {
	want, r := playground(t, 1, spatial.Vec{}), inSpace(t)
	for _, c := range []struct{ s, x, y float64 }{{1e-3, 0, 0}, {1e3, 0, 0}, {1e-6, 0, 0}, {1e7, 0, 0}, {1, 1e7, -1e7}, {1, -1e9, 0}, {1e-3, 1e4, 1e4}} {
		for i, got := range playground(t, c.s, spatial.V(c.x, c.y)) {
			what := fmt.Sprintf("%+v, body %d: ", c, i)
			r.nearVec(what+"the place", got.Position, want[i].Position, 0.01)
			r.nearVec(what+"the velocity", got.Velocity, want[i].Velocity, 0.01*max(1, want[i].Velocity.Len()))
			if got.Asleep != want[i].Asleep {
				t.Errorf("%sasleep is %v", what, got.Asleep)
			}
		}
	}
}

func TestStrayBodyFarAwayDisturbsNothing(t *testing.T) {
	r := onEarth(t)
	r.floor()
	stack, stray := r.column(0, 4), r.at(1e9, -1e9, spatial.Circle(0.5))
	r.run(2)
	r.nearVec("the top of the stack", r.state(stack[3]).Position, spatial.V(0, 3.5), 0.01)
	r.nearVec("the stray", r.state(stray).Position, spatial.V(1e9, -1e9-20), 1e-4)
}

func TestGrainBouncesOffABodyAThousandTimesLarger(t *testing.T) {
	for _, large := range []float64{10, 1e3, 6.4e6} {
		for _, kind := range []ecs.Type{ecs.Dynamic, ecs.Static} {
			for _, e := range []float64{0, 1} {
				r, n := inSpace(t).madeOf(0, e), heading(1)
				r.add(ecs.Body{Type: kind}, spatial.Circle(large))
				small := min(large/1000, 0.5)
				grain := r.add(ecs.Body{Position: n.Scale(large + 3*small), Velocity: n.Scale(-4 * small)}, spatial.Circle(small))
				r.run(1)
				what := fmt.Sprintf("off a %v disc of %g m, e = %g: ", kind, large, e)
				r.nearVec(what+"the velocity", r.state(grain).Velocity, n.Scale(4*e*small), 0.04*small)
				r.near(what+"the height", r.state(grain).Position.Len()-large, small*(1+2*e), 0.05*small)
			}
		}
	}
}

func TestMillimetreGrainsRestOnAKilometreWall(t *testing.T) {
	r := onEarth(t)
	r.dt = math.Sqrt(1e-3/g) / 20
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -5)}, spatial.Box(2000, 10))
	var grains []ecs.Entity
	for i, shapes := range assorted(1e-3)[:5] {
		grains = append(grains, r.at(900+float64(i)/100, 3e-3, shapes...))
	}
	r.run(0.3)
	for i, e := range grains {
		r.near("the height", r.state(e).Position.Y, -assorted(1e-3)[i][0].Bounds().Min.Y, 1e-5)
	}
	r.wantAsleep("at rest", true, grains...)
}

func TestDiscRollsAlongAHundredThousandTiles(t *testing.T) {
	r, tile := onEarth(t), spatial.Box(1, 1)
	for i := range 100_000 {
		r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(float64(i%1000), -0.5-float64(i/1000))}, tile)
	}
	disc := r.add(ecs.Body{Position: spatial.V(500, 0.5), Velocity: spatial.V(5, 0), AngularVelocity: -10}, spatial.Circle(0.5))
	r.run(4)
	r.nearVec("the place", r.state(disc).Position, spatial.V(520, 0.5), 0.02)
}
