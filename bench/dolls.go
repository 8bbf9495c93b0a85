package bench

import (
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// A bone hangs from its parent at its first end.
type bone struct {
	parent   int // or −1
	from, to spatial.Vec
}

// skeleton is a trunk, a head, two arms and two legs.
func skeleton() []bone {
	v := spatial.V
	return []bone{
		{-1, v(0, 1.4), v(0, 0.9)}, {0, v(0, 1.45), v(0, 1.7)},
		{0, v(0, 1.4), v(0.3, 1.3)}, {2, v(0.3, 1.3), v(0.55, 1.2)},
		{0, v(0, 1.4), v(-0.3, 1.3)}, {4, v(-0.3, 1.3), v(-0.55, 1.2)},
		{0, v(0, 0.9), v(0.15, 0.5)}, {6, v(0.15, 0.5), v(0.2, 0.1)},
		{0, v(0, 0.9), v(-0.15, 0.5)}, {8, v(-0.15, 0.5), v(-0.2, 0.1)},
	}
}

func dolls(n int, r *rand.Rand) *layout {
	const spacing, deep = 2.2, 8
	l, count := falling(400), max(n/len(skeleton()), deep)
	columns := count / deep
	rows := (count + columns - 1) / columns
	l.sleep = true
	l.enclose(spacing*float64(columns), max(25, float64(spacing*float64(rows))+0.5))
	for k := range count {
		cell := spatial.V(float64(k%columns)+0.5-float64(float64(columns)/2), float64(k/columns))
		l.addDoll(int32(k+1), cell.Scale(spacing).Add(spatial.V(0, 1.5)), between(r, -1, 1))
	}
	return l
}

// addDoll adds a figure that leans about its hip. Its hinges are limited, and rub.
func (l *layout) addDoll(group int32, hip spatial.Vec, lean float64) {
	first := len(l.pieces)
	place := func(p spatial.Vec) spatial.Vec { return hip.Add(p.Sub(spatial.V(0, 0.9)).Rotate(lean)) }
	for i, b := range skeleton() {
		from, to := place(b.from), place(b.to)
		along := to.Sub(from)
		l.addParts(ecs.Dynamic, from.Add(to).Scale(0.5), capsule(along.Len()/2, 0.08).at(spatial.Vec{}, along.Angle())).group = group
		if b.parent >= 0 {
			l.pins = append(l.pins, pin{a: first + b.parent, b: first + i, anchor: from, limits: ecs.Some(ecs.Limits{Low: -0.8, High: 0.8}), torque: 0.01})
		}
	}
}
