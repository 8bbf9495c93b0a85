package query

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A scene is a world, and the means to answer its queries by brute force.
type scene struct {
	testing.TB
	*rand.Rand
	world    *ecs.World
	store    *store.World
	index    Index
	workers  *pool.Pool
	entities []ecs.Entity
}

var periods = []spatial.Vec{{}, {X: 30}, {Y: 30}, {X: 30, Y: 30}}

func newScene(tb testing.TB, period spatial.Vec, bodies int) *scene {
	s := &scene{TB: tb, Rand: rand.New(rand.NewPCG(uint64(period.X), uint64(period.Y))), world: ecs.NewWorld(), workers: pool.New(2, nil)}
	s.store = store.Of(s.world)
	tb.Cleanup(s.workers.Close)
	s.must(s.world.SetPeriod(ecs.Period{Min: spatial.V(-15, -15), Size: period}))
	for range bodies {
		s.spawn(s.body())
	}
	return s
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) spawn(b ecs.Body) ecs.Entity {
	e, err := s.world.Spawn(b)
	s.must(err)
	s.entities = append(s.entities, e)
	return e
}

func (s *scene) point(spread float64) spatial.Vec {
	return spatial.V(s.Float64()-0.5, s.Float64()-0.5).Scale(2 * spread)
}

func (s *scene) shape() spatial.Shape {
	size := 0.1 + s.Float64()/2
	if s.IntN(15) == 0 {
		size *= 12
	}
	a, b, c := s.point(size), s.point(size), s.point(size)
	return []spatial.Shape{
		spatial.Circle(size).Translated(a), spatial.Box(size, 2*size), spatial.Capsule(a, b, size/2), spatial.Segment(a, b),
		spatial.Polygon(a, b, c).Rounded(size / 4), spatial.Chain(a, b, c).Rounded(size / 4), spatial.Loop(a, b, c),
	}[s.IntN(7)]
}

func (s *scene) body() ecs.Body {
	b := ecs.Body{Type: ecs.Type(s.IntN(3)), Position: s.point(15), Angle: 7 * s.Float64(), Mass: 1, Disabled: s.IntN(20) == 0}
	if s.IntN(2) == 0 {
		b.Colliders = ecs.Solid(spatial.Circle(0.1 + s.Float64()/2))
		return b
	}
	for range s.IntN(3) {
		filter := ecs.Filter{Category: s.Uint64N(4), Ignore: s.Uint64N(4) & s.Uint64N(4)}
		b.Colliders = append(b.Colliders, ecs.Collider{Shape: s.shape(), Sensor: s.IntN(5) == 0, Filter: filter})
	}
	return b
}

// edit makes one change that the index must notice.
func (s *scene) edit() {
	i := s.IntN(len(s.entities))
	switch e := s.entities[i]; s.IntN(4) {
	case 0:
		s.must(s.world.Remove(e))
		s.entities = slices.Delete(s.entities, i, i+1)
		s.spawn(s.body())
	case 1:
		s.must(s.world.Teleport(e, s.point(15), 1))
	case 2:
		s.must(s.world.SetBody(e, s.body()))
	default:
		s.must(s.world.Write(func(c ecs.Chunk) { c.Position[s.IntN(len(c.Position))] = s.point(15) }))
	}
}

func (s *scene) filter() *Filter {
	if s.IntN(2) == 0 {
		return &Filter{}
	}
	f := &Filter{Ignore: s.Uint64N(3), Except: s.entities[s.IntN(len(s.entities))], Sensors: s.IntN(2) == 0}
	f.NoStatic, f.NoKinematic, f.NoDynamic = s.IntN(4) == 0, s.IntN(4) == 0, s.IntN(4) == 0
	if s.IntN(2) == 0 {
		f.As = ecs.Some(ecs.Filter{Category: 2})
	}
	return f
}

func admits(f *Filter, e ecs.Entity, b ecs.Body, c ecs.Collider) bool {
	as, given := f.As.Get()
	return !b.Disabled && e != f.Except && ![]bool{f.NoDynamic, f.NoKinematic, f.NoStatic}[b.Type] &&
		(f.Sensors || !c.Sensor) && f.Ignore&max(c.Filter.Category, 1) == 0 && (!given || !as.Ignores(c.Filter))
}

// shifts returns the images within two periods.
func (s *scene) shifts() (shifts []spatial.Vec) {
	for i := range 25 {
		shift := spatial.V(float64(i%5-2)*s.store.Period.Size.X, float64(i/5-2)*s.store.Period.Size.Y)
		if !slices.Contains(shifts, shift) {
			shifts = append(shifts, shift)
		}
	}
	return shifts
}

// brute returns each collider whose least measure, over its images, is within limit.
func (s *scene) brute(f *Filter, limit float64, measure func([]convex.Hull, convex.Pose) float64) (hits []Hit) {
	shifts := s.shifts()
	for _, e := range s.entities {
		b, err := s.world.Body(e)
		s.must(err)
		for i, c := range b.Colliders {
			if !admits(f, e, b, c) {
				continue
			}
			least, hulls := math.Inf(1), convex.Hulls(c.Shape)
			for _, shift := range shifts {
				least = min(least, measure(hulls, convex.Pose{Position: b.Position.Add(shift), Rotation: convex.Turn(b.Angle)}))
			}
			if least <= limit {
				hits = append(hits, Hit{Entity: e, Collider: i, Distance: least})
			}
		}
	}
	slices.SortFunc(hits, byCollider)
	return hits
}

// gapTo measures the signed distance from a probe.
func gapTo(probe []convex.Hull, at convex.Pose) func([]convex.Hull, convex.Pose) float64 {
	return func(hulls []convex.Hull, pose convex.Pose) float64 {
		least := math.Inf(1)
		for i := range hulls {
			for j := range probe {
				least = min(least, convex.Collide(&hulls[i], pose, &probe[j], at).Gap())
			}
		}
		return least
	}
}

func (s *scene) same(name string, got, want []Hit) {
	s.Helper()
	if !slices.EqualFunc(got, want, func(a, b Hit) bool { return sameCollider(a, b) && math.Abs(a.Distance-b.Distance) < 1e-8 }) {
		s.Fatalf("%s with period %v:\n got %v\nwant %v", name, s.store.Period.Size, got, want)
	}
}
