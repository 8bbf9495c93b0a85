// Package narrowphase works out where shapes touch. It writes the geometry of manifold lanes.
package narrowphase

import (
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Phase is the geometry of a tiling's contacts.
type Phase struct {
	model    *model.Model
	tiling   *batch.Tiling
	kernels  kernel.Set
	restless []restless // by tile

	soleWalls []model.Near // by slot of one tile: see FindSeams
}

// restless says, by list, that some manifold will be out of date before the next gauging.
type restless struct {
	lists [batch.Lists]bool
	_     [61]byte
}

// New returns the narrowphase of a tiling.
func New(m *model.Model, g *batch.Tiling, kernels kernel.Set) *Phase {
	return &Phase{model: m, tiling: g, kernels: kernels}
}

// Begin prepares for a step.
func (s *Phase) Begin() { s.restless = grid.Resize(s.restless, len(s.tiling.Tiles)) }

// chunk is how many batches go through several kernels together, so that they stay in the nearest cache.
const chunk = 8

// Warm brings all the manifolds of one of a tile's lists up to date, and applies their warm impulses.
func (s *Phase) Warm(t *batch.Tile, list batch.List, sw *batch.Sweep, scratch *model.Scratch) {
	batches := t.Manifolds(list)
	s.Disturb(t, list)
	for first := 0; first < len(batches); first += chunk {
		end := min(first+chunk, len(batches))
		s.keep(t, list, first, end, sw, scratch)
		t.Apply(kernel.Set.StartManifolds, s.kernels, batches[first:end], &sw.Pass)
	}
}

// Disturb notes that some of the manifolds of one of a tile's lists may be marked Stale.
func (s *Phase) Disturb(t *batch.Tile, list batch.List) { s.restless[t.Index].lists[list] = true }

// Add works out the manifolds of the batches that a patch has added in the middle of a step, from one on.
func (s *Phase) Add(t *batch.Tile, list batch.List, first int, sw *batch.Sweep, scratch *model.Scratch) {
	batches := t.Manifolds(list)
	s.collide(t, list, first, len(batches), sw, scratch)
	for k := first; k < len(batches); k++ {
		batches[k].Every1 = 1 // until they are gauged
	}
	s.Disturb(t, list)
}

// Refresh works out again the manifolds that are out of date, and moves their impulses with them.
func (s *Phase) Refresh(t *batch.Tile, sw *batch.Sweep, scratch *model.Scratch) {
	s.refresh(t, batch.Loose, sw, scratch)
	s.refresh(t, batch.Walls, sw, scratch)
}

func (s *Phase) refresh(t *batch.Tile, list batch.List, sw *batch.Sweep, scratch *model.Scratch) {
	batches, n, restless := t.Manifolds(list), sw.Number, &s.restless[t.Index].lists[list]
	gauges := n%8 == 0 && !sw.Relaxes
	if !gauges && !*restless && list != batch.Walls {
		return
	}
	due := func(b *kernel.ManifoldBatch) bool {
		if n == 0 {
			return b.Racing != 0
		}
		return b.Stale|b.Racing|b.Every1 != 0 || !sw.Relaxes && (b.Every2 != 0 && n%2 == 0 || b.Every4 != 0 && n%4 == 0 || gauges)
	}
	for first := 0; first < len(batches); first++ {
		end := first
		for end < len(batches) && end < first+chunk && due(&batches[end]) {
			end++
		}
		if end > first {
			s.collide(t, list, first, end, sw, scratch)
			first = end - 1
		}
	}
	if n == 0 {
		t.Look(kernel.Set.GaugeManifolds, s.kernels, batches, &sw.Pass)
	}
	if gauges {
		*restless = false
		for k := 0; k < len(batches) && !*restless; k++ {
			*restless = batches[k].Every4|batches[k].Racing != 0
		}
	}
}

// collide works out the manifolds of some batches of one of a tile's lists, and moves their impulses with them.
func (s *Phase) collide(t *batch.Tile, list batch.List, first, end int, sw *batch.Sweep, scratch *model.Scratch) {
	batches := t.Manifolds(list)
	for alike := first; first < end; first = alike {
		method := batches[first].Method
		for alike < end && batches[alike].Method == method {
			alike++
		}
		if method != kernel.Exactly {
			run := [...]batch.Kernel{kernel.Set.CollidePoints, kernel.Set.CollideBoxes, kernel.Set.CollideQuads, kernel.Set.CollideHulls}[method]
			if method == kernel.OfBoxes && sw.Number == batch.Warming {
				t.Look(kernel.Set.PlaceBoxes, s.kernels, batches[first:alike], &sw.Pass)
			} else {
				t.Apply(run, s.kernels, batches[first:alike], &sw.Pass)
			}
		}
		for k := first; k < alike; k++ {
			s.finish(batch.Contact{Tile: t, List: list, Batch: int32(k)}, sw, scratch)
		}
	}
}

// finish does for a batch what the kernels cannot.
func (s *Phase) finish(c batch.Contact, sw *batch.Sweep, scratch *model.Scratch) {
	b := c.Manifold()
	if b.Stale = 0; b.Method == kernel.Exactly {
		b.Swept = 1<<b.Count - 1
	}
	if b.Centred&^b.Swept != 0 {
		s.mindEnds(b)
	}
	if b.Seamed&^b.Swept != 0 {
		s.hideSeams(c, sw, scratch)
	}
	if b.Swept != 0 {
		b.Racing &^= b.Swept
		for c.Lane = range lane.Each(b.Swept) {
			before := effortOf(b, c.Lane)
			s.collideExactly(c, scratch)
			s.shift(c, before, sw.Pass.Renew)
		}
		c.Tile.Look(kernel.Set.GaugeManifolds, s.kernels, c.Tile.Manifolds(c.List)[c.Batch:][:1], &sw.Pass)
	}
	if b.Shared {
		s.tiling.Firm(b)
	}
}
