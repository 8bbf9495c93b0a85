package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// The memory carries impulses, and who was touching, across a search. The pairs that the last
// search found between dynamic shapes are listed by owner. The few others are kept by name.
type memory struct {
	starts   []int32 // by slot: where its pairs start in its tile's lanes
	oldSlots []int32 // by member, or -1

	firsts   []int32 // by old slot: where its pairs start in the next two
	memos    []memo
	extras   []extra // beside them, unless all are zero
	touching []byte  // cleared when the pair is found again
	oldNames []Name  // by old slot, if touches are reported
	unnamed  bool    // the last search did not list those
	named    []bool  // by old slot: has a pair with a dynamic shape in records

	records []Record
	claimed []bool
	kept    map[Key]int32 // into records
	anyHeld bool          // there is something to recall of dynamic pairs
	byName  bool          // all of the memory is in records
}

// A memo is a pair, in its owner's list.
type memo struct {
	other           int32
	first, friction float32
}

// An extra is the impulses that plain discs do not have.
type extra struct{ second, rolling float32 }

func (m *memory) impulsesAt(at int32) impulses {
	p := impulses{first: m.memos[at].first, friction: m.memos[at].friction}
	if len(m.extras) > 0 {
		p.second, p.rolling = m.extras[at].second, m.extras[at].rolling
	}
	return p
}

// A Record is what a contact carries from one step to the next, by name.
type Record struct {
	Key
	held     impulses
	touching bool
}

func (s *Solver) record(c contact) (Record, bool) {
	p, touching := c.held()
	if p == (impulses{}) && !touching {
		return Record{}, false
	}
	key := s.keyIn(c)
	return Record{key.Key, key.turn(p), touching}, true
}

// memberRetired says that a dynamic body of the last search has become scenery.
func (s *Solver) memberRetired() bool {
	w := s.world
	for row := 0; w.Flagged && row < w.Bodies; row++ {
		if flags, e := w.State[row].Flags, w.Entity[row]; flags&store.Changed != 0 && !flags.Dynamic() && int(uint32(e)) < len(s.firstOf) {
			if first := int(s.firstOf[uint32(e)]); first < len(s.members) && s.members[first].entity == e {
				return true
			}
		}
	}
	return false
}

func (s *Solver) remember() {
	if !s.byName && s.memberRetired() { // its contacts go on as walls', which are recalled by name
		s.startFrom(s.appendRecords(nil))
	}
	n, pairs := len(s.spots), 0
	if s.byName {
		n = 0
	}
	extras := false
	for t := range s.allTiles {
		t.remembers, pairs, extras = pairs, pairs+len(t.lanes), extras || t.fancy || len(t.loose) > 0
	}
	s.extras = grid.Resize(s.extras, pairs*int(bit(extras)))
	s.firsts, s.named = grid.Resize(s.firsts, n+1), grid.Resize(s.named, n)
	s.memos, s.touching = grid.Resize(s.memos, pairs+4), s.touching[:0]
	s.oldNames, s.names, s.unnamed = s.names, s.oldNames[:0], len(s.names) == 0
	if s.firsts[n] = int32(pairs); s.reporting() {
		s.oldNames, s.touching = grid.Resize(s.oldNames, n), grid.Resize(s.touching, pairs)
	}
	s.pool.Run(len(s.tiles), s.tasks.remember)
	if s.anyHeld = s.byName; !s.byName {
		s.records = s.records[:0]
		for t := range s.allTiles {
			s.records, s.anyHeld = append(s.records, t.records...), s.anyHeld || t.loaded || len(t.named) > 0
			for _, slot := range t.named {
				s.named[slot] = true
			}
		}
	}
	s.claimed = grid.Resize(s.claimed, len(s.records))
	clear(s.claimed)
	for i := range s.records {
		s.kept[s.records[i].Key] = int32(i)
	}
}

func (s *Solver) rememberTile(k, _ int) {
	t := &s.tiles[k]
	clear(s.named[t.first:t.end])
	firsts := s.firsts[t.first:t.end]
	for i, start := range s.starts[t.first:t.end] {
		firsts[i] = int32(t.remembers) + start
	}
	memos := s.memos[t.remembers:][:len(t.lanes)]
	t.loaded = copyMemos(memos, t.lanes, t.discs, t.loose)
	if len(s.extras) > 0 {
		copyExtras(s.extras[t.remembers:], t)
	}
	s.recordUnlisted(t)
	if s.reporting() {
		for slot := t.first; s.unnamed && slot < t.end; slot++ {
			s.oldNames[slot] = s.nameOf(slot)
		}
		touching := s.touching[t.remembers:][:len(t.lanes)]
		for at, id := range t.lanes {
			if id&looseLane == 0 {
				touching[at] = byte(t.discs[id/kernel.Lanes].Marks.Was >> (id % kernel.Lanes) & 1)
			} else {
				touching[at] = byte(t.loose[id&^looseLane/kernel.Lanes].Marks.Was >> (id % kernel.Lanes) & 1)
			}
		}
		t.loaded = true
	}
}

// copyMemos reports whether any lane had an impulse.
func copyMemos(memos []memo, lanes []laneID, discs []kernel.DiscBatch, loose []kernel.ManifoldBatch) bool {
	memos = memos[:len(lanes)]
	loaded := uint32(0)
	for at, id := range lanes {
		m, i := &memos[at], id%kernel.Lanes
		if id&looseLane == 0 {
			c := &discs[id/kernel.Lanes].Contacts
			m.other, m.first, m.friction = c.B[i], c.PN[i], c.PT[i]
			loaded |= math.Float32bits(c.PN[i])
		} else {
			b := &loose[id&^looseLane/kernel.Lanes]
			m.other, m.first, m.friction = b.PartB[i], b.Contacts.PN[i], b.Contacts.PT[i]
			loaded = 1
		}
	}
	return loaded != 0
}

func copyExtras(extras []extra, t *tile) {
	for at, id := range t.lanes {
		if i := id % kernel.Lanes; id&looseLane == 0 {
			extras[at] = extra{0, t.discs[id/kernel.Lanes].Contacts.PR[i]}
		} else {
			b := &t.loose[id&^looseLane/kernel.Lanes]
			extras[at] = extra{b.P2[i], b.Contacts.PR[i]}
		}
	}
}

// recordUnlisted names a tile's contacts that are in no owner's list: those of walls and of patches.
func (s *Solver) recordUnlisted(t *tile) {
	t.records, t.named = t.records[:0], t.named[:0]
	keep := func(c contact) bool {
		if r, ok := s.record(c); ok {
			t.records = append(t.records, r)
			if a, b := c.parts(); b >= 0 {
				t.named = append(t.named, a, b)
			}
		}
		return true
	}
	t.each(discList, t.searched[discList], keep)
	t.each(looseList, t.searched[looseList], keep)
	t.each(wallList, 0, keep)
}

// abandon drops the batches after an error, and keeps by name who was touching,
// so that each touch still gets its end.
func (s *Solver) abandon() {
	records := s.appendRecords(nil)
	if s.Searched && len(s.log) == 0 {
		for i, r := range s.records {
			if !s.claimed[i] {
				records = append(records, r)
			}
		}
		for at, touching := range s.touching {
			if touching != 0 {
				records = append(records, Record{Key: s.oldKey(at).Key, touching: true})
			}
		}
	}
	for _, t := range s.Touches {
		records = append(records, Record{Key: t.Key, touching: true})
	}
	s.startFrom(records)
}

func (s *Solver) appendRecords(records []Record) []Record {
	for c := range s.allContacts {
		if r, ok := s.record(c); ok {
			records = append(records, r)
		}
	}
	return records
}

// startFrom forgets the last search, and leaves the next to take its memory from records.
func (s *Solver) startFrom(records []Record) {
	s.records, s.byName, s.stale, s.layout = records, true, true, 0
	s.tiles, s.spots, s.placed, s.members = s.tiles[:0], s.spots[:0], s.placed[:0], s.members[:0]
	s.Touches = s.Touches[:0]
	s.clearPatches()
	clear(s.kept)
}

// scaleImpulses scales all that is kept, in the batches or in the memory.
func (s *Solver) scaleImpulses(k float32) {
	for c := range s.allContacts {
		p, touched := c.held()
		c.hold(p.scaled(k), touched)
	}
	for i := range s.records {
		s.records[i].held = s.records[i].held.scaled(k)
	}
	for i := range s.memos {
		s.memos[i].first, s.memos[i].friction = k*s.memos[i].first, k*s.memos[i].friction
	}
	for i, e := range s.extras {
		s.extras[i] = extra{k * e.second, k * e.rolling}
	}
}

func (s *Solver) setUnit(unit float64) {
	if unit != s.unit {
		s.scaleImpulses(float32(s.unit / unit))
		s.unit = unit
	}
}
