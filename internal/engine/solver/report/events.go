// Package report tells what happened in a step: contacts with their forces, touches and impacts.
// It changes no motion. Of the lanes it writes only the marks of who was touching, and the step's totals.
package report

import (
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/impact"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Touch is the start or the end of a contact.
type Touch struct {
	model.Key
	Began bool
}

// An Impact is a bounce, or the first step of a contact that began with an approach.
type Impact struct {
	model.Key
	Point, Normal  vec
	Speed, Impulse float64
}

// Kinds are the events that cost something, and are reported only if asked for.
type Kinds struct{ Touches, Impacts bool }

// Any says that who is touching has to be followed.
func (k Kinds) Any() bool { return k.Touches || k.Impacts }

// A Log collects the events of the step under way.
type Log struct {
	model     *model.Model
	tiling    *batch.Tiling
	narrow    *narrowphase.Phase
	kinds     Kinds
	threshold float32
	tiles     []tile
}

type tile struct {
	touches []Touch
	impacts []Impact
	_       [16]byte
}

// New returns the log of a tiling.
func New(m *model.Model, g *batch.Tiling, narrow *narrowphase.Phase) *Log {
	return &Log{model: m, tiling: g, narrow: narrow}
}

// Begin empties the log for a step.
func (s *Log) Begin(kinds Kinds, threshold float32) {
	s.kinds, s.threshold, s.tiles = kinds, threshold, grid.Resize(s.tiles, len(s.tiling.Tiles))
	for k := range s.tiles {
		s.tiles[k].touches, s.tiles[k].impacts = s.tiles[k].touches[:0], s.tiles[k].impacts[:0]
	}
}

// End appends the step's events, in the order of the tiles.
func (s *Log) End(touches []Touch, impacts []Impact) ([]Touch, []Impact) {
	for k := range s.tiles {
		touches, impacts = append(touches, s.tiles[k].touches...), append(impacts, s.tiles[k].impacts...)
	}
	return touches, impacts
}

// Close closes the books of one of a tile's lists, after its last sweep.
func (s *Log) Close(t *batch.Tile, list batch.List, bounces []impact.Bounce) {
	for k := range bounces {
		if b := &bounces[k]; b.Contact.List == list {
			s.addBounce(b)
		}
	}
	for c := (batch.Contact{Tile: t, List: list}); s.kinds.Any() && c.Batch < t.Batches(list); c.Batch++ {
		m := c.Marks()
		for c.Lane = range lane.Each(m.Was ^ m.Touching | m.Pushed&^m.Was) {
			if s.tiling.Records[c.Common().A[c.Lane]].Motion.InvMass != 0 {
				s.addTouch(c, m)
			}
		}
		m.Bounced = 0
	}
}

func (s *Log) addBounce(b *impact.Bounce) {
	c, i := b.Contact, b.Contact.Lane
	x, y := lane.Narrow(b.Normal.Scale(b.Push).Add(b.Normal.Perp().Scale(b.Rub)))
	c.Common().SX[i] += x
	c.Common().SY[i] += y
	m := c.Marks()
	m.Pushed, m.Bounced = m.Pushed|1<<i, m.Bounced|1<<i
	if s.kinds.Impacts {
		a, _ := c.Shapes()
		s.addImpact(c, s.tiling.Slots[a].Origin.Add(b.Arm), b.Normal, b.Speed, b.Push)
	}
}

func (s *Log) addTouch(c batch.Contact, m *kernel.Marks) {
	own, mask := &s.tiles[c.Tile.Index], uint32(1)<<c.Lane
	was, now := m.Was&mask != 0, m.Touching&mask != 0
	m.Was = m.Was&^mask | m.Touching&mask
	if s.kinds.Touches {
		key, _ := s.tiling.KeyOf(c)
		if !was {
			own.touches = append(own.touches, Touch{key, true})
		}
		if !now {
			own.touches = append(own.touches, Touch{key, false})
		}
	}
	if s.kinds.Impacts && !was && m.Bounced&mask == 0 {
		g := s.narrow.GeometryOf(c)
		a, b := c.Shapes()
		speed := s.startVelocity(a, g.ArmA).Sub(s.startVelocity(b, g.ArmB)).Dot(g.Normal)
		// Within the slop, but yet to bounce: the bounce will be the impact.
		early := g.Impulse == vec{} && c.Common().Restitution[c.Lane] > 0 && speed > float64(s.threshold)
		if speed > 0 && !early {
			s.addImpact(c, g.Point, g.Normal, speed, g.Impulse.Dot(g.Normal))
		}
	}
}

// startVelocity is that of a point of a body when the step began.
func (s *Log) startVelocity(shape int32, arm vec) vec {
	m := s.model
	if shape >= 0 {
		row := s.tiling.Slots[shape].Row
		return m.World.Velocity[row].Add(arm.Perp().Scale(m.World.AngularVelocity[row]))
	}
	if k := m.Obstacles[^shape].Kinematic; k >= 0 {
		return m.Kinematics[k].Velocity.Add(arm.Perp().Scale(m.Kinematics[k].Spin))
	}
	return vec{}
}

func (s *Log) addImpact(c batch.Contact, point, normal vec, speed, impulse float64) {
	key, reversed := s.tiling.KeyOf(c)
	if reversed {
		normal = normal.Neg()
	}
	point, _ = s.model.World.Period.Wrap(point, [2]int32{})
	own := &s.tiles[c.Tile.Index]
	own.impacts = append(own.impacts, Impact{key, point, normal, speed, impulse * s.model.Unit})
}
