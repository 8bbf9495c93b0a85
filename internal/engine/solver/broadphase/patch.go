package broadphase

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Patches give bodies that stray new leashes and pairs, without a search of the rest.
// They also come between substeps, so that a body struck hard cannot fly past what it never met.
type patches struct {
	log     []patch
	rounds  []int32 // where each round ends in log
	tows    []uint8 // and how often the leashes had been towed by then
	latest  []int32 // by slot: one more than its body's last place in log
	moved   []int32 // the slots that have been patched
	circled []grid.Circle
	movers  *grid.Grid // of those circles
	upkeep  int        // what their batches cost in each step
	debt    int        // what they have cost since the last search

	round      []patch       // under way
	candidates [][]candidate // by chunk of that
	seen       atomic.Int64
	fresh      []candidate
}

// A patch is a body's new sample. Its record still counts from the old one.
type patch struct {
	slot   int32 // or a kinematic body's number
	deed   deed
	sample model.Sample
}

type deed uint8

const (
	strays deed = iota
	leaves
	arrives
	anchors
)

// errUnfit means a saved log that does not fit the world.
var errUnfit = errors.New("a patch names no body")

// Costs, in units of which a full search takes about one for each shape. Patches are packed
// on one core, so they are given up well before they have cost a whole search.
const (
	strayCost   = 8
	batchCost   = 3 // in each step
	moverShare  = 4 // movers sorted for one unit
	leaverShare = 8 // slots of a tile whose lanes are looked through for one unit
	patchShare  = 3
)

// Charge ends a step, and counts what it has spent on the patches' batches.
func (s *Search) Charge() {
	if s.model.Law == law.Rigid {
		s.debt += s.upkeep
	} else {
		s.debt += s.upkeep * s.model.Substeps / 8
	}
	s.countTow()
}

// Patched says that some body has been patched since the last search.
func (s *Search) Patched() bool { return len(s.log) > 0 }

func (s *Search) clearPatches() {
	for _, slot := range s.moved {
		s.latest[slot] = 0
	}
	s.latest = grid.Resize(s.latest, len(s.model.Shapes))
	s.arrivals, s.arrived = s.arrivals[:0], 0
	s.log, s.rounds, s.tows, s.moved, s.upkeep, s.debt = s.log[:0], s.rounds[:0], s.tows[:0], s.moved[:0], 0, 0
}

// sampleNow returns the latest sample of the body that a slot belongs to.
func (s *Search) sampleNow(slot int32) *model.Sample {
	if k := s.latest[slot]; k > 0 {
		return &s.log[k-1].sample
	}
	return &s.samples[s.tiling.Slots[slot].Shape]
}

// LogStrays samples the listed strays for a round of patches, and returns how many there are.
// It samples their records before the drift of a sweep, or the world if that is nil.
func (s *Search) LogStrays(sw *batch.Sweep) int {
	from := len(s.log)
	for k := range s.tiles {
		for _, slot := range s.tiles[k].strays {
			if sl := &s.tiling.Slots[slot]; sw != nil {
				s.logRecord(slot, s.model.Flow.Scale(float64(sw.Number)*s.model.H))
			} else {
				s.log = append(s.log, patch{slot, strays, s.sampleOf(sl.Shape)})
			}
		}
		s.tiles[k].strays = s.tiles[k].strays[:0]
	}
	return len(s.log) - from
}

func (s *Search) logRecord(slot int32, flowed vec) {
	sl, r := &s.tiling.Slots[slot], &s.tiling.Records[slot]
	at, angle := lane.Widen(r.Place.X, r.Place.Y).Sub(flowed), s.model.World.Angle[sl.Row]+float64(r.Place.Turn)
	if at.Len() <= store.MaxCoordinate && math.Abs(angle) <= store.MaxCoordinate {
		s.log = append(s.log, patch{slot, strays, model.NewSample(sl.Origin.Sub(s.carried).Add(at), lane.Widen(r.Motion.VX, r.Motion.VY), float64(r.Motion.Spin), angle)})
		block, i := s.tiling.BlockOf(slot)
		block.Forces.Turned[i] = -r.Place.Turn
	}
}

// Patch gives the bodies that were just logged their leashes, and finds their new pairs.
func (s *Search) Patch() error {
	from := 0
	if n := len(s.rounds); n > 0 {
		from = int(s.rounds[n-1])
	}
	s.rounds, s.tows = append(s.rounds, int32(len(s.log))), append(s.tows, uint8(s.towed))
	s.amendment.Tiles = s.amendment.Tiles[:0]
	for k := from; k < len(s.log); k++ {
		if !s.apply(k) {
			return errUnfit
		}
	}
	s.amendment.Joined = slices.ContainsFunc(s.log[from:], func(p patch) bool { return p.deed == anchors }) && s.model.PlantKinematics()
	s.circled = s.circled[:0]
	for _, slot := range s.moved {
		s.circled = append(s.circled, s.circles[s.tiling.Slots[slot].Shape])
	}
	if s.movers == nil {
		s.movers = &grid.Grid{Kernels: s.grid.Kernels}
	}
	s.movers.Lattice = s.grid.Lattice
	s.movers.Build(s.circled, nil)
	s.round = s.log[from:]
	s.debt += len(s.round)*strayCost + len(s.moved)/moverShare
	s.findFresh()
	return s.Check()
}

// apply carries out an entry of the log, and reports whether that made sense.
func (s *Search) apply(k int) bool {
	m, slots, p := s.model, s.tiling.Slots, &s.log[k]
	body := uint(p.slot) < uint(len(slots)) && slots[p.slot].Traits&model.Leading != 0
	switch {
	case p.deed == strays && body, p.deed == arrives && s.admit(p):
		s.retether(k)
	case p.deed == leaves && body && s.mayLeave(p.slot):
		s.dismiss(k)
	case p.deed == anchors && uint(p.slot) < uint(len(m.Kinematics)):
		m.Anchor(&m.Kinematics[p.slot], p.sample)
	default:
		return false
	}
	return true
}

func (s *Search) retether(k int) {
	g, p := s.tiling, &s.log[k]
	sl := &g.Slots[p.slot]
	from := p.sample.Origin.Sub(sl.Origin.Sub(s.carried))
	s.encircle(sl.Shape, s.model.EndOf(sl.Shape), []model.Sample{p.sample}, from, s.workers[0])
	l := s.leashOf(sl.Shape, p.sample.Origin)
	l.X, l.Y = lane.Narrow(from.Add(lane.Widen(l.X, l.Y)))
	b, i := g.BlockOf(p.slot)
	if sl.Traits&model.Round != 0 {
		s.markSwift(sl, &p.sample, l.Size)
	}
	own := &s.tiles[g.TileOf(p.slot).Index]
	own.brisk = tether(b, i, &l, sl.Traits) || own.brisk
	s.markMoved(k)
}

// markMoved notes that the body of an entry of the log is no longer where the grid has it.
func (s *Search) markMoved(k int) {
	g := s.tiling
	for i, end := g.SolidsOf(&g.Slots[s.log[k].slot]); i < end; i++ {
		slot := g.SlotOf[i]
		if s.latest[slot] == 0 {
			s.moved = append(s.moved, slot)
		}
		s.latest[slot] = int32(k + 1)
	}
}

// ownerOf returns the tile for a fresh link. A wall's must be that of the body's record, and a hub's that of the hub's.
func (s *Search) ownerOf(l *batch.Link) *batch.Tile {
	if l.Hub != 0 {
		return s.tiling.TileOf(l.Hub - 1)
	} else if l.B < 0 {
		return s.tiling.TileOf(s.tiling.Slots[l.A].Body)
	}
	return s.tiling.TileOf(l.A)
}

// PackFresh adds the last round's pairs to their tiles, and reports whether any now writes another tile or has a new sort of contact.
// After each tile it calls packed, with the first new batch of each list.
func (s *Search) PackFresh(packed func(t *batch.Tile, from [batch.Lists]int32)) (grew bool) {
	slices.SortStableFunc(s.fresh, func(a, b candidate) int {
		return cmp.Or(int(s.ownerOf(&a.Link).First-s.ownerOf(&b.Link).First), int(a.Hub-b.Hub))
	})
	g, p := s.tiling, &s.workers[0].Packer
	for rest := s.fresh; len(rest) > 0; {
		t := s.ownerOf(&rest[0].Link)
		for p.Begin(g); len(rest) > 0 && s.ownerOf(&rest[0].Link) == t; rest = rest[1:] {
			l := rest[0].Link
			if l.UA = p.Use(g.Slots[l.A].Body); l.B >= 0 && l.Hub == 0 {
				l.UB = p.Use(g.Slots[l.B].Body)
			}
			p.Links[rest[0].kind] = append(p.Links[rest[0].kind], l)
		}
		from := [...]int32{t.Batches(batch.Discs), t.Batches(batch.Loose), t.Batches(batch.Walls)}
		was := [...]bool{t.Bouncy, t.Dead, len(t.Loose) > 0}
		g.Pack(t, p)
		g.MakeRecords()
		grew = p.End(t) || was != [...]bool{t.Bouncy, t.Dead, len(t.Loose) > 0} || grew
		s.upkeep += batchCost * (len(t.Discs) - int(from[0]) + 2*(len(t.Loose)+len(t.Walls)-int(from[1]+from[2])))
		packed(t, from)
	}
	return grew
}
