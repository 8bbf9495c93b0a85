package validate

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/detmath"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// grains returns a world for rough, inelastic grains that never sleep.
func (t *trial) grains() *rig {
	return t.rig(systems.Config{Gravity: spatial.V(0, -g), NoSleep: true}, 0.5, 0)
}

// pour adds discs in loose rows above bottom, and returns the height of the last. Their diameters
// are from 0.8 to 1.2 m, since equal discs would form a crystal.
func (r *rig) pour(random *rand.Rand, left, right, bottom float64, count int) (top float64) {
	const spacing = 1.2
	columns := int((right-left)/spacing - 0.5)
	pitch := (right - left) / (float64(columns) + 0.5)
	for i := range count {
		row := i / columns
		x := float64(pitch * (float64(i%columns) + 0.5 + float64(float64(row%2)/2)))
		top = bottom + spacing/2 + float64(0.87*spacing*float64(row))
		r.add(at(left+x, top), spatial.Circle(0.4+float64(0.2*random.Float64())))
	}
	return top
}

// A silo is a flat hopper. It repeats upwards, so what flows out falls in again and the fill stays.
type silo struct {
	width, opening float64 // m
	grains         int
}

type discharge struct {
	flow estimate // grains/s
	fill float64  // m, at its lowest
}

func (s silo) discharge(t *trial) discharge {
	r, half, gap := t.grains(), float64(s.width/2), float64(s.opening/2)
	top := r.pour(t.random(s.opening+float64(s.grains)), -half, half, 0, s.grains) + 1
	t.must(r.SetPeriod(ecs.Period{Min: spatial.V(0, -3), Size: spatial.V(0, top+3)}))
	for _, side := range []float64{-1, 1} {
		r.add(ecs.Body{Type: ecs.Static}, spatial.Segment(spatial.V(side*gap, 0), spatial.V(side*half, 0)))
		for y := -3.0; y < top; y += 10 {
			r.add(ecs.Body{Type: ecs.Static}, spatial.Segment(spatial.V(side*half, y), spatial.V(side*half, min(y+10, top))))
		}
	}
	passed := func() (count float64) {
		r.Each(func(c ecs.Chunk) {
			for i, p := range c.Position {
				count += math.Round((p.Y - c.Unwrapped(i).Y) / (top + 3))
			}
		})
		return count
	}
	r.run(5)
	flows, fill := make([]float64, 8), math.Inf(1)
	for i := range flows {
		before := passed()
		r.run(1)
		flows[i], fill = passed()-before, min(fill, r.fillHeight(s.width))
	}
	return discharge{independent(flows), fill}
}

// fillHeight returns how high grains are packed: up to the first band, above the outlet's own
// looseness, that is less than half as full as a packing.
func (r *rig) fillHeight(width float64) (height float64) {
	const band = 2.0 // m
	counts := map[int]float64{}
	r.Each(func(c ecs.Chunk) {
		for _, p := range c.Position {
			counts[int(p.Y/band)]++
		}
	})
	n := 5
	for counts[n] > width*band/2 {
		n++
	}
	return float64(n) * band
}

func hopper(t *trial) {
	width, grains := pick(t, 40.0, 24.0), pick(t, 4000, 1450)
	openings := pick(t, []float64{8, 11, 14, 17, 20}, []float64{8, 11, 14})
	var silos []silo
	for _, opening := range openings {
		silos = append(silos, silo{width, opening, grains})
	}
	middle := len(openings) / 2
	found := together(append(silos, silo{width, openings[middle], grains * 7 / 4}), func(s silo) discharge { return s.discharge(t) })

	roots, fill := make([]float64, len(openings)), math.Inf(1)
	for i := range roots {
		roots[i], fill = detmath.Pow(found[i].flow.value, 2.0/3), min(fill, found[i].fill)
	}
	intercept, slope, r2 := fitLine(openings, roots)
	line := figure{name: "hopper", x: "opening D/d", y: "(grains per second)^(2/3)", law: "Beverloo, fitted"}
	for i, opening := range openings {
		flow := found[i].flow
		line.add(opening, estimate{roots[i], 2.0 / 3 * roots[i] * flow.err / flow.value}, intercept+float64(slope*opening))
	}
	deep := found[len(openings)]
	t.over("R² of flow^(2/3) against the opening", exactly(r2), 0.99)
	quantity := fmt.Sprintf("flow when filled to %g d / to %g d", deep.fill, found[middle].fill)
	t.within(quantity, deep.flow.over(found[middle].flow), 1, 0.1)
	t.over("lowest fill / width", exactly(fill/width), 2)
	t.figures = []figure{line}
}

func column(t *trial) {
	const width, layers, layer = 10.0, 6, 200 // a layer is about two widths deep
	type loads struct{ floor, all, weight []float64 }
	found := together(pick(t, []float64{1, 2, 3, 4}, []float64{1, 2}), func(stream float64) (l loads) {
		r, random := t.grains(), t.random(stream)
		floor, left, right := r.wall(-1, -1, width+1, 0), r.wall(-1, 0, 0, 200), r.wall(width, 0, width+1, 200)
		for range layers {
			r.pour(random, 0, width, r.highestGrain(), layer)
			r.run(4)
			var onFloor, onAll []float64
			for range r.during(0.5) {
				onFloor, onAll = append(onFloor, r.load(floor)), append(onAll, r.load(floor)+r.load(left)+r.load(right))
			}
			l = loads{append(l.floor, mean(onFloor)), append(l.all, mean(onAll)), append(l.weight, g*r.Totals().Mass)}
		}
		return l
	})

	var floors, weights [][]float64
	var growth []float64
	carried := 1.0
	for _, l := range found {
		floors, weights = append(floors, l.floor), append(weights, l.weight)
		_, slope, _ := fitLine(l.weight[layers/2-1:], l.floor[layers/2-1:])
		growth = append(growth, slope)
		for i := range layers {
			if share := l.all[i] / l.weight[i]; math.Abs(share-1) > math.Abs(carried-1) {
				carried = share
			}
		}
	}
	t.under("share of weight added below 6 widths' depth that reaches the floor", independent(growth), 0.05)
	t.within("load on floor and walls / weight, where worst", exactly(carried), 1, 0.01)

	curve := figure{name: "column", x: "weight of grains (N)", y: "load on the floor (N)", law: "Janssen, fitted"}
	saturated := across(floors, layers-1).value
	curve.add(0, estimate{}, 0)
	for i := range layers {
		w := across(weights, i).value
		curve.add(w, across(floors, i), -saturated*detmath.Expm1(-w/saturated))
	}
	t.figures = []figure{curve}
}

// highestGrain returns a height that no grain reaches above.
func (r *rig) highestGrain() (top float64) {
	r.Each(func(c ecs.Chunk) {
		for i, p := range c.Position {
			if c.Type(i) == ecs.Dynamic {
				top = max(top, p.Y+0.6)
			}
		}
	})
	return top
}
