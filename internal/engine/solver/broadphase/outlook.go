package broadphase

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
)

// Before a search, a few bodies are asked how they move. The answers change its cost, and not what it guarantees.

const poll = 96

// polled yields some shapes from all over the list.
func (s *Search) polled(yield func(shape int32) bool) {
	n := len(s.model.Shapes)
	for k := range min(poll, n) {
		if !yield(int32(k * n / min(poll, n))) {
			return
		}
	}
}

// outlook returns how many steps a search can be made to last, by a poll of the bodies.
// Once more than a few have strayed it is made anew, and the longer leashes of the others would only have cost pairs.
func (s *Search) outlook() float64 {
	const few = 6
	m := s.model
	var tired [leashSteps]int // by the whole steps that their longest leash lasts
	for i := range s.polled {
		shape := &m.Shapes[i]
		girth := min(shape.Size, float32(2*m.Typical))
		if m.Detailed {
			girth = max(girth, min(kernel.Stout*m.Outlines[m.FormOf(i)].Swing, kernel.Stoutest*girth))
		}
		steps := kernel.Lead * float64(girth) / (m.World.Velocity[shape.Row].Len() * m.Horizon)
		if steps < leashSteps {
			tired[int(steps)]++
		}
	}
	for steps, count := 1, tired[0]; steps < leashSteps; steps++ {
		if count += tired[steps]; count > few {
			return float64(steps) + 0.5
		}
	}
	return leashSteps
}

// flow returns the velocity that nearly all bodies share, if they do, and it is so great that a search would
// last only a step. Leashes then move with it, and pairs follow the bodies' motion relative to each other.
func (s *Search) flow() vec {
	m := s.model
	var xs, ys [poll]float64
	n, mean, squares := 0, vec{}, 0.0
	for i := range s.polled {
		v := m.World.Velocity[m.Shapes[i].Row]
		xs[n], ys[n], n, mean, squares = v.X, v.Y, n+1, mean.Add(v), squares+v.Dot(v)
	}
	mean = mean.Scale(1 / float64(max(n, 1)))
	if travel := mean.Len() * m.Horizon; n < poll || mean.Dot(mean)*poll < 0.9*squares || travel < kernel.Stoutest*kernel.Lead*m.Typical || travel > m.Room {
		return vec{}
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	return vec{X: xs[poll/2], Y: ys[poll/2]}
}
