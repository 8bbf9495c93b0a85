package detmath

import (
	"math"
	"math/rand/v2"
)

// Normal draws from the normal distribution of mean 0 and variance 1, by
// Marsaglia's polar method.
func Normal(r *rand.Rand) float64 {
	signed := func() float64 { return float64(float64(int64(r.Uint64())>>11) * 0x1p-52) }
	for {
		x, y := signed(), signed()
		if s := float64(x*x) + float64(y*y); s > 0 && s < 1 {
			return float64(x * math.Sqrt(-2*Log(s)/s))
		}
	}
}
