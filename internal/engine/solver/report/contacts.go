package report

import (
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A Contact is the mean force, over the last step, that A put on B.
type Contact struct {
	model.Key
	Point, Normal vec
	ArmA, ArmB    vec // from each centre of mass to the point; zero for what is not dynamic
	Force         vec
	Gap           float64
}

// Reversed returns the contact with A and B swapped.
func (c Contact) Reversed() Contact {
	return Contact{model.Key{A: c.B, B: c.A, Image: c.Image}, c.Point, c.Normal.Neg(), c.ArmB, c.ArmA, c.Force.Neg(), c.Gap}
}

// Contacts yields the pairs that touched, or pushed each other, in the last step.
// Their bodies may have been removed since.
func (s *Log) Contacts(yield func(Contact) bool) {
	for c := range s.tiling.Contacts {
		if m := c.Marks(); (m.Touching|m.Pushed)>>c.Lane&1 == 0 && c.Load() == 0 {
			continue
		}
		if !yield(s.describe(c)) {
			return
		}
	}
}

func (s *Log) describe(c batch.Contact) Contact {
	g := s.narrow.GeometryOf(c)
	if c.List == batch.Walls {
		g.ArmB = vec{}
	}
	key, reversed := s.tiling.KeyOf(c)
	out := Contact{key, g.Point, g.Normal, g.ArmA, g.ArmB, g.Impulse.Scale(s.model.Unit / s.model.DT), g.Gap}
	if reversed {
		out = out.Reversed()
		out.Key = key
	}
	out.Point, _ = s.model.World.Period.Wrap(out.Point, [2]int32{})
	return out
}
