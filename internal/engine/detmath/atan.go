package detmath

import "math"

// Atan2 returns the angle of the point (x, y), in [−π, π], within 3 ulp and with
// the special cases of the standard library.
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	const piLost = math.Pi - 0x1.921fb54442d18p1
	rise, run := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case rise == 0:
	case rise == run:
		angle = math.Pi / 4
	case rise < run:
		angle = atanOfFraction(rise / run)
	default:
		angle = math.Pi/2 - (atanOfFraction(run/rise) - piLost/2)
	}
	if math.Signbit(x) {
		angle = math.Pi - (angle - piLost)
	}
	return math.Copysign(angle, y)
}

// atanOfFraction returns atan t for t in [0, 1], as atan c + atan((t−c)/(1+tc))
// with c the multiple of ¼ below t.
func atanOfFraction(t float64) float64 {
	known := [...]float64{0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, math.Pi / 4}
	k := int(4 * t)
	c := float64(float64(k) / 4)
	u := (t - c) / horner(1, t, c)
	z := -float64(u * u)
	p := 1.0 / 27
	for _, c := range [...]float64{
		1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3,
	} {
		p = horner(c, z, p)
	}
	return known[k] + horner(u, float64(u*z), p)
}
