// Package broadphase finds the pairs of shapes that may touch.
//
// A search gives each body a leash: a circle for its centre of mass, like the skin of a Verlet list.
// Its pairs are known while it stays inside. One that strays is patched, which is to say searched alone,
// until patches have cost a part of a new search.
package broadphase

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/prefetch"
	"github.com/scree2d/scree/internal/engine/query"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Search is the leashes of the last search, and the patches since.
type Search struct {
	model   *model.Model
	tiling  *batch.Tiling
	table   *pairs.Table
	index   *query.Index
	pool    *pool.Pool
	workers []*Worker
	tasks   struct{ encircle, tether, carry, inspect, lookRound, lookForSleepers func(i, worker int) } // bound once, since binding allocates

	grid    grid.Grid
	samples []model.Sample // by shape
	circles []grid.Circle  // by shape: where it can be while its body is on its leash
	kennel  kernel.Kennel  // by shape, if any is Detailed: the same more closely, and its body's leash
	hubs    []int32        // their first shapes
	bounds  []spatial.Rect // by block: round its bodies' circles
	tiles   []tile
	far     float32        // the square of how far a body may be from its slot's origin
	found   atomic.Int64   // pairs
	towed   int            // how often the leashes have been
	begun   model.Forecast // as the search was made, with the flow of its first step
	carried vec            // how far it has gone with the flow
	afresh  bool           // the samples are to be taken, not read
	valid   bool
	plans   Plans
	order   []store.Entity
	reached []store.Entity // sleepers
	edits
	patches
}

type tile struct {
	strays  []int32     // slots
	roamers []int32     // slots that are far from their origins
	spokes  []candidate // its contacts with hubs
	brisk   bool        // some body has a long leash
	doubted bool        // its strays are about to be listed again
	_       [54]byte
}

// A Worker is the scratch memory of one goroutine.
type Worker struct {
	batch.Packer
	scratch *model.Scratch
	search  grid.Search
	spokes  []candidate
	reached []store.Entity
	sieve   sieve
	leashes [1]kernel.LeashBatch
	_       [64]byte
}

const (
	chunk = 512
	// Large is the number of shapes from which a world outgrows the cache.
	Large = 8192
	// A world of so many shapes has its rows put in the order of the slots every so many steps, so that loading them stays in cache.
	sortsFrom, sortEvery = 1024, 64
)

// New returns a search that is yet to be made.
func New(m *model.Model, g *batch.Tiling, table *pairs.Table, index *query.Index, workers *pool.Pool, kernels kernel.Set) *Search {
	s := &Search{model: m, tiling: g, table: table, index: index, pool: workers}
	s.grid.Kernels = kernels
	s.tasks.encircle, s.tasks.tether, s.tasks.inspect, s.tasks.lookRound = s.encircleChunk, s.tetherTile, s.inspectTile, s.lookRound
	s.tasks.lookForSleepers, s.tasks.carry = s.lookForSleepers, s.carryTile
	return s
}

// NewWorker returns scratch memory that any search may use.
func NewWorker() *Worker { return &Worker{scratch: model.NewScratch()} }

// Equip lends the search some for each of its pool's workers.
func (s *Search) Equip(workers []*Worker) { s.workers = workers }

// Valid says that the search is complete, and that patches can make up for the edits since.
func (s *Search) Valid() bool {
	return s.valid && !s.model.Deforms && s.model.Laid() && (!s.Flows() || s.portable())
}

// SetValid tells whether the lanes can be trusted. The next step searches if not.
func (s *Search) SetValid(valid bool) { s.valid = valid }

// Sort orders the shapes by place. It takes samples afresh, unless it is given a saved search.
func (s *Search) Sort(saved *State) {
	n := len(s.model.Shapes)
	s.samples, s.circles, s.afresh = grid.Resize(s.samples, n), grid.Resize(s.circles, n), saved == nil
	if s.afresh {
		s.findHubs()
		s.model.Expect(s.forecast())
	} else {
		copy(s.samples, saved.Samples)
		s.model.Expect(saved.forecast)
		s.hubs = append(s.hubs[:0], saved.hubs...)
	}
	s.towed, s.begun, s.carried = 0, s.model.Forecast, vec{}
	s.openKennel()
	s.pool.Run((n+chunk-1)/chunk, s.tasks.encircle)
	s.grid.Lattice = s.model.Lattice()
	s.grid.Build(s.circles, s.pool)
}

// encircleChunk takes the bodies whose first shapes are in a chunk.
func (s *Search) encircleChunk(c, worker int) {
	m := s.model
	first, end := m.EndOf(int32(c*chunk)-1), m.EndOf(int32(min((c+1)*chunk, len(m.Shapes)))-1)
	if s.afresh {
		s.sample(first, end)
	}
	s.encircle(first, end, s.samples[first:end], vec{}, s.workers[worker])
}

// SortRows gives the world's rows the order that Sort found, if that is due, and reports whether it was.
func (s *Search) SortRows() bool {
	m, w := s.model, s.model.World
	if len(m.Shapes) < sortsFrom || w.Steps < s.plans.SortAt {
		return false
	}
	s.order = grid.Resize(s.order, m.Bodies)[:0]
	for _, i := range s.grid.Order {
		if shape := &m.Shapes[i]; shape.Traits&model.Leading != 0 {
			s.order = append(s.order, shape.Entity)
		}
	}
	w.Permute(s.order)
	s.plans.SortAt = w.Steps + sortEvery
	return true
}

// Tile cuts the sorted shapes into tiles, and gives each body its leash.
func (s *Search) Tile(named bool) {
	g := s.tiling
	g.Cut(s.grid.Order, s.grid.Column(), named)
	far := [...]float64{roams, roamsPressed}[lane.Bit(s.model.Law != law.Rigid)]
	s.far = lane.Squared(float32(min(far*s.model.Typical, s.model.Room/2)), 0)
	s.tiles, s.bounds = grid.Resize(s.tiles, len(g.Tiles)), grid.Resize(s.bounds, len(g.Blocks))
	s.pool.Run(len(g.Tiles), s.tasks.tether)
	g.JoinCompounds()
	s.markHubs()
	s.searched, s.drives = len(g.Slots), s.model.World.Drives.Now()
	s.clearPatches()
	s.found.Store(0)
}

// Find lists the contacts that a tile owns. If there are too many to pack it returns nil, and Check an error.
func (s *Search) Find(t *batch.Tile, worker int) *batch.Packer {
	wk, limit := s.workers[worker], s.pairLimit()
	if !s.grid.Pairs(int(t.First), int(t.End), limit-int(s.found.Load()), &wk.search) {
		s.found.Add(int64(limit) + 1)
		return nil
	}
	s.fetch(t)
	wk.Begin(s.tiling)
	wk.Use(t.First)
	s.link(wk.search.Pairs, t.All&model.Round != 0 && s.model.Tows == 0, wk)
	s.tiles[t.Index].spokes = append(s.tiles[t.Index].spokes, wk.spokes...)
	s.findWalls(t, wk)
	if s.found.Add(int64(wk.Len()+len(s.tiles[t.Index].spokes))) > int64(limit) {
		return nil
	}
	return &wk.Packer
}

// fetch asks for what it takes to sieve and pack a tile's pairs.
func (s *Search) fetch(t *batch.Tile) {
	if m, shapes := s.model, s.tiling.Shapes[t.First:t.End]; m.Detailed {
		prefetch.Each(s.kennel.Stances, shapes)
		prefetch.Each(m.Outlines[m.FormOf(0):], shapes)
		prefetch.Each(m.ShapeHulls(), shapes)
	}
}

// pairLimit keeps a heap of bodies at one point from taking all time and memory.
func (s *Search) pairLimit() int { return 1<<21 + 32*len(s.model.Shapes) }

// Check reports that too many pairs have been found.
func (s *Search) Check() error {
	if int(s.found.Load()) <= s.pairLimit() {
		return nil
	}
	return fmt.Errorf("%w: over %d pairs of shapes are within reach of each other; spread the bodies out, or take shorter steps",
		model.ErrLimit, s.pairLimit())
}

// Brisk says that some body is fast enough to knock others off their leashes within a step, and has any to meet.
// In a flow all are, if a wall or a joint may stop one.
func (s *Search) Brisk() bool {
	m, g, looks := s.model, s.tiling, 64
	for i := range m.Kinematics {
		if k := &m.Kinematics[i]; k.Travel(k.Velocity.Len()*m.DT, k.Spin*m.DT) > brisk*m.Typical {
			for n := range g.Tiles {
				if g.Tiles[n].Meets(int32(i)) {
					return true
				}
			}
		}
	}
	for k := range s.tiles {
		for slot := g.Tiles[k].First; s.tiles[k].brisk && slot < g.Tiles[k].End; slot++ {
			if b, i := g.BlockOf(slot); b.Leash[i] > brisk*b.Size[i] && b.Leash[i] < kernel.Far {
				if looks--; looks < 0 || !s.lonely(slot) {
					return true
				}
			}
		}
	}
	return s.Flows() && (s.meetsWalls() || len(m.Joints) > 0)
}

// lonely says that a body has no joints, and that its circles meet nothing.
func (s *Search) lonely(slot int32) bool {
	g, wk := s.tiling, s.workers[0]
	for i, end := g.SolidsOf(&g.Slots[slot]); i < end; i++ {
		wk.search.Pairs = wk.search.Pairs[:0]
		s.lookForShapes(g.SlotOf[i], s.circles[i], &wk.search)
		if slices.ContainsFunc(wk.search.Pairs, func(p kernel.Pair) bool { return g.Slots[p.A].Body != g.Slots[p.B].Body }) ||
			len(s.model.ObstaclesIn(s.flowing(boxOf(s.circles[i])), 0, wk.scratch)) > 0 {
			return false
		}
	}
	return g.Slots[slot].Traits&model.Jointed == 0
}
