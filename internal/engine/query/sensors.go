package query

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Visit is a solid collider that overlaps a sensor of another body.
type Visit struct {
	Sensor, Visitor                 store.Entity
	SensorCollider, VisitorCollider int32
}

// Compare orders visits by sensor and then by visitor.
func (v Visit) Compare(u Visit) int {
	if v.Sensor != u.Sensor {
		return cmp.Compare(v.Sensor, u.Sensor)
	}
	return cmp.Or(cmp.Compare(v.SensorCollider, u.SensorCollider),
		cmp.Compare(v.Visitor, u.Visitor), cmp.Compare(v.VisitorCollider, u.VisitorCollider))
}

// A SensorEvent is the start or the end of a visit.
type SensorEvent struct {
	Visit
	Enter bool
}

// Sensors follows visits from step to step. The zero value is ready, and must not
// be copied. A sensor sees the solid colliders of other bodies that its filter does
// not ignore, unless both bodies are static.
type Sensors struct {
	// Visits is the only lasting state: what overlapped when the last step ended,
	// sorted by Visit.Compare and without repeats.
	Visits []Visit

	layout  uint64         // one more than the world's, when owners was found
	owners  []store.Entity // bodies with a sensor
	settled bool           // all owners are static, and parts and tree are up to date
	before  []mark         // by entity index

	world     *store.World
	index     *Index
	corners   []store.Corner
	parts     []mover
	tree      boxTree
	task      func(i, worker int)
	blocks    [][]sighting // what each task saw
	sightings []sighting
	spare     []Visit
	events    []SensorEvent
}

// A sighting is a visit at some time during the step.
type sighting struct {
	Visit
	stays bool // until its end
}

// Begin notes where the bodies are before a step. In a world without sensors it does nothing, and returns false.
func (s *Sensors) Begin(w *store.World) bool {
	if s.findOwners(w); len(s.owners) == 0 {
		return false
	}
	s.before = resized(s.before, len(w.Slots))
	for row, e := range w.Entity[:w.Bodies] {
		s.before[uint32(e)] = mark{w.Position[row], w.Angle[row], w.Wraps[row]}
	}
	return true
}

func (s *Sensors) findOwners(w *store.World) {
	if s.layout == w.Layout+1 {
		return
	}
	s.layout, s.owners, s.settled = w.Layout+1, s.owners[:0], false
	for row, d := range w.Detail[:w.Bodies] {
		if d != nil && slices.ContainsFunc(d.Parts, func(p store.Part) bool { return p.Sensor }) {
			s.owners = append(s.owners, w.Entity[row])
		}
	}
}

// End returns the events of the step since Begin, ordered by visit; they last until
// the next End. No entity may be added, or given colliders, between the two.
//
// A body that passes through a sensor within the step enters and then leaves. Its
// path is straight, and its turning even, between its corners, which are sorted by entity and time.
func (s *Sensors) End(w *store.World, corners []store.Corner, index *Index, workers *pool.Pool) []SensorEvent {
	s.sightings = s.sightings[:0]
	if s.findOwners(w); len(s.owners) > 0 {
		s.world, s.index, s.corners = w, index, corners
		s.placeSensors()
		tasks := blocks(w.Bodies)
		if !s.settled {
			index.static.update(w, w.Scenery, store.Static)
			tasks += blocks(len(s.parts))
		}
		for len(s.blocks) < tasks {
			s.blocks = append(s.blocks, nil)
		}
		if s.task == nil {
			s.task = s.look
		}
		workers.Run(tasks, s.task)
		for _, seen := range s.blocks[:tasks] {
			s.sightings = append(s.sightings, seen...)
		}
	}
	s.compare()
	return s.events
}

// placeSensors builds the tree of the sensors' paths.
func (s *Sensors) placeSensors() {
	if s.settled {
		return
	}
	w := s.world
	s.parts, s.tree.boxes, s.settled = s.parts[:0], s.tree.boxes[:0], true
	for _, e := range s.owners {
		row := w.Row(e)
		s.settled = s.settled && w.State[row].Flags&store.Static != 0
		if w.State[row].Flags&store.Disabled != 0 {
			continue
		}
		m := s.moverOf(row)
		for i := range w.Detail[row].Parts {
			if m.part = &w.Detail[row].Parts[i]; m.part.Sensor {
				s.parts, s.tree.boxes = append(s.parts, m), append(s.tree.boxes, m.path())
			}
		}
	}
	s.tree.Build(s.tree.boxes)
}

// look tries one block of moving bodies against the sensors, or one block of
// moving sensors against the static bodies.
func (s *Sensors) look(task, _ int) {
	w, seen := s.world, s.blocks[task][:0]
	if sensors := task - blocks(w.Bodies); sensors >= 0 {
		parts := block(s.parts, sensors)
		for i := range parts {
			if !parts[i].static {
				seen = s.lookAtScenery(seen, &parts[i])
			}
		}
	} else {
		for i, state := range block(w.State[:w.Bodies], task) {
			if state.Flags&(store.Static|store.Disabled) == 0 {
				seen = s.lookForSensors(seen, task*blockSize+i)
			}
		}
	}
	s.blocks[task] = seen
}

func (s *Sensors) lookForSensors(seen []sighting, row int) []sighting {
	visitor := s.moverOf(row)
	look := func() {
		path := visitor.path()
		eachImage(s.world.Period, s.tree.Bounds(), path, visitor.end.Position, spatial.Vec{}, func(shift spatial.Vec) {
			s.tree.Each(shifted(path, shift), func(i int32) bool {
				seen = sight(seen, &s.parts[i], &visitor, shift)
				return true
			})
		})
	}
	detail := s.world.Detail[row]
	if detail == nil {
		look()
		return seen
	}
	for i := range detail.Parts {
		if visitor.part = &detail.Parts[i]; !visitor.part.Sensor {
			look()
		}
	}
	return seen
}

func (s *Sensors) lookAtScenery(seen []sighting, sensor *mover) []sighting {
	l, path := &s.index.static, sensor.path()
	eachImage(s.world.Period, l.bounds, path, sensor.end.Position, spatial.Vec{}, func(shift spatial.Vec) {
		l.each(shifted(path, shift), func(it *item) {
			visitor := mover{entity: store.Entity(it.entity), radius: it.reach, end: unturned(it.center)}
			if it.part != plain {
				visitor.part, visitor.end = l.parts[it.part].Part, l.parts[it.part].pose
			}
			if visitor.part == nil || !visitor.part.Sensor {
				seen = sight(seen, sensor, &visitor, shift.Neg())
			}
		})
	})
	return seen
}

// compare turns the sightings into events, and into the visits that go on.
func (s *Sensors) compare() {
	slices.SortFunc(s.sightings, func(a, b sighting) int { return a.Compare(b.Visit) })
	old, visits, events := s.Visits, s.spare[:0], s.events[:0]
	for i := 0; i < len(s.sightings); {
		v, stays := s.sightings[i].Visit, false
		for ; i < len(s.sightings) && s.sightings[i].Visit == v; i++ {
			stays = stays || s.sightings[i].stays
		}
		for ; len(old) > 0 && old[0].Compare(v) < 0; old = old[1:] {
			events = append(events, SensorEvent{Visit: old[0]})
		}
		if len(old) > 0 && old[0] == v {
			old = old[1:]
		} else {
			events = append(events, SensorEvent{v, true})
		}
		if stays {
			visits = append(visits, v)
		} else {
			events = append(events, SensorEvent{Visit: v})
		}
	}
	for _, v := range old {
		events = append(events, SensorEvent{Visit: v})
	}
	s.Visits, s.spare, s.events = append(s.Visits[:0], visits...), visits, events
}
