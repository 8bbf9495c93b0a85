package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/spatial"
)

func square(x, y, half float64) spatial.Rect {
	return spatial.Rect{Min: spatial.V(x, y), Max: spatial.V(x, y)}.Grow(half)
}

func scatter(r *rand.Rand, n int) []spatial.Rect {
	boxes := make([]spatial.Rect, n)
	for i := range boxes {
		boxes[i] = square(100*r.Float64(), 100*r.Float64(), r.Float64())
	}
	return boxes
}

func TestSearchesFindWhatBruteForceDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	odd := []spatial.Rect{square(1e9, 0, 1), square(0, 0, 1000), square(0, 0, math.Inf(1)), square(math.NaN(), 0, 1), square(5, 5, 0)}
	var tree Tree
	for _, boxes := range [][]spatial.Rect{nil, scatter(r, 1), scatter(r, 5), append(scatter(r, 2000), odd...), slices.Repeat(odd, 100), scatter(r, 70)} {
		tree.Build(boxes)
		for _, probe := range append(scatter(r, 100), square(5, 5, 0)) {
			dir := []spatial.Vec{{X: 1}, {Y: -1}, {X: -0.6, Y: 0.8}}[r.IntN(3)]
			check := func(name string, got []int32, meets func(spatial.Rect) bool) {
				var want []int32
				for i, box := range boxes {
					if meets(box) {
						want = append(want, int32(i))
					}
				}
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Fatalf("%s of %v among %d: got %v, want %v", name, probe, len(boxes), got, want)
				}
			}
			found := tree.Query(probe, nil)
			check("query", found, probe.Overlaps)
			collect := func(i int32) float64 {
				found = append(found, i)
				return 20
			}
			found = nil
			tree.Nearest(probe.Min, 20, collect)
			check("nearest", found, func(b spatial.Rect) bool {
				p := probe.Min
				return spatial.V(min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y)).Sub(p).Len() <= 20
			})
			found = nil
			tree.Sweep(probe, dir, 20, collect)
			check("sweep", found, func(b spatial.Rect) bool { // by separating axes
				path := probe.Union(spatial.Rect{Min: probe.Min.Add(dir.Scale(20)), Max: probe.Max.Add(dir.Scale(20))})
				size := b.Size().Add(probe.Size())
				return path.Overlaps(b) && !(2*math.Abs(dir.Cross(b.Center().Sub(probe.Center()))) > math.Abs(dir.Y)*size.X+math.Abs(dir.X)*size.Y)
			})
		}
	}
}

func TestStraysAndWallsDoNotSpoilTheTree(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	tiles, probes := scatter(r, 10000), scatter(r, 100)
	work := func(boxes []spatial.Rect) (nodes int) {
		var tree Tree
		tree.Build(boxes)
		for _, n := range tree.nodes {
			for _, probe := range probes {
				if n.bounds.Overlaps(probe) {
					nodes++
				}
			}
		}
		return nodes
	}
	spoiled := append(slices.Clone(tiles), square(1e9, -1e9, 1))
	for _, at := range scatter(r, 50) {
		spoiled = append(spoiled, spatial.Rect{Min: at.Min.Sub(spatial.V(500, 0)), Max: at.Max.Add(spatial.V(500, 0))})
	}
	if plain, got := work(tiles), work(spoiled); got > plain*3/2 {
		t.Errorf("queries enter %d nodes, against %d among the tiles alone", got, plain)
	}
}

func TestRebuildAndSearchAllocateNothing(t *testing.T) {
	boxes := scatter(rand.New(rand.NewPCG(3, 3)), 1000)
	var tree Tree
	var found []int32
	if n := allocation.Count(3, func() {
		tree.Build(boxes)
		found = tree.Query(tree.Bounds(), found[:0])
		tree.Sweep(boxes[0], spatial.V(1, 0), 5, func(int32) float64 { return float64(len(found)) })
	}); n != 0 || len(found) != len(boxes) {
		t.Errorf("%v allocations, %d found", n, len(found))
	}
}

func BenchmarkBuild(b *testing.B) {
	boxes := scatter(rand.New(rand.NewPCG(4, 4)), 100000)
	var tree Tree
	for b.Loop() {
		tree.Build(boxes)
	}
}
