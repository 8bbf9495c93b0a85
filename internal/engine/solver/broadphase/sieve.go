package broadphase

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// The grid knows shapes only by their circles. The sieve drops the pairs whose true outlines cannot meet on their leashes.

// A sieve is one goroutine's batches.
type sieve [8]kernel.SieveBatch

// sift keeps of some links between dynamic shapes those that may meet.
func (s *Search) sift(links []batch.Link, method kernel.Method, batches *sieve) []batch.Link {
	m, slots, kept := s.model, s.tiling.Slots, 0
	if !m.Detailed {
		return links
	}
	tables := kernel.Sieve{Stances: s.stances, Hulls: m.Hulls[min(int(m.FormOf(0)), len(m.Hulls)):]}
	for rest := links; len(rest) > 0; {
		some := rest[:min(len(rest), len(batches)*kernel.Lanes)]
		used := batches[:(len(some)+kernel.Lanes-1)/kernel.Lanes]
		last := &used[len(used)-1]
		last.A, last.B = kernel.Ints{}, kernel.Ints{} // spare lanes must name a shape
		for k := range some {
			l, b, i := &some[k], &used[k/kernel.Lanes], k%kernel.Lanes
			sa, sb := &slots[l.A], &slots[l.B]
			way := sb.Origin.Sub(sa.Origin)
			if m.Periodic {
				way = way.Add(m.ShiftOf(l.Image))
			}
			b.A[i], b.B[i], b.OX[i], b.OY[i], b.Count = sa.Shape, sb.Shape, float32(way.X), float32(way.Y), int32(i+1)
		}
		switch method {
		case kernel.OfQuads:
			s.grid.Kernels.SiftQuads(used, &tables)
		case kernel.OfHulls:
			s.grid.Kernels.SiftHulls(used, &tables)
		default:
			s.grid.Kernels.SiftBoxes(used, &tables)
		}
		for n := range used {
			for i := range lane.Each(used[n].Near) {
				links[kept], kept = some[n*kernel.Lanes+int(i)], kept+1
			}
		}
		rest = rest[len(some):]
	}
	return links[:kept]
}

// clears says that a shape that is Detailed, with some circle, cannot come within margin of an obstacle.
func (s *Search) clears(slot int32, part *store.Part, center vec, o *model.Obstacle, margin float64) bool {
	shape := s.tiling.Slots[slot].Shape
	st, box := &s.stances[shape], &s.model.Boxes[s.model.FormOf(shape)]
	turn := convex.Rotation{Cos: float64(st.Cos), Sin: float64(st.Sin)}.Then(convex.Rotation{Cos: float64(box.Cos), Sin: -float64(box.Sin)})
	gap := convex.Collide(&part.Hull, model.PoseAbout(center, turn, part.Center), &o.Part.Hull, o.Pose).Gap()
	return gap+part.Hull.Radius > float64(st.Margin)+margin
}
