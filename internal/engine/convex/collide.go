package convex

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// Gap returns the least gap of m, which is the signed distance between its hulls.
func (m Manifold) Gap() float64 {
	if m.Count == 2 && m.Points[1].Gap < m.Points[0].Gap {
		return m.Points[1].Gap
	}
	return m.Points[0].Gap
}

// Collide returns the manifold of two hulls, however far apart or deep they are.
// Its normal is the direction of least separation, or the shortest way out;
// discs with one centre part along +y. Where two edges face each other it has
// both ends of the span that they share, even if one end is far from touching.
func Collide(a *Hull, pa Pose, b *Hull, pb Pose) Manifold {
	// Only the difference of the positions is used, so distance from the origin costs no digits.
	shift := pb.Position.Sub(pa.Position)
	var normal, onCore spatial.Vec
	var distance float64
	switch {
	case len(a.Points) == 1 && len(b.Points) == 1:
		onCore = pa.Rotation.Apply(a.Points[0])
		normal, distance = direction(shift.Add(pb.Rotation.Apply(b.Points[0])).Sub(onCore), spatial.V(0, 1))
	case len(a.Points) == 1:
		onCore = pa.Rotation.Apply(a.Points[0])
		normal, distance = b.fromCore(pb.Rotation.Undo(onCore.Sub(shift)))
		normal = pb.Rotation.Apply(normal).Neg()
	case len(b.Points) == 1:
		center := shift.Add(pb.Rotation.Apply(b.Points[0]))
		normal, distance = a.fromCore(pa.Rotation.Undo(center))
		normal = pa.Rotation.Apply(normal)
		onCore = center.Sub(normal.Scale(distance))
	default:
		m := collideCores(a, b, Pose{pa.Rotation.Undo(shift), pb.Rotation.Then(pa.Rotation.inverse())})
		for i, p := range m.Points[:m.Count] {
			m.Points[i] = Point{pa.Apply(p.OnA.Add(m.Normal.Scale(a.Radius))), p.Gap - a.Radius - b.Radius}
		}
		m.Normal = pa.Rotation.Apply(m.Normal)
		return m
	}
	return single(normal, Point{pa.Position.Add(onCore.Add(normal.Scale(a.Radius))), distance - a.Radius - b.Radius})
}

func single(normal spatial.Vec, p Point) Manifold {
	return Manifold{Normal: normal, Count: 1, Points: [2]Point{p}}
}

func (r Rotation) inverse() Rotation { return Rotation{r.Cos, -r.Sin} }

// An edge is two points, in rising order along the contact's Normal.Perp().
type edge [2]spatial.Vec

// collideCores returns the manifold of two cores with edges, in a's frame.
//
// The edge that separates them most and the edge that faces it hold the nearest
// points. Those are either across the first edge, or two corners.
func collideCores(a, b *Hull, bInA Pose) Manifold {
	aInB := Pose{bInA.Undo(spatial.Vec{}), bInA.Rotation.inverse()}
	i, beyondA := a.mostSeparating(b, aInB)
	j, beyondB := b.mostSeparating(a, bInA)
	var normal spatial.Vec
	if beyondB > beyondA {
		normal = bInA.Rotation.Apply(b.Normals[j]).Neg()
		i = a.facing(normal)
	} else {
		normal = a.Normals[i]
		j = b.facing(bInA.Rotation.Undo(normal).Neg())
	}
	ea := edge{a.Points[i], a.Points[a.next(i)]}
	eb := edge{bInA.Apply(b.Points[b.next(j)]), bInA.Apply(b.Points[j])}
	tol := float64(rounding * (taxicab(ea[0]) + taxicab(ea[1]) + taxicab(eb[0]) + taxicab(eb[1]) + taxicab(bInA.Position)))

	across, shared := span(normal, ea, eb, tol)
	if shared && across.Gap() <= max(beyondA, beyondB)+tol {
		return across
	}
	onA, onB := nearestCorners(ea, eb)
	between, distance := direction(onB.Sub(onA), normal)
	switch {
	case shared && across.Gap() <= distance+tol:
		return across
	case distance <= tol:
		return single(normal, Point{onA, distance})
	}
	// Corner to corner, the edges may still face each other, as those of stacked capsules do.
	nearest := Point{onA, distance}
	m, _ := span(between, ea, eb, tol)
	if m.Count < 2 {
		return single(between, nearest)
	}
	near := 0
	if onA == ea[1] {
		near = 1
	}
	m.Points[near] = nearest
	return m
}

// mostSeparating returns the edge of h that the other core lies farthest beyond, and how far.
func (h *Hull) mostSeparating(other *Hull, hInOther Pose) (best int, beyond float64) {
	beyond = math.Inf(-1)
	for i, n := range h.Normals {
		n = hInOther.Rotation.Apply(n)
		on := hInOther.Apply(h.Points[i])
		least := math.Inf(1)
		for _, p := range other.Points {
			least = min(least, n.Dot(p.Sub(on)))
		}
		if least > beyond {
			best, beyond = i, least
		}
	}
	return best, beyond
}

// facing returns the edge whose normal is nearest dir, of the two that meet farthest along it.
func (h *Hull) facing(dir spatial.Vec) int {
	i := h.support(dir)
	before := i - 1
	if i == 0 {
		before = len(h.Points) - 1
	}
	if dir.Dot(h.Normals[before]) > dir.Dot(h.Normals[i]) {
		return before
	}
	return i
}

// span returns the ends of the stretch that two edges share, seen along normal.
// A stretch no wider than tol is one point.
func span(normal spatial.Vec, a, b edge, tol float64) (m Manifold, shared bool) {
	a0, a1 := normal.Cross(a[0]), normal.Cross(a[1])
	b0, b1 := normal.Cross(b[0]), normal.Cross(b[1])
	low, high := max(a0, b0), min(a1, b1)
	if high < low-tol {
		return Manifold{}, false
	}
	m = Manifold{Normal: normal, Count: 2}
	for end, u := range [2]float64{low, high} {
		onA, onB := a.at(u, a0, a1, end, tol), b.at(u, b0, b1, end, tol)
		m.Points[end] = Point{onA, normal.Dot(onB.Sub(onA))}
	}
	if high-low > tol {
		return m, true
	}
	if m.Points[1].Gap < m.Points[0].Gap {
		return single(normal, m.Points[1]), true
	}
	return single(normal, m.Points[0]), true
}

// at returns the point of e at u, where its ends are at u0 and u1.
// An edge seen end on has no such point, and gives the named end.
func (e *edge) at(u, u0, u1 float64, end int, tol float64) spatial.Vec {
	switch {
	case u1-u0 <= tol:
		return e[end]
	case u <= u0:
		return e[0]
	case u >= u1:
		return e[1]
	}
	return e[0].Add(e[1].Sub(e[0]).Scale((u - u0) / (u1 - u0)))
}

func nearestCorners(a, b edge) (onA, onB spatial.Vec) {
	least := math.Inf(1)
	for _, p := range a {
		for _, q := range b {
			if d := q.Sub(p); d.Dot(d) < least {
				onA, onB, least = p, q, d.Dot(d)
			}
		}
	}
	return onA, onB
}
