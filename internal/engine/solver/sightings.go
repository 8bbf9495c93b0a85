package solver

import "slices"

// A sighting is a pair that the last search did not find, though an earlier patch may have.
type sighting struct {
	freshLink
	other int32 // the slot that the patched body met, or -1
}

// patchChunk is how many patches one task looks round for.
const patchChunk = 32

// sightLimit allows for each pair being seen from both sides.
func (s *Solver) sightLimit() int64 { return 2 * int64(s.pairLimit()) }

// lookRound lists what a chunk of the round's bodies may meet.
func (s *Solver) lookRound(c, worker int) {
	wk, seen := s.workers[worker], s.sightings[c][:0]
	for _, pt := range s.round[c*patchChunk : min((c+1)*patchChunk, len(s.round))] {
		for i, end := s.membersOf(pt.slot); i < end && s.sighted.Load() <= s.sightLimit(); i++ {
			before := len(seen)
			if seen = s.sightWalls(s.sightPairs(seen, s.placed[i], wk), s.placed[i], wk); len(seen) > before {
				s.sighted.Add(int64(len(seen) - before))
			}
		}
	}
	s.sightings[c] = seen
}

func (s *Solver) sightPairs(seen []sighting, slot int32, wk *worker) []sighting {
	c := s.circleNow(slot)
	wk.search.Pairs = wk.search.Pairs[:0]
	s.grid.Query(c, slot, &wk.search)
	settled := len(wk.search.Pairs)
	s.movers.Query(c, slot, &wk.search)
	for k, pair := range wk.search.Pairs {
		other := pair.B
		if k >= settled {
			other = s.moved[s.movers.Order[pair.B]]
		} else if s.latest[other] > 0 {
			continue // it is no longer where the grid has it
		}
		a, b := min(slot, other), max(slot, other)
		if a == b || !s.periodic && s.paired(link{a: a, b: b}) {
			continue
		}
		if l, kind := s.linkOf(a, b, wk); kind >= 0 && (!s.periodic || !s.paired(l)) {
			seen = append(seen, sighting{freshLink{l, kind}, other})
		}
	}
	return seen
}

// paired says that the last search found a pair.
func (s *Solver) paired(l link) bool {
	return s.owns(l.a, l.b, l.image) || s.owns(l.b, l.a, [2]int32{-l.image[0], -l.image[1]})
}

func (s *Solver) owns(a, b int32, image [2]int32) bool {
	t := s.tileOf(a)
	end := int32(len(t.lanes))
	if a+1 < t.end {
		end = s.starts[a+1]
	}
	for _, id := range t.lanes[s.starts[a]:end] {
		c := t.contactAt(id)
		if _, other := c.parts(); other == b {
			return !s.periodic || s.imageIn(c) == image
		}
	}
	return false
}

func (s *Solver) sightWalls(seen []sighting, slot int32, wk *worker) []sighting {
	c, p := s.circleNow(slot), &wk.packer
	if len(s.obstaclesIn(boxOf(c), s.pairLimit(), wk)) == 0 {
		return seen
	}
	p.begin(s)
	s.linkWalls(slot, c, wk)
	for kind := wallKinds; kind < jointKinds; kind++ {
		for _, l := range p.lists[kind] {
			_, known := slices.BinarySearchFunc(s.ownerOf(&l).wallPairs, patchKey{l.a, l.b, l.image}, patchKey.compare)
			if !known {
				seen = append(seen, sighting{freshLink{l, kind}, -1})
			}
		}
	}
	return seen
}
