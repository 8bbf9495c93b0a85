package batch

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
)

// A Tile is a run of slots with the contacts and joints that they own: one task's work.
// The tiling follows the scene alone, never the number of workers.
type Tile struct {
	Index, First, End int32
	Spare             int32   // a record for padding lanes; the next only takes writes
	Writes            []int32 // the tiles whose bodies its lanes have, itself included

	Discs []kernel.DiscBatch
	Loose []kernel.ManifoldBatch // between dynamic bodies
	Walls []kernel.ManifoldBatch // against static and kinematic ones
	Pins  []kernel.JointBatch
	Lines []kernel.JointBatch

	Pairs   int      // lanes in use, of contacts
	Singles [3]int32 // by list: how many manifolds at its start are Single
	ghosts  []ghost

	Bouncy, Fancy bool // some contact has restitution; that, rolling resistance or surface speed
	Turned        bool // some body's angle matters
	Dormant       bool // all its bodies sleep, so sweeps pass it by
	Swift, Held   bool
	Restless      [3]bool
	_             [64]byte
}

// Empty drops a tile's batches.
func (t *Tile) Empty() {
	t.Discs, t.Loose, t.Walls, t.Pins, t.Lines, t.ghosts = t.Discs[:0], t.Loose[:0], t.Walls[:0], t.Pins[:0], t.Lines[:0], t.ghosts[:0]
	t.Writes, t.Pairs, t.Singles = t.Writes[:0], 0, [3]int32{}
	t.Bouncy, t.Fancy, t.Dormant, t.Swift = false, false, false, false
}

// Sink is the record that takes what kernels write to a body that is not dynamic.
func (t *Tile) Sink() int32 { return t.Spare + 1 }

// A ghost is a tile's own record of a kinematic body, since tiles do not keep in step.
type ghost struct{ kinematic, record int32 }

// RecordOf returns a tile's ghost of a kinematic body, or the ground for -1.
// Which record it is varies from run to run, and changes no result.
func (g *Tiling) RecordOf(t *Tile, kinematic int32) int32 {
	if kinematic < 0 {
		return g.Ground
	}
	at, found := slices.BinarySearchFunc(t.ghosts, kinematic, func(h ghost, k int32) int { return int(h.kinematic - k) })
	if !found {
		t.ghosts = slices.Insert(t.ghosts, at, ghost{kinematic, g.records.Add(1) - 1})
	}
	return t.ghosts[at].record
}

// PlaceGhosts puts a tile's ghosts where their bodies are after some substeps.
func (g *Tiling) PlaceGhosts(t *Tile, substeps int) {
	for _, h := range t.ghosts {
		k := &g.model.Kinematics[h.kinematic]
		g.Records[h.record], g.Facings[h.record] = k.RecordAt(float64(substeps)*g.model.H), k.Facing
	}
}
