package frame

import (
	"math"
	"testing"
)

func TestNoRealLooksLikeAnInteger(t *testing.T) {
	for want, v := range map[string]float64{
		"0.0": 0, "-0.0": math.Copysign(0, -1), "-3.0": -3, "100000.0": 1e5, "1e+06": 1e6, "1.234567e+06": 1234567,
		"0.1": 0.1, "1e-05": 1e-5, "inf": math.Inf(1), "-inf": math.Inf(-1), "NaN": math.NaN(),
	} {
		if got := string(AppendReal([]byte("1.e,"), v)); got != "1.e,"+want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
