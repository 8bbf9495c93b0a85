package spatial

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/internal/allocation"
)

// scatter returns n circles near a place, whose radii differ up to spread times.
// Some are points, some coincide, and some are very far away.
func scatter(r *rand.Rand, n int, place Vec, unit, spread float64) (centers []Vec, radii []float64) {
	for i := range n {
		center := place.Add(V(r.Float64(), r.Float64()).Scale(2 * unit * math.Sqrt(float64(n))))
		radius := unit * math.Pow(spread, math.Pow(r.Float64(), 8))
		switch r.IntN(40) {
		case 0:
			radius = 0
		case 1:
			center = center.Add(V(1e9, -1e9))
		case 2:
			if i > 0 {
				center = centers[r.IntN(i)]
			}
		}
		centers, radii = append(centers, center), append(radii, radius)
	}
	return centers, radii
}

func TestGridFindsWhatBruteForceFinds(t *testing.T) {
	var grid Grid
	r := rand.New(rand.NewPCG(1, 1))
	for run := range 60 {
		n, unit := []int{0, 1, 17, 300, 1500}[run%5], []float64{1e-3, 1, 1e4}[run%3]
		centers, radii := scatter(r, n, V(-1e7, 1e7).Scale(float64(r.IntN(2))), unit, []float64{1, 3, 1000}[r.IntN(3)])
		if err := grid.Build(centers, radii); err != nil {
			t.Fatal(err)
		}
		var want []Pair
		for a := range n {
			var near []int
			for b := range n {
				if centers[a].Sub(centers[b]).Len() <= radii[a]+radii[b] {
					if near = append(near, b); a < b {
						want = append(want, Pair{a, b})
					}
				}
			}
			got, err := grid.Overlapping(nil, centers[a], radii[a])
			if slices.Sort(got); err != nil || !slices.Equal(got, near) {
				t.Fatalf("run %d: circle %d overlaps %v, want %v; error %v", run, a, got, near, err)
			}
		}
		got := grid.Pairs(nil)
		slices.SortFunc(got, func(p, q Pair) int { return cmp.Or(p.A-q.A, p.B-q.B) })
		if !slices.Equal(got, want) {
			t.Fatalf("run %d: its %d pairs are not the true %d", run, len(got), len(want))
		}
	}
}

func TestGridCountsTouchingAsOverlapAndAllocatesNothingOnceWarm(t *testing.T) {
	var grid Grid
	var centers []Vec
	for i := range 400 {
		centers = append(centers, V(float64(i%20), float64(i/20)))
	}
	radii := slices.Repeat([]float64{0.5}, len(centers))
	pairs := grid.Pairs(nil)
	search := func() {
		if err := grid.Build(centers, radii); err != nil {
			t.Fatal(err)
		}
		pairs = grid.Pairs(pairs[:0])
	}
	search()
	if allocations := allocation.Count(5, search); allocations != 0 || len(pairs) != 2*20*19 {
		t.Errorf("%d pairs, with %d allocations", len(pairs), allocations)
	}
}

func TestGridRefusesBadCirclesAndKeepsTheOld(t *testing.T) {
	var grid Grid
	if err := grid.Build([]Vec{{}, {X: 1}}, []float64{1, 1}); err != nil {
		t.Fatal(err)
	}
	_, query := grid.Overlapping(nil, Vec{}, math.NaN())
	for i, err := range []error{
		query, grid.Build([]Vec{{}}, nil), grid.Build([]Vec{{}}, []float64{-1}),
		grid.Build([]Vec{{X: math.NaN()}}, []float64{1}), grid.Build([]Vec{{}}, []float64{math.Inf(1)}),
	} {
		if !errors.Is(err, ErrInvalid) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if got := grid.Pairs(nil); !slices.Equal(got, []Pair{{0, 1}}) {
		t.Errorf("the pairs are now %v", got)
	}
}
