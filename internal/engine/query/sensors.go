package query

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/engine/bvh"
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

	// The Lively bodies, and where they were when the step began.
	pages     []page
	positions []spatial.Vec
	angles    []float64
	wraps     [][2]int32

	fixed, moving posts
	scenery       uint64 // one more than the world's, when fixed was made

	world     *store.World
	index     *Index
	corners   []store.Corner
	noting    func(i, worker int)
	looking   func(i, worker int)
	blocks    [][]sighting // what each task saw
	sightings []sighting
	spare     []Visit
	events    []SensorEvent
}

type page struct {
	number int
	rows   uint64
	offset int          // from a row to its place among the positions
	starts spatial.Rect // round those positions
	bent   uint64       // the rows whose paths have corners
}

// posts are some sensors, with a tree of their paths.
type posts struct {
	parts []mover
	tree  bvh.Tree
}

// A sighting is a visit at some time during the step.
type sighting struct {
	Visit
	stays bool // until its end
}

// Begin notes where the bodies are before a step moves them. In a world without sensors it does nothing, and returns false.
func (s *Sensors) Begin(w *store.World, workers *pool.Pool) bool {
	if s.pages = s.pages[:0]; w.Sensing.Len() == 0 {
		return false
	}
	count := 0
	for number, rows := range w.Lively.Pages {
		low, high := store.Extent(number, rows)
		s.pages = append(s.pages, page{number: number, rows: rows, offset: count - low})
		count += high - low
	}
	s.world, s.positions, s.angles, s.wraps = w, resized(s.positions, count), resized(s.angles, count), resized(s.wraps, count)
	if s.noting == nil {
		s.noting = s.note
	}
	workers.Run(passTasks(len(s.pages)), s.noting)
	return true
}

func (s *Sensors) note(task, _ int) {
	w, pages := s.world, passTask(s.pages, task)
	for i := range pages {
		p := &pages[i]
		low, high := store.Extent(p.number, p.rows)
		copy(s.positions[p.offset+low:], w.Position[low:high])
		copy(s.angles[p.offset+low:], w.Angle[low:high])
		if w.Period.Size != (spatial.Vec{}) {
			copy(s.wraps[p.offset+low:], w.Wraps[low:high])
		}
		p.starts = boxOf(w.Position[low:high])
	}
}

func boxOf(points []spatial.Vec) spatial.Rect {
	box := nowhere()
	for _, p := range points {
		box = widened(box, p)
	}
	return box
}

const taskPages = blockSize / store.PageRows

// End returns the events of the step since Begin, ordered by visit; they last until
// the next End. No entity may be added, or given colliders, between the two.
//
// A body that passes through a sensor within the step enters and then leaves. Its
// path is straight, and its turning even, between its corners, which are sorted by entity and time.
func (s *Sensors) End(w *store.World, corners []store.Corner, index *Index, workers *pool.Pool) []SensorEvent {
	if s.sightings = s.sightings[:0]; w.Sensing.Len() > 0 {
		s.world, s.index, s.corners = w, index, corners
		index.catchUp(w)
		s.markBends()
		s.placeSensors()
		tasks := s.pageTasks() + blocks(len(s.moving.parts))
		if w.Sleepers.Len() > 0 {
			tasks += blocks(len(s.fixed.parts))
		}
		for len(s.blocks) < tasks {
			s.blocks = append(s.blocks, nil)
		}
		if s.looking == nil {
			s.looking = s.look
		}
		workers.Run(tasks, s.looking)
		for _, seen := range s.blocks[:tasks] {
			s.sightings = append(s.sightings, seen...)
		}
	}
	s.compare()
	return s.events
}

func (s *Sensors) findPage(row int) (k int, found bool) {
	return slices.BinarySearchFunc(s.pages, row/store.PageRows, func(p page, number int) int { return p.number - number })
}

func (s *Sensors) pageTasks() int { return (len(s.pages) + taskPages - 1) / taskPages }

func (s *Sensors) markBends() {
	for i := range s.corners {
		row := s.world.Row(s.corners[i].Entity)
		if k, ok := s.findPage(row); ok {
			s.pages[k].bent |= 1 << (row % store.PageRows)
		}
	}
}

// placeSensors builds the trees of the sensors' paths.
func (s *Sensors) placeSensors() {
	if s.scenery != s.world.Scenery+1 {
		s.scenery = s.world.Scenery + 1
		s.place(&s.fixed, 0)
	}
	s.place(&s.moving, math.MaxUint64)
}

// place takes the static sensors, or with all bits flipped the others.
func (s *Sensors) place(p *posts, flip uint64) {
	w := s.world
	p.parts = p.parts[:0]
	p.tree.Clear()
	for number, rows := range w.Sensing.Pages {
		for rows &= w.Statics.Page(number) ^ flip; rows != 0; rows &= rows - 1 {
			row := number*store.PageRows + bits.TrailingZeros64(rows)
			m := s.moverOf(row)
			for i := range w.Detail[row].Parts {
				if m.part = &w.Detail[row].Parts[i]; m.part.Sensor {
					p.tree.Add(m.path(), int32(len(p.parts)))
					p.parts = append(p.parts, m)
				}
			}
		}
	}
	p.tree.Grow()
}

// look tries some pages of Lively bodies against the sensors, or a block of sensors against the bodies at rest.
func (s *Sensors) look(task, _ int) {
	seen, lively := s.blocks[task][:0], s.pageTasks()
	switch moving := task - lively; {
	case moving < 0:
		for k := task * taskPages; k < min((task+1)*taskPages, len(s.pages)); k++ {
			seen = s.lookAtPage(seen, &s.pages[k])
		}
	case moving < blocks(len(s.moving.parts)):
		seen = s.lookAtRest(s.lookAtRest(seen, block(s.moving.parts, moving), static), block(s.moving.parts, moving), asleep)
	default:
		seen = s.lookAtRest(seen, block(s.fixed.parts, moving-blocks(len(s.moving.parts))), asleep)
	}
	s.blocks[task] = seen
}

// lookAtPage first tries one box round the straight paths of all its bodies, since most pages are far from any sensor.
func (s *Sensors) lookAtPage(seen []sighting, p *page) []sighting {
	w, rows := s.world, p.rows
	low, high := store.Extent(p.number, rows)
	box, reach := p.starts, 0.0
	for row := low; row < high; row++ {
		box = widened(box, w.Position[row])
		if d := w.Detail[row]; d != nil { // its centre of mass goes straight, and its frame may swing round that
			reach = max(reach, d.Reach+float64(2*(math.Abs(d.Center.X)+math.Abs(d.Center.Y))))
		} else if w.Radius[row] > reach {
			reach = w.Radius[row]
		}
	}
	if w.Period.Size == (spatial.Vec{}) || slices.Equal(w.Wraps[low:high], s.wraps[p.offset+low:p.offset+high]) {
		near := false
		s.eachSensor(box.Grow(reach), box.Center(), func(*mover, spatial.Vec) bool { near = true; return false })
		if !near {
			rows &= p.bent
		}
	}
	for ; rows != 0; rows &= rows - 1 {
		if row := p.number*store.PageRows + bits.TrailingZeros64(rows); w.State[row].Flags&store.Disabled == 0 {
			seen = s.lookForSensors(seen, row)
		}
	}
	return seen
}

// eachSensor visits those whose paths a box overlaps when it is shifted by whole periods, until visit returns false.
func (s *Sensors) eachSensor(box spatial.Rect, home spatial.Vec, visit func(sensor *mover, shift spatial.Vec) bool) {
	for _, p := range [...]*posts{&s.fixed, &s.moving} {
		eachImage(s.world.Period, p.tree.Bounds(), box, home, spatial.Vec{}, func(shift spatial.Vec) {
			p.tree.Each(shifted(box, shift), func(i int32) bool { return visit(&p.parts[i], shift) })
		})
	}
}

func (s *Sensors) lookForSensors(seen []sighting, row int) []sighting {
	visitor := s.moverOf(row)
	look := func() {
		s.eachSensor(visitor.path(), visitor.end.Position, func(sensor *mover, shift spatial.Vec) bool {
			seen = sight(seen, sensor, &visitor, shift)
			return true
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

func (s *Sensors) lookAtRest(seen []sighting, sensors []mover, kind int) []sighting {
	l := s.index.layers[kind]
	for i := 0; l != nil && l.rows.Len() > 0 && i < len(sensors); i++ {
		l.eachImage(sensors[i].path(), func(p Piece) {
			visitor := mover{entity: p.Entity, radius: p.Radius, end: p.Pose}
			if p.Detail != nil {
				visitor.part = &p.Detail.Parts[p.Part]
			}
			if visitor.part == nil || !visitor.part.Sensor {
				seen = sight(seen, &sensors[i], &visitor, spatial.Vec{})
			}
		})
	}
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
