package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/kernel"
)

// The memory carries impulses, and who was touching, across a search. The pairs that the last
// search found between dynamic shapes are listed by owner. The few others are kept by name.
type memory struct {
	starts   []int32 // by slot: where its pairs start in its tile's lanes
	oldSlots []int32 // by member, or -1

	firsts   []int32 // by old slot: where its pairs start in the next three
	others   []int32
	impulses []impulses
	touching []bool // cleared when the pair is found again
	names    []Name // by old slot, if touches are reported
	named    []bool // by old slot: has a pair with a dynamic shape in records

	records []Record
	claimed []bool
	kept    map[Key]int32 // into records
	anyHeld bool          // there is something to recall of dynamic pairs
	byName  bool          // all of the memory is in records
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

func (s *Solver) remember() {
	n, pairs := len(s.spots), 0
	if s.byName {
		n = 0
	}
	for k := range s.tiles {
		s.tiles[k].remembers, pairs = pairs, pairs+len(s.tiles[k].lanes)
	}
	s.firsts, s.named = grid.Resize(s.firsts, n+1), grid.Resize(s.named, n)
	s.others, s.impulses, s.touching = grid.Resize(s.others, pairs+4), grid.Resize(s.impulses, pairs), s.touching[:0]
	if s.firsts[n] = int32(pairs); s.ReportTouches {
		s.names, s.touching = grid.Resize(s.names, n), grid.Resize(s.touching, pairs)
	}
	s.pool.Run(len(s.tiles), s.tasks.remember)
	if s.anyHeld = s.byName; !s.byName {
		s.records = s.records[:0]
		keep := func(c contact) bool {
			if r, ok := s.record(c); ok {
				s.records = append(s.records, r)
				if a, b := c.parts(); b >= 0 {
					s.named[a], s.named[b], s.anyHeld = true, true, true
				}
			}
			return true
		}
		for k := range s.tiles {
			t := &s.tiles[k]
			t.each(discList, t.searched[discList], keep)
			t.each(looseList, t.searched[looseList], keep)
			t.each(wallList, 0, keep)
			s.anyHeld = s.anyHeld || t.loaded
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
	for slot := t.first; slot < t.end; slot++ {
		s.firsts[slot] = int32(t.remembers) + s.starts[slot]
		if s.ReportTouches {
			s.names[slot] = s.nameOf(slot)
		}
	}
	others, held := s.others[t.remembers:][:len(t.lanes)], s.impulses[t.remembers:][:len(t.lanes)]
	loaded := uint32(0)
	for at, id := range t.lanes {
		var was uint32
		if i := id % kernel.Lanes; id&looseLane == 0 {
			b := &t.discs[id/kernel.Lanes]
			others[at], held[at], was = b.Contacts.B[i], impulses{b.Contacts.PN[i], 0, b.Contacts.PT[i], b.Contacts.PR[i]}, b.Marks.Was>>i
		} else {
			b := &t.loose[id&^looseLane/kernel.Lanes]
			others[at], held[at], was = b.PartB[i], impulses{b.Contacts.PN[i], b.P2[i], b.Contacts.PT[i], b.Contacts.PR[i]}, b.Marks.Was>>i
		}
		if s.ReportTouches {
			s.touching[t.remembers+at] = was&1 != 0
		}
		loaded |= was&1 | math.Float32bits(held[at].first+held[at].second)
	}
	t.loaded = loaded != 0
}

// find returns where the pair that a owned with b is remembered, or -1.
func (s *Solver) find(a, b int32) int32 {
	first, end := s.firsts[a], s.firsts[a+1]
	// Nearly every list is this short, and searching it without branches is faster.
	head := (*[4]int32)(s.others[first:])
	matches := bit(head[0] == b) | bit(head[1] == b)<<1 | bit(head[2] == b)<<2 | bit(head[3] == b)<<3
	at := first + int32(bits.TrailingZeros32(matches|1<<4))
	for ; at < end; at++ {
		if s.others[at] == b {
			return at
		}
	}
	return -1
}

// recallPair returns what two dynamic shapes carried before the search.
func (s *Solver) recallPair(slotA, slotB int32) (p impulses, touched bool) {
	a, b := &s.spots[slotA], &s.spots[slotB]
	oldA, oldB := a.was, b.was
	if oldA|oldB < 0 {
		if s.byName {
			return s.recallKey(s.keyOf(slotA, slotB, [2]int32{}), a.traits|b.traits)
		}
		return p, false
	}
	at := s.find(oldA, oldB)
	if at >= 0 {
		p = s.impulses[at]
	} else if at = s.find(oldB, oldA); at >= 0 {
		p = s.impulses[at].reversed()
	}
	if at >= 0 && s.ReportTouches {
		touched, s.touching[at] = s.touching[at], false
	}
	if (at < 0 || s.periodic && p == impulses{} && !touched) && s.named[oldA] && s.named[oldB] {
		return s.recallKey(s.keyOf(slotA, slotB, [2]int32{}), a.traits|b.traits)
	}
	if (a.traits|b.traits)&changed != 0 {
		p = impulses{}
	}
	return p, touched
}

func (s *Solver) recallKey(key orientedKey, t traits) (p impulses, touched bool) {
	i, ok := s.kept[key.Key]
	if !ok {
		return p, false
	}
	if s.claimed[i] = true; t&changed == 0 {
		p = key.turn(s.records[i].held)
	}
	return p, s.records[i].touching
}

// forget ends the touches that the search did not find again.
func (s *Solver) forget() {
	before := len(s.Touches)
	for i, r := range s.records {
		if r.touching && !s.claimed[i] {
			s.Touches = append(s.Touches, Touch{Key: r.Key})
		}
	}
	for at := slices.Index(s.touching, true); at >= 0 && at < len(s.touching); at++ {
		if s.touching[at] {
			s.Touches = append(s.Touches, Touch{Key: s.oldKey(at).Key})
		}
	}
	slices.SortFunc(s.Touches[before:], func(a, b Touch) int { return a.compare(b.Key) })
	if s.records, s.byName = s.records[:0], false; len(s.kept) > 0 {
		clear(s.kept)
	}
}

func (s *Solver) oldKey(at int) orientedKey {
	owner, _ := slices.BinarySearch(s.firsts, int32(at+1))
	return orient(s.names[owner-1], s.names[s.others[at]], [2]int32{})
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
			if touching {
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
	for i := range s.impulses {
		s.impulses[i] = s.impulses[i].scaled(k)
	}
}

func (s *Solver) setUnit(unit float64) {
	if unit != s.unit {
		s.scaleImpulses(float32(s.unit / unit))
		s.unit = unit
	}
}
