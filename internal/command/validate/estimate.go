package validate

import "math"

// An estimate is a value and its standard error.
type estimate struct{ value, err float64 }

func exactly(value float64) estimate { return estimate{value: value} }

func square(x float64) float64 { return float64(x * x) }

func mean(samples []float64) (sum float64) {
	for _, x := range samples {
		sum += x
	}
	return float64(sum / float64(len(samples))) // never fused, as a division by 8 could be
}

// independent returns the mean of two or more independent samples.
func independent(samples []float64) estimate {
	m, n, scatter := mean(samples), float64(len(samples)), 0.0
	for _, x := range samples {
		scatter += square(x - m)
	}
	return estimate{m, math.Sqrt(scatter / (n * (n - 1)))}
}

// blocked returns the mean of a time series. Its samples are correlated,
// so the error is from ten blocks of them, which nearly are not.
func blocked(series []float64) estimate {
	var blocks [10]float64
	for i := range blocks {
		blocks[i] = mean(series[i*len(series)/len(blocks) : (i+1)*len(series)/len(blocks)])
	}
	return estimate{mean(series), independent(blocks[:]).err}
}

// across returns the mean of sample i over independent runs.
func across(runs [][]float64, i int) estimate {
	samples := make([]float64, len(runs))
	for k, run := range runs {
		samples[k] = run[i]
	}
	return independent(samples)
}

func (a estimate) over(b estimate) estimate {
	ratio := a.value / b.value
	return estimate{ratio, math.Sqrt(square(a.err)+square(ratio*b.err)) / math.Abs(b.value)}
}

// fitLine returns the least-squares line through points, and its R².
func fitLine(x, y []float64) (intercept, slope, r2 float64) {
	mx, my := mean(x), mean(y)
	var xx, xy, yy float64
	for i := range x {
		xx, xy, yy = xx+square(x[i]-mx), xy+float64((x[i]-mx)*(y[i]-my)), yy+square(y[i]-my)
	}
	return my - float64(xy/xx*mx), xy / xx, xy * xy / (xx * yy)
}

// vertex returns the turning point of the parabola through samples at −1, 0 and 1.
func vertex(before, middle, after float64) (at, value float64) {
	at = (before - after) / (2 * (before - middle + after - middle))
	return at, middle - float64((before-after)*at/4)
}

// peaks returns the times and values of the maxima of samples taken at 0, 1, 2 and so on.
func peaks(samples []float64) (times, values []float64) {
	for i := 1; i+1 < len(samples); i++ {
		if samples[i] > samples[i-1] && samples[i] >= samples[i+1] {
			at, value := vertex(samples[i-1], samples[i], samples[i+1])
			times, values = append(times, float64(i)+at), append(values, value)
		}
	}
	return times, values
}

// nth returns element i, or NaN, which fails the case, if there are too few.
func nth(values []float64, i int) float64 {
	if i >= len(values) {
		return math.NaN()
	}
	return values[i]
}
