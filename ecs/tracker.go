package ecs

import (
	"math/bits"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// Changes are how a world's bodies differ from what they were at some earlier time.
// Each list is in an order that the world alone decides.
type Changes struct {
	Removed []Entity
	Spawned []Entity
	// Moved have another [State]: pose, velocity or sleep.
	Moved []Entity
	// Remade may differ in anything else that a [Body] has, such as colliders, type or mass.
	// After a restore it may be another body altogether, that was given the same Entity.
	Remade []Entity
}

// A Tracker tells one reader, such as a renderer or a network client, what has changed in a world.
// Its cost follows the bodies that are awake or were edited, and not those that are static or asleep.
type Tracker struct {
	world   *World
	seen    []sight  // by entity index
	suspect []uint64 // a bit for each
	cursor  store.Cursor
	changes Changes
}

// A sight is a body as a tracker last saw it.
type sight struct {
	entity Entity
	motion
	build
}

type motion struct {
	position, velocity spatial.Vec
	angle, spin        float64
	wraps              [2]int32
	asleep             bool
}

type build struct {
	form          store.Form
	mass, inertia float64
	flags         store.Flags
}

// NewTracker returns a tracker that has seen nothing of the world yet.
func (w *World) NewTracker() *Tracker { return &Tracker{world: w} }

// Changes returns what has changed since the last call, be it by steps, edits, restores or loads.
// The first call has all bodies as spawned. The slices last until the next.
// It only reads the world, so several trackers may work at once.
func (t *Tracker) Changes() Changes {
	s, c := t.world.store(), &t.changes
	*c = Changes{c.Removed[:0], c.Spawned[:0], c.Moved[:0], c.Remade[:0]}
	if more := len(s.Slots) - len(t.seen); more > 0 {
		t.seen = append(t.seen, make([]sight, more)...)
		t.suspect = append(t.suspect, make([]uint64, (len(t.seen)+63)/64-len(t.suspect))...)
	}
	for row := range s.Lively.Rows {
		t.mark(uint32(s.Entity[row]))
	}
	if s.Edits.Holds(t.cursor) {
		for index := range s.Edits.Since(t.cursor) {
			t.mark(index)
		}
	} else {
		for index := range t.seen {
			t.mark(uint32(index))
		}
	}
	t.cursor = s.Edits.Now()
	for k, marks := range t.suspect {
		for ; marks != 0; marks &= marks - 1 {
			t.compare(uint32(64*k + bits.TrailingZeros64(marks)))
		}
	}
	clear(t.suspect)
	return *c
}

func (t *Tracker) mark(index uint32) {
	if int(index) < len(t.seen) { // or else it came and went unseen
		t.suspect[index/64] |= 1 << (index % 64)
	}
}

func (t *Tracker) compare(index uint32) {
	s, c, was := t.world.store(), &t.changes, &t.seen[index]
	var now sight
	if row := s.BodyAt(index); row >= 0 {
		flags := s.State[row].Flags
		now = sight{
			Entity(s.Entity[row]),
			motion{s.Position[row], s.Velocity[row], s.Angle[row], s.AngularVelocity[row], s.Wraps[row], flags&store.Asleep != 0},
			build{s.FormOf(row), s.Mass[row], s.Inertia[row], flags &^ (store.Asleep | store.Changed)},
		}
	}
	note := func(list *[]Entity, e Entity, differs bool) {
		if differs && e != 0 {
			*list = append(*list, e)
		}
	}
	other := now.entity != was.entity
	note(&c.Removed, was.entity, other)
	note(&c.Spawned, now.entity, other)
	note(&c.Moved, now.entity, !other && now.motion != was.motion)
	note(&c.Remade, now.entity, !other && now.build != was.build)
	*was = now
}
