package broadphase

import (
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Edits are patched too. A body that is spawned or wakes arrives, one that is removed leaves, and one that is
// teleported, or has roamed far from its slot's origin, does both. A kinematic body that strays is anchored again.
type edits struct {
	review    model.Review
	strayed   []int32        // kinematic bodies
	arrivals  []model.Member // of the coming rounds
	arrived   int            // how many of those have been admitted
	searched  int            // how many shapes the search had
	drives    store.Cursor
	doubted   []int32 // tiles
	amendment Amendment
}

// An Amendment is what the last round of patches changed, beside adding lanes.
type Amendment struct {
	Tiles  []int32 // that have gained slots, or lost lanes
	Joined bool    // some kinematic obstacles have come to abut
}

// Review finds what needs a patch before a step, and reports whether that is cheaper than a search.
// It looks at every body's course if told to, and otherwise at those that were driven.
func (s *Search) Review(all bool) (affordable bool) {
	m, r := s.model, &s.review
	m.Review(r)
	for _, first := range r.Shifted {
		s.tiling.Follow(first)
	}
	if s.Flows() && (len(r.Leavers)+len(r.Arrivals) > 0 || !s.carry()) {
		return false
	}
	s.inspect(all || s.Flows())
	cost := 0
	for k := range s.tiles {
		for _, slot := range s.tiles[k].roamers {
			sl := &s.tiling.Slots[slot]
			r.Leavers, r.Arrivals = append(r.Leavers, sl.Shape), append(r.Arrivals, sl.Row)
		}
		cost += strayCost * len(s.tiles[k].strays)
	}
	budget := len(m.Shapes)/patchShare - s.debt
	if s.Flows() { // a patch could not be carried
		budget = 0
	}
	if cost += s.turnoverCost(len(r.Leavers), len(r.Arrivals)); cost > 0 && cost > budget {
		return false
	}
	r.Tidy()
	cost += s.kinematicsCost()
	return (cost == 0 && s.upkeep == 0 || cost <= budget) && s.amendable()
}

func (s *Search) turnoverCost(leavers, arrivals int) int {
	return leavers*s.tiling.TileSize()/leaverShare + 2*strayCost*arrivals
}

// kinematicsCost lists those that stray. It is of as many shapes as might lie round them.
func (s *Search) kinematicsCost() (cost int) {
	m := s.model
	s.strayed = s.strayed[:0]
	for i := range m.Kinematics {
		if k := &m.Kinematics[i]; m.Strays(k) {
			s.strayed, cost = append(s.strayed, int32(i)), min(cost+s.anchorCost(k), len(m.Shapes)+1)
			if away := m.CenterOf(k.Row, model.Quirky).Sub(k.First.Origin); !(away.Dot(away) <= float64(s.far)) {
				return len(m.Shapes) + 1
			}
		}
	}
	return cost + m.MovingObstacles()*min(len(s.strayed), 1)
}

func (s *Search) anchorCost(k *model.Kinematic) int {
	m := s.model
	sizes := (k.Reach + k.Travel(k.Velocity.Len()*leashSteps*m.DT, 0)) / m.Typical
	return strayCost + int(min(sizes*sizes, float64(len(m.Shapes))))
}

// amendable says that no leaver or arrival has joints or bonds or is a hub, and that there is room.
func (s *Search) amendable() bool {
	m, w, shapes := s.model, s.model.World, 0
	for _, first := range s.review.Leavers {
		if !s.mayLeave(s.tiling.SlotOf[first]) {
			return false
		}
	}
	for _, row := range s.review.Arrivals {
		n := m.Takes(w.FormOf(int(row)))
		if shapes += n; n == 0 || w.Tied(int(row)) {
			return false
		}
	}
	return shapes <= s.tiling.Room()
}

func (s *Search) mayLeave(slot int32) bool {
	return s.tiling.Slots[slot].Traits&(model.Leading|model.Jointed|model.Hub) == model.Leading
}

// LogEdits samples what Review found for a round of patches, strays included, and returns how many there are.
func (s *Search) LogEdits() int {
	m, w, from := s.model, s.model.World, len(s.log)
	for _, first := range s.review.Leavers {
		s.log = append(s.log, patch{s.tiling.SlotOf[first], leaves, model.Sample{}})
	}
	for _, row := range s.review.Arrivals {
		s.arrivals = append(s.arrivals, model.Member{Entity: w.Entity[row], Form: w.FormOf(int(row))})
		s.log = append(s.log, patch{0, arrives, model.NewSample(m.CenterOf(row, model.Quirky), s.heading(row), s.spinning(row), w.Angle[row])})
	}
	for _, i := range s.strayed {
		s.log = append(s.log, patch{i, anchors, m.SampleKinematic(&m.Kinematics[i])})
		s.debt += s.anchorCost(&m.Kinematics[i])
	}
	s.debt += s.turnoverCost(len(s.review.Leavers), len(s.review.Arrivals)) + m.MovingObstacles()*min(len(s.strayed), 1)
	for k := range s.tiles {
		s.tiles[k].roamers = s.tiles[k].roamers[:0]
	}
	s.LogStrays(nil)
	return len(s.log) - from
}

// Amendment returns that of the last round.
func (s *Search) Amendment() *Amendment { return &s.amendment }

func (s *Search) amended(tile int32) {
	if a := &s.amendment; len(a.Tiles) == 0 || a.Tiles[len(a.Tiles)-1] != tile {
		a.Tiles = append(a.Tiles, tile)
	}
}

// dismiss drops the lanes of the body that an entry of the log names, and hides it from later patches.
func (s *Search) dismiss(k int) {
	g, body := s.tiling, s.log[k].slot
	first := g.Slots[body].Shape
	s.table.Dismiss(body, s.amended)
	s.markMoved(k)
	for i, end := first, s.model.EndOf(first); i < end; i++ {
		s.circles[i].R = -1
	}
	b, i := g.BlockOf(body)
	tether(b, i, &kernel.Leash{}, model.Follower)
	s.model.Dismiss(first)
	g.Vacate(body)
}

// admit gives slots to the next of the arrivals, and reports whether it could.
func (s *Search) admit(p *patch) bool {
	m, g := s.model, s.tiling
	if s.arrived == len(s.arrivals) {
		return false
	}
	if n := m.Takes(s.arrivals[s.arrived].Form); n == 0 || n > g.Room() || m.Listed(uint32(s.arrivals[s.arrived].Entity)) >= 0 {
		return false
	}
	first, tiles := m.Admit(s.arrivals[s.arrived]), len(s.tiles)
	p.slot, s.arrived = g.Admit(p.sample.Origin), s.arrived+1
	s.table.Extend()
	s.openKennel()
	n := len(m.Shapes)
	s.samples, s.circles, s.latest = grid.Resize(s.samples, n), grid.Resize(s.circles, n), grid.Resize(s.latest, n)
	for s.tiles = grid.Resize(s.tiles, len(g.Tiles)); tiles < len(s.tiles); tiles++ {
		s.tiles[tiles].reset()
	}
	for i := first; int(i) < n; i++ {
		b, at := g.BlockOf(g.SlotOf[i])
		tether(b, at, &kernel.Leash{}, model.Follower*model.Traits(lane.Bit(i > first)))
		s.samples[i] = p.sample
		s.amended(g.TileOf(g.SlotOf[i]).Index)
	}
	return true
}
