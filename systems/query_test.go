package systems_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// driftingDiscs returns discs of radius 0.5 that move through a box that repeats every 40 m.
func driftingDiscs(t *testing.T, r *rand.Rand) (*ecs.World, *systems.Sim) {
	t.Helper()
	world := ecs.NewWorld()
	bodies := make([]ecs.Body, 200)
	for i := range bodies {
		bodies[i] = ecs.Body{
			Position:  spatial.V(r.Float64(), r.Float64()).Scale(40),
			Velocity:  spatial.V(r.NormFloat64(), r.NormFloat64()).Scale(10),
			Colliders: ecs.Solid(spatial.Circle(0.5)),
		}
	}
	_, spawned := world.SpawnBatch(bodies)
	sim, err := systems.New(world, systems.Config{})
	if err := errors.Join(spawned, err, world.SetPeriod(ecs.Period{Size: spatial.V(40, 40)})); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { sim.Close() })
	return world, sim
}

func TestQueriesFollowStepsAndSpawnsAcrossSeams(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	world, sim := driftingDiscs(t, r)
	var lists systems.Neighbors
	for range 30 {
		p := spatial.V(40*r.Float64(), 39)
		stepped := sim.Step(1.0 / 60)
		self, spawned := world.Spawn(ecs.Body{Position: p, Colliders: ecs.Solid(spatial.Circle(0.5))})
		var want []ecs.Entity
		nearest, ahead := math.Inf(1), 15.0
		world.Each(func(c ecs.Chunk) {
			for i, e := range c.Entity {
				d := world.Period().Nearest(c.Position[i].Sub(p))
				if e == self {
					continue
				}
				if nearest = min(nearest, d.Len()-0.5); d.Len() <= 5 {
					want = append(want, e)
				}
				if entry := d.Y - math.Sqrt(0.25-d.X*d.X); entry > 0 {
					ahead = min(ahead, entry)
				}
			}
		})
		slices.Sort(want)

		others, ray := systems.QueryFilter{Except: self}, systems.Ray{From: p, To: p.Add(spatial.V(0, 15))}
		overlaps, err1 := sim.OverlapCircle(nil, p, 4.5, others)
		closest, err2 := sim.Nearest(nil, p, 1, math.Inf(1), others)
		rays, err3 := sim.CastRayBatch(make([]systems.Hit, 1), []systems.Ray{ray}, systems.QueryFilter{})
		if err := errors.Join(stepped, spawned, err1, err2, err3, sim.FindNeighbors(&lists, 5, systems.QueryFilter{})); err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(overlaps, want, func(h systems.Hit, e ecs.Entity) bool { return h.Entity == e }) {
			t.Fatalf("overlaps %v, want %v", overlaps, want)
		}
		got := lists.Of(self)
		if len(got) != len(want) || slices.ContainsFunc(got, func(n systems.Neighbor) bool { return !slices.Contains(want, n.Entity) }) {
			t.Fatalf("neighbours %v, want %v", got, want)
		}
		if math.Abs(closest[0].Distance-nearest) > 1e-9 {
			t.Fatalf("nearest %v, want %v", closest, nearest)
		}
		if hit := rays[1]; (hit.Entity != 0) != (ahead < 15) || hit.Entity != 0 && math.Abs(hit.Distance-ahead) > 1e-9 {
			t.Fatalf("ray hit %v, want %v", hit, ahead)
		}
	}
}

func TestQueriesWithABufferAllocateNothing(t *testing.T) {
	_, sim := driftingDiscs(t, rand.New(rand.NewPCG(2, 2)))
	hits, box := make([]systems.Hit, 0, 1000), spatial.Box(5, 5)
	rays := []systems.Ray{{To: spatial.V(100, 30)}}
	var lists systems.Neighbors
	if n := allocation.Count(3, func() {
		var all systems.QueryFilter
		hits, _ = sim.OverlapPoint(hits[:0], spatial.Vec{}, all)
		hits, _ = sim.OverlapRect(hits, box.Bounds(), all)
		hits, _ = sim.OverlapShape(hits, box, spatial.Vec{}, 1, all)
		hits, _ = sim.CastRayAll(hits, rays[0], all)
		hits, _ = sim.CastRayBatch(hits, rays, all)
		hits, _ = sim.CastShapeAll(hits, spatial.Circle(1), 0, rays[0], all)
		hits, _ = sim.Nearest(hits, spatial.Vec{}, 5, 100, all)
		_ = sim.FindNeighbors(&lists, 3, all)
	}); n != 0 || len(hits) < 6 {
		t.Errorf("%v allocations for %d hits", n, len(hits))
	}
}

func TestBadQueriesAreRefusedAndLeaveTheBuffer(t *testing.T) {
	_, sim := driftingDiscs(t, rand.New(rand.NewPCG(3, 3)))
	var all systems.QueryFilter
	dst, nowhere, origin := make([]systems.Hit, 2), spatial.V(math.NaN(), 0), spatial.Vec{}
	refused := func(hits []systems.Hit, err error) {
		t.Helper()
		if len(hits) != len(dst) || !errors.Is(err, ecs.ErrInvalid) && !errors.Is(err, spatial.ErrShape) {
			t.Errorf("%d hits, %v", len(hits), err)
		}
	}
	refused(sim.OverlapPoint(dst, nowhere, all))
	refused(sim.OverlapCircle(dst, origin, -1, all))
	refused(sim.OverlapRect(dst, spatial.Rect{Min: spatial.V(1, 0)}, all))
	refused(sim.OverlapShape(dst, spatial.Shape{}, origin, 0, all))
	refused(sim.Nearest(dst, origin, -1, 1, all))
	refused(sim.Nearest(dst, origin, 1, math.NaN(), all))
	refused(sim.CastRayAll(dst, systems.Ray{To: spatial.V(math.Inf(1), 0)}, all))
	refused(sim.CastRayBatch(dst, []systems.Ray{{}, {From: nowhere}}, all))
	refused(sim.CastShapeAll(dst, spatial.Circle(1), math.NaN(), systems.Ray{}, all))
	refused(dst, sim.FindNeighbors(nil, 1, all))
	refused(dst, sim.FindNeighbors(new(systems.Neighbors), 0, all))
}
