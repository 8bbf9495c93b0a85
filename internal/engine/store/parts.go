package store

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/spatial"
)

func (p *Part) setHull(hull convex.Hull) {
	p.Hull, p.Size = hull, hull.Size()
	p.Box, p.Boxy = hull.AsBox()
	p.Center, p.Reach = hull.Circle()
}

// skinned rounds each bare segment by a thousandth of its length. Contacts overlap a little,
// and two bare segments that overlap at all have crossed, with no side to be pushed back to.
func skinned(parts []Part) []Part {
	if !slices.ContainsFunc(parts, func(p Part) bool { return p.Size == 0 }) {
		return parts
	}
	parts = slices.Clone(parts)
	for i := range parts {
		if p := &parts[i]; p.Size == 0 {
			skin := float64(p.Reach / 500)
			p.Hull.Radius, p.Size, p.Reach = skin, skin, p.Reach+skin
		}
	}
	return parts
}

// welded makes one part of each straight run of a chain's segments, so that how finely it is cut costs nothing.
func welded(parts []Part) []Part {
	const longest = 256 // segments; float32 could not place a small body against a far longer part
	var whole []Part
	for first, end := 0, 1; first < len(parts); first, end = end, end+1 {
		for end < min(first+longest, len(parts)) && parts[first].leadsTo(&parts[end]) {
			end++
		}
		if end-first > 1 && whole == nil {
			whole = slices.Clone(parts[:first:first])
		} else if whole == nil {
			continue
		}
		p := parts[first]
		if end-first > 1 {
			p.setHull(convex.NewHull([]spatial.Vec{p.Hull.Points[0], parts[end-1].Hull.Points[1]}, make([]spatial.Vec, 2), p.Hull.Radius))
		}
		whole = append(whole, p)
	}
	if whole == nil {
		return parts
	}
	return whole
}

// leadsTo says that a later segment of the same chain goes on along p's line. Only a chain has several parts.
func (p *Part) leadsTo(q *Part) bool {
	if p.Collider != q.Collider {
		return false
	}
	normal, way := p.Hull.Normals[0], q.Hull.Points[1].Sub(p.Hull.Points[0])
	return normal.Dot(q.Hull.Normals[0]) > 0 && math.Abs(normal.Dot(way)) <= 1e-9*way.Len()
}
