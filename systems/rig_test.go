package systems_test

import (
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// The default settings of the cases with known answers.
const (
	dt = 1.0 / 60 // s
	g  = 10.0     // m/s²
)

// A rig is a world and its Sim, for a test that any error ends.
type rig struct {
	*ecs.World
	sim *systems.Sim
	t   testing.TB
	dt  float64 // s, of each step
}

func newRig(t testing.TB, config systems.Config) *rig {
	t.Helper()
	r := &rig{World: ecs.NewWorld(), t: t, dt: dt}
	var err error
	r.sim, err = systems.New(r.World, config)
	r.must(err)
	t.Cleanup(r.sim.Close)
	return r
}

// inSpace returns a rig with no gravity, and onEarth one with g downwards.
func inSpace(t testing.TB) *rig { return newRig(t, systems.Config{}) }
func onEarth(t testing.TB) *rig { return newRig(t, systems.Config{Gravity: spatial.V(0, -g)}) }

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// madeOf sets the default material, at density 1.
func (r *rig) madeOf(friction, restitution float64) *rig {
	r.t.Helper()
	r.must(r.SetMaterial(0, ecs.Material{Density: 1, Friction: friction, Restitution: restitution}))
	return r
}

func (r *rig) material(m ecs.Material) ecs.MaterialID {
	r.t.Helper()
	id, err := r.AddMaterial(m)
	r.must(err)
	return id
}

// add spawns a body, with the given shapes beside any colliders that it has.
func (r *rig) add(b ecs.Body, shapes ...spatial.Shape) ecs.Entity {
	r.t.Helper()
	b.Colliders = append(ecs.Solid(shapes...), b.Colliders...)
	e, err := r.Spawn(b)
	r.must(err)
	return e
}

// at spawns a dynamic body at rest.
func (r *rig) at(x, y float64, shapes ...spatial.Shape) ecs.Entity {
	r.t.Helper()
	return r.add(ecs.Body{Position: spatial.V(x, y)}, shapes...)
}

// floor spawns a static box, 400 m wide, whose top is at y = 0.
func (r *rig) floor() ecs.Entity {
	r.t.Helper()
	return r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -0.5)}, spatial.Box(400, 1))
}

func (r *rig) edit(e ecs.Entity, change func(*ecs.Body)) {
	r.t.Helper()
	b, err := r.Body(e)
	r.must(err)
	change(&b)
	r.must(r.SetBody(e, b))
}

func (r *rig) state(e ecs.Entity) ecs.State {
	s, err := r.State(e)
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
	return s
}

func (r *rig) step(steps int) {
	for range steps {
		if err := r.sim.Step(r.dt); err != nil {
			r.t.Helper()
			r.t.Fatal(err)
		}
	}
}

func (r *rig) run(seconds float64) {
	r.t.Helper()
	r.step(int(math.Round(seconds / r.dt)))
}

// near fails the test unless got is within tolerance of want. NaN is near nothing.
func (r *rig) near(what string, got, want, tolerance float64) {
	r.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		r.t.Errorf("%s is %.6g, want %.6g ± %.3g", what, got, want, tolerance)
	}
}

func (r *rig) nearVec(what string, got, want spatial.Vec, tolerance float64) {
	r.t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		r.t.Errorf("%s is %.6g, want %.6g ± %.3g", what, got, want, tolerance)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
