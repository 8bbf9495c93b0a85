package systems

import (
	"github.com/scree2d/scree/internal/engine/solver"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// Air drags on what moves through it, and curves the path of what spins.
// With u the velocity relative to the wind, F = −Drag·|u|·u + Magnus·ω × u, the same for every body.
// Where sizes differ, keep a coefficient in a component, and read it in a [Field] of your own.
type Air struct {
	Wind   spatial.Vec // m/s
	Drag   float64     // kg/m: ½·ρ·Cd·A
	Magnus float64     // kg
}

// Accelerate solves both forces over the whole kick: lift turns the velocity, and so does
// no work, and drag slows it without ever reversing it. Other forces act after it, so a
// terminal speed is too high by what they add in half a substep: 1 cm/s at the defaults.
func (a Air) Accelerate(b *Bodies) {
	for i, v := range b.Velocity {
		spin := 0.0
		if a.Magnus != 0 {
			spin = b.AngularVelocity[i]
		}
		b.Acceleration[i] = b.Acceleration[i].Add((*solver.Air)(&a).Accel(v, spin, b.Mass[i], b.Dt))
	}
}

func (a Air) check(c *store.Check) {
	c.Vec("wind", a.Wind, store.MaxSpeed)
	c.Range("drag", a.Drag, 0, store.MaxForce)
	c.Size("Magnus lift", a.Magnus, store.MaxForce)
}

func (a Air) settings() (string, []float64) {
	return "air", []float64{a.Wind.X, a.Wind.Y, a.Drag, a.Magnus}
}
