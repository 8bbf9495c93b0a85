package solver

import (
	"cmp"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// A listID names one of a tile's lists of contacts.
type listID uint8

const (
	discList listID = iota
	looseList
	wallList
)

// A contact is one lane of one batch, of any kind.
type contact struct {
	tile        *tile
	list        listID
	batch, lane int32
}

func (t *tile) manifolds(list listID) []kernel.ManifoldBatch {
	if list == wallList {
		return t.walls
	}
	return t.loose
}

func (t *tile) batches(list listID) int32 {
	if list == discList {
		return int32(len(t.discs))
	}
	return int32(len(t.manifolds(list)))
}

func (t *tile) contactAt(id laneID) contact {
	return contact{t, listID(id >> 31), int32(id&^looseLane) / kernel.Lanes, int32(id % kernel.Lanes)}
}

// each yields the contacts of a list, from one batch on.
func (t *tile) each(list listID, from int32, yield func(contact) bool) bool {
	for k := from; k < t.batches(list); k++ {
		c := contact{t, list, k, 0}
		for count, _ := c.header(); c.lane < count; c.lane++ {
			if !yield(c) {
				return false
			}
		}
	}
	return true
}

func (s *Solver) allContacts(yield func(contact) bool) {
	for t := range s.allTiles {
		if !t.each(discList, 0, yield) || !t.each(looseList, 0, yield) || !t.each(wallList, 0, yield) {
			return
		}
	}
}

func (c contact) disc() *kernel.DiscBatch         { return &c.tile.discs[c.batch] }
func (c contact) manifold() *kernel.ManifoldBatch { return &c.tile.manifolds(c.list)[c.batch] }

func (c contact) header() (count int32, marks *kernel.Marks) {
	if c.list == discList {
		return c.disc().Count, &c.disc().Marks
	}
	return c.manifold().Count, &c.manifold().Marks
}

func (c contact) common() *kernel.Contacts {
	if c.list == discList {
		return &c.disc().Contacts
	}
	return &c.manifold().Contacts
}

// parts returns the slots of the two shapes; an obstacle is its index, inverted.
func (c contact) parts() (a, b int32) {
	if c.list == discList {
		return c.disc().Contacts.A[c.lane], c.disc().Contacts.B[c.lane]
	}
	return c.manifold().PartA[c.lane], c.manifold().PartB[c.lane]
}

func (s *Solver) imageIn(c contact) [2]int32 {
	if c.list != discList {
		return [2]int32{c.manifold().ImageX[c.lane], c.manifold().ImageY[c.lane]}
	}
	k := c.common()
	direct := s.spots[k.B[c.lane]].origin.Sub(s.spots[k.A[c.lane]].origin)
	return s.imageOf(widen(k.OX[c.lane], k.OY[c.lane]).Sub(direct))
}

// impulses are what a contact carries from one step to the next.
type impulses struct{ first, second, friction, rolling float32 }

// reversed returns the same impulses as seen with A and B swapped.
func (p impulses) reversed() impulses { return impulses{p.second, p.first, p.friction, -p.rolling} }

func (p impulses) scaled(k float32) impulses {
	return impulses{k * p.first, k * p.second, k * p.friction, k * p.rolling}
}

func (c contact) held() (p impulses, touched bool) {
	k, i := c.common(), c.lane
	if p = (impulses{first: k.PN[i], friction: k.PT[i], rolling: k.PR[i]}); c.list != discList {
		p.second = c.manifold().P2[i]
	}
	_, marks := c.header()
	return p, marks.Was>>i&1 != 0
}

func (c contact) hold(p impulses, touched bool) {
	k, i := c.common(), c.lane
	if k.PN[i], k.PT[i], k.PR[i] = p.first+p.second, p.friction, p.rolling; c.list != discList {
		k.PN[i], c.manifold().P2[i] = p.first, p.second
	}
	_, marks := c.header()
	marks.Was = marks.Was&^(1<<i) | bit(touched)<<i
}

// A Name is one convex part of a body.
type Name struct {
	Entity         store.Entity
	Part, Collider int32
}

func (n Name) compare(m Name) int {
	return cmp.Or(cmp.Compare(n.Entity, m.Entity), cmp.Compare(n.Part, m.Part), cmp.Compare(n.Collider, m.Collider))
}

// A Key names a contact in terms that outlast a search. A is the lesser name.
type Key struct {
	A, B  Name
	Image [2]int32 // of an obstacle, which a body can touch in more than one
}

func (k Key) compare(l Key) int {
	return cmp.Or(k.A.compare(l.A), k.B.compare(l.B), cmp.Compare(k.Image[0], l.Image[0]), cmp.Compare(k.Image[1], l.Image[1]))
}

// An orientedKey is a key, and whether it has A and B the other way round from a lane.
type orientedKey struct {
	Key
	reversed bool
}

func orient(a, b Name, image [2]int32) orientedKey {
	if b.Entity < a.Entity {
		return orientedKey{Key{b, a, image}, true}
	}
	return orientedKey{Key{a, b, image}, false}
}

func (k orientedKey) turn(p impulses) impulses {
	if k.reversed {
		return p.reversed()
	}
	return p
}

func (s *Solver) nameOf(part int32) Name {
	if part < 0 {
		o := &s.obstacles[^part]
		return Name{o.entity, o.index, o.part.Collider}
	}
	if len(s.names) > 0 {
		return s.names[part]
	}
	return s.members[s.spots[part].member].name()
}

func (m *member) name() Name { return Name{m.entity, m.part, m.collider} }

func (s *Solver) keyOf(a, b int32, image [2]int32) orientedKey {
	return orient(s.nameOf(a), s.nameOf(b), image)
}

func (s *Solver) keyIn(c contact) orientedKey {
	var image [2]int32
	if c.list == wallList {
		image = s.imageIn(c)
	}
	a, b := c.parts()
	return s.keyOf(a, b, image)
}
