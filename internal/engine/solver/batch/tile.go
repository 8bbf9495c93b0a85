package batch

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A Tile is a run of slots with the contacts and joints that they own: one task's work.
// The tiling follows the scene alone, never the number of workers.
type Tile struct {
	Index, First, End int32
	Bodies            int32        // how many of its slots have a record
	All, Some         model.Traits // that all its shapes have, and that some have
	Spare             int32        // a record for padding lanes; the next only takes writes
	Writes            []int32      // the tiles whose bodies its lanes have, itself included

	Discs      []kernel.DiscBatch
	Loose      []kernel.ManifoldBatch // between dynamic bodies
	Walls      []kernel.ManifoldBatch // against static and kinematic ones
	Pins       []kernel.JointBatch
	Lines      []kernel.JointBatch
	Mechanisms int // how many groups of joints it solves directly

	Pairs, Inner int      // lanes in use: of contacts, and of those between dynamic bodies
	Thinnest     float32  // the least Size of the manifolds that may have two points
	Singles      [3]int32 // by list: how many manifolds at its start are OfPoints
	ghosts       []ghost
	copies       int32 // the first of the records that hubs are split among, or zero
	fans         []fan
	slider

	Bouncy, Fancy bool // some contact has restitution; rolling resistance or surface speed
	Dead          bool // some contact has no restitution
	Turned        bool // some body's angle matters
	_             [64]byte
}

// Empty drops a tile's batches.
func (t *Tile) Empty() {
	t.Discs, t.Loose, t.Walls, t.Pins, t.Lines, t.ghosts = t.Discs[:0], t.Loose[:0], t.Walls[:0], t.Pins[:0], t.Lines[:0], t.ghosts[:0]
	t.Writes, t.fans, t.Pairs, t.Inner, t.Thinnest, t.Singles = t.Writes[:0], t.fans[:0], 0, 0, kernel.Far, [3]int32{}
	t.Bouncy, t.Fancy, t.Dead, t.copies, t.Mechanisms, t.images = false, false, false, 0, 0, 0
}

// Jointed says that a tile owns joints.
func (t *Tile) Jointed() bool { return len(t.Pins)+len(t.Lines)+t.Mechanisms > 0 }

// Meets says that some of a tile's lanes have a kinematic body.
func (t *Tile) Meets(kinematic int32) bool {
	return slices.ContainsFunc(t.ghosts, func(h ghost) bool { return h.kinematic == kinematic })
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
	t.drifts = substeps
	for _, h := range t.ghosts {
		k := &g.model.Kinematics[h.kinematic]
		g.Records[h.record], g.Facings[h.record] = k.RecordAt(float64(substeps)*g.model.H), k.Facing
	}
}
