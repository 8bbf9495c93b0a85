package solver

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
)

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
		batch.Contacts.PN[i], batch.Contacts.PT[i], batch.Contacts.PR[i] = p.first+p.second, p.friction, resisted(&batch.Contacts, i, p.rolling)
		batch.Marks.Was |= bit(touched) << i
		links = links[1:]
	}
}

// resisted drops the rolling impulse of a lane whose materials have lost their resistance.
// The plain kernels would go on applying it.
func resisted(c *kernel.Contacts, i uint32, rolling float32) float32 {
	if rolling == 0 || c.Roll[i] == 0 {
		return 0
	}
	return rolling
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
		batch.Contacts.PN[i], batch.Contacts.PT[i] = m.first, m.friction
		if len(s.extras) > 0 {
			batch.Contacts.PN[i], batch.Contacts.PR[i] = m.first+s.extras[at].second, resisted(&batch.Contacts, i, s.extras[at].rolling)
		}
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
		p = s.impulsesAt(at)
	} else if at = s.find(oldB, oldA); at >= 0 {
		p = s.impulsesAt(at).reversed()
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
	return orient(s.oldNames[owner-1], s.oldNames[s.memos[at].other], [2]int32{})
}
