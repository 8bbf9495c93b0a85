package document

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scree2d/scree/internal/engine/detmath"
)

const maxFormula = 1000 // bytes

// Number returns the value of a plain number, or of a formula in the decoder's parameters.
func (d *Decoder) Number(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || x-x != 0 {
		if len(text) > maxFormula {
			return 0, fmt.Errorf("a formula may have %d characters", maxFormula)
		}
		f := formula{decoder: d, rest: strings.ReplaceAll(text, "−", "-")}
		if x = f.sum(); f.take(",") {
			f.fail(errors.New("write decimals with a point, and thousands with no mark"))
		} else if f.rest != "" {
			f.fail(fmt.Errorf("%.20q is out of place; numbers are in SI units", f.rest))
		}
		if f.err != nil {
			return 0, f.err
		}
	}
	if x-x != 0 {
		return 0, errors.New("it is not finite")
	}
	return x, nil
}

// parameter works out each parameter once, so that no chain of them takes exponential time.
func (d *Decoder) parameter(name string) (float64, error) {
	if x, ok := d.values[name]; ok && math.IsNaN(x) {
		return 0, fmt.Errorf("parameter %q depends on itself", name)
	} else if ok {
		return x, nil
	}
	text, ok := d.Parameters[name]
	if !ok {
		return 0, fmt.Errorf("there is no parameter %.40q%s", name, Suggest(name, slices.Sorted(maps.Keys(d.Parameters))))
	}
	if d.values == nil {
		d.values = map[string]float64{}
	}
	d.values[name] = math.NaN()
	x, err := d.Number(text)
	if d.values[name] = x; err != nil {
		delete(d.values, name)
		return 0, fmt.Errorf("%s is %.40q: %w", name, text, err)
	}
	return x, nil
}

// A formula is arithmetic that is worked out as it is read, by recursive descent.
type formula struct {
	decoder *Decoder
	rest    string
	err     error
}

func (f *formula) fail(err error) {
	if f.rest = ""; f.err == nil {
		f.err = err
	}
}

func (f *formula) take(token string) (ok bool) {
	f.rest, ok = strings.CutPrefix(strings.TrimSpace(f.rest), token)
	return ok
}

func (f *formula) sum() float64 {
	for x := f.product(); ; {
		switch {
		case f.take("+"):
			x += f.product()
		case f.take("-"):
			x -= f.product()
		default:
			return x
		}
	}
}

func (f *formula) product() float64 {
	for x := f.power(); ; {
		switch {
		case f.take("*"):
			x = float64(x * f.power())
		case f.take("/"):
			x /= f.power()
		default:
			return x
		}
	}
}

func (f *formula) power() float64 {
	if f.take("-") {
		return -f.power()
	}
	f.take("+")
	x := f.atom()
	if f.take("^") {
		return detmath.Pow(x, f.power())
	}
	return x
}

func (f *formula) atom() float64 {
	if f.take("(") {
		x := f.sum()
		if !f.take(")") {
			f.fail(errors.New("a bracket is not closed"))
		}
		return x
	}
	f.take("$")
	if f.rest == "" || !isLetter(f.rest[0]) {
		return f.literal()
	}
	name := f.span(func(i int) bool { return isLetter(f.rest[i]) || isDigit(f.rest[i]) })
	if strings.HasPrefix(f.rest, "(") {
		return f.call(name, f.atom())
	}
	if _, own := f.decoder.Parameters[name]; name == "pi" && !own {
		return math.Pi
	}
	x, err := f.decoder.parameter(name)
	if err != nil {
		f.fail(err)
	}
	return x
}

func (f *formula) span(holds func(i int) bool) (text string) {
	n := 0
	for n < len(f.rest) && holds(n) {
		n++
	}
	text, f.rest = f.rest[:n], f.rest[n:]
	return text
}

func (f *formula) literal() float64 {
	x, err := strconv.ParseFloat(f.span(func(i int) bool {
		c := f.rest[i]
		return isDigit(c) || c == '.' || c|0x20 == 'e' || i > 0 && f.rest[i-1]|0x20 == 'e' && (c == '-' || c == '+')
	}), 64)
	switch {
	case err != nil:
		f.fail(errors.New("expected a finite number"))
	case f.take("deg") || f.take("°"):
		return x * math.Pi / 180
	case f.take("rpm"):
		return x * math.Pi / 30
	}
	return x
}

func (f *formula) call(name string, x float64) float64 {
	switch sin, cos := detmath.Sincos(x); name {
	case "sqrt":
		return math.Sqrt(x)
	case "round":
		return math.Round(x)
	case "sin":
		return sin
	case "cos":
		return cos
	case "tan":
		return sin / cos
	}
	f.fail(fmt.Errorf("there is no function %q; use sqrt, round, sin, cos or tan", name))
	return 0
}
