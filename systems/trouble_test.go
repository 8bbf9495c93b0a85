package systems_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestFieldThatSpoilsOneBodyOfAPileSetsAsideOnlyThatOne(t *testing.T) {
	for name, spoil := range map[string]func(b *systems.Bodies, i int){
		"NaN":         func(b *systems.Bodies, i int) { b.Acceleration[i].X = math.NaN() },
		"infinity":    func(b *systems.Bodies, i int) { b.Acceleration[i].Y = math.Inf(-1) },
		"NaN in spin": func(b *systems.Bodies, i int) { b.AngularAcceleration[i] = math.NaN() },
	} {
		t.Run(name, func(t *testing.T) {
			variations(t, 6, func(t *testing.T, random *rand.Rand) {
				s, size := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), oneOf(random, 0.5, 1, 2)
				shape, columns := oneOf(random, spatial.Circle(size/2), spatial.Box(size, size)), oneOf(random, 5, 5, 80) // one tile, or several
				bodies := []ecs.Body{slab()}
				for i := range 8 * columns {
					bodies = append(bodies, loose(float64(i%columns)*size, (float64(i/columns)+0.5)*size, shape))
				}
				pile, k := s.spawn(bodies...)[1:], columns+random.IntN(6*columns)
				if random.IntN(2) == 0 {
					s.join(ecs.Joint{Kind: ecs.Hinge, A: pile[k], B: pile[k+columns]})
				}
				from := between(random, 0, 2) * dt // it may begin within a step
				s.must(s.sim.SetFields(fieldFunc(func(b *systems.Bodies) {
					if i := slices.Index(b.Entity, pile[k]); i >= 0 && b.Time >= from {
						spoil(b, i)
					}
				})))
				var aside []ecs.Entity
				for range 4 {
					s.step(1)
					aside = append(aside, s.sim.Events().SetAside...)
				}
				if !slices.Equal(aside, pile[k:k+1]) {
					t.Fatalf("%d bodies were set aside, want only %v", len(aside), pile[k])
				}
				for i, e := range pile {
					if i != k { // none can have done more than fall
						s.nearVec("another's place", s.seen(e).Position, bodies[i+1].Position, g*s.Time()*s.Time())
					}
				}
			})
		})
	}
}

// stepsEnd takes some steps, each of which may be refused. It gives up on a hang,
// long after the milliseconds that they need, so that the other tests still run.
func (r *rig) stepsEnd(steps int) {
	r.t.Helper()
	ended := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < steps && err == nil; i++ {
			err = r.sim.Step(r.dt)
		}
		ended <- err
	}()
	select {
	case err := <-ended:
		if !errors.Is(err, systems.ErrLimit) {
			r.must(err)
		}
	case <-time.After(20 * time.Second):
		r.t.Fatal("a step does not end")
	}
}

func TestStepEndsInAFieldOfAnyStrength(t *testing.T) {
	gale := systems.Air{Wind: spatial.V(1<<32, 0), Drag: 0.001, Magnus: 0.001}
	blast := func(strength float64) fieldFunc {
		return func(b *systems.Bodies) {
			for i := range b.Acceleration {
				b.Acceleration[i].X -= strength
			}
		}
	}
	type trial struct {
		field  systems.Field
		period spatial.Vec
		yard   uint64
		step   float64
	}
	// In these yards the gale flings a body countless periods away, while it is paired with scenery.
	belt := spatial.V(80, 0)
	trials := []trial{{gale, belt, 85, dt}, {gale, belt, 75, 0.01}, {gale, belt, 118, 0.01}}
	for _, field := range []systems.Field{
		gale, systems.Air{Wind: spatial.V(-1e6, -1e5), Drag: 1}, systems.Air{Wind: spatial.V(ecs.MaxSpeed, -ecs.MaxSpeed), Drag: 0.001},
		systems.Attractor{Center: spatial.V(20, -3), Strength: 1e15, Softening: 1}, systems.Gravitation{G: 1e14, Softening: 0.3},
		blast(1e13), blast(1e30), blast(-1e300),
	} {
		for _, period := range []spatial.Vec{{}, belt, {X: 80, Y: 80}} {
			trials = append(trials, trial{field, period, uint64(len(trials)), dt})
		}
	}
	for i, c := range trials {
		if !t.Run(fmt.Sprintf("%d %T in a period of %v", i, c.field, c.period), func(t *testing.T) {
			r := newRig(t, systems.Config{Gravity: spatial.V(0, -g), Fields: []systems.Field{c.field}, Events: systems.AllEvents, Workers: 1})
			r.dt = c.step
			r.must(r.SetPeriod(ecs.Period{Size: c.period}))
			r.yard(rand.New(rand.NewPCG(c.yard, 3)))
			r.stepsEnd(3)
		}) {
			return // a step that hangs keeps its core
		}
	}
}

// yard has a little of everything that a step must follow a body past, between x = 0 and 80.
func (r *rig) yard(random *rand.Rand) {
	r.add(scenery(0, 0, spatial.Chain(spatial.V(0, 0), spatial.V(20, 0), spatial.V(40, 0), spatial.V(60, 0), spatial.V(80, 0))))
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(10, 4), Colliders: []ecs.Collider{{Shape: spatial.Box(4, 0.2), OneWay: spatial.V(0, 1)}}})
	r.add(sensor(10, 6, spatial.Circle(2)))
	r.add(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(4, 2), AngularVelocity: 2}, spatial.Box(3, 0.2))
	rubber := r.material(ecs.Material{Density: 1, Friction: 0.2, Restitution: 0.7})
	var last ecs.Entity
	for i := range 18 {
		b := loose(30+1.3*float64(i), oneOf(random, 0.5, 0.5, 2), oneOf(random, assorted(between(random, 0.15, 0.6))...)...)
		b.Colliders[0].Material = oneOf(random, 0, rubber)
		e := r.add(b)
		// Joints that the field tears at throw their bodies far faster than it does.
		if j := (ecs.Joint{Kind: oneOf(random, ecs.Fixed, ecs.Hinge, ecs.Distance, ecs.Slider, ecs.Wheel), A: last, B: e}); i%3 > 0 {
			if j.Kind == ecs.Slider || j.Kind == ecs.Wheel {
				j.Axis, j.Limits = heading(between(random, 0, 7)), ecs.Some(ecs.Limits{Low: -0.2, High: 0.2})
			}
			r.join(j)
		}
		last = e
	}
}
