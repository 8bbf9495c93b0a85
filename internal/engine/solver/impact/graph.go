package impact

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// A graph lists the lanes of each of a tile's bodies. It is made when an impact first needs it.
// Only a tile that has the turn on those bodies asks, so no tile that owns one of the lanes is running.
type graph struct {
	made   bool
	bodies []node // by slot
	edges  []edge
}

// A node is a body's list of lanes.
type node struct {
	head  int32  // one more than its first edge
	lanes uint16 // how many, modulo 2¹⁶
	held  bool   // some are walls or joints
}

// An edge is a lane, seen from one of its bodies.
type edge struct {
	next        int32 // as head
	tile, batch int32
	lane        uint8
	list        batch.List
}

// Joints have lists too.
const (
	pins = batch.Lists + iota
	lines
)

// A tile that writes more than so many has a hub. If all took the turn on that, they would run one after another.
const mostWrites = 4

// Plan works out whose bodies each tile's impacts may change, after its lanes have come to reach other tiles.
// A tile with restitution, unless it is packed, takes the turn on neighbours with joints or flat contacts too,
// so that a cluster is not cut off at its border.
func (s *Solver) Plan() {
	tiles := s.tiling.Tiles
	s.tiles = grid.Resize(s.tiles, len(tiles))
	for k := range s.tiles {
		s.tiles[k].writers = s.tiles[k].writers[:0]
	}
	for k := range tiles {
		for _, u := range tiles[k].Writes {
			s.tiles[u].writers = append(s.tiles[u].writers, int32(k))
		}
	}
	for k := range tiles {
		reach := append(s.tiles[k].reach[:0], tiles[k].Writes...)
		lively := true
		for _, u := range tiles[k].Writes {
			for _, j := range s.tiles[u].writers {
				jointed, neighbour := len(tiles[j].Pins)+len(tiles[j].Lines) > 0, tiles[k].Bouncy && len(tiles[j].Writes) <= mostWrites && !packed(&tiles[k])
				if lively = lively && !tiles[j].Dead && !jointed; jointed && neighbour {
					reach = append(reach, tiles[j].Writes...)
				} else if len(tiles[j].Loose) > 0 && neighbour {
					reach = append(reach, j)
				}
			}
		}
		slices.Sort(reach)
		s.tiles[k].reach, s.tiles[k].lively = slices.Compact(reach), lively
	}
}

// Reach returns the tiles whose bodies a tile's lanes and impacts may change.
func (s *Solver) Reach(tile int) []int32 { return s.tiles[tile].reach }

// Outdate notes that a tile has new lanes.
func (s *Solver) Outdate(t *batch.Tile) {
	for _, u := range t.Writes {
		s.tiles[u].made = false
	}
}

func (s *Solver) graphOf(t *batch.Tile) *graph {
	own := &s.tiles[t.Index]
	if own.made {
		return &own.graph
	}
	own.made, own.bodies, own.edges = true, grid.Resize(own.bodies, int(t.End-t.First)), own.edges[:0]
	clear(own.bodies)
	for _, j := range own.writers {
		owner := &s.tiling.Tiles[j]
		for list := range batch.Lists {
			for c := (batch.Contact{Tile: owner, List: list}); c.Batch < owner.Batches(list); c.Batch++ {
				first, lanes := edge{tile: j, batch: c.Batch, list: list}, c.Common()
				own.add(t.First, first, lanes.A[:c.Count()])
				own.add(t.First, first, lanes.B[:c.Count()])
			}
		}
		for list, batches := range [...][]kernel.JointBatch{owner.Pins, owner.Lines} {
			for n := range batches {
				first, b := edge{tile: j, batch: int32(n), list: pins + batch.List(list)}, &batches[n]
				own.add(t.First, first, b.A[:b.Count])
				own.add(t.First, first, b.B[:b.Count])
			}
		}
	}
	return &own.graph
}

// add lists the lanes of e's batch with those of their records that are in the tile.
func (g *graph) add(first int32, e edge, records []int32) {
	bodies, edges, holds := g.bodies, slices.Grow(g.edges, len(records)), e.list >= batch.Walls
	for i, record := range records {
		if k := int(record - first); uint(k) < uint(len(bodies)) {
			edges = edges[:len(edges)+1]
			last, b := &edges[len(edges)-1], &bodies[k]
			last.next, last.tile, last.batch, last.lane, last.list = b.head, e.tile, e.batch, uint8(i), e.list
			b.head, b.lanes, b.held = int32(len(edges)), b.lanes+1, holds || b.held
		}
	}
	g.edges = edges
}
