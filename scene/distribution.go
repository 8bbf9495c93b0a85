package scene

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/scree2d/scree/internal/engine/detmath"
)

// A distribution is a fixed number, or a way to draw one.
type distribution struct {
	Value     float64   `json:"value,omitzero" short:"" doc:"the same for all"`
	Uniform   *pair     `json:"uniform,omitzero" doc:"[low, high]"`
	Normal    *pair     `json:"normal,omitzero" doc:"[mean, deviation]; sizes are cut off at three deviations"`
	Lognormal *pair     `json:"lognormal,omitzero" doc:"[median, deviation of the logarithm]; likewise"`
	Choice    []float64 `json:"choice,omitzero" doc:"one of these, each as likely"`
}

const cutoff = 3 // deviations

func (d *distribution) check() error {
	kinds := 0
	for _, given := range []bool{d.Value != 0, d.Uniform != nil, d.Normal != nil, d.Lognormal != nil, len(d.Choice) > 0} {
		if given {
			kinds++
		}
	}
	if low, high := d.bounds(); kinds > 1 {
		return errors.New("give one of value, uniform, normal, lognormal and choice")
	} else if !(low <= high) {
		return errors.New("uniform is [low, high], and a deviation is 0 or more")
	}
	return nil
}

// bounds returns the range of what drawBounded gives.
func (d *distribution) bounds() (low, high float64) {
	switch {
	case d.Uniform != nil:
		return d.Uniform[0], d.Uniform[1]
	case d.Normal != nil || d.Lognormal != nil:
		return d.deviate(-cutoff), d.deviate(cutoff)
	case len(d.Choice) > 0:
		return slices.Min(d.Choice), slices.Max(d.Choice)
	}
	return d.Value, d.Value
}

func (d *distribution) deviate(z float64) float64 {
	if d.Normal != nil {
		return d.Normal[0] + float64(z*d.Normal[1])
	}
	return float64(d.Lognormal[0] * detmath.Exp(float64(z*d.Lognormal[1])))
}

func (d *distribution) draw(r *rand.Rand) float64 {
	switch {
	case d.Uniform != nil:
		return between(r, d.Uniform[0], d.Uniform[1])
	case d.Normal != nil || d.Lognormal != nil:
		return d.deviate(detmath.Normal(r))
	case len(d.Choice) > 0:
		return d.Choice[r.Uint64()%uint64(len(d.Choice))]
	}
	return d.Value
}

func (d *distribution) drawBounded(r *rand.Rand) float64 {
	for d.Normal != nil || d.Lognormal != nil {
		if z := detmath.Normal(r); -cutoff <= z && z <= cutoff {
			return d.deviate(z)
		}
	}
	return d.draw(r)
}

func between(r *rand.Rand, low, high float64) float64 {
	return low + float64(r.Float64()*(high-low))
}
