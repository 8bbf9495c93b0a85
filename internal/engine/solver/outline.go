package solver

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// An outline is a shape as lanes hold it: a rounded box, placed from its body's centre of mass.
// A search works out each once, since a shape is in several pairs.
type outline struct {
	x, y, cos, sin, halfX, halfY, radius float32

	swing    float32 // the farthest that its core reaches from the centre of mass, or a little more
	size     float32
	material uint16
}

func newOutline(p *store.Part, at vec, facing convex.Rotation) outline {
	o := outline{cos: float32(facing.Cos), sin: float32(facing.Sin), radius: float32(p.Hull.Radius), size: float32(thickness(p)), material: p.Material}
	o.x, o.y = narrow(at)
	o.halfX, o.halfY = narrow(p.Box.Half)
	o.swing = abs(o.x) + abs(o.y) + float32(p.Reach-p.Hull.Radius)
	return o
}

func partOutline(p *store.Part, center vec) outline {
	return newOutline(p, p.Center.Sub(center), p.Box.Rotation)
}

// traceOutlines works out those of a tile's members that are more than plain discs.
func (s *Solver) traceOutlines(t *tile) {
	for slot := t.first; slot < t.end; slot++ {
		if sp := &s.spots[slot]; sp.traits&(detailed|hollow) == detailed {
			d := s.world.Detail[sp.row]
			s.outlines[slot] = partOutline(&d.Skinned[s.members[sp.member].part], d.Center)
		}
	}
}

// outlineAt returns the outline in a slot. A plain disc has none, and is made up in disc.
func (s *Solver) outlineAt(slot int32, disc *outline) *outline {
	sp := &s.spots[slot]
	if sp.traits&detailed != 0 {
		return &s.outlines[slot]
	}
	*disc = outline{cos: 1, radius: sp.radius, size: sp.radius, material: sp.material}
	return disc
}

func (s *Solver) obstacleOutline(o *obstacle) outline {
	if o.driver >= 0 {
		return partOutline(o.part, s.world.Center(int(s.drivers[o.driver].row)))
	}
	return newOutline(o.part, vec{}, o.part.Box.Rotation.Then(o.pose.Rotation))
}

func (o *outline) put(boxes *kernel.Boxes, i uint32) {
	boxes.X[i], boxes.Y[i], boxes.Cos[i], boxes.Sin[i] = o.x, o.y, o.cos, o.sin
	boxes.HalfX[i], boxes.HalfY[i], boxes.Radius[i] = o.halfX, o.halfY, o.radius
}
