package detmath

import (
	"math"
	"math/bits"
)

// π/2 in three pieces. The first two have 33 bits, so their multiples below 2²⁰ are exact.
const (
	halfPi1 = 0x1.921fb544p0
	halfPi2 = 0x1.0b4611a6p-34
	halfPi3 = math.Pi/2 - halfPi1 - halfPi2
)

// Sincos returns the sine and cosine of x, within 1 ulp for any finite x.
func Sincos(x float64) (sin, cos float64) {
	size := math.Abs(x)
	var (
		quarter uint64
		hi, lo  float64
	)
	switch {
	case size < 0x1p-27:
		return x, 1
	case size <= 0.125:
		return sincosNearZero(x, 0)
	case size < 1<<20:
		k := round(float64(size * (2 / math.Pi)))
		hi, lo = twoSum(size-float64(k*halfPi1), -float64(k*halfPi2))
		hi, lo = twoSum(hi, lo-float64(k*halfPi3))
		quarter = uint64(int32(k))
	case size <= math.MaxFloat64:
		quarter, hi, lo = reduceHuge(size)
	default:
		return math.NaN(), math.NaN()
	}
	sin, cos = sincosNearZero(hi, lo)
	turns := [4]float64{sin, cos, -sin, -cos} // a branch on the quadrant would be guessed wrong
	return turns[(quarter+math.Float64bits(x)>>63<<1)%4], turns[(quarter+1)%4]
}

// Sincos32 is Sincos for a result that need only fill a float32. It is much quicker.
func Sincos32(x float64) (sin, cos float32) {
	if math.Abs(x) < 0x1p-13 { // as of a box that stands upright
		half := float64(x * x / 2)
		return float32(x - float64(x*half/3)), float32(1 - half)
	}
	if !(math.Abs(x) < 1<<20) {
		s, c := Sincos(x)
		return float32(s), float32(c)
	}
	k := round(float64(x * (2 / math.Pi)))
	x = x - float64(k*halfPi1) - float64(k*halfPi2)
	z := float64(x * x)
	zz := float64(z * z)
	s := horner(horner(-1.0/6, z, 1.0/120), zz, horner(-1.0/5040, z, horner(1.0/362880, z, -1.0/39916800)))
	c := horner(horner(-1.0/2, z, 1.0/24), zz, horner(-1.0/720, z, horner(1.0/40320, z, -1.0/3628800)))
	s, c = horner(x, float64(x*z), s), horner(1, z, c)
	turns, quarter := [4]float32{float32(s), float32(c), float32(-s), float32(-c)}, uint32(int32(k))
	return turns[quarter%4], turns[(quarter+1)%4]
}

// sincosNearZero sums both Taylor series at x + tail, for |x| ≤ π/4.
func sincosNearZero(x, tail float64) (sin, cos float64) {
	z := float64(x * x)
	zz := float64(z * z)
	s := horner(-1.0/1307674368000, z, 1.0/355687428096000)
	s = horner(horner(-1.0/39916800, z, 1.0/6227020800), zz, s)
	s = horner(horner(-1.0/5040, z, 1.0/362880), zz, s)
	s = horner(-1.0/6, z, horner(1.0/120, z, s))
	c := horner(1.0/479001600, z, horner(-1.0/87178291200, z, 1.0/20922789888000))
	c = horner(horner(1.0/40320, z, -1.0/3628800), zz, c)
	c = horner(horner(1.0/24, z, -1.0/720), zz, c)

	half := float64(z / 2)
	rough := 1 - half
	sin = x + (float64(float64(x*z)*s) + float64(tail*rough))
	cos = rough + ((1 - rough - half) + (float64(zz*c) - float64(x*tail)))
	return sin, cos
}

// twoOverPi is 2/π in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduceHuge writes x as quarter·π/2 + hi + lo, modulo 2π, by Payne and Hanek's
// method: only 192 bits of 2/π matter, and x's exponent says which.
func reduceHuge(x float64) (quarter uint64, hi, lo float64) {
	raw := math.Float64bits(x)
	mantissa := raw&(1<<52-1) | 1<<52
	first := raw>>52 - 1075 + 62
	word, shift := first/64, first%64
	window := func(i uint64) uint64 { return twoOverPi[word+i]<<shift | twoOverPi[word+i+1]>>(64-shift) }

	carry2, _ := bits.Mul64(mantissa, window(2))
	carry1, low := bits.Mul64(mantissa, window(1))
	low, carry := bits.Add64(low, carry2, 0)
	high := mantissa*window(0) + carry1 + carry

	// The top two bits count quarter turns. The rest, read as signed, is the way to the nearest.
	quarter = (high + 1<<61) >> 62
	high, low = high<<2|low>>62, low<<2
	hi, lo = twoSum(float64(float64(int64(high)>>11)*0x1p-53), float64(float64(int64(high&2047<<42|low>>22))*0x1p-106))
	lo += float64(float64(int64(low&(1<<22-1))) * 0x1p-128)

	const halfPi = 0x1.921fb54442d18p0
	product, lost := twoProduct(hi, halfPi)
	hi, lo = twoSum(product, lost+float64(lo*halfPi)+float64(hi*(math.Pi/2-halfPi)))
	return quarter, hi, lo
}
