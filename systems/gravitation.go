package systems

import (
	"math"

	"github.com/scree2d/scree/internal/engine/gravity"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// Gravitation draws all bodies together with F = G·m·M/r². Static and kinematic bodies attract
// by their mass too; give a wall no density to leave it out. The sum is exact for up to 512 bodies,
// and by a multipole method, with a median error under 1%, for more. It does not cross periodic seams.
type Gravitation struct {
	G         float64 // N·m²/kg²; 6.674e-11 in nature
	Softening float64 // m: r² becomes r² + Softening², which tames close passes
}

// Accelerate adds the pull of the whole world, to bodies as a Sim has lent them, so a field of your own may call it.
// To any other positions and masses it adds their pull on each other.
func (g Gravitation) Accelerate(b *Bodies) {
	if !b.lent() {
		new(gravity.Solver).Accelerate(pool.New(1, nil), b.Position, b.Mass, g.G, g.Softening, b.Acceleration)
		return
	}
	for i, a := range b.whole.pull(g.Softening)[b.from:][:len(b.Position)] {
		b.Acceleration[i] = b.Acceleration[i].Add(a.Scale(g.G))
	}
}

// Potential returns −Σ G·m·M/r over the pairs of the given bodies. Given all of a Sim's, it counts static and kinematic ones too.
func (g Gravitation) Potential(b *Bodies) float64 {
	if b.lent() && len(b.Position) == len(b.whole.flight.Position) {
		return b.whole.potential(g)
	}
	return new(gravity.Solver).Potential(pool.New(1, nil), b.Position, b.Mass, g.G, g.Softening)
}

func (g Gravitation) check(c *store.Check) {
	c.Size("G", g.G, store.MaxForce)
	c.Range("softening", g.Softening, 0, store.MaxCoordinate)
}

func (g Gravitation) settings() (string, []float64) {
	return "gravitation", []float64{g.G, g.Softening}
}

// An Attractor draws each body towards a point, or its nearest image, with a = Strength/r².
type Attractor struct {
	Center    spatial.Vec // m
	Strength  float64     // m³/s²: G·M of a mass that would pull as hard; a negative one repels
	Softening float64     // m: r² becomes r² + Softening²
}

// Accelerate adds the pull. A body exactly at an unsoftened centre feels none.
func (a Attractor) Accelerate(b *Bodies) {
	for i := range b.Position {
		if d, r := a.towards(b, i); r > 0 {
			b.Acceleration[i] = b.Acceleration[i].Add(d.Scale(a.Strength / (r * r * r)))
		}
	}
}

// Potential returns −Σ Strength·m/r.
func (a Attractor) Potential(b *Bodies) (energy float64) {
	for i, mass := range b.Mass {
		if _, r := a.towards(b, i); r > 0 {
			energy -= a.Strength * mass / r
		}
	}
	return energy
}

func (a Attractor) towards(b *Bodies, i int) (d spatial.Vec, r float64) {
	d = b.Period.Nearest(a.Center.Sub(b.Position[i]))
	return d, math.Sqrt(d.Dot(d) + float64(a.Softening*a.Softening))
}

func (a Attractor) check(c *store.Check) {
	c.Vec("the attractor's centre", a.Center, store.MaxCoordinate)
	c.Size("the attractor's strength", a.Strength, store.MaxForce)
	c.Range("softening", a.Softening, 0, store.MaxCoordinate)
}

func (a Attractor) settings() (string, []float64) {
	return "attractor", []float64{a.Center.X, a.Center.Y, a.Strength, a.Softening}
}
