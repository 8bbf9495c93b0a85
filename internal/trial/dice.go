package trial

import (
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
)

// dice are seeded, and fall the same way on every machine.
type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) between(low, high float64) float64 { return low + float64((high-low)*d.Float64()) }

// spread gives each order of magnitude from low to high the same chance.
func (d dice) spread(low, high float64) float64 {
	return float64(low * detmath.Exp(d.between(0, detmath.Log(high/low))))
}

func (d dice) angle() float64 { return d.between(-math.Pi, math.Pi) }

func (d dice) direction() spatial.Vec { return spatial.V(1, 0).Rotate(d.angle()) }

// within returns a vector no longer than length.
func (d dice) within(length float64) spatial.Vec { return d.direction().Scale(d.between(0, length)) }

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }
