package solver

import (
	"math/bits"

	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/kernel"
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
	remembers int // where its pairs start in memory

	bouncy, fancy bool    // some contact has restitution; that, rolling resistance or surface speed
	touches       []int32 // the tiles whose bodies it writes
	finishes      []int32 // the tiles that it is the last to write

	awake, ripe int // members that are awake, and that are ready to sleep
	dormant     bool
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
	t.lanes, t.wallPairs = t.lanes[:0], t.wallPairs[:0]
	t.count, t.bouncy, t.fancy, t.dormant = 0, false, false, false
}

func (t *tile) sink() int32 { return t.spare + 1 }

// cutTiles makes enough tiles to share out, none too large for a core's cache.
// The records after the members' are the ground, the drivers, and each tile's spares.
func (s *Solver) cutTiles(n int) {
	s.shift = uint(min(max(bits.Len(uint(n/128)), 8), 11))
	s.tiles = grid.Resize(s.tiles, (n+1<<s.shift-1)>>s.shift)
	s.ground = int32(n+kernel.Lanes-1) &^ (kernel.Lanes - 1)
	spare := s.ground + int32(len(s.drivers)) + 4
	size := int(spare) + 4*(len(s.tiles)+1)
	s.bodies, s.facings = grid.Resize(s.bodies, size), grid.Resize(s.facings, size)
	clear(s.bodies[n:])
	for i := n; i < size; i++ {
		s.facings[i] = kernel.Facing{Cos: 1}
	}
	for t := range s.allTiles {
		t.spare, spare = spare, spare+4
		s.bodies[t.spare].Motion.InvMass = 1
	}
	for k := range s.tiles {
		s.tiles[k].first, s.tiles[k].end = int32(k<<s.shift), int32(min((k+1)<<s.shift, n))
	}
	s.extra.reset()
}

func (s *Solver) tileOf(slot int32) *tile { return &s.tiles[slot>>(s.shift&31)] }

// A schedule puts the tiles in phases, so that no two of a phase write the same tile's bodies.
type schedule struct {
	phases [][]int32
	due    []int32 // the tiles of the phase that is running
	used   []uint64
	last   []int32 // by tile: the phase and the tile of its last writer
	writer []int32
}

func (c *schedule) make(tiles []tile) {
	n := len(tiles)
	c.used, c.last, c.writer = grid.Resize(c.used, n), grid.Resize(c.last, n), grid.Resize(c.writer, n)
	clear(c.used)
	for k := range tiles {
		c.last[k], tiles[k].finishes = -1, tiles[k].finishes[:0]
	}
	c.phases = c.phases[:0]
	for k := range tiles {
		used, latest := uint64(0), int32(0)
		for _, u := range tiles[k].touches {
			used, latest = used|c.used[u], max(latest, c.last[u])
		}
		phase := int32(bits.TrailingZeros64(^used))
		if phase == 64 {
			phase = max(latest+1, 64)
		}
		for _, u := range tiles[k].touches {
			c.used[u] |= 1 << phase
			if phase > c.last[u] {
				c.last[u], c.writer[u] = phase, int32(k)
			}
		}
		if int(phase) == len(c.phases) {
			c.phases = grid.Resize(c.phases, int(phase)+1)
			c.phases[phase] = c.phases[phase][:0]
		}
		c.phases[phase] = append(c.phases[phase], int32(k))
	}
	for u, k := range c.writer {
		tiles[k].finishes = append(tiles[k].finishes, int32(u))
	}
}
