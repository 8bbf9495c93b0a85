package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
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

// forecast returns what the coming search is to allow for. Leashes are towed if they would not last where they are.
func (s *Search) forecast() model.Forecast {
	f := model.Forecast{Elbow: s.plans.Elbow, Flow: s.flow()}
	if f.Outlook = s.outlook(f.Flow); s.model.Deforms {
		f.Outlook = 1
	} else if s.plans.Smooth && s.plans.Wary == 0 && s.model.Detailed && f.Outlook < mostTows && f.Flow == (vec{}) {
		f.Outlook, f.Tows = 2, mostTows
	}
	return f
}

// outlook returns how many steps a search can be made to last, by a poll of the bodies.
// Once more than a few have strayed it is made anew, and the longer leashes of the others would only have cost pairs.
func (s *Search) outlook(flow vec) float64 {
	const few = 6
	m := s.model
	var tired [leashSteps]int // by the whole steps that their longest leash lasts
	for i := range s.polled {
		steps := s.plans.Elbow * kernel.Lead * float64(s.girthOf(i)) / (m.World.Velocity[m.Shapes[i].Row].Sub(flow).Len() * m.Horizon)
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

// Where bodies are far apart, a long leash finds few pairs and spares many searches. So leashes are lengthened,
// from one search to the next, until there are about so many pairs for each shape.
const roomyPairs, mostElbow = 0.8, 4

// makePlans tells the next search what this one has found.
func (s *Search) makePlans() {
	crowding := float64(s.found.Load()+1) / (roomyPairs * float64(len(s.model.Shapes)+1))
	s.plans.Elbow, s.plans.Smooth = min(max(s.model.Elbow/max(math.Sqrt(crowding), 0.7), 1), mostElbow), s.smooth()
	if s.plans.Wary = max(s.plans.Wary, 1) - 1; s.model.Tows > 0 {
		s.plans.Wary = wariness
	}
}

// smooth says that nearly all bodies move as their neighbours do, and so are likely to keep their courses.
func (s *Search) smooth() bool {
	const few, most = 12, 0.1 // that slip past their neighbours by more than this part of their girth in a step
	m, slots, restless := s.model, s.tiling.Slots, 0
	if !m.Detailed || len(slots) < 2*poll {
		return false
	}
	for slot := range s.polled {
		i, j := slots[slot].Shape, slots[slot+1].Shape
		a, b := &s.samples[i], &s.samples[j]
		slip := a.Velocity().Sub(b.Velocity()).Len() + math.Abs(float64(a.Spin*m.Outlines[m.FormOf(i)].Swing))
		restless += int(lane.Bit(slip*m.Horizon > most*float64(s.girthOf(i))))
	}
	return restless <= few
}

// girthOf returns the length that a shape's leash follows.
func (s *Search) girthOf(shape int32) float32 {
	m := s.model
	girth := min(m.Shapes[shape].Size, float32(2*m.Typical))
	if m.Detailed {
		girth = max(girth, min(kernel.Stout*m.Outlines[m.FormOf(shape)].Swing, kernel.Stoutest*girth))
	}
	return girth
}
