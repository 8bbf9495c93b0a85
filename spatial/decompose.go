package spatial

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxOutlinePoints bounds Decompose, whose work grows as the square.
const maxOutlinePoints = 10000

// Decompose splits a simple outline of up to 10,000 corners, in either winding,
// into convex polygons that tile it. A convex outline gives one part, and each
// concave corner adds at most two, unless a part would pass [MaxPolygonPoints].
// An error wraps [ErrShape].
func Decompose(outline ...Vec) ([]Shape, error) {
	parts, err := decompose(slices.Clone(outline))
	if err != nil {
		return nil, fmt.Errorf("%w: outline: %w", ErrShape, err)
	}
	return parts, nil
}

func decompose(points []Vec) ([]Shape, error) {
	if err := checkPoints(points); err != nil {
		return nil, err
	}
	points, err := mendOutline(points, maxOutlinePoints)
	if err != nil {
		return nil, err
	}
	m := newMesh(points)
	if !m.clipEars() {
		return nil, errors.New("too thin to split")
	}
	m.mergeFaces()

	var parts []Shape
	for first := range m.edges {
		if m.edges[first].gone {
			continue
		}
		var corners []Vec
		for e := first; !m.edges[e].gone; e = m.edges[e].next {
			corners = append(corners, m.edges[e].from)
			m.edges[e].gone = true
		}
		if parts, err = appendConvex(parts, corners); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// appendConvex appends a convex face, halved until each piece is within the limit of corners.
func appendConvex(parts []Shape, corners []Vec) ([]Shape, error) {
	if half := len(corners) / 2; len(corners) > MaxPolygonPoints {
		parts, err := appendConvex(parts, slices.Clone(corners[:half+1]))
		if err != nil {
			return nil, err
		}
		return appendConvex(parts, slices.Concat(corners[half:], corners[:1]))
	}
	corners, err := mendPolygon(corners)
	switch {
	case errors.Is(err, errNoArea):
		return parts, nil
	case err != nil:
		return nil, err
	}
	return append(parts, Shape{kind: KindPolygon, points: corners}), nil
}

// A mesh is an outline cut into faces, each a counter-clockwise ring of edges.
// The outline's own edges come first, and then both sides of each cut, in pairs.
type mesh struct {
	edges   []meshEdge
	corners int
	tol     float64
}

type meshEdge struct {
	from       Vec
	prev, next int
	gone       bool
}

func newMesh(points []Vec) *mesh {
	n := len(points)
	m := &mesh{edges: make([]meshEdge, n, 3*n), corners: n, tol: tolerance(points)}
	for i, p := range points {
		m.edges[i] = meshEdge{from: p, prev: (i + n - 1) % n, next: (i + 1) % n}
	}
	return m
}

func (m *mesh) link(a, b int) { m.edges[a].next, m.edges[b].prev = b, a }

// to returns the point where edge e ends.
func (m *mesh) to(e int) Vec { return m.edges[m.edges[e].next].from }

// clipEars cuts the outline into triangles, shortest cut first since that avoids slivers.
func (m *mesh) clipEars() bool {
	ring := make([]int, m.corners) // the edges of the face still to cut
	cost := make([]float64, m.corners)
	for i := range ring {
		ring[i], cost[i] = i, m.earCost(i)
	}
	for len(ring) > 3 {
		i := slices.Index(cost, slices.Min(cost))
		if math.IsInf(cost[i], 1) {
			// A clipped corner may have been all that blocked a distant ear.
			for j, e := range ring {
				cost[j] = m.earCost(e)
			}
			if math.IsInf(slices.Min(cost), 1) {
				return false
			}
			continue
		}
		before, after := (i+len(ring)-1)%len(ring), (i+1)%len(ring)
		ring[before] = m.clip(ring[i])
		cost[before], cost[after] = m.earCost(ring[before]), m.earCost(ring[after])
		ring, cost = slices.Delete(ring, i, i+1), slices.Delete(cost, i, i+1)
	}
	return true
}

// earCost returns the length of the cut that takes off the corner where edge e
// starts, or +Inf if that cut would leave the outline.
func (m *mesh) earCost(e int) float64 {
	prev, next := m.edges[e].prev, m.edges[e].next
	a, b, c := m.edges[prev].from, m.edges[e].from, m.edges[next].from
	length := c.Sub(a).Len()
	if turn(a, b, c) <= 0 || distanceToSegment(b, a, c) <= m.tol/2 {
		return math.Inf(1)
	}
	for other := m.edges[next].next; other != prev; other = m.edges[other].next {
		p := m.edges[other].from
		if turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && (turn(c, a, p) >= 0 || distanceToSegment(p, c, a) <= m.tol/2) {
			return math.Inf(1)
		}
	}
	return length
}

// clip cuts off the corner where edge e starts, and returns the edge that bridges the gap.
func (m *mesh) clip(e int) int {
	prev, next := m.edges[e].prev, m.edges[e].next
	bridge, back := len(m.edges), len(m.edges)+1
	m.edges = append(m.edges, meshEdge{from: m.edges[prev].from}, meshEdge{from: m.edges[next].from})
	m.link(m.edges[prev].prev, bridge)
	m.link(bridge, next)
	m.link(e, back)
	m.link(back, prev)
	return bridge
}

// mergeFaces undoes each cut whose two faces make a convex one (Hertel and Mehlhorn), longest first.
func (m *mesh) mergeFaces() {
	var cuts []int
	for e := m.corners; e < len(m.edges); e += 2 {
		cuts = append(cuts, e)
	}
	length := func(e int) float64 { return m.to(e).Sub(m.edges[e].from).Len() }
	slices.SortStableFunc(cuts, func(a, b int) int { return cmp.Compare(length(b), length(a)) })
	for _, e := range cuts {
		a, b := m.edges[e], m.edges[e+1]
		if m.convex(a.prev, b.next) && m.convex(b.prev, a.next) {
			m.link(a.prev, b.next)
			m.link(b.prev, a.next)
			m.edges[e].gone, m.edges[e+1].gone = true, true
		}
	}
}

// convex reports whether going along edge in and then edge out turns left, or
// runs so straight that mending will drop the corner.
func (m *mesh) convex(in, out int) bool {
	corner := [...]Vec{m.edges[in].from, m.edges[out].from, m.to(out)}
	return turn(corner[0], corner[1], corner[2]) > 0 ||
		distanceToSegment(corner[1], corner[0], corner[2]) <= tolerance(corner[:])/2
}
