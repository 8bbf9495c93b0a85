package batch

import (
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// colour gives each link a lane from batch first on, and returns how many lanes each of its batches uses.
// Each run of links of one class starts on fresh colours. It leaves used clear.
func (p *Packer) colour(links []Link, first int) (sizes []int32) {
	used, counts := p.used, grid.Resize(p.counts, 65)
	clear(counts)
	class, earlier := links[0].Class, uint64(0)
	for i := range links {
		l := &links[i]
		if l.Class != class {
			class, earlier = l.Class, 1<<min(slices.Index(counts, 0)&63, 48)-1
		}
		a, b := used[l.UA], used[l.UB]
		c := bits.TrailingZeros64(^(a | b | earlier))
		used[l.UA], used[l.UB], used[0] = a|1<<c, b|1<<c, 0
		l.Lane = int32(c)
		counts[c]++
	}
	p.release(links)
	if counts[64] > 0 {
		counts = p.overflow(links, counts[:64])
	}
	for counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	p.counts, p.sizes = counts, p.sizes[:0]
	if len(counts) > 64 || len(links) <= kernel.Lanes {
		p.deal(links, first)
	} else {
		p.dealTightly(links, first)
	}
	return p.sizes
}

// deal gives each colour batches of its own.
func (p *Packer) deal(links []Link, first int) {
	next := p.counts
	for c, count := range p.counts {
		next[c] = int32((first + len(p.sizes)) * kernel.Lanes)
		for ; count > 0; count -= kernel.Lanes {
			p.sizes = append(p.sizes, min(count, kernel.Lanes))
		}
	}
	for i := range links {
		c := links[i].Lane
		links[i].Lane = next[c]
		next[c]++
	}
}

// dealTightly gives each colour the batches that it can fill, and packs together what they all leave over.
// Each leaves a run from another part of the tile, so that those seldom share a body.
func (p *Packer) dealTightly(links []Link, first int) {
	var colours [64]struct{ next, skipAt, skips, over int32 }
	left := int32(0)
	for c := len(p.counts) - 1; c >= 0; c-- { // the last colours are the hardest to place
		colours[c].skips, colours[c].over = p.counts[c]%kernel.Lanes, left
		left += colours[c].skips
	}
	for c, count := range p.counts {
		whole := count - colours[c].skips
		colours[c].next = int32((first + len(p.sizes)) * kernel.Lanes)
		colours[c].skipAt = colours[c].next + whole*int32(5*c%8)/8
		for range whole / kernel.Lanes {
			p.sizes = append(p.sizes, kernel.Lanes)
		}
	}
	p.over = grid.Resize(p.over, int(left))
	for i := range links {
		if c := &colours[links[i].Lane]; c.next == c.skipAt && c.skips > 0 {
			p.over[c.over], c.over, c.skips = int32(i), c.over+1, c.skips-1
		} else {
			links[i].Lane, c.next = c.next, c.next+1
		}
	}
	for over := p.over; len(over) > 0; {
		over = over[p.fit(links, over, first):]
	}
}

// fit puts links in the first of up to 64 new batches that can take them, and returns how many it placed.
func (p *Packer) fit(links []Link, which []int32, first int) (placed int) {
	start, full := len(p.sizes), uint64(0)
	for ; placed < len(which); placed++ {
		l := &links[which[placed]]
		a, b := p.used[l.UA], p.used[l.UB]
		c := bits.TrailingZeros64(^(a | b | full))
		if c == 64 {
			break
		}
		if p.used[l.UA], p.used[l.UB], p.used[0] = a|1<<c, b|1<<c, 0; start+c == len(p.sizes) {
			p.sizes = append(p.sizes, 0)
		}
		l.Lane = int32((first+start+c)*kernel.Lanes) + p.sizes[start+c]
		p.sizes[start+c]++
		full |= uint64(lane.Bit(p.sizes[start+c] == kernel.Lanes)) << c
	}
	for _, i := range which[:placed] {
		p.used[links[i].UA], p.used[links[i].UB] = 0, 0
	}
	return placed
}

// overflow colours the links of bodies that have used up the 64 colours, one after another.
func (p *Packer) overflow(links []Link, counts []int32) []int32 {
	for i := range links {
		if l := &links[i]; l.Lane == 64 {
			c := max(p.used[l.UA], p.used[l.UB])
			p.used[l.UA], p.used[l.UB], p.used[0] = c+1, c+1, 0
			if l.Lane += int32(c); int(l.Lane) == len(counts) {
				counts = append(counts, 0)
			}
			counts[l.Lane]++
		}
	}
	p.release(links)
	return counts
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
