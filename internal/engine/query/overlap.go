package query

import (
	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// OverlapCircle appends the colliders within radius of center. A point has radius 0.
func (x *Index) OverlapCircle(w *store.World, dst []Hit, center spatial.Vec, radius float64, f *Filter) []Hit {
	var origin [1]spatial.Vec
	probe := convex.Hull{Points: origin[:], Radius: radius}
	return tidy(x.overlap(w, dst, len(dst), &probe, unturned(center), nearBox(w.Period, center, radius), f), len(dst))
}

// OverlapRect appends the colliders that overlap rect, which may be boundless.
func (x *Index) OverlapRect(w *store.World, dst []Hit, rect spatial.Rect, f *Filter) []Hit {
	rect.Min.X, rect.Max.X = trim(rect.Min.X, rect.Max.X, w.Period.Min.X, w.Period.Size.X)
	rect.Min.Y, rect.Max.Y = trim(rect.Min.Y, rect.Max.Y, w.Period.Min.Y, w.Period.Size.Y)
	if !(rect.Min.X <= rect.Max.X && rect.Min.Y <= rect.Max.Y) {
		return dst
	}
	from := len(dst)
	x.each(w, rect, f, func(p Piece, shift spatial.Vec) {
		// Corners that are absurdly far off would cost the near sides their digits.
		reach := p.Radius
		if p.Detail != nil {
			reach = p.Detail.Reach
		}
		near := around(p.Pose.Position.Sub(shift), float64(1e6*reach))
		low, high := spatial.V(max(rect.Min.X, near.Min.X), max(rect.Min.Y, near.Min.Y)), spatial.V(min(rect.Max.X, near.Max.X), min(rect.Max.Y, near.Max.Y))
		var points, normals [4]spatial.Vec
		probe := rectangle(high.Sub(low), &points, &normals)
		if hit := separation(&p, &probe, unturned(low), shift); hit.Distance <= 0 {
			dst = keep(dst, from, hit)
		}
	})
	return tidy(dst, from)
}

// rectangle returns the hull from the origin to a corner, which may be a line or a point.
func rectangle(size spatial.Vec, points, normals *[4]spatial.Vec) convex.Hull {
	const thin = 1e-100
	switch {
	case min(size.X, size.Y) > thin:
		*points, *normals = [4]spatial.Vec{{}, {X: size.X}, size, {Y: size.Y}}, [4]spatial.Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}
		return convex.Hull{Points: points[:], Normals: normals[:]}
	case max(size.X, size.Y) > thin:
		points[1] = size
		return convex.NewHull(points[:2], normals[:2], 0)
	}
	return convex.Hull{Points: points[:1]}
}

// trim cuts an interval down to where shapes can be, or to one period.
func trim(low, high, periodLow, period float64) (from, to float64) {
	if period > 0 && high-low > period {
		return periodLow, periodLow + period
	}
	return max(low, -4*store.MaxCoordinate), min(high, 4*store.MaxCoordinate)
}

// OverlapShape appends the colliders that overlap shape at pose.
func (x *Index) OverlapShape(w *store.World, dst []Hit, shape spatial.Shape, pose convex.Pose, f *Filter) []Hit {
	from := len(dst)
	var o outline
	for i, p := range shape.AllPoints() {
		if probe, ok := o.add(shape, i, p); ok {
			dst = x.overlap(w, dst, from, &probe, pose, probe.Bounds(pose), f)
		}
	}
	if probe, ok := o.finish(shape); ok {
		dst = x.overlap(w, dst, from, &probe, pose, probe.Bounds(pose), f)
	}
	return tidy(dst, from)
}

// overlap keeps in dst[from:] what the probe overlaps within box.
func (x *Index) overlap(w *store.World, dst []Hit, from int, probe *convex.Hull, pose convex.Pose, box spatial.Rect, f *Filter) []Hit {
	x.each(w, box, f, func(p Piece, shift spatial.Vec) {
		if hit := separation(&p, probe, pose, shift); hit.Distance <= 0 {
			dst = keep(dst, from, hit)
		}
	})
	return dst
}

// each visits at least the pieces that a filter sees, and that box overlaps when it is shifted by whole periods.
func (x *Index) each(w *store.World, box spatial.Rect, f *Filter, visit func(p Piece, shift spatial.Vec)) {
	var room [kinds]*layer
	for _, l := range x.seen(w, f, &room) {
		eachImage(w.Period, l.extent(), box, box.Center(), spatial.Vec{}, func(shift spatial.Vec) {
			l.each(shifted(box, shift), func(p Piece) {
				if f.sees(&p) {
					visit(p, shift)
				}
			})
		})
	}
}

// separation returns the signed distance from a piece to the probe's shifted image.
func separation(p *Piece, probe *convex.Hull, pose convex.Pose, shift spatial.Vec) Hit {
	var spare [1]spatial.Vec
	hull := p.Hull(&spare)
	pose.Position = pose.Position.Add(shift)
	m := convex.Collide(&hull, p.Pose, probe, pose)
	nearest := m.Points[0]
	if m.Gap() < nearest.Gap {
		nearest = m.Points[1]
	}
	return Hit{ecs.Entity(p.Entity), p.collider(), nearest.Gap, nearest.OnA.Sub(shift), m.Normal}
}

// An outline turns a shape's points into its hulls, one at a time, on the caller's stack.
type outline struct {
	points, normals [spatial.MaxPolygonPoints]spatial.Vec
	count           int
	first           spatial.Vec
}

// add takes point i, and returns the link of a chain that it ends.
func (o *outline) add(shape spatial.Shape, i int, p spatial.Vec) (convex.Hull, bool) {
	if kind := shape.Kind(); kind != spatial.KindChain && kind != spatial.KindLoop {
		o.points[i], o.count = p, i+1
		return convex.Hull{}, false
	}
	o.points[0], o.points[1] = o.points[1], p
	if i == 0 {
		o.first = p
		return convex.Hull{}, false
	}
	return convex.NewHull(o.points[:2], o.normals[:2], shape.Radius()), true
}

// finish returns the hull that needs every point: a convex shape's, or a loop's last link.
func (o *outline) finish(shape spatial.Shape) (convex.Hull, bool) {
	switch {
	case shape.Kind() == spatial.KindLoop:
		return o.add(shape, 1, o.first)
	case o.count == 0:
		return convex.Hull{}, false
	case o.count == 1:
		return convex.Hull{Points: o.points[:1], Radius: shape.Radius()}, true
	}
	return convex.NewHull(o.points[:o.count], o.normals[:o.count], shape.Radius()), true
}
