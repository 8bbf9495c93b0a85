package particles

import "github.com/scree2d/scree/spatial"

// A cell is a box given by a corner and the two edges that leave it.
type cell struct{ origin, a, b [3]float64 }

func (r *reader) setCell(c cell, periodic [2]bool) {
	low := spatial.V(c.origin[0], c.origin[1])
	r.setBox(low, low.Add(spatial.V(c.a[0], c.b[1])), periodic, c.a[1] != 0 || c.b[0] != 0 || c.a[0] < 0 || c.b[1] < 0)
}

func (r *reader) setBox(low, high spatial.Vec, periodic [2]bool, tilted bool) {
	switch {
	case tilted:
		r.note("ignored the box, which is not a rectangle along x and y")
	case low.X < high.X && low.Y < high.Y && high.Sub(low).IsFinite():
		r.set.Min, r.set.Max, r.set.Periodic = low, high, periodic
	}
}
