package report

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
	"github.com/scree2d/scree/internal/engine/store"
)

// A sleeper is one shape of a pair on the shelf, as the world has it.
type sleeper struct {
	hull    convex.Hull
	pose    convex.Pose
	center  vec // of mass
	size    float64
	dynamic bool
}

// find looks up a name, unless its body is gone or has been changed. The hull of a plain disc has its point in spare.
func (d *sleeper) find(w *store.World, n model.Name, spare *[1]vec) bool {
	row := w.Row(n.Entity)
	if row < 0 || row >= w.Bodies || w.Flagged.Has(row) || w.RenumberingOf(n.Entity) != nil {
		return false
	}
	d.hull, d.size, d.dynamic = convex.Hull{Points: spare[:], Radius: w.Radius[row]}, w.Radius[row], w.State[row].Flags.Dynamic()
	d.pose = convex.Pose{Position: w.Position[row], Rotation: convex.Rotation{Cos: 1}}
	if d.dynamic {
		d.pose.Position = w.Unwrapped(row)
	}
	if d.center = d.pose.Position; w.Detail[row] == nil {
		return true
	}
	parts := w.Detail[row].Welded
	if d.dynamic {
		parts = w.Detail[row].Skinned
	}
	if uint(n.Part) >= uint(len(parts)) {
		return false
	}
	d.hull, d.size, d.pose.Rotation = parts[n.Part].Hull, model.Thickness(&parts[n.Part]), convex.Turn(w.Angle[row])
	d.center = d.pose.Apply(w.Detail[row].Center)
	return true
}

func (d *sleeper) shift(by vec) {
	d.pose.Position, d.center = d.pose.Position.Add(by), d.center.Add(by)
}

// describeShelved works out the contact of a pair on the shelf, and reports whether it is one.
func (s *Log) describeShelved(held *pairs.Saved) (Contact, bool) {
	m, w := s.model, s.model.World
	var a, b sleeper
	var spare [1]vec
	if !a.find(w, held.A, &spare) || !b.find(w, held.B, &spare) {
		return Contact{}, false
	}
	size := min(a.size, b.size)
	if wall, body := &a, &b; a.dynamic && b.dynamic {
		b.shift(w.Period.Shift(b.pose.Apply(b.hull.Points[0]).Sub(a.pose.Apply(a.hull.Points[0]))))
	} else {
		if a.dynamic {
			wall, body = body, wall
		}
		wall.shift(s.imageShift(held, wall == &a))
		size = body.size
	}
	manifold := convex.Collide(&a.hull, a.pose, &b.hull, b.pose)
	first, second, friction := held.Impulses()
	if first+second == 0 && (!held.Touched() || manifold.Gap() >= kernel.Slop*size) {
		return Contact{}, false
	}
	n, one, two := manifold.Normal, manifold.Points[0], manifold.Points[manifold.Count-1]
	share := float64(store.Bit(two.Gap < one.Gap))
	if first+second > 0 {
		share = second / (first + second)
	}
	point := one.OnA.Add(two.OnA.Sub(one.OnA).Scale(share))
	c := Contact{Key: held.Key, Normal: n, Gap: manifold.Gap()}
	c.Force = n.Scale(first + second).Add(n.Perp().Scale(friction)).Scale(m.Unit / (m.H * m.Weight(m.Substeps-1)))
	if a.dynamic {
		c.ArmA = point.Sub(a.center)
	}
	if b.dynamic {
		c.ArmB = point.Add(n.Scale(c.Gap)).Sub(b.center)
	}
	c.Point, _ = w.Period.Wrap(point, [2]int32{})
	return c, true
}

// imageShift returns the way from a wall's position to the image that a pair has. That of a kinematic body counts from where it is unwrapped.
func (s *Log) imageShift(held *pairs.Saved, first bool) vec {
	w, e := s.model.World, held.B.Entity
	if first {
		e = held.A.Entity
	}
	shift, row := s.model.ShiftOf(held.Image), w.Row(e)
	if w.Kinematics.Has(row) {
		shift = shift.Add(w.Unwrapped(row).Sub(w.Position[row]))
	}
	return shift
}
