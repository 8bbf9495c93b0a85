package solver

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/kernel"
	"github.com/scree2d/scree/internal/store"
)

// The memory carries impulses, and who was touching, across a search. The pairs that the last
// search found between dynamic shapes are listed by owner. The few others are kept by name.
type memory struct {
	starts   []int32 // by slot: where its pairs start in its tile's lanes
	oldSlots []int32 // by member, or -1

	firsts   []int32 // by old slot: where its pairs start in the next two
	memos    []memo
	touching []byte // cleared when the pair is found again
	names    []Name // by old slot, if touches are reported
	named    []bool // by old slot: has a pair with a dynamic shape in records

	records []Record
	claimed []bool
	kept    map[Key]int32 // into records
	anyHeld bool          // there is something to recall of dynamic pairs
	byName  bool          // all of the memory is in records
}

// A memo is a pair, in its owner's list.
type memo struct {
	other int32
	impulses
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
	for k := range s.tiles {
		s.tiles[k].remembers, pairs = pairs, pairs+len(s.tiles[k].lanes)
	}
	s.firsts, s.named = grid.Resize(s.firsts, n+1), grid.Resize(s.named, n)
	s.memos, s.touching = grid.Resize(s.memos, pairs+4), s.touching[:0]
	if s.firsts[n] = int32(pairs); s.ReportTouches || s.ReportImpacts {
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
	firsts := s.firsts[t.first:t.end]
	for i, start := range s.starts[t.first:t.end] {
		firsts[i] = int32(t.remembers) + start
	}
	memos := s.memos[t.remembers:][:len(t.lanes)]
	t.loaded = copyMemos(memos, t.lanes, t.discs, t.loose)
	if s.ReportTouches || s.ReportImpacts {
		for slot := t.first; slot < t.end; slot++ {
			s.names[slot] = s.nameOf(slot)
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
			m.other, m.first, m.second, m.friction, m.rolling = c.B[i], c.PN[i], 0, c.PT[i], c.PR[i]
			loaded |= math.Float32bits(c.PN[i])
		} else {
			b := &loose[id&^looseLane/kernel.Lanes]
			m.other, m.first, m.second, m.friction, m.rolling = b.PartB[i], b.Contacts.PN[i], b.P2[i], b.Contacts.PT[i], b.Contacts.PR[i]
			loaded = 1
		}
	}
	return loaded != 0
}

// recallDiscs gives a tile's disc lanes what they carried before the search.
func (s *Solver) recallDiscs(t *tile, links []link) {
	for s.anyHeld && len(links) > 0 {
		if !s.byName && !s.world.Flagged {
			if links = links[s.recallUnmoved(t.discs, links):]; len(links) == 0 {
				break
			}
		}
		l := &links[0]
		batch, i := &t.discs[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes
		p, touched := s.recallPair(l.a, l.b)
		batch.Contacts.PN[i], batch.Contacts.PT[i], batch.Contacts.PR[i] = p.first+p.second, p.friction, p.rolling
		batch.Marks.Was |= bit(touched) << i
		links = links[1:]
	}
}

// recallUnmoved recalls links for as long as each has the owner that it had, and returns how many.
func (s *Solver) recallUnmoved(discs []kernel.DiscBatch, links []link) int {
	for k := range links {
		l := &links[k]
		a, b := s.spots[l.a].was, s.spots[l.b].was
		if a|b < 0 {
			return k
		}
		at := s.firsts[a] + firstMatch((*[4]memo)(s.memos[s.firsts[a]:]), b)
		if at >= s.firsts[a+1] || s.memos[at].other != b || s.periodic && s.named[a] {
			return k
		}
		batch, i, m := &discs[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes, &s.memos[at]
		batch.Contacts.PN[i], batch.Contacts.PT[i], batch.Contacts.PR[i] = m.first+m.second, m.friction, m.rolling
		if len(s.touching) > 0 {
			batch.Marks.Was |= uint32(s.touching[at]) << i
			s.touching[at] = 0
		}
	}
	return len(links)
}

// firstMatch searches without branches, since nearly every owner has at most four pairs.
func firstMatch(head *[4]memo, b int32) int32 {
	return int32(bits.TrailingZeros32(bit(head[0].other == b) | bit(head[1].other == b)<<1 | bit(head[2].other == b)<<2 | bit(head[3].other == b)<<3 | 1<<4))
}

// find returns where the pair that a owned with b is remembered, or -1.
func (s *Solver) find(a, b int32) int32 {
	first, end := s.firsts[a], s.firsts[a+1]
	for at := first + firstMatch((*[4]memo)(s.memos[first:]), b); at < end; at++ {
		if s.memos[at].other == b {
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
		if s.byName || (a.traits|b.traits)&changed != 0 { // one may have been scenery
			return s.recallKey(s.keyOf(slotA, slotB, [2]int32{}), a.traits|b.traits)
		}
		return p, false
	}
	at := s.find(oldA, oldB)
	if at >= 0 {
		p = s.memos[at].impulses
	} else if at = s.find(oldB, oldA); at >= 0 {
		p = s.memos[at].reversed()
	}
	if at >= 0 && len(s.touching) > 0 {
		touched, s.touching[at] = s.touching[at] != 0, 0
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
	for at := s.nextTouching(0); at >= 0; at = s.nextTouching(at + 1) {
		s.Touches = append(s.Touches, Touch{Key: s.oldKey(at).Key})
	}
	slices.SortFunc(s.Touches[before:], func(a, b Touch) int { return a.compare(b.Key) })
	if s.records, s.byName = s.records[:0], false; len(s.kept) > 0 {
		clear(s.kept)
	}
}

// nextTouching returns the first remembered pair, from one on, that was touching and is not found again.
func (s *Solver) nextTouching(from int) int {
	at := bytes.IndexByte(s.touching[from:], 1)
	if at < 0 {
		return -1
	}
	return from + at
}

func (s *Solver) oldKey(at int) orientedKey {
	owner, _ := slices.BinarySearch(s.firsts, int32(at+1))
	return orient(s.names[owner-1], s.names[s.memos[at].other], [2]int32{})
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
		s.memos[i].impulses = s.memos[i].scaled(k)
	}
}

func (s *Solver) setUnit(unit float64) {
	if unit != s.unit {
		s.scaleImpulses(float32(s.unit / unit))
		s.unit = unit
	}
}
