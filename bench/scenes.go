package bench

import (
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
)

// pitch is the spacing of loose bodies at the start. Each fits a disc of radius 0.5.
const pitch = 1.05

// uniform is r.Float64, whose last operation is a product that must not fuse with ours.
func uniform(r *rand.Rand) float64 { return float64(r.Float64()) }

func grain(r *rand.Rand) outline  { return disc(0.4 + float64(0.1*uniform(r))) }
func jitter(r *rand.Rand) float64 { return float64(0.04 * (uniform(r) - 0.5)) }

// fill encloses n shapes on a staggered lattice of the given depth, from the given height up.
func (l *layout) fill(n, rows int, bottom float64, r *rand.Rand, pick func(*rand.Rand) outline) {
	columns := (n + rows - 1) / rows
	l.enclose(float64((float64(columns)+0.5)*pitch), bottom+float64(2*rows))
	for i := range n {
		row, column := i/columns, i%columns
		x := float64((float64(column)+0.5+float64(0.5*float64(row%2)))*pitch) + l.Room.Min.X
		y := bottom + float64((float64(row)+0.5)*pitch)
		p := l.add(ecs.Dynamic, pick(r), x+jitter(r), y+jitter(r))
		p.angle = 2 * math.Pi * uniform(r)
	}
}

func pile(n int, r *rand.Rand) *layout {
	l := falling(600)
	l.fill(n, 100, 0, r, grain)
	return l
}

// stir has a paddle every 30 m, so a room narrower than that has none.
func stir(n int, r *rand.Rand) *layout {
	l := falling(600)
	l.fill(n, 50, 15, r, grain)
	for x := 15 + l.Room.Min.X; x < l.Room.Max.X-14; x += 30 {
		l.add(ecs.Kinematic, box(12, 0.5), x, 14).spin = 0.5
	}
	return l
}

func gas(n int, r *rand.Rand) *layout {
	l := &layout{Setup: Setup{Dt: timeStep, Steps: 600, RestitutionThreshold: ecs.Some(0.0)}, restitution: 1}
	columns := int(math.Ceil(math.Sqrt(float64(n))))
	spacing := math.Sqrt(math.Pi * 0.25 / 0.3)
	side := float64(float64(columns) * spacing)
	l.enclose(side, side)
	for i := range n {
		at := spatial.V(float64(i%columns)+0.5, float64(i/columns)+0.5).Scale(spacing).Add(l.Room.Min)
		l.add(ecs.Dynamic, disc(0.5), at.X, at.Y).velocity = spatial.V(detmath.Normal(r), detmath.Normal(r)).Scale(3)
	}
	return l
}

func mixed(n int, r *rand.Rand) *layout {
	l := falling(600)
	l.fill(n, 50, 0, r, func(r *rand.Rand) outline {
		switch r.IntN(3) {
		case 0:
			return grain(r)
		case 1:
			return capsule(0.2, 0.3)
		}
		return box(0.35, 0.35)
	})
	return l
}

// sizes draws radii with density ∝ r⁻³, and places them at random, largest first.
func sizes(n int, r *rand.Rand) *layout {
	const small, large, height, cell = 0.1, 10.0, 40.0, 0.5
	radii, area := make([]float64, n), 0.0
	for i := range radii {
		u := (float64(i) + 0.5) / float64(n)
		radii[i] = 1 / math.Sqrt(1/(large*large)+float64(u*(1/(small*small)-1/(large*large))))
		area += float64(math.Pi * radii[i] * radii[i])
	}
	l, width := falling(600), max(area/0.55/height, 2.5*large)
	l.enclose(width, 2*height)
	cells := map[[2]int][]int{}
	taken := func(p spatial.Vec, radius float64) bool {
		for c := range cover(spatial.Rect{Min: p, Max: p}.Grow(radius), cell) {
			for _, j := range cells[c] {
				if p.Sub(l.pieces[j].position).Len() < radius+l.pieces[j].parts[0].radius {
					return true
				}
			}
		}
		return false
	}
	for _, radius := range radii {
		var p spatial.Vec
		diameter := float64(2 * radius)
		for try := 0; try == 0 || taken(p, radius); try++ {
			top := min(height+float64(try)/100, 2*height) // a crowded room fills higher
			p = spatial.V(float64((uniform(r)-0.5)*(width-diameter)), radius+float64(uniform(r)*(top-diameter)))
		}
		for c := range cover(spatial.Rect{Min: p, Max: p}.Grow(radius), cell) {
			cells[c] = append(cells[c], len(l.pieces))
		}
		l.add(ecs.Dynamic, disc(radius), p.X, p.Y)
	}
	return l
}

// pyramids stands twenty stacks of unit boxes on each shelf.
func pyramids(n int, _ *rand.Rand) *layout {
	l, count := falling(300), max(n/55, 1)
	l.Room = spatial.Rect{Min: spatial.V(-125, 0), Max: spatial.V(125, float64((count/20+1)*14))}
	for p := range count {
		left, shelf := float64(p%20*12-120), float64(p/20*14)
		if p%20 == 0 {
			l.add(ecs.Static, box(125, 0.5), 0, shelf-0.5)
		}
		for row := range 10 {
			for column := range 10 - row {
				l.add(ecs.Dynamic, box(0.5, 0.5), left+float64(column)+float64(0.5*float64(row+1)), shelf+float64(row)+0.5)
			}
		}
	}
	return l
}

// net hangs from every fifth disc of its top row.
func net(n int, _ *rand.Rand) *layout {
	l, side := falling(300), max(int(math.Sqrt(float64(n))), 2)
	l.Room = spatial.Rect{Min: spatial.V(-1, -3).Scale(float64(side)), Max: spatial.V(2, 1).Scale(float64(side))}
	for i := range side * side {
		x, y, kind := float64(i%side), -float64(i/side), ecs.Dynamic
		if i < side && i%5 == 0 {
			kind = ecs.Static
		}
		l.add(kind, disc(0.4), x, y)
		if i%side > 0 {
			l.pins = append(l.pins, pin{a: i - 1, b: i, anchor: spatial.V(x-0.5, y)})
		}
		if i >= side {
			l.pins = append(l.pins, pin{a: i - side, b: i, anchor: spatial.V(x, y+0.5)})
		}
	}
	return l
}
