// Package impact is bounces, and what keeps bodies from passing through each other.
package impact

import (
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Phase is the impacts of the step under way.
type Phase struct {
	Bounces   [][]Bounce // by tile
	Threshold float32
	model     *model.Model
	tiling    *batch.Tiling
	narrow    *narrowphase.Phase
	kernels   kernel.Set
	retreated map[int32]float64
}

// A Worker is the scratch memory of one goroutine.
type Worker struct {
	*model.Scratch
	Sweep *batch.Sweep
	stops []stop
}

// New returns the impacts of a tiling.
func New(m *model.Model, g *batch.Tiling, narrow *narrowphase.Phase, kernels kernel.Set) *Phase {
	return &Phase{model: m, tiling: g, narrow: narrow, kernels: kernels, retreated: map[int32]float64{}}
}

// Begin forgets the last step's.
func (s *Phase) Begin(threshold float32) {
	s.Bounces, s.Threshold = grid.Resize(s.Bounces, len(s.tiling.Tiles)), threshold
	for k := range s.Bounces {
		s.Bounces[k], s.tiling.Tiles[k].Held = s.Bounces[k][:0], false
	}
}
