package convex

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// Hulls returns the convex pieces of s: one, or one for each segment of a chain.
// A bad shape has none. This is the one function here that allocates.
func Hulls(s spatial.Shape) []Hull {
	points := s.Points()
	switch s.Kind() {
	case spatial.KindCircle:
		return []Hull{{Points: points, Radius: s.Radius()}}
	case spatial.KindCapsule, spatial.KindSegment, spatial.KindPolygon:
		return []Hull{NewHull(points, make([]spatial.Vec, len(points)), s.Radius())}
	case spatial.KindLoop:
		points = append(points, points[0])
	case spatial.KindChain:
	default:
		return nil
	}
	hulls := make([]Hull, len(points)-1)
	normals := make([]spatial.Vec, 2*len(hulls))
	for i := range hulls {
		hulls[i] = NewHull(points[i:i+2:i+2], normals[2*i:2*i+2:2*i+2], s.Radius())
	}
	return hulls
}

// NewHull returns the hull of two or more distinct points in convex, counter-clockwise
// order. It fills normals, which is as long as points, and keeps both.
func NewHull(points, normals []spatial.Vec, radius float64) Hull {
	h := Hull{Points: points, Normals: normals, Radius: radius}
	for i, p := range points {
		normals[i] = p.Sub(points[h.next(i)]).Unit().Perp()
	}
	return h
}

// next returns the index of the point after point i.
func (h *Hull) next(i int) int {
	if i+1 == len(h.Points) {
		return 0
	}
	return i + 1
}

// AsBox returns the core as a box, if it is a point, a segment (which lies along
// the box's x axis) or a rectangle.
func (h *Hull) AsBox() (Box, bool) {
	p := h.Points
	switch len(p) {
	case 1:
		return Box{Pose: Pose{p[0], Rotation{Cos: 1}}}, true
	case 2:
		return boxOf(p[0].Add(p[1]).Scale(0.5), p[1].Sub(p[0]), 0), true
	case 4:
		x, y := p[1].Sub(p[0]), p[3].Sub(p[0])
		box := boxOf(p[0].Add(p[2]).Scale(0.5), x, y.Len())
		if box.Half.Y > box.Half.X {
			// The longer side gives the truer direction.
			axis := y.Unit()
			box.Rotation = Rotation{axis.Y, 0 - axis.X}
		}
		tol := float64(1e-9*min(box.Half.X, box.Half.Y)) + float64(rounding*(taxicab(p[0])+taxicab(p[2])))
		for _, corner := range p {
			if c := box.Undo(corner); math.Abs(math.Abs(c.X)-box.Half.X) > tol || math.Abs(math.Abs(c.Y)-box.Half.Y) > tol {
				return Box{}, false
			}
		}
		return box, true
	}
	return Box{}, false
}

func boxOf(center, side spatial.Vec, height float64) Box {
	axis := side.Unit()
	return Box{Pose{center, Rotation{axis.X, axis.Y}}, spatial.V(side.Len(), height).Scale(0.5)}
}

// rounding is the relative error that a few float64 operations may leave.
const rounding = 0x1p-49

// taxicab is a cheap measure of v, between 1 and √2 times its length.
func taxicab(v spatial.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// Circle returns the least circle that holds h.
func (h *Hull) Circle() (center spatial.Vec, reach float64) {
	if box, ok := h.AsBox(); ok {
		center = box.Position
	} else {
		center = h.Points[0].Add(leastCircle(h.Points))
	}
	for _, p := range h.Points {
		reach = max(reach, p.Sub(center).Len())
	}
	return center, reach + h.Radius
}

// leastCircle returns the centre of the least circle round points, measured from
// the first. A point outside the circle of those before it must lie on the new one.
func leastCircle(points []spatial.Vec) (center spatial.Vec) {
	var reach float64
	// A prime stride scatters the points; taken in order round the hull they are the worst case.
	at := func(i int) spatial.Vec { return points[i*617%len(points)].Sub(points[0]) }
	outside := func(p spatial.Vec) bool { return p.Sub(center).Len() > reach*(1+1e-12) }
	for i := range points {
		a := at(i)
		if !outside(a) {
			continue
		}
		center, reach = a, 0
		for j := range i {
			u := at(j).Sub(a)
			if !outside(at(j)) {
				continue
			}
			center, reach = a.Add(u.Scale(0.5)), float64(u.Len()/2)
			for k := range j {
				if v := at(k).Sub(a); outside(at(k)) && u.Cross(v) != 0 {
					offset := u.Scale(v.Dot(v)).Sub(v.Scale(u.Dot(u))).Perp().Scale(0.5 / u.Cross(v))
					center, reach = a.Add(offset), offset.Len()
				}
			}
		}
	}
	return center
}

// Size returns half the least width of h.
func (h *Hull) Size() float64 {
	if len(h.Points) <= 2 {
		return h.Radius
	}
	least := math.Inf(1)
	for i, n := range h.Normals {
		width := 0.0
		for _, p := range h.Points {
			width = max(width, n.Dot(h.Points[i].Sub(p)))
		}
		least = min(least, width)
	}
	return float64(least/2) + h.Radius
}

// Bounds returns the least rectangle that holds h at pose.
func (h *Hull) Bounds(pose Pose) spatial.Rect {
	p := pose.Rotation.Apply(h.Points[0])
	r := spatial.Rect{Min: p, Max: p}
	for _, p := range h.Points[1:] {
		p = pose.Rotation.Apply(p)
		r = r.Union(spatial.Rect{Min: p, Max: p})
	}
	r = r.Grow(h.Radius)
	return spatial.Rect{Min: r.Min.Add(pose.Position), Max: r.Max.Add(pose.Position)}
}

// Extent returns the greatest dir·x over the points x of h at pose.
func (h *Hull) Extent(pose Pose, dir spatial.Vec) float64 {
	local := pose.Rotation.Undo(dir)
	return dir.Dot(pose.Position) + local.Dot(h.Points[h.support(local)]) + float64(h.Radius*dir.Len())
}

// support returns the index of the point farthest along dir.
func (h *Hull) support(dir spatial.Vec) int {
	best, farthest := 0, dir.Dot(h.Points[0])
	for i := 1; i < len(h.Points); i++ {
		if d := dir.Dot(h.Points[i]); d > farthest {
			best, farthest = i, d
		}
	}
	return best
}

// Distance returns the distance from the surface of h to a point in its frame,
// negative inside.
func (h *Hull) Distance(local spatial.Vec) float64 {
	if len(h.Points) == 1 {
		return local.Sub(h.Points[0]).Len() - h.Radius
	}
	_, distance := h.fromCore(local)
	return distance - h.Radius
}

// fromCore returns the outward direction and signed distance from a core with edges
// to p. The nearest feature is always part of the edge whose line p is farthest beyond.
func (h *Hull) fromCore(p spatial.Vec) (normal spatial.Vec, distance float64) {
	best := 0
	distance = math.Inf(-1)
	for i, n := range h.Normals {
		if d := n.Dot(p.Sub(h.Points[i])); d > distance {
			best, distance = i, d
		}
	}
	normal = h.Normals[best]
	if distance < 0 && len(h.Points) > 2 {
		return normal, distance
	}
	offset := p.Sub(h.Points[best])
	if normal.Cross(offset) >= 0 {
		if offset = p.Sub(h.Points[h.next(best)]); normal.Cross(offset) <= 0 {
			return normal, distance
		}
	}
	return direction(offset, normal)
}

// direction splits v into a unit vector and a length, using fallback if v has none.
func direction(v, fallback spatial.Vec) (unit spatial.Vec, length float64) {
	if length = v.Len(); length > 1e-150 {
		return spatial.V(v.X/length, v.Y/length), length
	}
	return fallback, length
}
