// Package pairs knows which pairs of shapes have a lane, and carries what each holds from one search
// to the next, and through snapshots. Between searches a pair's warm impulses live in its lane alone.
//
// The pairs that a search finds between dynamic shapes are listed by owner. The few others,
// those of walls, hubs and patches, go by name. Those of sleepers have no lanes, and wait on a Shelf.
package pairs

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A Table is the pairs of the last search and its patches.
type Table struct {
	model  *model.Model
	tiling *batch.Tiling
	pool   *pool.Pool
	task   func(i, worker int)

	tiles   []tile
	starts  []int32 // by slot: where its pairs start in its tile's lanes
	patched map[pair]struct{}
	sorted  bool // the walls are
	Shelf   Shelf
	memory
}

type tile struct {
	lanes    []laneID // where each pair of dynamic shapes went, in the order of their owners
	walls    []pair   // sorted by the first patch
	searched [2]int32 // how many batches of Discs and Loose the search made; patches made the rest

	remembers int     // where its pairs start in memory
	saved     []Saved // its contacts that memory keeps by name
	named     []int32 // the slots of those between dynamic shapes
	carries   bool    // some pair has something to remember

	backup []kernel.Floats // see Back
	backed [batch.Lists]int32
	_      [44]byte
}

type pair struct {
	a, b  int32
	image model.Image
}

func pairOf(l *batch.Link) pair { return pair{l.A, l.B, l.Image} }

func (p pair) compare(q pair) int {
	if p.a != q.a {
		return int(p.a - q.a)
	}
	return cmp.Or(cmp.Compare(p.b, q.b), cmp.Compare(p.image[0], q.image[0]), cmp.Compare(p.image[1], q.image[1]))
}

// A laneID is a lane of a tile's Discs or, with the top bit set, of its Loose.
type laneID uint32

const looseLane laneID = 1 << 31

func (id laneID) in(t *batch.Tile) batch.Contact {
	return batch.Contact{Tile: t, List: batch.List(id >> 31), Batch: int32(id&^looseLane) / kernel.Lanes, Lane: int32(id % kernel.Lanes)}
}

// New returns an empty table.
func New(m *model.Model, g *batch.Tiling, workers *pool.Pool) *Table {
	p := &Table{model: m, tiling: g, pool: workers, patched: map[pair]struct{}{}}
	p.task = p.rememberTile
	return p
}

// Begin empties the table for tiles that have just been cut. The memory stays.
func (p *Table) Begin() {
	p.tiles, p.starts = grid.Resize(p.tiles, len(p.tiling.Tiles)), grid.Resize(p.starts, len(p.tiling.Slots))
	if p.sorted = false; len(p.patched) > 0 {
		clear(p.patched)
	}
}

// Enter lists the contacts that a search has just packed into a tile, and gives them what they held before.
func (p *Table) Enter(t *batch.Tile, links *[batch.Kinds][]batch.Link) {
	own := &p.tiles[t.Index]
	if p.carries && !p.byName {
		p.fetch(t)
	}
	own.lanes = grid.Resize(own.lanes, number(links[:batch.WallPairs], p.starts[t.First:t.End], t.First))
	own.walls, own.searched = own.walls[:0], [2]int32{t.Batches(batch.Discs), t.Batches(batch.Loose)}
	for k, blocks, end := 0, p.tiling.BlocksOf(t), int32(len(own.lanes)); k < len(blocks); k++ {
		b := &blocks[len(blocks)-1-k]
		b.Pairs, end = uint32(end-p.starts[b.First]), p.starts[b.First]
	}
	discs := links[batch.DiscPairs]
	for k := range discs {
		own.lanes[discs[k].ID] = laneID(discs[k].Lane)
	}
	p.recall(t, discs, batch.Discs)
	for _, loose := range links[batch.LoosePairs:batch.WallPairs] {
		for k := range loose {
			own.lanes[loose[k].ID] = laneID(loose[k].Lane) | looseLane
		}
		p.recall(t, loose, batch.Loose)
	}
	for _, walls := range links[batch.WallPairs:] {
		for k := range walls {
			l := &walls[k]
			own.walls = append(own.walls, pairOf(l))
			p.recallName(l.A, l.B, l.Image).giveManifold(&t.Walls[l.Lane/kernel.Lanes], l.Lane%kernel.Lanes)
		}
	}
}

// EnterLate gives what they held before to the contacts of hubs, which a search packs last, from one batch on.
func (p *Table) EnterLate(t *batch.Tile, from [batch.Lists]int32) {
	for c := range t.Contacts(batch.Loose, from[batch.Loose]) {
		p.recallPair(c.Shapes()).giveManifold(c.Manifold(), c.Lane)
	}
}

// number numbers links by owner, so that the next search can find each again, and counts them.
func number(lists [][]batch.Link, starts []int32, first int32) int {
	clear(starts)
	for _, links := range lists {
		for i := range links {
			starts[links[i].A-first]++
		}
	}
	end := int32(0)
	for i, count := range starts {
		end += count
		starts[i] = end
	}
	for _, links := range lists {
		for i := range links {
			at := &starts[links[i].A-first]
			*at--
			links[i].ID = *at
		}
	}
	return int(end)
}

// Sort readies the table for Searched. Most searches of a lively world are never patched.
func (p *Table) Sort() {
	for k := 0; !p.sorted && k < len(p.tiles); k++ {
		slices.SortFunc(p.tiles[k].walls, pair.compare)
	}
	p.sorted = true
}

// Searched says that the last search found a pair. Many goroutines may ask at once.
func (p *Table) Searched(l *batch.Link) bool {
	if l.B < 0 {
		t := p.tiling.TileOf(p.tiling.Slots[l.A].Body)
		_, found := slices.BinarySearchFunc(p.tiles[t.Index].walls, pairOf(l), pair.compare)
		return found
	}
	return p.owns(l.A, l.B, l.Image) || p.owns(l.B, l.A, model.Opposite(l.Image))
}

func (p *Table) owns(a, b int32, image model.Image) bool {
	t := p.tiling.TileOf(a)
	lanes := p.tiles[t.Index].lanes
	if a+1 < t.End {
		lanes = lanes[:p.starts[a+1]]
	}
	for _, id := range lanes[p.starts[a]:] {
		c := id.in(t)
		if _, other := c.Shapes(); other == b {
			return !p.model.Periodic || p.tiling.ImageOf(c) == image
		}
	}
	return false
}

// Patch adds a pair that the search did not find, and reports whether it is new.
func (p *Table) Patch(l *batch.Link) (added bool) {
	before := len(p.patched)
	key := pairOf(l)
	if l.B >= 0 && l.B < l.A {
		key = pair{l.B, l.A, model.Opposite(l.Image)}
	}
	p.patched[key] = struct{}{}
	return len(p.patched) > before
}
