package impact

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/joint"
)

// A graph lists the lanes of each of a tile's bodies. It is made when an impact first needs it.
// Only a tile that has the turn on those bodies asks, so no tile that owns one of the lanes is running.
type graph struct {
	held, loose bool    // it has those of walls and joints, and the others
	heads       []int32 // by slot: one more than the body's first edge
	edges       []edge
	sources     []source
}

// An edge is a lane, seen from one of its bodies.
type edge struct {
	next int32  // as in heads
	lane uint32 // counted through all the sources
}

// A source is a batch that has edges.
type source struct {
	tile, batch int32
	list        batch.List
}

// Joints have lists too.
const (
	pins = batch.Lists + iota
	lines
	mechanisms // whose numbers stand for batches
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
				jointed, neighbour := tiles[j].Jointed(), tiles[k].Bouncy && len(tiles[j].Writes) <= mostWrites && !packed(&tiles[k])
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
		s.tiles[u].held, s.tiles[u].loose = false, false
	}
}

// graphOf returns a graph that has at least the lanes of walls and joints.
func (s *Solver) graphOf(t *batch.Tile, whole bool) *graph {
	own := &s.tiles[t.Index]
	if !own.held {
		own.held, own.heads, own.edges, own.sources = true, grid.Resize(own.heads, int(t.End-t.First)), own.edges[:0], own.sources[:0]
		clear(own.heads)
		own.addContacts(t.First, t, batch.Walls)
		for _, j := range own.writers {
			own.addJoints(t.First, &s.tiling.Tiles[j], s.joints)
		}
	}
	if whole && !own.loose {
		own.loose = true
		for _, j := range own.writers {
			own.addContacts(t.First, &s.tiling.Tiles[j], batch.Discs)
			own.addContacts(t.First, &s.tiling.Tiles[j], batch.Loose)
		}
	}
	return &own.graph
}

func (g *graph) addContacts(first int32, owner *batch.Tile, list batch.List) {
	for c := (batch.Contact{Tile: owner, List: list}); c.Batch < owner.Batches(list); c.Batch++ {
		lanes := c.Common()
		g.add(first, source{owner.Index, c.Batch, list}, lanes.A[:c.Count()], lanes.B[:c.Count()])
	}
}

func (g *graph) addJoints(first int32, owner *batch.Tile, joints *joint.Set) {
	for number := range joints.Direct(owner) {
		a, b, _ := joints.Ends(joint.Ref{I: number})
		g.add(first, source{owner.Index, number, mechanisms}, []int32{a}, []int32{b})
	}
	for list, batches := range [...][]kernel.JointBatch{owner.Pins, owner.Lines} {
		for n := range batches {
			b := &batches[n]
			g.add(first, source{owner.Index, int32(n), pins + batch.List(list)}, b.A[:b.Count], b.B[:b.Count])
		}
	}
}

// add lists the lanes of a batch with those of their records, a and b, that are in the tile, which starts at first.
func (g *graph) add(first int32, from source, a, b []int32) {
	heads, edges, lanes := g.heads, slices.Grow(g.edges, 2*len(a)), uint32(len(g.sources))*kernel.Lanes
	for _, records := range [...][]int32{a, b} {
		for i, record := range records {
			if k := int(record - first); uint(k) < uint(len(heads)) {
				edges = edges[:len(edges)+1]
				edges[len(edges)-1], heads[k] = edge{heads[k], lanes + uint32(i)}, int32(len(edges))
			}
		}
	}
	if len(edges) > len(g.edges) {
		g.sources = append(g.sources, from)
	}
	g.edges = edges
}
