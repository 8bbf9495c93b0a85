package systems

import (
	"math"
	"math/bits"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/detmath"
)

// Random is a run of random numbers, the same on every machine. A pointer to one is a
// math/rand/v2 Source.
type Random struct{ state uint64 }

// NewRandom returns the numbers of a seed, for building a world. Once it runs, use [Sim.Random],
// which has no state to save or to roll back.
func NewRandom(seed uint64) Random { return Random{seed} }

// Random returns the numbers of one entity at the world's present step. They depend on nothing
// else but [Config.Seed] and the stream, which tells apart a user's different uses of them.
// So a second call in the same step gives the same numbers again: keep the result to draw more.
func (s *Sim) Random(e ecs.Entity, stream uint64) Random {
	var r Random
	for _, word := range [...]uint64{s.config.Seed, uint64(e), s.world.Steps, stream} {
		r.state ^= word
		r.state = r.Uint64()
	}
	return r
}

// Uint64 returns 64 random bits, by SplitMix64.
func (r *Random) Uint64() uint64 {
	r.state += 0x9E3779B97F4A7C15
	z := (r.state ^ r.state>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Float64 returns a number from 0 up to, but not including, 1.
func (r *Random) Float64() float64 { return float64(float64(r.Uint64()>>11) / (1 << 53)) }

// IntN returns a whole number from 0 up to, but not including, n; or 0 if there is none.
func (r *Random) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(max(n, 0)))
	return int(high)
}

// Normal returns a number of the normal distribution with mean 0 and deviation 1.
func (r *Random) Normal() float64 {
	radius := math.Sqrt(-2 * detmath.Log(1-r.Float64()))
	sin, _ := detmath.Sincos(2 * math.Pi * r.Float64())
	return float64(radius * sin)
}
