//go:build formulas

package kernel

import "math"

// The generator knows these functions by name. Their bodies say what they mean.

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// lesser, unlike min, returns b if either is NaN or both are zero.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// greater, unlike max, returns b if either is NaN or both are zero.
func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// signed returns x, negated if the sign bit of s is set.
// A NaN counts as positive, since processors disagree on its sign.
func signed(x, s float32) float32 {
	if math.Signbit(float64(lesser(s, 1))) {
		return -x
	}
	return x
}

// mark sets bit i of bits to on. The generated kernels clear the bits of spare lanes too.
func mark(bits *uint32, i int, on bool) {
	*bits &^= 1 << i
	if on {
		*bits |= 1 << i
	}
}
