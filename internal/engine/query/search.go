package query

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/spatial"
)

// each visits at least the pieces that overlap box.
func (l *layer) each(box spatial.Rect, visit func(Piece)) {
	if l.skims() {
		l.scan(box.Overlaps, func(center spatial.Vec, reach float64) bool { return around(center, reach).Overlaps(box) }, visit)
		return
	}
	tree := &l.larges
	if l.fitsGrid(box) {
		for run := range l.grid.runs(box.Grow(l.margin), l.items) {
			for i := range run {
				if it := &run[i]; it.bounds().Overlaps(box) {
					visit(l.piece(it))
				}
			}
		}
	} else {
		tree = l.tree()
	}
	tree.Each(box, func(i int32) bool {
		if it := &l.items[i]; !it.gone() {
			visit(l.piece(it))
		}
		return true
	})
}

// eachImage is each for all images, and puts the pieces where those are.
func (l *layer) eachImage(box spatial.Rect, visit func(Piece)) {
	eachImage(l.world.Period, l.extent(), box, box.Center(), spatial.Vec{}, func(shift spatial.Vec) {
		l.each(shifted(box, shift), func(p Piece) {
			p.Pose.Position = p.Pose.Position.Sub(shift)
			visit(p)
		})
	})
}

// A lane is the strip that a box stays within as it moves along a unit vector.
type lane struct {
	from, dir spatial.Vec
	width     float64
}

func (n *lane) holds(center spatial.Vec, reach, limit float64) bool {
	d := center.Sub(n.from)
	if reach = (reach + n.width) * (1 + 1e-9); math.Abs(n.dir.Cross(d)) > reach {
		return false
	}
	ahead := n.dir.Dot(d)
	return ahead >= -reach && ahead-limit <= reach
}

// sweep visits at least the pieces that box meets as it moves up to limit along the
// unit vector dir. Each visit returns the limit from then on.
func (l *layer) sweep(box spatial.Rect, dir spatial.Vec, limit float64, visit func(Piece) float64) {
	path, size := swept(box, dir.Scale(limit)), box.Size()
	way := lane{box.Center(), dir, float64((size.X + size.Y) / 2)}
	if l.skims() {
		pages := func(page spatial.Rect) bool {
			return page.Overlaps(path) && way.holds(page.Center(), float64(0.51*page.Size().Len()), limit)
		}
		l.scan(pages, func(center spatial.Vec, reach float64) bool { return way.holds(center, reach, limit) }, func(p Piece) { limit = visit(p) })
		return
	}
	tree := &l.larges
	if l.fitsGrid(path) {
		for run := range l.grid.runs(path.Grow(l.margin), l.items) {
			for i := range run {
				if it := &run[i]; way.holds(it.center, it.reach, limit) {
					limit = visit(l.piece(it))
				}
			}
		}
	} else {
		tree = l.tree()
	}
	tree.Sweep(box, dir, limit, func(i int32) float64 {
		if it := &l.items[i]; !it.gone() {
			limit = visit(l.piece(it))
		}
		return limit
	})
}

// near visits at least the pieces within limit of p. Each visit returns the limit from then on.
func (l *layer) near(p spatial.Vec, limit float64, visit func(Piece) float64) {
	if l.skims() {
		pages := func(page spatial.Rect) bool { return page.Overlaps(around(p, limit)) }
		circles := func(center spatial.Vec, reach float64) bool {
			d, within := center.Sub(p), (limit+reach)*(1+1e-9)
			return d.Dot(d) <= within*within
		}
		l.scan(pages, circles, func(piece Piece) { limit = visit(piece) })
		return
	}
	l.tree().Nearest(p, limit, func(i int32) float64 {
		if it := &l.items[i]; !it.gone() {
			limit = visit(l.piece(it))
		}
		return limit
	})
}

func around(p spatial.Vec, radius float64) spatial.Rect {
	return spatial.Rect{Min: p, Max: p}.Grow(radius)
}

func nowhere() spatial.Rect { return around(spatial.Vec{}, math.Inf(-1)) }

func unturned(position spatial.Vec) convex.Pose {
	return convex.Pose{Position: position, Rotation: convex.Rotation{Cos: 1}}
}

func shifted(box spatial.Rect, by spatial.Vec) spatial.Rect {
	return spatial.Rect{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

func swept(box spatial.Rect, by spatial.Vec) spatial.Rect { return box.Union(shifted(box, by)) }

// widened returns a box that also holds p, unless that is not a number. Its tests are seldom true, so they cost little.
func widened(box spatial.Rect, p spatial.Vec) spatial.Rect {
	if p.X < box.Min.X {
		box.Min.X = p.X
	}
	if p.X > box.Max.X {
		box.Max.X = p.X
	}
	if p.Y < box.Min.Y {
		box.Min.Y = p.Y
	}
	if p.Y > box.Max.Y {
		box.Max.Y = p.Y
	}
	return box
}
