package sweep

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// MaxRuns is the most runs in one sweep.
const MaxRuns = 1_000_000

// ErrGrid means parameters or seeds that make no sweep.
var ErrGrid = errors.New("bad grid")

// A Grid is every combination of the values of its axes, with every seed.
type Grid struct {
	Set       map[string]string `json:"set,omitempty"` // the same in all runs
	Vary      []Axis            `json:"vary,omitempty"`
	FirstSeed uint64            `json:"first_seed"`
	Seeds     int               `json:"seeds"`
}

// An Axis is a parameter of the scene, and the numbers or formulas that it takes.
type Axis struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// ParseAxis reads "name=a,b,c", where an item may be a range from:to:step.
func ParseAxis(text string) (Axis, error) {
	name, list, _ := strings.Cut(text, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	for _, item := range splitList(list) {
		values, err := expand(strings.TrimSpace(item))
		if err == nil && len(axis.Values)+len(values) > MaxRuns {
			err = fmt.Errorf("it has more than %d values", MaxRuns)
		}
		if err != nil {
			return Axis{}, fmt.Errorf("%w: %q: %w", ErrGrid, text, err)
		}
		axis.Values = append(axis.Values, values...)
	}
	return axis, nil
}

// splitList splits at commas, but for those between the arguments of a formula's function.
func splitList(list string) (items []string) {
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// expand counts in exact decimals, so that 0:0.3:0.1 ends on 0.3.
func expand(item string) (values []string, err error) {
	parts := strings.Split(item, ":")
	switch {
	case item == "":
		return nil, errors.New("a value is missing; write name=1,2,3 or name=from:to:step")
	case len(parts) == 1:
		return parts, nil
	case len(parts) != 3:
		return nil, errors.New("a range is from:to:step")
	}
	var numbers [3]big.Rat
	for i, part := range parts {
		x, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, fmt.Errorf("%q is not a number", part)
		}
		numbers[i].SetString(strconv.FormatFloat(x, 'g', -1, 64))
	}
	at, to, step := &numbers[0], &numbers[1], &numbers[2]
	span := new(big.Rat).Sub(to, at)
	if step.Sign() == 0 || span.Sign() == -step.Sign() {
		return nil, errors.New("the step does not lead to the end of the range")
	}
	if span.Quo(span, step).Cmp(big.NewRat(MaxRuns, 1)) >= 0 {
		return nil, fmt.Errorf("it has more than %d values", MaxRuns)
	}
	for range new(big.Int).Quo(span.Num(), span.Denom()).Int64() + 1 {
		x, _ := at.Float64()
		values = append(values, strconv.FormatFloat(x, 'g', -1, 64))
		at.Add(at, step)
	}
	return values, nil
}

// Check reports what is wrong with the grid, as an [ErrGrid].
func (g *Grid) Check() error {
	if g.Seeds < 1 || g.Seeds > MaxRuns || g.FirstSeed+uint64(g.Seeds-1) < g.FirstSeed {
		return fmt.Errorf("%w: there must be from 1 to %d seeds, all below 2^64", ErrGrid, MaxRuns)
	}
	runs := int64(g.Seeds)
	for i, axis := range g.Vary {
		_, set := g.Set[axis.Name]
		switch runs *= int64(len(axis.Values)); {
		case axis.Name == "" || runs == 0:
			return fmt.Errorf("%w: a varied parameter needs a name and values", ErrGrid)
		case set || slices.ContainsFunc(g.Vary[:i], func(a Axis) bool { return a.Name == axis.Name }):
			return fmt.Errorf("%w: %q is given twice", ErrGrid, axis.Name)
		case runs > MaxRuns:
			return fmt.Errorf("%w: it has more than %d runs", ErrGrid, MaxRuns)
		case len(slices.Compact(slices.Sorted(slices.Values(axis.Values)))) < len(axis.Values):
			return fmt.Errorf("%w: %q has the same value twice", ErrGrid, axis.Name)
		}
	}
	return nil
}

// Runs returns the number of runs.
func (g *Grid) Runs() int {
	runs := g.Seeds
	for _, axis := range g.Vary {
		runs *= len(axis.Values)
	}
	return runs
}

// realAxes reports for each axis whether it has a number that is not spelt as an integer.
func (g *Grid) realAxes() (reals []bool) {
	for _, axis := range g.Vary {
		reals = append(reals, slices.ContainsFunc(axis.Values, func(value string) bool {
			_, err := strconv.ParseFloat(value, 64)
			return err == nil && !isInteger(value)
		}))
	}
	return reals
}

func isInteger(value string) bool {
	_, ok := new(big.Int).SetString(value, 10)
	return ok
}

// A run is one place in the grid.
type run struct {
	values []string          // of the axes
	set    map[string]string // those by name, with the fixed ones
	seed   uint64
	label  string // for messages
}

// run returns run i. The seed changes fastest, and the first axis slowest.
func (g *Grid) run(i int) run {
	r := run{values: make([]string, len(g.Vary)), set: map[string]string{}, seed: g.FirstSeed + uint64(i%g.Seeds)}
	r.label = fmt.Sprintf("seed=%d", r.seed)
	for name, value := range g.Set {
		r.set[name] = value
	}
	i /= g.Seeds
	for k, axis := range slices.Backward(g.Vary) {
		value := axis.Values[i%len(axis.Values)]
		r.values[k], r.set[axis.Name], r.label = value, value, axis.Name+"="+value+" "+r.label
		i /= len(axis.Values)
	}
	return r
}
