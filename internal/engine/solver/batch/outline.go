package batch

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// An outline is a shape as lanes hold it: a rounded box, placed from its body's centre of mass.
// A search works out each once, since a shape is in several pairs.
type outline struct {
	x, y, cos, sin, halfX, halfY, radius float32

	swing      float32 // the farthest that its core reaches from the centre of mass
	size, core float32 // see kernel.ManifoldBatch
	material   uint16
}

func newOutline(p *store.Part, at vec, facing convex.Rotation) outline {
	o := outline{cos: float32(facing.Cos), sin: float32(facing.Sin), radius: float32(p.Hull.Radius), size: float32(model.Thickness(p)), core: float32(p.Size), material: p.Material}
	o.x, o.y = lane.Narrow(at)
	o.halfX, o.halfY = lane.Narrow(p.Box.Half)
	o.swing = float32(p.Reach - p.Hull.Radius)
	if at != (vec{}) {
		farthest := 0.0
		for _, corner := range p.Hull.Points {
			corner = corner.Sub(p.Center).Add(at)
			farthest = max(farthest, corner.Dot(corner))
		}
		o.swing = float32(math.Sqrt(farthest))
	}
	return o
}

func partOutline(p *store.Part, center vec) outline {
	return newOutline(p, p.Center.Sub(center), p.Box.Rotation)
}

// traceOutlines works out those of a tile's shapes that are more than plain discs.
func (g *Tiling) traceOutlines(t *Tile) {
	for slot := t.First; slot < t.End; slot++ {
		if s := &g.Slots[slot]; s.Traits&(model.Detailed|model.Hollow) == model.Detailed {
			d := g.model.World.Detail[s.Row]
			g.outlines[slot] = partOutline(&d.Skinned[g.ShapeIn(slot).Part], d.Center)
		}
	}
}

// outlineAt returns the outline in a slot. A plain disc has none, and is made up in disc.
func (g *Tiling) outlineAt(slot int32, disc *outline) *outline {
	s := &g.Slots[slot]
	if s.Traits&model.Detailed != 0 {
		return &g.outlines[slot]
	}
	*disc = outline{cos: 1, radius: s.Radius, size: s.Radius, core: s.Radius, material: s.Material}
	return disc
}

func (g *Tiling) obstacleOutline(o *model.Obstacle) outline {
	if o.Kinematic >= 0 {
		return partOutline(o.Part, g.model.World.Center(int(g.model.Kinematics[o.Kinematic].Row)))
	}
	return newOutline(o.Part, vec{}, o.Part.Box.Rotation.Then(o.Pose.Rotation))
}

func (o *outline) put(boxes *kernel.Boxes, i uint32) {
	boxes.X[i], boxes.Y[i], boxes.Cos[i], boxes.Sin[i] = o.x, o.y, o.cos, o.sin
	boxes.HalfX[i], boxes.HalfY[i], boxes.Radius[i] = o.halfX, o.halfY, o.radius
}
