package detmath

import "math"

// ln 2 in two pieces. The first has 32 bits, so its multiples by an exponent are exact.
const (
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
)

// Exp returns eˣ, within 1 ulp.
func Exp(x float64) float64 { return expOfSum(x, 0) }

// expOfSum returns e^(x+tail), for a tail far smaller than x.
func expOfSum(x, tail float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k, r, rest := splitExp(x, tail)
	sum, lost := twoSum(1, r)
	return math.Ldexp(sum+(lost+rest), k)
}

// Expm1 returns eˣ − 1, within 2 ulp even where x is tiny.
func Expm1(x float64) float64 {
	if math.Abs(x) < 0x1p-54 {
		return x
	}
	if !(math.Abs(x) < 40) {
		return Exp(x) - 1
	}
	k, r, rest := splitExp(x, 0)
	scale := math.Ldexp(1, k)
	sum, lost := twoSum(scale-1, float64(scale*r))
	return sum + (lost + float64(scale*rest))
}

// splitExp writes e^(x+tail) as 2ᵏ·(1 + r + rest), with |r| ≤ ln 2 / 2.
func splitExp(x, tail float64) (k int, r, rest float64) {
	n := round(float64(x * math.Log2E))
	r, lost := twoSum(x-float64(n*ln2Hi), tail-float64(n*ln2Lo))
	p := 1.0 / 87178291200
	for _, c := range [...]float64{
		1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
		1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2,
	} {
		p = horner(c, r, p)
	}
	return int(n), r, float64(float64(r*r)*p) + horner(lost, r, lost)
}

// Log returns the natural logarithm of x, within 1 ulp.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case x > math.MaxFloat64:
		return x
	}
	hi, _ := longLog(x)
	return hi
}

// longLog returns ln x as hi + lo, from ln f = 2·atanh s with s = (f−1)/(f+1).
func longLog(x float64) (hi, lo float64) {
	f, exponent := math.Frexp(x)
	if f < math.Sqrt2/2 {
		f, exponent = float64(2*f), exponent-1
	}
	below, belowLost := twoSum(f, 1)
	s := (f - 1) / below
	product, lost := twoProduct(s, below)
	sLost := (f - 1 - product - lost - float64(s*belowLost)) / below

	z := float64(s * s)
	p := 1.0 / 25
	for _, c := range [...]float64{
		1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3,
	} {
		p = horner(c, z, p)
	}
	rest := float64(float64(s*z)*p) + horner(sLost, z, sLost)
	k := float64(exponent)
	hi, lo = twoSum(float64(k*ln2Hi), float64(2*s))
	return twoSum(hi, lo+float64(2*rest)+float64(k*ln2Lo))
}

// Pow returns xʸ, with the special cases of the standard library. It is within
// 1 ulp while |y·ln x| < 10, and within 30 ulp at the ends of the range.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case y == 1:
		return x
	case y == 2:
		return float64(x * x)
	}
	whole := y == math.Trunc(y)
	if x < 0 && !whole && !math.IsInf(x, 0) {
		return math.NaN()
	}
	power := powOfSize(math.Abs(x), y)
	if math.Signbit(x) && whole && math.Abs(y) < 1<<53 && int64(y)&1 != 0 {
		return -power
	}
	return power
}

// powOfSize returns xʸ for x ≥ 0 and y ≠ 0.
func powOfSize(x, y float64) float64 {
	switch {
	case x == 1:
		return 1
	case x == 0 || math.IsInf(x, 0) || math.Abs(y) > 0x1p70:
		if (x > 1) == (y > 0) {
			return math.Inf(1)
		}
		return 0
	}
	hi, lo := longLog(x)
	product, lost := twoProduct(y, hi)
	return expOfSum(product, horner(lost, y, lo))
}
