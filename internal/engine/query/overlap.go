package query

import (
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
	// Corners that are absurdly far off would cost the near sides their digits.
	scene, found := spatial.Rect{}, false
	for _, l := range x.layers(w) {
		switch {
		case len(l.items) == 0:
		case found:
			scene = scene.Union(l.bounds)
		default:
			scene, found = l.bounds, true
		}
	}
	scene = scene.Grow(float64(1000 * scene.Size().Len()))
	rect.Min.X, rect.Max.X = trim(rect.Min.X, rect.Max.X, scene.Min.X, scene.Max.X, w.Period.Min.X, w.Period.Size.X)
	rect.Min.Y, rect.Max.Y = trim(rect.Min.Y, rect.Max.Y, scene.Min.Y, scene.Max.Y, w.Period.Min.Y, w.Period.Size.Y)
	size := rect.Size()
	if !found || !(size.X >= 0 && size.Y >= 0 && size.IsFinite()) {
		return dst
	}
	const thin = 1e-100
	points, normals := [4]spatial.Vec{{}, {X: size.X}, size, {Y: size.Y}}, [4]spatial.Vec{}
	probe := convex.Hull{Points: points[:1]}
	switch {
	case min(size.X, size.Y) > thin:
		probe = convex.NewHull(points[:], normals[:], 0)
	case max(size.X, size.Y) > thin:
		points[1] = size
		probe = convex.NewHull(points[:2], normals[:2], 0)
	}
	return tidy(x.overlap(w, dst, len(dst), &probe, unturned(rect.Min), rect, f), len(dst))
}

// trim cuts an interval down to the scene, or to one period.
func trim(low, high, sceneLow, sceneHigh, periodLow, period float64) (from, to float64) {
	switch {
	case period == 0:
		return max(low, sceneLow), min(high, sceneHigh)
	case high-low > period:
		return periodLow, periodLow + period
	}
	return low, high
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
	for _, l := range x.layers(w) {
		eachImage(w.Period, l.bounds, box, box.Center(), spatial.Vec{}, func(shift spatial.Vec) {
			l.each(shifted(box, shift), func(it *item) {
				if !f.sees(l, it) {
					return
				}
				if hit := l.separation(it, probe, pose, shift); hit.Distance <= 0 {
					dst = keep(dst, from, hit)
				}
			})
		})
	}
	return dst
}

// separation returns the signed distance from an item to the probe's shifted image.
func (l *layer) separation(it *item, probe *convex.Hull, pose convex.Pose, shift spatial.Vec) Hit {
	var spare [1]spatial.Vec
	hull, at := l.hull(it, &spare)
	pose.Position = pose.Position.Add(shift)
	m := convex.Collide(&hull, at, probe, pose)
	nearest := m.Points[0]
	if m.Gap() < nearest.Gap {
		nearest = m.Points[1]
	}
	return Hit{it.entity, l.collider(it), nearest.Gap, nearest.OnA.Sub(shift), m.Normal}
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
