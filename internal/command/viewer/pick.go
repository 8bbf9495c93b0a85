package viewer

import (
	"math"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

// pick returns a hold on the body nearest a point, or the zero hold if none is within reach.
// It asks the view and not the world, which has moved on by the time that a click arrives.
func (v *view) pick(point spatial.Vec, reach float64) (h hold) {
	nearest := math.Inf(1)
	for i := range v.frame.Bodies {
		b := &v.frame.Bodies[i]
		offset := point.Sub(b.Position)
		if !(offset.Len() <= b.Radius+reach) {
			continue
		}
		local := offset.Rotate(-b.Angle)
		for k := range partCount(b) {
			gap, solid := distanceTo(part(b, k), local), isSolid(v.roles[i], k)
			rank := max(gap, 0) // of equals the last wins, which is drawn on top
			if !solid {
				rank = math.Abs(gap) // by its rim, so that it yields to what is inside it
			}
			if gap <= reach && rank <= nearest {
				nearest = rank
				h = hold{body: mark{v.Generation, b.ID}, anchor: local, pullable: solid && b.Type == frame.Dynamic}
			}
		}
	}
	return h
}

// distanceTo returns how far a point is outside an outline; inside, it is negative.
func distanceTo(o frame.Outline, p spatial.Vec) float64 {
	if len(o.Points) == 0 {
		return p.Len() - o.Radius
	}
	toCore, inside := math.Inf(1), len(o.Points) > 2
	a := o.Points[len(o.Points)-1]
	for _, b := range o.Points {
		edge, offset := b.Sub(a), p.Sub(a)
		inside = inside && edge.Cross(offset) >= 0
		if square := edge.Dot(edge); square > 0 {
			offset = offset.Sub(edge.Scale(min(max(offset.Dot(edge)/square, 0), 1)))
		}
		toCore, a = min(toCore, offset.Len()), b
	}
	if inside {
		toCore = -toCore
	}
	return toCore - o.Radius
}
