package store

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// Check reports what is wrong with p.
func (p Period) Check() error {
	var c Check
	c.Vec("the period's corner", p.Min, MaxCoordinate)
	for _, axis := range [][2]float64{{p.Min.X, p.Size.X}, {p.Min.Y, p.Size.Y}} {
		if low, size := axis[0], axis[1]; size != 0 {
			c.Range("the period's size", size, MinPeriod, MaxCoordinate-max(low, 0))
			c.That(low+size > low, "the period is too small for its distance from the origin")
		}
	}
	return c.Err
}

// Wrap brings pos into the box, and adds the periods that it crossed to wraps.
func (p Period) Wrap(pos spatial.Vec, wraps [2]int32) (spatial.Vec, [2]int32) {
	if p.Size.X != 0 && (pos.X < p.Min.X || pos.X >= p.Min.X+p.Size.X) {
		pos.X, wraps[0] = wrap(pos.X, p.Min.X, p.Size.X, wraps[0])
	}
	if p.Size.Y != 0 && (pos.Y < p.Min.Y || pos.Y >= p.Min.Y+p.Size.Y) {
		pos.Y, wraps[1] = wrap(pos.Y, p.Min.Y, p.Size.Y, wraps[1])
	}
	return pos, wraps
}

func wrap(x, low, size float64, count int32) (float64, int32) {
	n := math.Floor((x - low) / size)
	if math.IsInf(n, 0) {
		return x, count // left for Audit, or the step, to set aside
	}
	x -= float64(n * size)
	// Rounding can leave x a hair outside, on either side of the same seam.
	if x >= low+size {
		x, n = low, n+1
	}
	// Converting a float that is out of range differs between machines.
	return max(x, low), count + int32(int64(math.Mod(n, 1<<32)))
}

// Shift returns the whole periods that take d to its nearest image.
func (p Period) Shift(d spatial.Vec) (shift spatial.Vec) {
	if p.Size.X != 0 {
		shift.X = 0 - float64(math.RoundToEven(d.X/p.Size.X)*p.Size.X)
	}
	if p.Size.Y != 0 {
		shift.Y = 0 - float64(math.RoundToEven(d.Y/p.Size.Y)*p.Size.Y)
	}
	return shift
}

// Nearest returns the shortest offset that is d plus whole periods.
func (p Period) Nearest(d spatial.Vec) spatial.Vec { return d.Add(p.Shift(d)) }

// Unwrapped returns where a body would be had it never been wrapped.
func (w *World) Unwrapped(row int) spatial.Vec {
	n, size := w.Wraps[row], w.Period.Size
	return w.Position[row].Add(spatial.V(float64(float64(n[0])*size.X), float64(float64(n[1])*size.Y)))
}

// SetPeriod changes the box. Wrap counts go on along an axis that still repeats.
func (w *World) SetPeriod(p Period) {
	w.Period = p
	for row := range w.Bodies {
		wraps := w.Wraps[row]
		if p.Size.X == 0 {
			wraps[0] = 0
		}
		if p.Size.Y == 0 {
			wraps[1] = 0
		}
		w.Position[row], w.Wraps[row] = p.Wrap(w.Position[row], wraps)
	}
	for i := range w.Joints {
		if j := &w.Joints[i]; j.Kind != NoJoint {
			w.Reshift(j)
		}
	}
	w.WakeAll()
	w.Count()
	w.Edits.Forget()
	w.Rearranged(Static)
}

// Inside returns the box, which is boundless along an axis that does not repeat.
func (p Period) Inside() spatial.Rect {
	box := spatial.Rect{Min: p.Min, Max: p.Min.Add(p.Size)}
	if p.Size.X == 0 {
		box.Min.X, box.Max.X = math.Inf(-1), math.Inf(1)
	}
	if p.Size.Y == 0 {
		box.Min.Y, box.Max.Y = math.Inf(-1), math.Inf(1)
	}
	return box
}
