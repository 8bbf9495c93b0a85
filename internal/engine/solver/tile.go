package solver

import (
	"math/bits"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
)

// A tile is a run of slots with the contacts and joints that they own: one task's work.
// The tiling follows the scene alone, never the number of workers.
type tile struct {
	first, end int32
	spare      int32 // a record for padding lanes; the next only takes writes

	discs []kernel.DiscBatch
	loose []kernel.ManifoldBatch // between dynamic bodies
	walls []kernel.ManifoldBatch // against static and kinematic ones
	pins  []kernel.JointBatch
	lines []kernel.JointBatch

	count     int
	lanes     []laneID   // where each pair of dynamic shapes went, in the order of their owners
	wallPairs []patchKey // sorted
	joints    []link

	remembers int      // where its pairs start in memory
	records   []Record // of its contacts that memory keeps by name
	named     []int32  // the slots of those between dynamic shapes

	swift    bool     // some pair is swept
	searched [2]int32 // how many of discs and loose the search made; patches made the rest
	singles  [3]int32 // by list: how many manifolds at its start are Single
	restless [3]bool  // by list: some manifold will be out of date within eight substeps
	ghosts   []ghost

	bouncy, fancy       bool // some contact has restitution; that, rolling resistance or surface speed
	turned              bool // some body's angle matters
	brisk, held, roamed bool // some body is fast; was held; is far from its anchor
	dormant             bool // all are asleep
	loaded              bool // some remembered pair had an impulse, or was touching
	ripe                int  // bodies that are ready to sleep
	turns
	outcome
	_ [64]byte
}

// An outcome is what a tile has to tell after a sweep or a step.
type outcome struct {
	strays  []int32
	bounces []bounce
	began   []Touch
	impacts []Impact
	broken  []BrokenJoint
	lost    []int32 // rows
}

// A laneID is a lane of a tile's discs or, with the top bit set, of its loose manifolds.
type laneID uint32

const looseLane laneID = 1 << 31

func (t *tile) reset() {
	t.discs, t.loose, t.walls, t.pins, t.lines = t.discs[:0], t.loose[:0], t.walls[:0], t.pins[:0], t.lines[:0]
	t.lanes, t.wallPairs, t.ghosts, t.strays = t.lanes[:0], t.wallPairs[:0], t.ghosts[:0], t.strays[:0]
	t.count, t.bouncy, t.fancy, t.dormant, t.roamed, t.swift = 0, false, false, false, false, false
	t.singles = [3]int32{}
}

func (t *tile) sink() int32 { return t.spare + 1 }

// cutTiles makes the tiles as small as is worth a task, so that many fit in cache together,
// but wider than a column of the grid, so that each meets only the next.
// The records after the members' are the ground, each tile's spares, and the ghosts.
func (s *Solver) cutTiles(n int) {
	s.shift = uint(min(max(bits.Len(uint(s.grid.Column())), 8+int(bit(n > 1<<15))), 13))
	s.tiles = grid.Resize(s.tiles, (n+1<<s.shift-1)>>s.shift)
	s.ground = int32(n+kernel.Lanes-1) &^ (kernel.Lanes - 1)
	spare := s.ground + 4
	s.ghostCount.Store(spare + 4*int32(len(s.tiles)))
	s.makeRecords()
	clear(s.bodies[n:])
	s.facings[s.ground] = kernel.Facing{Cos: 1}
	for k := range s.tiles {
		t := &s.tiles[k]
		t.first, t.end, t.spare = int32(k<<s.shift), int32(min((k+1)<<s.shift, n)), spare+4*int32(k)
		s.bodies[t.spare].Motion.InvMass, s.facings[t.spare] = 1, kernel.Facing{Cos: 1}
	}
}

// makeRecords makes room for all the ghosts so far.
func (s *Solver) makeRecords() {
	n := int(s.ghostCount.Load())
	s.bodies, s.facings = grid.Resize(s.bodies, n), grid.Resize(s.facings, n)
	for k := range s.sweeps {
		s.sweeps[k].use(s.bodies, s.facings)
	}
}

func (s *Solver) tileOf(slot int32) *tile { return &s.tiles[slot>>(s.shift&31)] }
