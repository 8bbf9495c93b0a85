package kernel

// Scan writes Pair{run.Query, j} to out for every point j of every run that touches the run's
// circle, in order, and returns how many it wrote. A NaN radius touches nothing.
//
// Vector code reads and writes whole vectors: out must be Lanes longer than all the runs
// together, and what follows the last pair is overwritten.
func (s Set) Scan(runs []Run, pts *Points, out []Pair) int {
	found := 0
	for len(runs) > 0 {
		n := min(len(runs), runsPerCall)
		found += s.scan(runs[:n], pts, out[found:])
		runs = runs[n:]
	}
	return found
}

func scanScalar(runs []Run, pts *Points, out []Pair) int {
	xs, unitX, unitY := pts.X, pts.UnitX, pts.UnitY
	ys, radii := pts.Y[:len(xs)], pts.R[:len(xs)]
	found := 0
	for _, run := range runs {
		for j := run.From; j < run.To; j++ {
			dx := float32(int32(xs[j]-run.X)) * unitX
			dy := float32(int32(ys[j]-run.Y)) * unitY
			r := radii[j] + run.R
			// Writing first leaves only an increment to the condition, which needs no branch.
			out[found] = Pair{run.Query, j}
			if float32(dx*dx)+float32(dy*dy) < float32(r*r) {
				found++
			}
		}
	}
	return found
}
