package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func (r *rig) summedOverlap() (sum float64) {
	for c := range r.sim.Contacts() {
		sum += max(c.Overlap, 0)
	}
	return sum
}

// A new Sim finds all of a heap's overlaps without their loads. The same weight must press it together as far as before.
func TestHeapThatIsRebuiltFromItsPlacesSinksNoFurther(t *testing.T) {
	variations(t, 2, func(t *testing.T, random *rand.Rand) {
		r := sleepless(t)
		r.add(ecs.Body{Type: ecs.Static}, spatial.Segment(spatial.Vec{}, spatial.V(0, 40)), spatial.Segment(spatial.V(6.3, 0), spatial.V(6.3, 40)))
		var bodies []ecs.Entity
		for i := range 120 {
			at := spatial.V(float64(i%6)+0.5, float64(i/6)+0.5).Scale(1.05)
			bodies = append(bodies, r.add(ecs.Body{Position: at, Angle: between(random, 0, 7)}, assorted(0.5)[random.IntN(6)]...))
		}
		r.run(5)
		again := &rig{World: r.Clone(), t: t, dt: dt}
		var err error
		again.sim, err = systems.New(again.World, r.sim.Config())
		r.must(err)
		t.Cleanup(again.sim.Close)
		again.run(3)
		r.near("the sum of the overlaps", again.summedOverlap(), r.summedOverlap(), 0.3*r.summedOverlap())
		var speeds []float64
		for _, body := range bodies {
			speeds = append(speeds, again.state(body).Velocity.Len())
		}
		slices.Sort(speeds)
		r.near("the speed of all but a few, which may roll about in hollows", speeds[len(speeds)*9/10], 0, 0.02)
	})
}

func TestBodyThatCannotGetOutOfAnOverlapBuildsUpItsLoad(t *testing.T) {
	for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1)} {
		const overlap = 0.01
		r := newRig(t, systems.Config{NoSleep: true})
		wall := r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(1-overlap, 0)}, spatial.Box(1, 4))
		r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(overlap-1, 0)}, spatial.Box(1, 4))
		r.add(ecs.Body{Mass: 1, FixedRotation: true}, shape)
		r.run(3)
		// F = m·ω²·overlap at each point, and a box has two.
		want := overlap * (2 * math.Pi / dt) * (2 * math.Pi / dt) * map[spatial.Kind]float64{spatial.KindCircle: 1, spatial.KindPolygon: 2}[shape.Kind()]
		r.near(fmt.Sprintf("the force of a %v", shape.Kind()), r.contactForce(wall).X, want, 0.05*want)
	}
}

func TestBodyThatStartsInAnOverlapStillBounces(t *testing.T) {
	for kind, shapes := range assorted(0.5)[:4] {
		const e = 0.5
		r := inSpace(t).madeOf(0, e)
		r.add(ecs.Body{Position: spatial.V(0, -5), Mass: 1e6}, assorted(5)[min(kind, 2)]...)
		top := assorted(5)[min(kind, 2)][0].Bounds().Max.Y - 5
		body := r.add(ecs.Body{Position: spatial.V(0, top-shapes[0].Bounds().Min.Y-0.15), Velocity: spatial.V(0, -2), Mass: 1}, shapes...)
		r.step(3)
		r.nearVec(fmt.Sprintf("the velocity of shape %d", kind), r.state(body).Velocity, spatial.V(0, 2*e), 0.01)
	}
}
