package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// scatteredPoints lie on a coarse lattice round the seam, where float32 is exact and circles often just touch.
func scatteredPoints(random *rand.Rand, count, runCount int) (pts *Points, runs []Run, total int) {
	coordinate := func() uint32 { return uint32(random.Int32N(16) - 8) }
	radius := func() float32 {
		if random.IntN(20) == 0 {
			return float32(math.NaN())
		}
		return float32(random.IntN(8)) / 2
	}
	pts = &Points{UnitX: 0.5, UnitY: 0.25}
	for range count + Lanes {
		pts.X, pts.Y, pts.R = append(pts.X, coordinate()), append(pts.Y, coordinate()), append(pts.R, radius())
	}
	for range runCount {
		from, length := random.IntN(count+1), random.IntN(11)-1
		if random.IntN(30) == 0 {
			length = random.IntN(count)
		}
		to := min(from+length, count)
		runs = append(runs, Run{coordinate(), coordinate(), radius(), random.Int32(), int32(from), int32(to)})
		total += max(to-from, 0)
	}
	return pts, runs, total
}

func TestScanFindsWhatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, runCount := range []int{0, 1, 2, 100, 2*runsPerCall + 1} {
		pts, runs, total := scatteredPoints(random, 600, runCount)
		var want []Pair
		for _, run := range runs {
			for j := run.From; j < run.To; j++ {
				dx, dy := float64(int32(pts.X[j]-run.X))/2, float64(int32(pts.Y[j]-run.Y))/4
				if r := float64(pts.R[j] + run.R); dx*dx+dy*dy < r*r {
					want = append(want, Pair{run.Query, j})
				}
			}
		}
		for _, s := range Available() {
			out := make([]Pair, total+2*Lanes)
			if got := out[:s.Scan(runs, pts, out[:total+Lanes])]; !slices.Equal(got, want) {
				t.Errorf("%s, %d runs: the %d pairs found are not the %d expected", s, runCount, len(got), len(want))
			}
			if !slices.Equal(out[total+Lanes:], make([]Pair, Lanes)) {
				t.Errorf("%s, %d runs: wrote past the end", s, runCount)
			}
		}
	}
}

func TestScanAllocatesNothing(t *testing.T) {
	pts, runs, _ := scatteredPoints(rand.New(rand.NewPCG(1, 2)), 50, 4)
	for _, s := range Available() {
		if n := testing.AllocsPerRun(5, func() {
			var out [4*50 + Lanes]Pair
			s.Scan(runs, pts, out[:])
		}); n != 0 {
			t.Errorf("%s allocates %v times", s, n)
		}
	}
}
