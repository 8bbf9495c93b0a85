package convex

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// A Hit is where a ray or a moving hull first meets a hull.
type Hit struct {
	Distance float64     // travelled
	Point    spatial.Vec // on the hull that was met
	Normal   spatial.Vec // out of that hull
}

// CastRay returns where a ray first enters h at pose, within limit of its origin.
// The direction is a unit vector. A ray that starts inside never enters.
func (h *Hull) CastRay(pose Pose, origin, dir spatial.Vec, limit float64) (Hit, bool) {
	from, along := pose.Undo(origin), pose.Rotation.Undo(dir)
	if h.Radius > 0 && h.Distance(from) < 0 {
		return Hit{}, false
	}
	var normal spatial.Vec
	found := false
	for i, n := range h.Normals {
		closing := -n.Dot(along)
		if closing <= 0 {
			continue
		}
		// Edges that share a corner agree on which side of the ray it lies, so no ray slips between.
		out := n.Scale(h.Radius)
		p, q := h.Points[i].Add(out).Sub(from), h.Points[h.next(i)].Add(out).Sub(from)
		if along.Cross(p) < 0 || along.Cross(q) > 0 {
			continue
		}
		if t := -n.Dot(p) / closing; t >= 0 {
			// A grazing ray divides rounding by rounding; the edge's ends bound the answer.
			tp, tq := along.Dot(p), along.Dot(q)
			if t = min(max(t, min(tp, tq)), max(tp, tq)); t >= 0 && t <= limit {
				limit, normal, found = t, n, true
			}
		}
	}
	if h.Radius > 0 {
		for _, p := range h.Points {
			if t, n, ok := CastRayDisc(p.Sub(from), h.Radius, along, limit); ok {
				limit, normal, found = t, n, true
			}
		}
	}
	if !found {
		return Hit{}, false
	}
	return Hit{limit, origin.Add(dir.Scale(limit)), pose.Rotation.Apply(normal)}, true
}

// CastRayDisc is CastRay for a disc whose centre is measured from the ray's origin.
func CastRayDisc(center spatial.Vec, radius float64, dir spatial.Vec, limit float64) (distance float64, normal spatial.Vec, ok bool) {
	// Working from the closest approach keeps the digits of a small disc far away.
	ahead, aside := dir.Dot(center), dir.Cross(center)
	chord := (radius - aside) * (radius + aside)
	if chord < 0 || ahead <= 0 {
		return 0, normal, false
	}
	chord = math.Sqrt(chord)
	distance = max(ahead-chord, 0)
	if !(distance <= limit) || center.Len() < radius {
		return 0, normal, false
	}
	return distance, dir.Scale(-chord / radius).Sub(dir.Perp().Scale(aside / radius)), true
}

// Cast returns where a, moving from pa along the unit vector dir without turning,
// first touches b, within limit. Hulls that start overlapping hit at distance 0;
// hulls that only touch do so if they are closing.
func Cast(a *Hull, pa Pose, dir spatial.Vec, limit float64, b *Hull, pb Pose) (Hit, bool) {
	// The gap is a convex function of the distance moved, so Newton's method never overshoots.
	start := pa.Position.Sub(pb.Position)
	scale := taxicab(start) + taxicab(a.Points[0]) + taxicab(b.Points[0]) + a.Radius + b.Radius
	tol := float64(16 * rounding * scale)
	moved := 0.0
	for range 100 {
		m := Collide(b, Pose{Rotation: pb.Rotation}, a, Pose{start.Add(dir.Scale(moved)), pa.Rotation})
		gap, closing := m.Gap(), -m.Normal.Dot(dir)
		if gap < -tol || gap <= tol && (moved > 0 || closing > rounding) {
			return Hit{moved, pb.Position.Add(m.touch(tol)), m.Normal}, true
		}
		if moved += gap / closing; !(closing > rounding && moved <= limit) {
			break
		}
	}
	return Hit{}, false
}

// touch returns the nearest point on a, or the middle of a flat contact.
func (m Manifold) touch(tol float64) spatial.Vec {
	p, q := m.Points[0], m.Points[1]
	switch {
	case m.Count == 1 || p.Gap < q.Gap-tol:
		return p.OnA
	case q.Gap < p.Gap-tol:
		return q.OnA
	}
	return p.OnA.Add(q.OnA).Scale(0.5)
}
