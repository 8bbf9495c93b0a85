package pairs

import (
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/prefetch"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// fetch asks for what a tile's shapes held.
func (p *Table) fetch(t *batch.Tile) {
	var was [64]int32
	for some := range slices.Chunk(p.tiling.Slots[t.First:t.End], len(was)) {
		for k := range some {
			was[k] = p.firsts[max(some[k].Was, 0)]
		}
		prefetch.Each(p.memos, was[:len(some)])
		prefetch.Each(p.memos[3:], was[:len(some)])
		prefetch.Each(p.extras, was[:len(some)])
	}
}

// recallDiscs gives a tile's disc lanes what they held before the search.
func (p *Table) recallDiscs(t *batch.Tile, links []batch.Link) {
	for p.carries && len(links) > 0 {
		if !p.byName && !p.model.World.Flagged {
			if links = links[p.recallUnmoved(t.Discs, links):]; len(links) == 0 {
				break
			}
		}
		l := &links[0]
		p.recallPair(l.A, l.B).giveDisc(&t.Discs[l.Lane/kernel.Lanes], l.Lane%kernel.Lanes)
		links = links[1:]
	}
}

// recallUnmoved recalls links for as long as each has the owner that it had, and returns how many.
func (p *Table) recallUnmoved(discs []kernel.DiscBatch, links []batch.Link) int {
	slots, periodic := p.tiling.Slots, p.model.Periodic
	for k := range links {
		l := &links[k]
		a, b := slots[l.A].Was, slots[l.B].Was
		if a|b < 0 {
			return k
		}
		if !p.holds[a] && !p.holds[b] && !p.named[a] {
			continue
		}
		at := p.firsts[a] + firstMatch((*[4]memo)(p.memos[p.firsts[a]:]), b)
		if at >= p.firsts[a+1] || p.memos[at].other != b || periodic && p.named[a] {
			return k
		}
		d, i, m := &discs[uint32(l.Lane)/kernel.Lanes], uint32(l.Lane)%kernel.Lanes, &p.memos[at]
		if d.Contacts.PN[i], d.Contacts.PT[i], d.Contacts.Depth[i] = m.first, m.friction, m.depth; len(p.extras)+len(p.touching) > 0 {
			p.claim(at).giveDisc(d, int32(i))
		}
	}
	return len(links)
}

// recallLoose gives a tile's manifolds of one kind what they held before the search.
func (p *Table) recallLoose(t *batch.Tile, links []batch.Link) {
	slots, usual := p.tiling.Slots, !p.model.World.Flagged && !p.model.Periodic && len(p.touching) == 0 && len(p.extras) > 0
	for k := range links {
		l := &links[k]
		m, i := &t.Loose[uint32(l.Lane)/kernel.Lanes], uint32(l.Lane)%kernel.Lanes
		a, b := slots[l.A].Was, slots[l.B].Was
		if !usual || a|b < 0 {
			p.recallPair(l.A, l.B).giveManifold(m, int32(i))
		} else if at := p.find(a, b); at >= 0 && p.extras[at].rolling == 0 && (m.Method != kernel.OfPoints || p.extras[at].second == 0) {
			c, held := &m.Contacts, &p.memos[at]
			c.PN[i], m.P2[i], c.PT[i], c.Depth[i] = held.first, p.extras[at].second, held.friction, held.depth
		} else if at >= 0 || p.named[a] || p.find(b, a) >= 0 {
			p.recallPair(l.A, l.B).giveManifold(m, int32(i))
		}
	}
}

// firstMatch searches without branches, since nearly every owner has at most four pairs.
func firstMatch(head *[4]memo, b int32) int32 {
	return int32(bits.TrailingZeros32(lane.Bit(head[0].other == b) | lane.Bit(head[1].other == b)<<1 |
		lane.Bit(head[2].other == b)<<2 | lane.Bit(head[3].other == b)<<3 | 1<<4))
}

// find returns where the pair that a owned with b is remembered, or -1.
func (p *Table) find(a, b int32) int32 {
	first, end := p.firsts[a], p.firsts[a+1]
	for at := first + firstMatch((*[4]memo)(p.memos[first:]), b); at < end; at++ {
		if p.memos[at].other == b {
			return at
		}
	}
	return -1
}

// claim returns what a listed pair held, and notes that it goes on.
func (p *Table) claim(at int32) warm {
	w := warm{first: p.memos[at].first, friction: p.memos[at].friction, depth: p.memos[at].depth}
	if len(p.extras) > 0 {
		w.second, w.rolling = p.extras[at].second, p.extras[at].rolling
	}
	if len(p.touching) > 0 {
		w.touching, p.touching[at] = p.touching[at] != 0, 0
	}
	return w
}

// recallPair returns what two dynamic shapes held before the search.
func (p *Table) recallPair(slotA, slotB int32) (w warm) {
	a, b := &p.tiling.Slots[slotA], &p.tiling.Slots[slotB]
	traits := a.Traits | b.Traits
	if a.Was|b.Was < 0 {
		if p.byName || traits&model.Changed != 0 { // one may have been scenery
			return p.recallName(slotA, slotB, model.Image{}, traits)
		}
		return w
	}
	at := p.find(a.Was, b.Was)
	if at >= 0 {
		w = p.claim(at)
	} else if at = p.find(b.Was, a.Was); at >= 0 {
		w = p.claim(at).turned(true)
	}
	if (at < 0 || p.model.Periodic && w == warm{}) && p.named[a.Was] && p.named[b.Was] {
		return p.recallName(slotA, slotB, model.Image{}, traits)
	}
	if traits&model.Changed != 0 {
		return w.cold()
	}
	return w
}

func (p *Table) recallName(a, b int32, image model.Image, traits model.Traits) warm {
	key, reversed := model.KeyOf(p.tiling.NameOf(a), p.tiling.NameOf(b), image)
	i, ok := p.index[key]
	if !ok {
		return warm{}
	}
	if p.claimed[i] = true; traits&model.Changed != 0 {
		return p.saved[i].cold()
	}
	return p.saved[i].turned(reversed)
}
