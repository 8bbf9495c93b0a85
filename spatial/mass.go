package spatial

import (
	"math"

	"github.com/scree2d/scree/internal/engine/detmath"
)

// MassProperties returns the mass in kg, the centre of mass, and the inertia about
// that centre in kg·m², for a density in kg/m². Rounded parts are counted exactly.
//
// Segments and chains have no mass, and their centre is the middle of their bounds.
// A rounded chain weighs as one capsule for each segment. A bad shape gives zeros.
func (s Shape) MassProperties(density float64) (mass float64, center Vec, inertia float64) {
	if s.kind == KindCircle {
		if s.points != nil {
			center = s.points[0]
		}
		rr := float64(s.radius * s.radius)
		mass = float64(density * math.Pi * rr)
		return mass, center, float64(mass * rr / 2)
	}
	bounds := s.Bounds()
	m := moments{origin: bounds.Center()}
	switch s.kind {
	case KindCapsule, KindPolygon:
		m.addRounded(s.points, s.radius)
	case KindLoop:
		m.addRounded([]Vec{s.points[len(s.points)-1], s.points[0]}, s.radius)
		fallthrough
	case KindChain:
		for i := range len(s.points) - 1 {
			m.addRounded(s.points[i:i+2], s.radius)
		}
	default:
	}
	if m.area == 0 {
		return 0, m.origin, 0
	}
	offset := Vec{m.first.X / m.area, m.first.Y / m.area}
	if offset.Len() < 1e-14*bounds.Size().Len() {
		offset = Vec{} // so that a symmetric shape is centred exactly
	}
	second := m.second - float64(m.area*offset.Dot(offset))
	return float64(density * m.area), m.origin.Add(offset), float64(density * second)
}

// moments sums ∫dA, ∫r dA and ∫r² dA, with r measured from an origin within the
// shape so that a distant shape loses no digits.
type moments struct {
	origin Vec
	area   float64
	first  Vec
	second float64
}

// add counts a piece whose own moments are taken about the point at.
func (m *moments) add(at Vec, area float64, first Vec, second float64) {
	m.area += area
	m.first = m.first.Add(first).Add(at.Scale(area))
	m.second += second + float64(2*at.Dot(first)) + float64(area*at.Dot(at))
}

// addRounded counts a convex core as a fan of triangles, and its rounding as a
// strip along each edge and a sector at each corner.
func (m *moments) addRounded(core []Vec, radius float64) {
	rr := float64(radius * radius)
	for i, p := range core {
		before, after := neighbours(core, i)
		u, v := p.Sub(core[0]), after.Sub(core[0])
		area := float64(u.Cross(v) / 2)
		m.add(core[0].Sub(m.origin), area, u.Add(v).Scale(area/3), area*(u.Dot(u)+u.Dot(v)+v.Dot(v))/6)
		if radius == 0 {
			continue
		}
		corner, edge := p.Sub(m.origin), after.Sub(p)
		in, out := p.Sub(before).Unit(), edge.Unit()

		area = float64(edge.Len() * radius)
		middle := corner.Add(edge.Scale(0.5)).Sub(out.Perp().Scale(radius / 2))
		m.add(middle, area, Vec{}, area*(edge.Dot(edge)+rr)/12)

		area = float64(detmath.Atan2(math.Abs(in.Cross(out)), in.Dot(out)) * rr / 2)
		m.add(corner, area, in.Sub(out).Scale(rr*radius/3), float64(area*rr/2))
	}
}
