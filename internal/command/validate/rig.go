package validate

import (
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	defaultStep = 1.0 / 60 // s
	g           = 10.0     // m/s²
)

// A rig is one world of a trial. Its Sim starts no goroutine, so it needs no Close.
type rig struct {
	*ecs.World
	sim *systems.Sim
	t   *trial
	dt  float64 // s
}

func (t *trial) rig(config systems.Config, friction, restitution float64) *rig {
	r := &rig{World: ecs.NewWorld(), t: t, dt: defaultStep}
	config.Workers = 1
	var err error
	r.sim, err = systems.New(r.World, config)
	t.must(err)
	r.madeOf(ecs.Material{Friction: friction, Restitution: restitution})
	return r
}

func (t *trial) inSpace(restitution float64) *rig { return t.rig(systems.Config{}, 0, restitution) }

func (t *trial) onEarth(friction, restitution float64) *rig {
	return t.rig(systems.Config{Gravity: spatial.V(0, -g)}, friction, restitution)
}

// random returns one of the seed's independent streams.
func (t *trial) random(stream float64) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, math.Float64bits(stream)))
}

// madeOf sets the default material, at density 1.
func (r *rig) madeOf(m ecs.Material) {
	m.Density = 1
	r.t.must(r.SetMaterial(0, m))
}

func (r *rig) add(b ecs.Body, shapes ...spatial.Shape) ecs.Entity {
	b.Colliders = ecs.Solid(shapes...)
	e, err := r.Spawn(b)
	r.t.must(err)
	return e
}

// wall adds a static box between two corners.
func (r *rig) wall(left, bottom, right, top float64) ecs.Entity {
	centre := spatial.V(left+right, bottom+top).Scale(0.5)
	return r.add(ecs.Body{Type: ecs.Static, Position: centre}, spatial.Box(right-left, top-bottom))
}

func (r *rig) floor() ecs.Entity { return r.wall(-200, -1, 200, 0) }

func (r *rig) join(j ecs.Joint) ecs.JointID {
	id, err := r.AddJoint(j)
	r.t.must(err)
	return id
}

func (r *rig) state(e ecs.Entity) ecs.State {
	s, err := r.State(e)
	r.t.must(err)
	return s
}

// load returns the downward force of contacts on a body, in newtons.
func (r *rig) load(e ecs.Entity) float64 {
	force, err := r.sim.ContactForce(e)
	r.t.must(err)
	return -force.Y
}

func (r *rig) deepestOverlap() (deepest float64) {
	for c := range r.sim.Contacts() {
		deepest = max(deepest, c.Overlap)
	}
	return deepest
}

// steps takes n steps, and yields the number of each after it. It stops if the trial fails.
func (r *rig) steps(n int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && r.t.ctx.Err() == nil; i++ {
			if r.t.must(r.sim.Step(r.dt)); !yield(i) {
				return
			}
		}
	}
}

func (r *rig) during(seconds float64) func(yield func(int) bool) {
	return r.steps(int(math.Round(seconds / r.dt)))
}

func (r *rig) run(seconds float64) { r.during(seconds)(func(int) bool { return true }) }

// sample returns a quantity now and after each step of some seconds.
func (r *rig) sample(seconds float64, read func() float64) []float64 {
	samples := []float64{read()}
	for range r.during(seconds) {
		samples = append(samples, read())
	}
	return samples
}

func at(x, y float64) ecs.Body { return ecs.Body{Position: spatial.V(x, y)} }

func disc() spatial.Shape { return spatial.Circle(0.5) }
func box() spatial.Shape  { return spatial.Box(1, 1) }

func heading(angle float64) spatial.Vec {
	sin, cos := detmath.Sincos(angle)
	return spatial.V(cos, sin)
}
