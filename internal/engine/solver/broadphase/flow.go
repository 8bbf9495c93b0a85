package broadphase

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// Where nearly all bodies fly together, the whole search goes with them. Within a step its leashes move with the flow, and
// between steps it is carried: its slots' origins catch up with the bodies. Its samples, circles and grid stay where they were.

// flow returns the velocity that nearly all bodies share, if they do, and it is so great that a leash which stayed behind would last only a step.
func (s *Search) flow() vec {
	m := s.model
	n, mean, squares := 0, vec{}, 0.0
	for i := range s.polled {
		v := m.World.Velocity[m.Shapes[i].Row]
		n, mean, squares = n+1, mean.Add(v), squares+v.Dot(v)
	}
	mean = mean.Scale(1 / float64(max(n, 1)))
	if travel := mean.Len() * m.Horizon; n < poll || mean.Dot(mean)*poll < 0.9*squares || travel < kernel.Stoutest*kernel.Lead*m.Typical || travel > m.Room {
		return vec{}
	}
	return s.median(func(i int32) vec { return m.World.Velocity[m.Shapes[i].Row] })
}

// median returns that of the poll, on each axis. There must be enough shapes to fill it, as in a flow.
func (s *Search) median(of func(shape int32) vec) vec {
	var xs, ys [poll]float64
	n := 0
	for i := range s.polled {
		v := of(i)
		xs[n], ys[n], n = v.X, v.Y, n+1
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	return vec{X: xs[poll/2], Y: ys[poll/2]}
}

// Flows says that the search goes with a flow.
func (s *Search) Flows() bool { return s.model.Flow != vec{} }

// portable says that nothing in the search would be left behind, were it carried.
func (s *Search) portable() bool {
	return s.model.Law == law.Rigid && !s.Patched() && !s.meetsWalls()
}

func (s *Search) meetsWalls() bool {
	return slices.ContainsFunc(s.tiling.Tiles, func(t batch.Tile) bool { return len(t.Walls) > 0 })
}

// carry brings the search up to its bodies, and reports whether the coming step's flow takes them near nothing else. If not, a new search must follow.
func (s *Search) carry() bool {
	m := s.model
	forecast := m.Forecast
	if forecast.Flow = s.flow(); forecast.Flow == (vec{}) {
		return false
	}
	m.Expect(forecast)
	s.openKennel()
	s.carried = s.median(func(i int32) vec { return m.CenterOf(m.Shapes[i].Row, m.Shapes[i].Traits).Sub(s.samples[i].Origin) })
	for k := 0; len(m.Obstacles) > 0 && k*kernel.Lanes < len(s.tiling.Slots); k++ {
		if !s.compact(s.bounds[k]) || len(m.ObstaclesIn(s.flowing(s.bounds[k]), 0, s.workers[0].scratch)) > 0 {
			return false
		}
	}
	s.pool.Run(len(s.tiling.Tiles), s.tasks.carry)
	return len(s.Reached()) == 0
}

func (s *Search) carryTile(k, _ int) { s.tiling.Carry(&s.tiling.Tiles[k], s.samples, s.carried) }
