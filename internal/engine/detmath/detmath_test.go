package detmath

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func ulps(got, want float64) float64 {
	if got == want {
		return 0
	}
	return math.Abs(got-want) / (math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want))
}

func long(x float64) *big.Float { return new(big.Float).SetPrec(400).SetFloat64(x) }

// series sums the Taylor series of the exponential, the sine and the cosine in 400 bits.
func series(x *big.Float) (exp, sin, cos *big.Float) {
	exp, sin, cos = long(0), long(0), long(0)
	term := long(1)
	for k := 0; k < 8 || term.Sign() != 0 && term.MantExp(nil) > -200; k++ {
		exp.Add(exp, term)
		if sum := [2]*big.Float{cos, sin}[k%2]; k%4 < 2 {
			sum.Add(sum, term)
		} else {
			sum.Sub(sum, term)
		}
		term.Quo(term.Mul(term, x), long(float64(k+1)))
	}
	return exp, sin, cos
}

func short(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

func TestFunctionsMatchLongArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		x := (r.Float64() - 0.5) * 90 * math.Pow(2, -float64(r.IntN(4)*r.IntN(10)))
		check := func(name string, got, want, allowed float64) {
			if off := ulps(got, want); !(off <= allowed) {
				t.Errorf("%s at %v is %v, %v ulp from %v", name, x, got, off, want)
			}
		}
		exp, sin, cos := series(long(x))
		s, c := Sincos(x)
		check("sin", s, short(sin), 1)
		check("cos", c, short(cos), 1)
		check("exp", Exp(x), short(exp), 1)
		check("expm1", Expm1(x), short(long(0).Sub(exp, long(1))), 2)
		// Rounding the exponential to y moves its logarithm from x by about (y − exp)/exp.
		y := short(exp)
		drift := long(y).Quo(long(y).Sub(long(y), exp), exp)
		log := long(x).Add(long(x), drift)
		check("log", Log(y), short(log), 1)
		power := (r.Float64() - 0.5) * 20 / max(math.Abs(x), 0.1)
		want, _, _ := series(log.Mul(log, long(power)))
		check("pow", Pow(y, power), short(want), 1)
		check("atan2", Atan2(s, c), math.Atan2(s, c), 3)
	}
}

// The expected values were reduced with 450 decimal digits of pi.
func TestSincosHoldsForHugeAndAwkwardAngles(t *testing.T) {
	for _, c := range [][3]float64{
		{3.141592653589793, 1.2246467991473532e-16, -1.0},
		{1.5707963267948966, 1.0, 6.123233995736766e-17},
		{355.0, -3.014435335948845e-05, -0.999999999545659},
		{1048575.5, -0.1624508310778367, 0.9867166399134658},
		{1048576.0, 0.3304931400217347, 0.943808393901312},
		{1143923.0, -0.00021042269202265547, 0.9999999778611451},
		{1000000000000000.0, 0.8582727931702359, -0.5131937377869703},
		{1e+22, -0.8522008497671888, 0.523214785395139},
		{5.319372648326541e+255, 1.0, -4.687165924254628e-19},
		{1.7976931348623157e+308, 0.004961954789184062, -0.9999876894265599},
	} {
		if sin, cos := Sincos(-c[0]); ulps(-sin, c[1]) > 1 || ulps(cos, c[2]) > 1 {
			t.Errorf("Sincos(%v) = %v, %v; want %v, %v", -c[0], sin, cos, -c[1], c[2])
		}
	}
	for x := 1.1; x < 1e308; x *= 1.37 {
		sin, cos := Sincos(x)
		if wantSin, wantCos := math.Sincos(x); math.Hypot(sin-wantSin, cos-wantCos) > 1e-14 {
			t.Errorf("Sincos(%v) = %v, %v; want %v, %v", x, sin, cos, wantSin, wantCos)
		}
	}
}

func TestSpecialCasesAreTheStandardLibrarys(t *testing.T) {
	inf := math.Inf(1)
	values := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1e-300, 800, -800, 1e300, -1e300, inf, -inf, math.NaN()}
	for _, x := range values {
		check := func(name string, y, got, want float64) {
			if math.IsNaN(got) != math.IsNaN(want) || !math.IsNaN(got) && (!(ulps(got, want) < 500) || math.Signbit(got) != math.Signbit(want)) {
				t.Errorf("%s(%v, %v) = %v, want %v", name, x, y, got, want)
			}
		}
		sin, cos := Sincos(x)
		check("sin", 0, sin, math.Sin(x))
		check("cos", 0, cos, math.Cos(x))
		check("exp", 0, Exp(x), math.Exp(x))
		check("expm1", 0, Expm1(x), math.Expm1(x))
		check("log", 0, Log(x), math.Log(x))
		for _, y := range values {
			check("pow", y, Pow(x, y), math.Pow(x, y))
			check("atan2", y, Atan2(x, y), math.Atan2(x, y))
		}
	}
	if sin, cos := Sincos(0); sin != 0 || cos != 1 || Exp(0) != 1 || Pow(10, 3) != 1000 {
		t.Error("exact cases are not exact")
	}
}

func TestNormalHasTheMomentsOfAGaussian(t *testing.T) {
	const n = 200000
	r := rand.New(rand.NewPCG(2, 2))
	var sums [4]float64
	for range n {
		x := Normal(r)
		sums = [4]float64{sums[0] + x, sums[1] + x*x, sums[2] + x*x*x, sums[3] + x*x*x*x}
	}
	variance := [4]float64{1, 2, 15, 96}
	for i, want := range [4]float64{0, 1, 0, 3} {
		if got := sums[i] / n; math.Abs(got-want) > 4*math.Sqrt(variance[i]/n) {
			t.Errorf("moment %d is %v, want %v", i+1, got, want)
		}
	}
}

func TestSincos32FillsAFloat32(t *testing.T) {
	for x := 1e-3; x < 1e9; x *= 1.0007 {
		for _, x := range []float64{x, -x} {
			sin, cos := Sincos32(x)
			if wantSin, wantCos := math.Sincos(x); math.Abs(float64(sin)-wantSin) > 0x1.02p-25 || math.Abs(float64(cos)-wantCos) > 0x1.02p-25 {
				t.Fatalf("Sincos32(%v) = %v, %v; want %v, %v", x, sin, cos, wantSin, wantCos)
			}
		}
	}
}
