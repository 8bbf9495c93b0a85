// Package detmath holds elementary functions that give the same bits on every
// architecture. They use only operations that IEEE 754 rounds exactly, and every
// product is converted to float64 so that no compiler fuses it with a sum.
package detmath

// twoSum returns a + b rounded, and what the rounding lost.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// twoProduct returns a·b rounded, and what the rounding lost.
func twoProduct(a, b float64) (product, lost float64) {
	product = float64(a * b)
	aHi, aLo := halves(a)
	bHi, bLo := halves(b)
	return product, float64(aHi*bHi) - product + float64(aHi*bLo) + float64(aLo*bHi) + float64(aLo*bLo)
}

// halves splits x into two numbers of 26 bits, whose products are exact.
func halves(x float64) (hi, lo float64) {
	t := float64(x * (1<<27 + 1))
	hi = t - (t - x)
	return hi, x - hi
}

// round returns the whole number nearest x, for |x| below 2⁵¹.
func round(x float64) float64 {
	const shift = 3 << 51
	return float64(x+shift) - shift
}

// horner is one step of a polynomial: c + x·rest.
func horner(c, x, rest float64) float64 { return c + float64(x*rest) }
