package spatial

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
)

// A Grid is the engine's broadphase, for use alone: it finds which of many circles overlap.
// They may be of any sizes and anywhere; its memory follows their number, not the space between them.
// The zero value is empty. Once warm it allocates nothing, and one goroutine uses it at a time.
type Grid struct {
	grid    grid.Grid
	circles []grid.Circle
	search  grid.Search
}

// A Pair is two indexes, with A less than B.
type Pair struct{ A, B int }

const maxGridLength = 1e30

// Build replaces the circles by copies of the given ones. On an error it keeps the old.
func (g *Grid) Build(centers []Vec, radii []float64) error {
	if len(centers) != len(radii) || len(centers) > 1<<28 {
		return fmt.Errorf("%w: %d centres and %d radii", ErrInvalid, len(centers), len(radii))
	}
	for i, c := range centers {
		if err := checkCircle(c, radii[i]); err != nil {
			return fmt.Errorf("circle %d: %w", i, err)
		}
	}
	if g.circles == nil {
		g.grid.Kernels = kernel.Best()
	}
	g.circles = grid.Resize(g.circles, len(centers))
	for i, c := range centers {
		g.circles[i] = grid.Circle{X: c.X, Y: c.Y, R: radii[i]}
	}
	g.grid.Build(g.circles, nil)
	return nil
}

func checkCircle(center Vec, radius float64) error {
	if !(math.Abs(center.X) <= maxGridLength && math.Abs(center.Y) <= maxGridLength && radius >= 0 && radius <= maxGridLength) {
		return fmt.Errorf("%w: centre (%g, %g) and radius %g must be finite and within %g, and the radius not negative",
			ErrInvalid, center.X, center.Y, radius, maxGridLength)
	}
	return nil
}

// Pairs appends each pair of circles that overlap or touch, once, in an order that the circles alone decide.
func (g *Grid) Pairs(dst []Pair) []Pair {
	const batch = 1024
	for first := 0; first < len(g.circles); first += batch {
		g.grid.Pairs(first, min(first+batch, len(g.circles)), math.MaxInt, &g.search)
		for _, p := range g.search.Pairs {
			if a, b := int(g.grid.Order[p.A]), int(g.grid.Order[p.B]); meet(g.circles[a], g.circles[b]) {
				dst = append(dst, Pair{min(a, b), max(a, b)})
			}
		}
	}
	return dst
}

// Overlapping appends the index of each circle that overlaps or touches the given one.
func (g *Grid) Overlapping(dst []int, center Vec, radius float64) ([]int, error) {
	if err := checkCircle(center, radius); err != nil {
		return dst, err
	}
	c := grid.Circle{X: center.X, Y: center.Y, R: radius}
	g.search.Pairs = g.search.Pairs[:0]
	g.grid.Query(c, 0, &g.search)
	for _, p := range g.search.Pairs {
		if i := int(g.grid.Order[p.B]); meet(c, g.circles[i]) {
			dst = append(dst, i)
		}
	}
	return dst, nil
}

func meet(a, b grid.Circle) bool {
	d, reach := V(a.X-b.X, a.Y-b.Y), a.R+b.R
	return d.Dot(d) <= reach*reach
}
