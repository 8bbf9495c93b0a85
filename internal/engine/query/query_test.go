package query

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/spatial"
)

// eachTrial edits a scene with each kind of period, and then lets try query it.
func eachTrial(t *testing.T, trials int, try func(s *scene, f *Filter)) {
	for _, period := range periods {
		s := newScene(t, period, 150)
		if period == (spatial.Vec{}) {
			s.spawn(ecs.Body{Position: spatial.V(1e9, 0), Colliders: ecs.Solid(spatial.Circle(0.3))})
		}
		for range trials {
			s.edit()
			try(s, s.filter())
		}
	}
}

func pointHull() []convex.Hull { return []convex.Hull{{Points: []spatial.Vec{{}}}} }

func TestOverlapsMatchBruteForce(t *testing.T) {
	eachTrial(t, 50, func(s *scene, f *Filter) {
		p, radius := s.point(20), []float64{0.1, 2, 25}[s.IntN(3)]
		s.same("point", s.index.OverlapCircle(s.store, nil, p, 0, f), s.brute(f, 0, gapTo(pointHull(), unturned(p))))
		s.same("circle", s.index.OverlapCircle(s.store, nil, p, radius, f), s.brute(f, 0, gapTo(convex.Hulls(spatial.Circle(radius)), unturned(p))))
		for _, shape := range []spatial.Shape{spatial.Box(radius, 3), spatial.Segment(spatial.V(0, -radius), spatial.V(0, 1))} {
			s.same("rect", s.index.OverlapRect(s.store, nil, shifted(shape.Bounds(), p), f), s.brute(f, 0, gapTo(convex.Hulls(shape), unturned(p))))
		}
		shape, pose := s.shape(), convex.Pose{Position: p, Rotation: convex.Turn(s.Float64())}
		s.same("shape", s.index.OverlapShape(s.store, nil, shape, pose, f), s.brute(f, 0, gapTo(convex.Hulls(shape), pose)))

		all := s.index.OverlapRect(s.store, nil, around(p, math.Inf(1)), f)
		if want := s.brute(f, 0, func([]convex.Hull, convex.Pose) float64 { return 0 }); !slices.EqualFunc(all, want, sameCollider) {
			t.Fatalf("the whole plane holds %d colliders, want %d", len(all), len(want))
		}
	})
}

func TestCastsMatchBruteForce(t *testing.T) {
	eachTrial(t, 80, func(s *scene, f *Filter) {
		from, path := s.point(18), s.point([]float64{4, 30}[s.IntN(2)])
		ray, shape, start := Ray{from, from.Add(path)}, s.shape(), convex.Pose{Position: from, Rotation: convex.Turn(1)}
		check := func(name string, first Hit, all []Hit, measure func([]convex.Hull, convex.Pose) float64) {
			want := s.brute(f, path.Len(), measure)
			slices.SortFunc(want, byDistance)
			s.same(name, all, want)
			s.same("first "+name, []Hit{first}, append(want, Hit{})[:1])
		}
		first := s.index.CastRay(s.store, ray, f)
		check("ray", first, s.index.CastRayAll(s.store, nil, ray, f), func(hulls []convex.Hull, pose convex.Pose) float64 {
			least := math.Inf(1)
			if gapTo(pointHull(), start)(hulls, pose) > 0 {
				for i := range hulls {
					if hit, ok := hulls[i].CastRay(pose, from, path.Unit(), 100); ok {
						least = min(least, hit.Distance)
					}
				}
			}
			return least
		})
		if first.Entity != 0 && first.Point.Sub(from.Add(path.Unit().Scale(first.Distance))).Len() > 1e-9 {
			t.Fatalf("%+v is not on %v", first, ray)
		}
		probe := convex.Hulls(shape)
		check("shape", s.index.CastShape(s.store, shape, 1, ray, f), s.index.CastShapeAll(s.store, nil, shape, 1, ray, f),
			func(hulls []convex.Hull, pose convex.Pose) float64 {
				least := math.Inf(1)
				for i := range len(hulls) * len(probe) {
					if hit, ok := convex.Cast(&probe[i%len(probe)], start, path.Unit(), 100, &hulls[i/len(probe)], pose); ok {
						least = min(least, hit.Distance)
					}
				}
				return least
			})
	})
}

func TestNearestMatchesBruteForce(t *testing.T) {
	eachTrial(t, 80, func(s *scene, f *Filter) {
		p, k, within := s.point(25), []int{0, 1, 7, 140}[s.IntN(4)], []float64{0, 3, 1e6}[s.IntN(3)]
		want := s.brute(f, within, gapTo(pointHull(), unturned(p)))
		slices.SortFunc(want, byDistance)
		seen := map[ecs.Entity]int{}
		want = slices.DeleteFunc(want, func(h Hit) bool {
			seen[h.Entity]++
			return seen[h.Entity] > 1
		})
		s.same("nearest", s.index.Nearest(s.store, make([]Hit, 1), p, k, within, f)[1:], want[:min(k, len(want))])
	})
}

func TestNeighborsMatchBruteForce(t *testing.T) {
	var lists Neighbors
	eachTrial(t, 20, func(s *scene, f *Filter) {
		radius := []float64{1, 4, 14, 16, 50}[s.IntN(5)]
		s.index.FindNeighbors(s.store, s.workers, &lists, radius, false, f)
		positions := map[ecs.Entity]spatial.Vec{}
		for _, e := range s.entities {
			b, _ := s.world.Body(e)
			if len(b.Colliders) == 0 {
				b.Colliders = make([]ecs.Collider, 1)
			}
			if slices.ContainsFunc(b.Colliders, func(c ecs.Collider) bool { return admits(f, e, b, c) }) {
				positions[e] = b.Position
			}
		}
		if n := len(slices.Collect(lists.Entities())); n != len(positions) {
			t.Fatalf("%d lists, want %d", n, len(positions))
		}
		for _, e := range s.entities {
			var want []Neighbor
			p, takesPart := positions[e]
			for other, q := range positions {
				if d := s.store.Period.Nearest(q.Sub(p)); takesPart && other != e && d.Len() <= radius {
					want = append(want, Neighbor{other, d})
				}
			}
			order := func(a, b Neighbor) int { return cmp.Compare(a.Entity, b.Entity) }
			got := slices.SortedFunc(slices.Values(lists.Of(e)), order)
			if slices.SortFunc(want, order); !slices.EqualFunc(got, want, func(a, b Neighbor) bool { return a.Entity == b.Entity && a.Offset.Sub(b.Offset).Len() < 1e-12 }) {
				t.Fatalf("%v within %v: got %v, want %v", e, radius, got, want)
			}
		}
	})
}

func (s *scene) rays(n int, spread, length float64) []Ray {
	rays := make([]Ray, n)
	for i := range rays {
		from := s.point(spread)
		rays[i] = Ray{from, from.Add(spatial.V(length, 0).Rotate(7 * s.Float64()))}
	}
	return rays
}

func TestBatchesFromManyGoroutinesMatchOneWorker(t *testing.T) {
	s, alone := newScene(t, periods[3], 1500), pool.New(1, nil)
	defer alone.Close()
	rays := s.rays(1500, 15, 3)
	var own Index
	var want Neighbors
	own.FindNeighbors(s.store, alone, &want, 2, false, &Filter{})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			var lists Neighbors
			hits := make([]Hit, len(rays))
			s.index.CastRayBatch(s.store, s.workers, hits, rays, &Filter{})
			s.index.FindNeighbors(s.store, s.workers, &lists, 2, false, &Filter{})
			for i, e := range s.entities {
				if hits[i] != own.CastRay(s.store, rays[i], &Filter{}) || !slices.Equal(lists.Of(e), want.Of(e)) {
					t.Errorf("ray or body %d differs", i)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestQueriesAllocateNothingGivenABufferThatJustFits(t *testing.T) {
	s := newScene(t, periods[3], 600)
	p, ray, rays, f := spatial.V(14, 14), Ray{spatial.V(0, 0), spatial.V(90, 5)}, s.rays(1000, 15, 2), &Filter{}
	loop, hits := spatial.Loop(s.point(5), s.point(5), s.point(5)), make([]Hit, 1000)
	var lists Neighbors
	for name, ask := range map[string]func([]Hit) []Hit{
		"circle":  func(dst []Hit) []Hit { return s.index.OverlapCircle(s.store, dst, p, 3, f) },
		"rect":    func(dst []Hit) []Hit { return s.index.OverlapRect(s.store, dst, around(p, 20), f) },
		"shape":   func(dst []Hit) []Hit { return s.index.OverlapShape(s.store, dst, loop, unturned(p), f) },
		"ray":     func(dst []Hit) []Hit { return s.index.CastRayAll(s.store, dst, ray, f) },
		"cast":    func(dst []Hit) []Hit { return s.index.CastShapeAll(s.store, dst, spatial.Circle(1), 0, ray, f) },
		"nearest": func(dst []Hit) []Hit { return s.index.Nearest(s.store, dst, p, 9, math.Inf(1), f) },
		"batches": func([]Hit) []Hit {
			s.index.CastRayBatch(s.store, s.workers, hits, rays, f)
			s.index.FindNeighbors(s.store, s.workers, &lists, 2, false, f)
			return hits
		},
	} {
		want := slices.Clone(ask(nil))
		got := make([]Hit, 0, len(want))
		if n := allocation.Count(2, func() {
			s.store.Motions++
			got = ask(got[:0])
		}); n != 0 || len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: %v allocations, %d hits of %d", name, n, len(got), len(want))
		}
	}
}

func TestABodyWrittenToNaNIsPassedOver(t *testing.T) {
	s := newScene(t, periods[0], 0)
	s.spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(1))})
	sound := s.spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(1))})
	s.must(s.world.Write(func(c ecs.Chunk) { c.Position[0].X = math.NaN() }))
	s.same("point", s.index.OverlapCircle(s.store, nil, spatial.Vec{}, 0, &Filter{}), []Hit{{Entity: sound, Distance: -1}})
}

func BenchmarkAmong100000Discs(b *testing.B) {
	s, alone := newScene(b, periods[0], 0), pool.New(1, nil)
	defer alone.Close()
	for i := range 100000 {
		p := spatial.V(float64(i%316-158), float64(i/316-158)).Scale(1.3).Add(s.point(0.15))
		s.spawn(ecs.Body{Position: p, Colliders: ecs.Solid(spatial.Circle(0.5))})
	}
	rays, hits := s.rays(100000, 200, 3), make([]Hit, 100000)
	var lists Neighbors
	b.Run("rays", func(b *testing.B) {
		for b.Loop() {
			s.store.Motions++
			s.index.CastRayBatch(s.store, alone, hits, rays, &Filter{})
		}
	})
	b.Run("neighbors", func(b *testing.B) {
		for b.Loop() {
			s.index.FindNeighbors(s.store, alone, &lists, 2, false, &Filter{})
		}
	})
}
