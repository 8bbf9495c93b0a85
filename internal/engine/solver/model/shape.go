package model

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Shape is one solid convex part of a dynamic body, or a dynamic body that has none.
// The shapes of a body are adjacent, and the first stands for the body.
type Shape struct {
	Entity      store.Entity
	Row         int32
	Part        int32
	Collider    int32
	Reach, Size float32 // see store.Part and Thickness
	Material    uint16
	Traits      Traits
}

// Traits say which shortcuts a shape may take.
type Traits uint16

// The traits of a shape.
const (
	Round     Traits = 1 << iota // a disc about the centre of mass
	Detailed                     // has a store.Detail
	Quirky                       // is Dragged, or has an offset centre, or other than one part
	Dragged                      // has drag, or its own gravity
	Polygon                      // other than a rectangle
	ManySided                    // a Polygon of over four corners
	Intricate                    // suits no kernel
	Filtered
	Jointed
	Leading  // the first shape of its body
	Follower // any other
	Followed // is Leading, and has followers
	Hollow   // stands for a body with no solid part
	Unusual  // its pairs need a closer look before they go to the kernels
	Hub      // is of a body so much larger and heavier than most that its contacts share batches
	Changed  // was teleported or reshaped, so its old impulses mean nothing
)

// A formerName names a shape from one list to the next, in as few bytes as can be.
type formerName struct {
	index, generation uint32
	part              int32
}

func (n formerName) entity() store.Entity { return store.Handle(n.generation, n.index) }

func (m *Model) enrolShapes() {
	w := m.World
	m.names = grid.Resize(m.names, len(m.Shapes))
	for i := range m.Shapes {
		s := &m.Shapes[i]
		m.names[i] = formerName{uint32(s.Entity), uint32(s.Entity >> 32), s.Part}
	}
	m.Shapes, m.Bodies, m.Detailed = grid.Resize(m.Shapes, w.Bodies)[:0], 0, false
	sizes, masses, solid := 0, 0, 0
	for row, state := range w.State[:w.Bodies] {
		if !state.Flags.Free() {
			continue
		}
		s, first := Shape{Entity: w.Entity[row], Row: int32(row), Material: state.Material, Traits: Round}, len(m.Shapes)
		if d := w.Detail[row]; d == nil {
			s.Reach, s.Size = float32(w.Radius[row]), float32(w.Radius[row])
			m.Shapes = append(m.Shapes, s)
			sizes, solid = sizes+octaves(w.Radius[row]), solid+1
		} else {
			m.Shapes, m.Detailed = appendParts(m.Shapes, s, d), true
			for _, s := range m.Shapes[first:] {
				if s.Traits&Hollow == 0 {
					sizes, solid = sizes+octaves(Thickness(&d.Skinned[s.Part])), solid+1
				}
			}
		}
		m.Shapes[first].Traits = m.Shapes[first].Traits&^Follower | Leading
		masses += octaves(w.Mass[row])
		m.Bodies++
	}
	if m.Typical = 1; solid > 0 {
		m.Typical = math.Float64frombits(uint64(sizes/solid) << octaveShift)
	}
	if m.Bodies > 0 {
		exponent := masses/m.Bodies>>(52-octaveShift) - 1023
		m.Unit = math.Ldexp(1, (exponent+16)&^31)
	}
	m.matchFormer()
	m.copyDetails()
}

// copyDetails puts what each step needs of the bodies' details where it can be read with no pointer to follow.
func (m *Model) copyDetails() {
	var some Traits
	for i := 0; m.Detailed && i < len(m.Shapes); i++ {
		some |= m.Shapes[i].Traits
	}
	m.polygons = some&Polygon != 0
	m.Offsets = grid.Resize(m.Offsets, len(m.Shapes)*int(lane.Bit(m.Detailed)))
	m.Filters = grid.Resize(m.Filters, len(m.Shapes)*int(lane.Bit(some&Filtered != 0)))
	for i := range m.Offsets {
		center := m.World.Center(int(m.Shapes[i].Row))
		m.Offsets[i] = Offset{Local: center, angle: math.MaxUint64} // no angle has those bits
	}
	for i := range m.Filters {
		if m.Filters[i] = (store.Filter{}); m.Shapes[i].Traits&Filtered != 0 {
			m.Filters[i] = m.PartOf(&m.Shapes[i]).Filter
		}
	}
}

// octaves is a logarithm in sixteenths of an octave. Being whole, its sums do not depend on order.
func octaves(x float64) int { return int(math.Float64bits(x) >> octaveShift) }

const octaveShift = 48

func appendParts(shapes []Shape, s Shape, d *store.Detail) []Shape {
	first, dragged := len(shapes), Traits(0)
	if d.Traits() != (store.Traits{Center: d.Center, GravityScale: 1}) {
		dragged = Dragged
	}
	for i := range d.Skinned {
		if p := &d.Skinned[i]; !p.Sensor {
			s.Part, s.Collider, s.Material, s.Traits = int32(i), p.Collider, p.Material, Detailed|Quirky|Follower|dragged|traitsOf(p)
			s.Reach, s.Size = float32(p.Reach), float32(Thickness(p))
			if p.Filter != (store.Filter{}) {
				s.Traits |= Filtered | Unusual
			}
			shapes = append(shapes, s)
		}
	}
	switch len(shapes) - first {
	case 0:
		s.Traits = Detailed | Quirky | Hollow | dragged
		shapes = append(shapes, s)
	case 1:
		p, only := &d.Skinned[s.Part], &shapes[first]
		if len(p.Hull.Points) == 1 && p.Center == d.Center && p.OneWay == (vec{}) {
			only.Traits |= Round
		}
		// Rounding may leave the centre of a symmetric shape a hair off.
		if d.Traits() == (store.Traits{GravityScale: 1}) && p.Center.Len() < 1e-9*p.Reach {
			only.Traits &^= Quirky
		}
	default:
		shapes[first].Traits |= Followed
	}
	return shapes
}

func (m *Model) matchFormer() {
	m.Former, m.firstOf = grid.Resize(m.Former, len(m.Shapes)), grid.Resize(m.firstOf, len(m.World.Slots))
	was := int32(0)
	for i, s := range m.Shapes {
		if s.Traits&Leading != 0 {
			was, m.firstOf[uint32(s.Entity)] = m.firstOf[uint32(s.Entity)], int32(i)
		}
		for int(was) < len(m.names) && m.names[was].entity() == s.Entity && m.names[was].part < s.Part {
			was++
		}
		m.Former[i] = -1
		if int(was) < len(m.names) && m.names[was].entity() == s.Entity && m.names[was].part == s.Part {
			m.Former[i] = was
		}
	}
}

func (m *Model) markUnusual() {
	for i := range m.Shapes {
		s := &m.Shapes[i]
		if float64(s.Reach) > 32*m.Typical || float64(s.Size) < m.Typical/32 || m.World.Materials[s.Material].SurfaceSpeed != 0 || s.Traits&Jointed != 0 {
			s.Traits |= Unusual
		}
	}
}

// FirstShape returns the first shape of a dynamic body that is listed.
func (m *Model) FirstShape(e store.Entity) int32 { return m.firstOf[uint32(e)] }

// lists says that a body was dynamic at the last Enrol.
func (m *Model) lists(e store.Entity) bool {
	if int(uint32(e)) >= len(m.firstOf) {
		return false
	}
	first := int(m.FirstShape(e))
	return first < len(m.Shapes) && m.Shapes[first].Entity == e
}

// EndOf returns the index that follows the last shape of the body that has a shape.
func (m *Model) EndOf(shape int32) int32 {
	end := shape + 1
	for int(end) < len(m.Shapes) && m.Shapes[end].Traits&Follower != 0 {
		end++
	}
	return end
}

// PartOf returns the part of a shape that is Detailed.
func (m *Model) PartOf(s *Shape) *store.Part { return &m.World.Detail[s.Row].Skinned[s.Part] }

func newDisc() store.Part { return store.Part{Hull: convex.Hull{Points: []vec{{}}}} }

// MakeDisc makes up the part of a plain disc, which has none, in one of a Scratch.
func MakeDisc(p *store.Part, radius float64, material uint16) {
	p.Hull.Radius, p.Reach, p.Size, p.Material = radius, radius, radius, material
	p.Boxy, p.Box.Rotation = true, convex.Rotation{Cos: 1}
}

// Thickness is the length that a part's tolerances follow. A segment has none, so it is lent some.
func Thickness(p *store.Part) float64 { return max(p.Size, 0.02*p.Reach) }

// Retired says that a dynamic body of the last Enrol has become scenery.
func (m *Model) Retired() bool {
	w := m.World
	for row := 0; w.Flagged && row < w.Bodies; row++ {
		if flags := w.State[row].Flags; flags&store.Changed != 0 && !flags.Dynamic() && m.lists(w.Entity[row]) {
			return true
		}
	}
	return false
}
