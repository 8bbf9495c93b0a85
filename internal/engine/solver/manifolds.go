package solver

import "github.com/scree2d/scree/internal/engine/kernel"

func (s *Solver) sweepManifolds(t *tile, list listID, p *kernel.Pass, wk *worker) {
	batches := t.manifolds(list)
	if len(batches) == 0 {
		return
	}
	if wk.sweep.warms {
		// A few at a time, so that they are still in the nearest cache for the second kernel.
		for k := 0; k < len(batches); k += 8 {
			some := batches[k:min(k+8, len(batches))]
			for k := 0; k < len(some) && wk.sweep.number == warming; k++ {
				some[k].Racing, some[k].Fenced = 0, false
			}
			t.restless[list] = true
			s.collide(some, list, wk)
			s.Kernels.WarmManifolds(some, p)
		}
		return
	}
	s.refresh(t, list, wk)
	switch singles := t.singles[list]; {
	case wk.sweep.last && s.plain(t):
		s.Kernels.RelaxPlainPoints(batches[:singles], p)
		s.Kernels.RelaxManifolds(batches[singles:], p)
	case wk.sweep.last:
		s.Kernels.RelaxManifolds(batches, p)
	case s.plain(t):
		s.Kernels.SolvePlainPoints(batches[:singles], p)
		s.Kernels.SolvePlainManifolds(batches[singles:], p)
	default:
		if t.bouncy {
			s.bounceManifolds(t, list, wk)
		}
		s.Kernels.SolveManifolds(batches, p)
	}
}

// refresh works out again the manifolds that are out of date, and moves their impulses with them.
func (s *Solver) refresh(t *tile, list listID, wk *worker) {
	batches, n := t.manifolds(list), wk.sweep.number
	gauges := n%8 == 0 && n < s.Substeps
	if !gauges && !t.restless[list] {
		return
	}
	due := func(b *kernel.ManifoldBatch) bool {
		switch n {
		case 0:
			return b.Swept != 0
		case s.Substeps:
			return b.Every1|b.Racing != 0
		}
		return b.Every1|b.Racing != 0 || b.Every2 != 0 && n%2 == 0 || b.Every4 != 0 && n%4 == 0 || gauges
	}
	for first := 0; first < len(batches); first++ {
		end := first
		for end < len(batches) && end < first+8 && due(&batches[end]) {
			end++
		}
		if some := batches[first:end]; len(some) > 0 {
			s.Kernels.WarmManifolds(some, &wk.sweep.undo)
			s.collide(some, list, wk)
			s.Kernels.WarmManifolds(some, &wk.sweep.bodies)
			if first = end - 1; n > 0 && n < s.Substeps {
				s.Kernels.GaugeManifolds(some, &wk.sweep.bodies)
			}
		}
	}
	if n == 0 {
		s.Kernels.GaugeManifolds(batches, &wk.sweep.bodies)
	}
	if gauges {
		t.restless[list] = false
		for k := 0; k < len(batches) && !t.restless[list]; k++ {
			t.restless[list] = batches[k].Every4|batches[k].Racing != 0
		}
	}
}

func (s *Solver) collide(batches []kernel.ManifoldBatch, list listID, wk *worker) {
	for first := 0; first < len(batches); first++ {
		if batches[first].Exact {
			s.collideExactly(&batches[first], wk)
			continue
		}
		end := first + 1
		for end < len(batches) && !batches[end].Exact && batches[end].Single == batches[first].Single {
			end++
		}
		if batches[first].Single {
			s.Kernels.CollidePoints(batches[first:end], &wk.sweep.bodies)
		} else {
			s.Kernels.CollideBoxes(batches[first:end], &wk.sweep.bodies)
		}
		first = end - 1
	}
	for k := 0; list == wallList && k < len(batches); k++ {
		if !batches[k].Exact {
			s.hideSeams(&batches[k], wk)
		}
	}
}
