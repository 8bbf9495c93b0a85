// Package narrowphase works out where shapes touch. It writes the geometry of manifold lanes, and keeps no state.
package narrowphase

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Phase is the geometry of a tiling's contacts.
type Phase struct {
	model   *model.Model
	tiling  *batch.Tiling
	kernels kernel.Set
}

// New returns the narrowphase of a tiling.
func New(m *model.Model, g *batch.Tiling, kernels kernel.Set) *Phase { return &Phase{m, g, kernels} }

// Refresh works out again the manifolds that are out of date, and moves their impulses with them.
func (s *Phase) Refresh(t *batch.Tile, list batch.List, sw *batch.Sweep, wk *model.Scratch) {
	batches, n := t.Manifolds(list), sw.Number
	gauges := n%8 == 0 && n < s.model.Substeps
	if !gauges && !t.Restless[list] {
		return
	}
	due := func(b *kernel.ManifoldBatch) bool {
		switch n {
		case 0:
			return b.Swept != 0
		case s.model.Substeps:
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
			s.kernels.WarmManifolds(some, &sw.Undo)
			s.Collide(some, list, sw, wk)
			s.kernels.WarmManifolds(some, &sw.Pass)
			if first = end - 1; n > 0 && n < s.model.Substeps {
				s.kernels.GaugeManifolds(some, &sw.Pass)
			}
		}
	}
	if n == 0 {
		s.kernels.GaugeManifolds(batches, &sw.Pass)
	}
	if gauges {
		t.Restless[list] = false
		for k := 0; k < len(batches) && !t.Restless[list]; k++ {
			t.Restless[list] = batches[k].Every4|batches[k].Racing != 0
		}
	}
}

// Collide works out the manifolds of some batches.
func (s *Phase) Collide(batches []kernel.ManifoldBatch, list batch.List, sw *batch.Sweep, wk *model.Scratch) {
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
			s.kernels.CollidePoints(batches[first:end], &sw.Pass)
		} else {
			s.kernels.CollideBoxes(batches[first:end], &sw.Pass)
		}
		first = end - 1
	}
	for k := 0; list == batch.Walls && k < len(batches); k++ {
		if !batches[k].Exact {
			s.hideSeams(&batches[k], wk)
		}
	}
}
