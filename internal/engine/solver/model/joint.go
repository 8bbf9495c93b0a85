package model

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Joint is one that takes part. An end is a dynamic body's first shape, ^0 for a static body, or ^(1+k) for kinematic body k.
type Joint struct {
	Index int32 // into the world's
	A, B  int32
	Pin   bool // which family of kernels solves it
}

func isPin(j *store.Joint) bool {
	return j.Kind == store.Hinge || j.Kind == store.Fixed || j.Kind == store.Target || j.Kind == store.Spring && j.Length == 0
}

func (m *Model) endOf(e store.Entity, flags store.Flags) int32 {
	if flags&store.Static != 0 {
		return ^0
	} else if flags&store.Kinematic != 0 {
		return ^(1 + m.KinematicOf(e))
	}
	return m.FirstShape(e)
}

// An apartPair is two bodies that a joint keeps from colliding, the lower entity index first.
type apartPair uint64

func pairOf(a, b store.Entity) apartPair {
	return apartPair(min(uint32(a), uint32(b)))<<32 | apartPair(max(uint32(a), uint32(b)))
}

// JoinedApart says that a joint keeps two bodies from colliding.
func (m *Model) JoinedApart(a, b store.Entity) bool {
	pair := pairOf(a, b)
	_, found := slices.BinarySearch(m.apart[m.apartFrom[pair>>32]:m.apartFrom[pair>>32+1]], pair)
	return found
}

func (m *Model) enrolJoints() {
	w := m.World
	m.Joints, m.apart = m.Joints[:0], m.apart[:0]
	if len(w.Joints) > 0 {
		m.Degrees = grid.Resize(m.Degrees, len(w.Slots))
		clear(m.Degrees)
	}
	for i := range w.Joints {
		j := &w.Joints[i]
		if j.Kind == store.NoJoint {
			continue
		}
		a, b := m.FlagsOf(j.A), m.FlagsOf(j.B)
		if (a|b)&store.Disabled != 0 || !a.Dynamic() && !b.Dynamic() {
			j.Force, j.Torque = vec{}, 0
			continue
		}
		m.Joints = append(m.Joints, Joint{int32(i), m.endOf(j.A, a), m.endOf(j.B, b), isPin(j)})
		if !j.Collide && j.A != 0 {
			m.apart = append(m.apart, pairOf(j.A, j.B))
		}
		m.markJointed(j.A)
		m.markJointed(j.B)
	}
	slices.Sort(m.apart)
	m.apartFrom = grid.Resize(m.apartFrom, (len(w.Slots)+1)*min(len(m.Joints), 1))
	at := 0
	for index := range m.apartFrom {
		for at < len(m.apart) && int(m.apart[at]>>32) < index {
			at++
		}
		m.apartFrom[index] = int32(at)
	}
}

func (m *Model) markJointed(e store.Entity) {
	if !m.FlagsOf(e).Dynamic() {
		return
	}
	if m.Degrees[uint32(e)]++; m.Degrees[uint32(e)] == 1 {
		for k, end := m.FirstShape(e), m.EndOf(m.FirstShape(e)); k < end; k++ {
			m.Shapes[k].Traits |= Jointed
		}
	}
}
