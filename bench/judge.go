package bench

import (
	"math"
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// A Verdict is how good a final state is, judged from poses and velocities alone.
// Bodies that escaped add nothing to the other figures, nor do overlaps of those that may pass through each other.
type Verdict struct {
	Escaped     int     // bodies removed, disabled or not finite, and dynamic ones outside the room
	MeanOverlap float64 // m: the summed depth of all overlaps, for each dynamic body
	P99Overlap  float64 // m: the 99th percentile of each body's deepest overlap
	Speed       float64 // m/s, root mean square
	Travel      float64 // m from the start, on average
	Energy      float64 // kinetic, at the end over that at the start; zero if the start had none
	JointGap    float64 // m, the widest
}

// Judge measures the world that was built with s, or a clone or snapshot of it.
func (s Setup) Judge(w *ecs.World) Verdict {
	var v Verdict
	var dynamic, before, after float64
	end, present := make([]piece, len(s.pieces)), make([]bool, len(s.pieces))
	for i, start := range s.pieces {
		if start.kind == ecs.Dynamic {
			dynamic++
		}
		if end[i], present[i] = s.find(w, i); !present[i] {
			v.Escaped++
		} else if start.kind == ecs.Dynamic {
			before, after = before+start.kineticEnergy(), after+end[i].kineticEnergy()
			v.Speed += end[i].velocity.Dot(end[i].velocity)
			v.Travel += end[i].position.Sub(start.position).Len()
		}
	}
	if dynamic == 0 {
		return v
	}
	total, deepest := overlaps(end, present, s.pins)
	slices.Sort(deepest)
	v.MeanOverlap, v.P99Overlap = total/dynamic, deepest[int64(len(deepest))*99/100]
	v.Travel, v.Speed = v.Travel/dynamic, math.Sqrt(v.Speed/dynamic)
	if before > 0 {
		v.Energy = after / before
	}
	for _, p := range s.pins {
		anchor := func(i int) spatial.Vec {
			return end[i].position.Add(p.anchor.Sub(s.pieces[i].position).Rotate(end[i].angle - s.pieces[i].angle))
		}
		if present[p.a] && present[p.b] {
			v.JointGap = max(v.JointGap, anchor(p.a).Sub(anchor(p.b)).Len())
		}
	}
	return v
}

// find returns piece i as it is now, and whether it is still in the room.
func (s Setup) find(w *ecs.World, i int) (piece, bool) {
	p := s.pieces[i]
	b, err := w.Body(s.entities[i])
	p.position, p.angle, p.velocity, p.spin = b.Position, b.Angle, b.Velocity, b.AngularVelocity
	room := s.Room
	if p.kind != ecs.Dynamic {
		room = spatial.Rect{}.Grow(ecs.MaxCoordinate)
	}
	inside := b.Position.X >= room.Min.X && b.Position.X <= room.Max.X && b.Position.Y >= room.Min.Y && b.Position.Y <= room.Max.Y
	return p, err == nil && !b.Disabled && inside && b.Velocity.IsFinite() && spatial.V(b.Angle, b.AngularVelocity).IsFinite()
}

// overlaps returns the summed depth of all overlaps between parts that should collide, and each piece's deepest.
func overlaps(pieces []piece, present []bool, pins []pin) (total float64, deepest []float64) {
	hinged := map[[2]int]bool{}
	for _, p := range pins {
		hinged[[2]int{p.a, p.b}] = true
	}
	collide := func(first, second int) bool {
		a, b := &pieces[first], &pieces[second]
		return first != second && (a.kind == ecs.Dynamic || b.kind == ecs.Dynamic) &&
			(a.group == 0 || a.group != b.group) && !hinged[[2]int{first, second}]
	}
	type part struct {
		hull
		piece, seenBy int
	}
	parts, cells := make([]part, 0, len(pieces)), map[[2]int][]int{}
	deepest = make([]float64, len(pieces))
	for i, p := range pieces {
		if !present[i] {
			continue
		}
		for _, o := range p.parts {
			h, id := p.hull(o), len(parts)
			parts = append(parts, part{hull: h, piece: i})
			for c := range cover(h.bounds(), 0.75) {
				for _, k := range cells[c] {
					other := &parts[k]
					if other.seenBy == id || !collide(other.piece, i) {
						continue
					}
					other.seenBy = id
					if d := depth(h, other.hull); d > 0 {
						total, deepest[i], deepest[other.piece] = total+d, max(deepest[i], d), max(deepest[other.piece], d)
					}
				}
				cells[c] = append(cells[c], id)
			}
		}
	}
	return total, deepest
}
