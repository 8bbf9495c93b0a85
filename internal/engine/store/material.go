package store

import "math"

// Ignores reports whether parts with these filters pass through each other.
// A shared group decides alone; otherwise either may ignore a category of the other.
func (f Filter) Ignores(g Filter) bool {
	if f.Group == g.Group && f.Group != 0 {
		return f.Group < 0
	}
	return f.Ignore&max(g.Category, 1) != 0 || g.Ignore&max(f.Category, 1) != 0
}

// Pair is the key of two materials in Overrides.
func Pair(a, b uint16) [2]uint16 { return [2]uint16{min(a, b), max(a, b)} }

// Mix returns the material of a contact between two others. It has no density.
func (w *World) Mix(a, b uint16) Material {
	p, q := &w.Materials[a], &w.Materials[b]
	m := Material{
		Friction:          math.Sqrt(p.Friction * q.Friction),
		Restitution:       max(p.Restitution, q.Restitution),
		RollingResistance: max(p.RollingResistance, q.RollingResistance),
		SurfaceSpeed:      p.SurfaceSpeed + q.SurfaceSpeed,
	}
	if len(w.Overrides) > 0 {
		if o, ok := w.Overrides[Pair(a, b)]; ok {
			m.Friction, m.Restitution = o.Friction, o.Restitution
		}
	}
	return m
}

// Check reports what is wrong with m.
func (m Material) Check() error {
	c := Check{Err: Override{m.Friction, m.Restitution}.Check()}
	c.Range("density", m.Density, 0, MaxMass)
	c.Range("rolling resistance", m.RollingResistance, 0, MaxRatio)
	c.Size("surface speed", m.SurfaceSpeed, MaxSpeed)
	return c.Err
}

// Check reports what is wrong with o.
func (o Override) Check() error {
	var c Check
	c.Range("friction", o.Friction, 0, MaxRatio)
	c.Range("restitution", o.Restitution, 0, 1)
	return c.Err
}
