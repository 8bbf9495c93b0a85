package broadphase

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/query"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A sleeper is reached by a shape that may touch it while on its leash. The test is exact, so that
// a sleeper which it wakes gets a lane with that shape, and does not fall asleep again at once.

// Reached returns the sleepers that the sorted shapes reach. It may name one many times.
func (s *Search) Reached() []store.Entity {
	if s.reached = s.reached[:0]; s.model.World.Sleepers.Len() == 0 {
		return nil
	}
	s.pool.Run((len(s.grid.Order)+chunk-1)/chunk, s.tasks.lookForSleepers)
	for _, wk := range s.workers {
		s.reached, wk.reached = append(s.reached, wk.reached...), wk.reached[:0]
	}
	return s.reached
}

// ReachedByRound is Reached for the bodies of the last round of patches.
func (s *Search) ReachedByRound() []store.Entity {
	g, wk := s.tiling, s.workers[0]
	for k := 0; s.model.World.Sleepers.Len() > 0 && k < len(s.round); k++ {
		p := &s.round[k]
		if p.deed == anchors {
			continue
		}
		for i, end := g.SolidsOf(&g.Slots[p.slot]); i < end; i++ {
			s.reach([]int32{i}, boxOf(s.circles[i]), &p.sample, wk)
		}
	}
	s.reached, wk.reached = append(s.reached[:0], wk.reached...), wk.reached[:0]
	return s.reached
}

// lookForSleepers takes a chunk of the sorted shapes. Those that lie close together ask as one.
func (s *Search) lookForSleepers(c, worker int) {
	for order := s.grid.Order[c*chunk : min((c+1)*chunk, len(s.grid.Order))]; len(order) > 0; {
		first := s.circles[order[0]]
		box, n := boxOf(first), 1
		for ; n < min(len(order), 16); n++ {
			wider := box.Union(boxOf(s.circles[order[n]]))
			if size := wider.Size(); !(max(size.X, size.Y) < 12*first.R) {
				break
			}
			box = wider
		}
		if first.R >= 0 {
			s.reach(order[:n], box, nil, s.workers[worker])
		}
		order = order[n:]
	}
}

// reach lists the sleepers of some shapes, whose circles are in a box. They have their search's samples, unless one is given.
func (s *Search) reach(shapes []int32, box spatial.Rect, sample *model.Sample, wk *Worker) {
	m := s.model
	half := m.Flow.Scale(m.Horizon / 2)
	s.index.Sleepers(m.World, s.flowing(box).Grow(half.Len()), func(p query.Piece) {
		sleeper := model.SleepersPart(&p, &wk.scratch.Discs[0])
		p.Pose.Position = p.Pose.Position.Sub(s.carried).Sub(half)
		for _, i := range shapes {
			at := sample
			if at == nil {
				at = &s.samples[i]
			}
			if !sleeper.Sensor && s.touches(i, at, sleeper, p.Pose, half.Len()) && m.World.RuleFor(m.Shapes[i].Entity, p.Entity).Terms&store.Off == 0 {
				wk.reached = append(wk.reached, p.Entity)
				return
			}
		}
	})
}

func (s *Search) touches(shape int32, at *model.Sample, sleeper *store.Part, pose convex.Pose, margin float64) bool {
	m, c, traits := s.model, s.circles[shape], s.model.Shapes[shape].Traits
	center, filter := vec{X: c.X, Y: c.Y}, store.Filter{}
	if d, reach := pose.Apply(sleeper.Center).Sub(center), c.R+margin+sleeper.Reach; c.R < 0 || d.Dot(d) > reach*reach {
		return false
	}
	if traits&model.Filtered != 0 {
		filter = m.Filters[shape]
	}
	if filter.Ignores(sleeper.Filter) || sleeper.Hull.Distance(pose.Undo(center)) > c.R+margin {
		return false
	} else if traits&model.Round != 0 {
		return true
	}
	part := m.PartOf(shape)
	own := model.PoseAbout(center, convex.Turn(float64(at.Angle)), part.Center)
	return convex.Collide(&part.Hull, own, &sleeper.Hull, pose).Gap() <= margin+marginOf(&s.kennel.Stances[shape])-part.Hull.Radius
}
