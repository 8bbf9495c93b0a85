package validate

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/detmath"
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

// A silo is a flat hopper that drains.
type silo struct {
	width, opening float64 // m
	reserve        int     // grains that are still in it at the end, roughly
}

type discharge struct {
	flow estimate // grains/s
	fill float64  // m, at the end
}

func (s silo) discharge(t *trial) discharge {
	const toSettle, toSteady = 5, 2              // s
	flows := make([]float64, 16)                 // with fewer seconds, chance alone moves a ratio of flows by 4%
	guess := 3.2 * detmath.Pow(s.opening-1, 1.5) // grains/s; it only sizes the fill
	r, half, gap := t.grains(), float64(s.width/2), float64(s.opening/2)
	grains := s.reserve + int(guess*float64(toSteady+len(flows)))
	top := r.pour(t.random(s.opening+float64(s.reserve)), -half, half, 0, grains)
	r.studdedWalls(half, top)
	r.wall(-half, -0.5, -gap, 0)
	r.wall(gap, -0.5, half, 0)
	gate := r.wall(-gap, -0.5, gap, 0)
	r.run(toSettle)
	t.must(r.Remove(gate))
	r.run(toSteady)
	r.removeFallen()
	for i := range flows {
		r.run(1)
		flows[i] = float64(r.removeFallen())
	}
	return discharge{independent(flows), r.fillHeight(s.width)}
}

// studdedWalls adds walls on both sides of x = 0, with a grain set into every 1.5 m of each.
// Discs roll down a flat wall, which then bears too little for flow to be free of the fill height.
func (r *rig) studdedWalls(half, top float64) {
	r.wall(-half-1, 0, -half, top)
	r.wall(half, 0, half+1, top)
	for y := 0.5; y < top; y += 1.5 {
		for _, x := range []float64{-half - 0.3, half + 0.3} {
			r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(x, y)}, disc())
		}
	}
}

// removeFallen removes the grains that are well below the outlet, and counts them.
func (r *rig) removeFallen() int {
	var fallen []ecs.Entity
	r.Each(func(c ecs.Chunk) {
		for i, p := range c.Position {
			if p.Y < -2 {
				fallen = append(fallen, c.Entity[i])
			}
		}
	})
	r.t.must(r.Remove(fallen...))
	return len(fallen)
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
	width, reserve := pick(t, 40.0, 24.0), pick(t, 4400, 1450)
	openings := pick(t, []float64{8, 11, 14, 17, 20}, []float64{8, 10, 12})
	var silos []silo
	for _, opening := range openings {
		silos = append(silos, silo{width, opening, reserve})
	}
	middle := len(openings) / 2
	found := together(append(silos, silo{width, openings[middle], 2 * reserve}), func(s silo) discharge { return s.discharge(t) })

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
	quantity := fmt.Sprintf("flow under a fill of %g d / of %g d", deep.fill, found[middle].fill)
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
	t.under("floor's share of weight added past 6 widths", independent(growth), 0.05)
	t.within("load on floor and walls / weight, where worst", exactly(carried), 1, 0.01)

	curve := figure{name: "column", x: "weight of grains (N)", y: "load on the floor (N)", law: "all the weight, as in a liquid"}
	curve.add(0, estimate{}, 0)
	for i := range layers {
		w := across(weights, i).value
		curve.add(w, across(floors, i), w)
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
