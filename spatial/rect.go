package spatial

// A Rect is a rectangle with its sides along the axes. Its edges belong to it.
type Rect struct{ Min, Max Vec }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Size returns the width and height of r.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Vec) bool { return r.Overlaps(Rect{p, p}) }

// Overlaps reports whether r and s share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Union returns the least rectangle that holds both r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Grow returns r with each side moved out by margin.
func (r Rect) Grow(margin float64) Rect {
	return Rect{Vec{r.Min.X - margin, r.Min.Y - margin}, Vec{r.Max.X + margin, r.Max.Y + margin}}
}

// boundsOf returns the least rectangle that holds the points, of which there is at least one.
func boundsOf(points []Vec) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		r = r.Union(Rect{p, p})
	}
	return r
}
