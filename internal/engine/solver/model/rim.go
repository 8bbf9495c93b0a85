package model

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// A way that rises from a side by more than this, as the sine of its angle, makes a hollow with it.
const hollow = 0.35

// A fitting is a static obstacle among its neighbours, all seen from its origin.
type fitting struct {
	others      []convex.Placed
	exact, near float64 // distances: of shapes that meet but for rounding, and of those that may count as meeting
}

// TraceRim finds an obstacle's neighbours and its rim, unless it has. Most of a large map is never touched, and needs none.
func (m *Model) TraceRim(index int32) {
	if o := &m.Obstacles[index]; o.rimmed != m.periods+1 {
		if o.Kinematic < 0 {
			m.listNeighbours(o)
		}
		o.rimmed, m.Rims[ObstacleForm(index)] = m.periods+1, m.rimOf(index)
	}
}

func (m *Model) rimOf(index int32) (rim kernel.Rim) {
	o := &m.Obstacles[index]
	hull, origin, n := &o.Part.Hull, m.OriginOf(o), len(o.Part.Hull.Points)
	if o.count == 0 || hull.Radius > 0 || n > kernel.RimCorners {
		return rim
	}
	f := fitting{make([]convex.Placed, 0, mostNeighbours), float64(1e-9 * (o.Part.Reach + origin.Len())), float64(crack * o.Part.Reach)}
	for _, near := range m.neighboursOf(o) {
		if other := &m.Obstacles[near.Index]; !near.Is(Near{Index: index}) && other.Matches(o) {
			pose := convex.Pose{Position: other.Pose.Position.Add(m.ShiftOf(near.Image)).Sub(origin), Rotation: other.Pose.Rotation}
			f.others = append(f.others, convex.Placed{Hull: &other.Part.Hull, Pose: pose})
		}
	}
	corner := func(k int) vec { return o.Pose.Rotation.Apply(hull.Points[k%n].Sub(o.Part.Center)) }
	for k := range n {
		f.traceSide(&rim[k], corner(k), corner(k+1))
	}
	for k := range n {
		f.traceCorner(&rim[k], &rim[(k+n-1)%n], corner(k+n-1), corner(k), corner(k+1))
	}
	for k := range n {
		rim[k].Plain += min(rim[k].Plain, rim[(k+1)%n].Plain)
	}
	for k := n; k < len(rim); k++ {
		rim[k] = rim[k-n]
	}
	return rim
}

func (f *fitting) traceSide(j *kernel.Joinery, from, to vec) {
	along := to.Sub(from).Unit()
	out := along.Perp().Neg()
	j.X, j.Y = lane.Narrow(from)
	j.NX, j.NY = lane.Narrow(out)
	// What reaches into a strip just above the side lies on it.
	start, end, low, high := from.Add(along.Scale(8*f.exact)), to.Sub(along.Scale(8*f.exact)), out.Scale(8*f.exact), out.Scale(f.near)
	strip := convex.Hull{Points: []vec{start.Add(low), start.Add(low).Add(high), end.Add(low).Add(high), end.Add(low)}, Normals: []vec{along.Neg(), out, along, out.Neg()}}
	above := convex.Placed{Hull: &strip, Pose: convex.Pose{Rotation: convex.Rotation{Cos: 1}}}
	j.Cover = -1
	for _, other := range f.others {
		if above.Separates(other) || other.Separates(above) {
			continue
		}
		if j.Cover = max(j.Cover, 0); max(other.Distance(from), other.Distance(to)) <= f.exact {
			j.Cover = max(j.Cover, float32(other.Extent(out)-from.Dot(out)))
		}
	}
}

// traceCorner finds a corner plain if all that is near meets it exactly, and makes no hollow with it.
func (f *fitting) traceCorner(j, before *kernel.Joinery, previous, at, next vec) {
	out := at.Sub(previous).Unit().Add(at.Sub(next).Unit()).Unit()
	var onward [2]vec // the ways that are nearest to straight out, on either hand
	for _, other := range f.others {
		if distance := other.Distance(at); distance > f.near {
			continue
		} else if distance > f.exact || other.Hull.Radius > 0 {
			return
		}
		for _, p := range other.Hull.Points {
			way := other.Pose.Apply(p).Sub(at)
			if way.Len() <= 8*f.exact {
				continue
			}
			way = way.Unit()
			rise, riseBefore := way.Dot(lane.Widen(j.NX, j.NY)), way.Dot(lane.Widen(before.NX, before.NY))
			if j.Cover <= 0 && rise > hollow || before.Cover <= 0 && riseBefore > hollow {
				return
			}
			best := &onward[lane.Bit(out.Cross(way) > 0)]
			if max(rise, riseBefore, out.Dot(way)) > kernel.Square && (*best == vec{} || out.Dot(way) > out.Dot(*best)) {
				*best = way
			}
		}
	}
	if onward[0] == (vec{}) || onward[1] == (vec{}) {
		j.OnX, j.OnY = lane.Narrow(onward[0].Add(onward[1]))
		j.Plain = 1
	} else if min(out.Dot(onward[0]), out.Dot(onward[1])) > 0 { // it is buried
		j.OnX, j.OnY = lane.Narrow(out)
		j.Plain = 1
	}
}
