package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/spatial"
)

// A nearObstacle is an obstacle, shifted by some periods.
type nearObstacle struct {
	index int32
	image [2]int32
}

// obstaclesIn lists in wk.near the obstacles whose boxes overlap a box. It stops early past limit.
func (s *Solver) obstaclesIn(box spatial.Rect, limit int, wk *worker) []nearObstacle {
	wk.near = wk.near[:0]
	for k, tree := range [...]*bvh.Tree{&s.fixed, &s.moving} {
		if tree.Len() == 0 {
			continue
		}
		all, size := tree.Bounds(), s.world.Period.Size
		x0, x1 := images(box.Min.X-all.Max.X, box.Max.X-all.Min.X, size.X)
		y0, y1 := images(box.Min.Y-all.Max.Y, box.Max.Y-all.Min.Y, size.Y)
		for x := x0; x <= x1; x++ {
			for y := y0; y <= y1 && len(wk.near) <= limit; y++ {
				image := [2]int32{int32(x), int32(y)}
				shift := s.shiftOf(image)
				tree.Each(spatial.Rect{Min: box.Min.Sub(shift), Max: box.Max.Sub(shift)}, func(i int32) bool {
					wk.near = append(wk.near, nearObstacle{i + int32(k*s.statics), image})
					return len(wk.near) <= limit
				})
			}
		}
	}
	return wk.near
}

// images returns the whole periods from low to high. Scenery that spans very many repeats
// only its middle ones.
func images(low, high, period float64) (first, last int64) {
	if period == 0 {
		return 0, 0
	}
	const most = 16
	low, high = math.Ceil(low/period), math.Floor(high/period)
	if mid := math.Floor((low + high) / 2); high-low > 2*most {
		low, high = mid-most, mid+most
	}
	return int64(max(low, math.MinInt32)), int64(min(high, math.MaxInt32))
}

func boxOf(c grid.Circle) spatial.Rect {
	return spatial.Rect{Min: vec{X: c.X - c.R, Y: c.Y - c.R}, Max: vec{X: c.X + c.R, Y: c.Y + c.R}}
}

// findWalls lists the contacts with obstacles of a tile's bodies. Neighbouring slots
// are near each other, so they ask the trees together, and split up if much is found.
func (s *Solver) findWalls(t *tile, wk *worker) {
	for slot := t.first; slot < t.end && len(s.obstacles) > 0; slot += kernel.Lanes {
		s.findWallsOf(slot, min(slot+kernel.Lanes, t.end), s.bounds[slot/kernel.Lanes], wk)
	}
}

func (s *Solver) findWallsOf(first, end int32, box spatial.Rect, wk *worker) {
	const few = 3
	if box.Min.X > box.Max.X {
		return
	}
	// In a periodic world, neighbours may be many periods apart when unwrapped.
	if size := box.Size(); max(size.X, size.Y) < 4*s.room && len(s.obstaclesIn(box, few, wk)) <= few {
		for slot := first; slot < end && len(wk.near) > 0; slot++ {
			for i, last := s.membersOf(slot); i < last; i++ {
				s.linkWalls(s.placed[i], s.circles[i], wk)
			}
		}
	} else if mid := (first + end) / 2; mid > first {
		s.findWallsOf(first, mid, s.boundsOf(first, mid), wk)
		s.findWallsOf(mid, end, s.boundsOf(mid, end), wk)
	} else {
		for i, last := s.membersOf(first); i < last; i++ {
			s.obstaclesIn(boxOf(s.circles[i]), s.pairLimit(), wk)
			s.linkWalls(s.placed[i], s.circles[i], wk)
		}
	}
}

// boundsOf returns the box round the circles of the bodies in some slots.
func (s *Solver) boundsOf(first, end int32) spatial.Rect {
	box := spatial.Rect{Min: vec{X: math.Inf(1), Y: math.Inf(1)}, Max: vec{X: math.Inf(-1), Y: math.Inf(-1)}}
	for slot := first; slot < end; slot++ {
		for i, last := s.membersOf(slot); i < last; i++ {
			box = box.Union(boxOf(s.circles[i]))
		}
	}
	return box
}

// membersOf returns the solid members of the body whose record is in a slot.
func (s *Solver) membersOf(slot int32) (first, end int32) {
	sp := &s.spots[slot]
	if sp.traits&(leading|hollow) != leading {
		return 0, 0
	}
	end = sp.member + 1
	for sp.traits&quirky != 0 && int(end) < len(s.members) && s.members[end].traits&leading == 0 {
		end++
	}
	return sp.member, end
}

// linkWalls lists the contacts between a slot, which stays within c, and the obstacles in wk.near.
func (s *Solver) linkWalls(slot int32, c grid.Circle, wk *worker) {
	p := &wk.packer
	for _, near := range wk.near {
		o := &s.obstacles[near.index]
		center := vec{X: c.X, Y: c.Y}.Sub(s.shiftOf(near.image))
		if o.part.Hull.Distance(o.pose.Undo(center)) > c.R+s.marginOf(o) || p.size() > s.pairLimit() {
			continue
		}
		sp := &s.spots[slot]
		m := &s.members[sp.member]
		part := s.partOf(m, &wk.discs[0])
		if part.Filter.Ignores(o.part.Filter) || sp.traits&jointed != 0 && s.joinedApart(m.entity, o.entity) {
			continue
		}
		kind, size := exactWalls, thickness(part)
		if suitsKernel(part, size) && suitsKernel(o.part, size) && !s.sweepsWall(slot, o, size) &&
			(o.driver < 0 || s.drivers[o.driver].reach < unequal*size) {
			kind = boxWalls - int(bit(sp.traits&round != 0))
		}
		p.lists[kind] = append(p.lists[kind], link{a: slot, b: ^near.index, ua: p.touch(sp.body), id: -1, image: near.image})
	}
}

func (s *Solver) sweepsWall(slot int32, o *obstacle, size float64) bool {
	v := s.velocityOf(slot)
	if o.driver >= 0 {
		a := s.driverAnchor(o.driver)
		v = v.Sub(widen(a.vx, a.vy))
	}
	return s.outruns(v, sweptWall*size)
}
