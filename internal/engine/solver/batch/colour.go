package batch

import (
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// colour gives each link a lane from batch first on, and returns what each of its batches is to hold.
// Each run of links of one class fills what batches it can, and what they all leave over is packed together.
// It leaves used clear.
func (p *Packer) colour(links []Link, first int) []Opening {
	p.openings, p.over = p.openings[:0], p.over[:0]
	for from := 0; from < len(links); {
		var counts [colours + 1]int32
		to := from + p.paint(links[from:], &counts)
		p.deal(links, from, to, first, &counts)
		p.overflow(links, first)
		from = to
	}
	if len(links) > kernel.Lanes {
		slices.Reverse(p.over) // the last colours are the hardest to place
	}
	for over := p.over; len(over) > 0; {
		over = over[p.fit(links, over, first):]
	}
	return p.openings
}

// colours is how many a body can have. Its further links all get one more: see overflow.
const colours = 64

// paint colours and counts the links at the start that are of one class, and returns how many those are.
func (p *Packer) paint(links []Link, counts *[colours + 1]int32) (n int) {
	used, class := p.used, links[0].Class
	for ; n < len(links) && links[n].Class == class; n++ {
		l := &links[n]
		a, b := used[l.UA], used[l.UB]
		c := bits.TrailingZeros64(^(a | b))
		used[l.UA], used[l.UB], used[0] = a|1<<c, b|1<<c, 0
		l.Lane = int32(c)
		counts[c]++
	}
	p.release(links[:n])
	return n
}

// deal gives each colour of some links the batches that it can fill, and lists the rest by colour.
// Each leaves a run from another part of the tile, so that those seldom share a body.
func (p *Packer) deal(links []Link, from, to, first int, counts *[colours + 1]int32) {
	left := int32(len(p.over))
	for c := 0; c < colours && counts[c] > 0; c++ {
		whole, next := counts[c]&^(kernel.Lanes-1), int32((first+len(p.openings))*kernel.Lanes)
		p.hands[c] = hand{next, next + whole*int32(5*c%8)/8, counts[c] - whole, left}
		left += counts[c] - whole
		for n := range whole / kernel.Lanes {
			p.openings = append(p.openings, Opening{Count: kernel.Lanes, Apart: n > 0})
		}
	}
	p.over = grid.Resize(p.over, int(left))
	p.crowded = p.crowded[:0]
	for i := from; i < to; i++ {
		if links[i].Lane == colours {
			p.crowded = append(p.crowded, int32(i))
		} else if h := &p.hands[links[i].Lane]; h.next == h.skipAt && h.skips > 0 {
			p.over[h.over], h.over, h.skips = int32(i), h.over+1, h.skips-1
		} else {
			links[i].Lane, h.next = h.next, h.next+1
		}
	}
}

// A hand is where a colour's next link goes: to a lane, or for some links from one lane on, to those left over.
type hand struct{ next, skipAt, skips, over int32 }

// overflow places the links that found no colour. Each takes a rank after all that its bodies have, and each rank its own batches.
func (p *Packer) overflow(links []Link, first int) {
	ranks := p.ranks[:0]
	for _, i := range p.crowded {
		l := &links[i]
		rank := max(p.used[l.UA], p.used[l.UB])
		if p.used[l.UA], p.used[l.UB], p.used[0] = rank+1, rank+1, 0; int(rank) == len(ranks) {
			ranks = append(ranks, 0)
		}
		l.Lane = int32(rank)
		ranks[rank]++
	}
	for rank, count := range ranks {
		for ranks[rank] = int32((first + len(p.openings)) * kernel.Lanes); count > 0; count -= kernel.Lanes {
			p.openings = append(p.openings, Opening{Count: min(count, kernel.Lanes)})
		}
	}
	for _, i := range p.crowded {
		l := &links[i]
		next := &ranks[l.Lane]
		l.Lane, *next, p.used[l.UA], p.used[l.UB] = *next, *next+1, 0, 0
	}
	p.ranks = ranks
}

// fit puts links in the first of up to 64 new batches that can take them, and returns how many it placed.
func (p *Packer) fit(links []Link, which []int32, first int) (placed int) {
	start, full := len(p.openings), uint64(0)
	for ; placed < len(which); placed++ {
		l := &links[which[placed]]
		a, b := p.used[l.UA], p.used[l.UB]
		c := bits.TrailingZeros64(^(a | b | full))
		if c == 64 {
			break
		}
		if p.used[l.UA], p.used[l.UB], p.used[0] = a|1<<c, b|1<<c, 0; start+c == len(p.openings) {
			p.openings = append(p.openings, Opening{})
		}
		l.Lane = int32((first+start+c)*kernel.Lanes) + p.openings[start+c].Count
		p.openings[start+c].Count++
		full |= uint64(lane.Bit(p.openings[start+c].Count == kernel.Lanes)) << c
	}
	for _, i := range which[:placed] {
		p.used[links[i].UA], p.used[links[i].UB] = 0, 0
	}
	return placed
}

func (p *Packer) release(links []Link) {
	if len(links) > len(p.used)/8 {
		clear(p.used)
		return
	}
	for i := range links {
		p.used[links[i].UA], p.used[links[i].UB] = 0, 0
	}
}
