package solver

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
)

// A roster lists what takes part in steps. It changes only with the world's layout.
type roster struct {
	members  []member
	former   []formerMember
	firstOf  []int32 // by entity index: the body's first member
	layout   uint64  // one more than the world's, when the roster was made
	dynamics int     // bodies
	shaped   bool    // some member is detailed

	typical float64 // the geometric mean of the members' sizes, roughly
	unit    float64 // the mass that the records count as 1, so that planets fit a float32
}

// A member is one solid part of a dynamic body, or a dynamic body that has none.
// The members of a body are adjacent, and the first stands for the body.
type member struct {
	entity      store.Entity
	row         int32
	part        int32
	collider    int32
	reach, size float32 // see store.Part
	material    uint16
	traits      traits
}

// A formerMember is what names a member from one roster to the next, in as few bytes as can be.
type formerMember struct {
	index, generation uint32
	part              int32
}

func (m formerMember) entity() store.Entity { return store.Handle(m.generation, m.index) }

type traits uint16

const (
	round    traits = 1 << iota // a disc about the centre of mass
	detailed                    // has a store.Detail
	quirky                      // has drag, its own gravity, an offset centre, or other than one part
	filtered
	jointed
	leading  // the first member of its body
	follower // any other
	hollow   // has no solid part
	unusual  // its pairs need a closer look before they go to the vector kernels
	changed  // was teleported or reshaped, so its old impulses mean nothing
)

// enrol lists the members anew, and notes in placed the slot that each had.
func (s *Solver) enrol() error {
	w := s.world
	s.former = grid.Resize(s.former, len(s.members))
	for i := range s.members {
		m := &s.members[i]
		s.former[i] = formerMember{uint32(m.entity), uint32(m.entity >> 32), m.part}
	}
	s.members = grid.Resize(s.members, w.Bodies)[:0]
	s.dynamics, s.shaped = 0, false
	sizes, masses, solid := 0, 0, 0
	for row, state := range w.State[:w.Bodies] {
		if !state.Flags.Free() {
			continue
		}
		m, first := member{entity: w.Entity[row], row: int32(row), material: state.Material, traits: round}, len(s.members)
		if d := w.Detail[row]; d == nil {
			m.reach, m.size = float32(w.Radius[row]), float32(w.Radius[row])
			s.members = append(s.members, m)
			sizes, solid = sizes+octaves(w.Radius[row]), solid+1
		} else {
			s.members, s.shaped = appendParts(s.members, m, d), true
			for _, m := range s.members[first:] {
				if m.traits&hollow == 0 {
					sizes, solid = sizes+octaves(thickness(&d.Skinned[m.part])), solid+1
				}
			}
		}
		s.members[first].traits = s.members[first].traits&^follower | leading
		masses += octaves(w.Mass[row])
		s.dynamics++
	}
	s.typical = 1
	if solid > 0 {
		s.typical = math.Float64frombits(uint64(sizes/solid) << octaveShift)
	}
	if s.dynamics > 0 {
		exponent := masses/s.dynamics>>(52-octaveShift) - 1023
		s.setUnit(math.Ldexp(1, (exponent+16)&^31))
	}
	s.carrySlots()
	s.enrolJoints()
	for i := range s.members {
		m := &s.members[i]
		if float64(m.reach) > 32*s.typical || float64(m.size) < s.typical/32 || w.Materials[m.material].SurfaceSpeed != 0 || m.traits&jointed != 0 {
			m.traits |= unusual
		}
	}
	s.layout = w.Layout + 1
	return s.checkPeriod()
}

// octaves is a logarithm in sixteenths of an octave. Being whole, its sums do not depend on order.
func octaves(x float64) int { return int(math.Float64bits(x) >> octaveShift) }

const octaveShift = 48

func appendParts(members []member, m member, d *store.Detail) []member {
	first := len(members)
	for i := range d.Skinned {
		if p := &d.Skinned[i]; !p.Sensor {
			m.part, m.collider, m.material, m.traits = int32(i), p.Collider, p.Material, detailed|quirky|follower
			m.reach, m.size = float32(p.Reach), float32(thickness(p))
			if p.Filter != (store.Filter{}) {
				m.traits |= filtered | unusual
			}
			if !p.Boxy || p.OneWay != (vec{}) || len(d.Skinned) > 1 {
				m.traits |= unusual
			}
			members = append(members, m)
		}
	}
	switch len(members) - first {
	case 0:
		m.traits = detailed | quirky | hollow
		members = append(members, m)
	case 1:
		p, only := &d.Skinned[m.part], &members[first]
		if len(p.Hull.Points) == 1 && p.Center == d.Center && p.OneWay == (vec{}) {
			only.traits |= round
		}
		// Rounding may leave the centre of a symmetric shape a hair off.
		if d.Traits() == (store.Traits{GravityScale: 1}) && p.Center.Len() < 1e-9*p.Reach {
			only.traits &^= quirky
		}
	}
	return members
}

// carrySlots renumbers placed from the former members to the present ones. A new one has -1.
func (s *Solver) carrySlots() {
	before := append(s.oldSlots[:0], s.placed...)
	s.oldSlots, s.placed = before, grid.Resize(s.placed, len(s.members))
	s.firstOf = grid.Resize(s.firstOf, len(s.world.Slots))
	was := int32(0)
	for i, m := range s.members {
		if m.traits&leading != 0 {
			was, s.firstOf[uint32(m.entity)] = s.firstOf[uint32(m.entity)], int32(i)
		}
		for int(was) < len(before) && s.former[was].entity() == m.entity && s.former[was].part < m.part {
			was++
		}
		s.placed[i] = -1
		if int(was) < len(before) && s.former[was].entity() == m.entity && s.former[was].part == m.part {
			s.placed[i] = before[was]
		}
	}
}

// quarter is the largest radius of a circle that can meet only one image of any other.
func (s *Solver) quarter() float64 {
	limit := math.MaxFloat32 / 4
	for _, size := range [...]float64{s.world.Period.Size.X, s.world.Period.Size.Y} {
		if size > 0 {
			limit = min(limit, size/4)
		}
	}
	return limit
}

func (s *Solver) checkPeriod() error {
	if s.world.Period.Size == (vec{}) {
		return nil
	}
	for i := range s.members {
		if m := &s.members[i]; m.traits&hollow == 0 {
			if reach := float64(m.reach); reach > s.quarter() {
				return fmt.Errorf("%w: a shape of entity %d.%d is %g m across, over half the period",
					ErrLimit, uint32(m.entity), m.entity>>32, 2*reach)
			}
		}
	}
	return nil
}

// partOf returns a member's part. A plain disc has none, and is made up in disc.
func (s *Solver) partOf(m *member, disc *store.Part) *store.Part {
	if m.traits&detailed != 0 {
		return &s.world.Detail[m.row].Skinned[m.part]
	}
	makeDisc(disc, s.world.Radius[m.row], m.material)
	return disc
}

func makeDisc(p *store.Part, radius float64, material uint16) {
	p.Hull.Radius, p.Reach, p.Size, p.Material = radius, radius, radius, material
	p.Boxy, p.Box.Rotation = true, convex.Rotation{Cos: 1}
}

// thickness is the length that tolerances follow. A segment has none, so it is lent some.
func thickness(p *store.Part) float64 { return max(p.Size, 0.02*p.Reach) }

// slotOf returns the slot of a dynamic body that takes part.
func (s *Solver) slotOf(e store.Entity) int32 { return s.placed[s.firstOf[uint32(e)]] }
