package systems_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func TestFiltersDecideWhatCollidesAndIgnoredPairsCostNothing(t *testing.T) {
	for _, c := range []struct {
		a, b    ecs.Filter
		collide bool
	}{
		{ecs.Filter{}, ecs.Filter{Ignore: 1}, false},
		{ecs.Filter{Ignore: 1 << 63}, ecs.Filter{Category: 1<<63 | 2}, false},
		{ecs.Filter{Ignore: 4}, ecs.Filter{Category: 2}, true},
		{ecs.Filter{Group: -1}, ecs.Filter{Group: -1}, false},
		{ecs.Filter{Group: -1}, ecs.Filter{Group: -2}, true},
		{ecs.Filter{Group: 3, Ignore: 1}, ecs.Filter{Group: 3}, true},
	} {
		for _, kind := range []ecs.Type{ecs.Dynamic, ecs.Kinematic, ecs.Static} {
			for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1)} {
				r := inSpace(t)
				r.add(ecs.Body{Type: kind, Colliders: []ecs.Collider{{Shape: shape, Filter: c.a}}})
				body := r.add(ecs.Body{Position: spatial.V(-2, 0), Velocity: spatial.V(4, 0), Colliders: []ecs.Collider{{Shape: shape, Filter: c.b}}})
				r.run(0.5)
				collided, pairs := r.state(body).Velocity.X != 4, r.sim.Stats().Systems[0].Count
				if collided != c.collide || !c.collide && pairs != 0 {
					t.Errorf("%+v, a %v %v: collided is %v, with %d pairs", c, kind, shape.Kind(), collided, pairs)
				}
			}
		}
	}
}

func TestBodyJumpsUpThroughAOneWayPlatformAndLandsOnIt(t *testing.T) {
	variations(t, 60, func(t *testing.T, random *rand.Rand) {
		r := onEarth(t)
		ground := []spatial.Shape{
			spatial.Box(10, 0.2).Translated(spatial.V(0, -0.1)),
			spatial.Segment(spatial.V(-5, 0), spatial.V(5, 0)),
			spatial.Chain(spatial.V(-5, 0), spatial.V(0.1, 0), spatial.V(5, 0)),
		}[random.IntN(3)]
		angle := between(random, 0, 7) // of the body's frame, which the shape and the side undo
		r.add(ecs.Body{Type: ecs.Static - ecs.Type(random.IntN(2)), Angle: angle, Colliders: []ecs.Collider{{Shape: ground.Rotated(-angle), OneWay: spatial.V(0, 1).Rotate(-angle)}}})
		kind, speed := random.IntN(5), between(random, 8, 30)
		shape := assorted(between(random, 0.1, 0.8))[kind][0]
		body := r.add(ecs.Body{Position: spatial.V(0, -2), Velocity: spatial.V(0, speed)}, shape)
		what := fmt.Sprintf("shape %d through a %v: ", kind, ground.Kind())
		r.near(what+"the peak", r.peaks(body, 1)[0], speed*speed/(2*g)-2, 0.01)
		r.run(4)
		r.near(what+"the height at rest", r.state(body).Position.Y, -shape.Bounds().Min.Y, 5e-3)
	})
}

func TestOneWayPlatformLetsThroughWhatDoesNotClearIt(t *testing.T) {
	for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1)} {
		r := onEarth(t)
		r.add(ecs.Body{Type: ecs.Static, Colliders: []ecs.Collider{{Shape: spatial.Box(10, 0.2), OneWay: spatial.V(0, 1)}}})
		short := r.add(ecs.Body{Position: spatial.V(0, -1.5), Velocity: spatial.V(0, 6)}, shape)
		r.run(2)
		r.nearVec("after a short jump, the velocity", r.state(short).Velocity, spatial.V(0, 6-2*g), 1e-3)
		sideways := r.add(ecs.Body{Position: spatial.V(-7, 0), Velocity: spatial.V(5, 0), GravityScale: ecs.Some(0.0)}, shape)
		r.run(3)
		r.nearVec("from the side, the velocity", r.state(sideways).Velocity, spatial.V(5, 0), 1e-3)
	}
}
