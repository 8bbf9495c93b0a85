package batch

import (
	"math/bits"
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A Kind is a sort of link. Each batch holds one.
type Kind int

// The kinds. Those of walls come after those between dynamic shapes.
const (
	DiscPairs  Kind = iota
	PointPairs      // a disc and a rounded box
	BoxPairs        // two rounded boxes
	ExactPairs      // geometry in float64: polygons, fast pairs, very unequal sizes
	PointWalls
	BoxWalls
	ExactWalls
	Kinds

	WallKinds = PointWalls
)

// A Link is a contact or a joint on its way into a batch.
type Link struct {
	A, B   int32 // slots; for a wall, B is an obstacle's index, inverted
	UA, UB int32 // what Packer.Use returned for the two bodies; zero for one that is not dynamic
	ID     int32 // the caller's
	Lane   int32 // its colour, and then its lane, counted through all batches of its list
	Image  model.Image
}

// A Packer colours a tile's links so that no two of a batch share a dynamic body.
// Each goroutine needs its own.
type Packer struct {
	Links [Kinds][]Link

	shift  uint
	window []int32  // by tile: where its bodies start in used, or 0
	tiles  []int32  // those that have a window
	used   []uint64 // the colours that each body has; the first entry stands for all that cannot move
	counts []int32
	mix    surface // the last that was worked out
	mixed  uint64  // and of what
}

// Begin empties the packer for another tile.
func (p *Packer) Begin(g *Tiling) {
	for k := range p.Links {
		p.Links[k] = p.Links[k][:0]
	}
	for _, k := range p.tiles {
		p.window[:cap(p.window)][k] = 0
	}
	p.window, p.tiles, p.used = grid.Resize(p.window, len(g.Tiles)), p.tiles[:0], grid.Resize(p.used, 1)
	p.shift, p.mixed = g.shift, 0
}

// Use numbers a body for colouring, and notes that its tile is written.
// The bodies of a tile have consecutive numbers, and so do those of tiles first used one after another.
func (p *Packer) Use(slot int32) int32 {
	k := slot >> (p.shift & 31)
	if p.window[k] == 0 {
		p.open(k)
	}
	return p.window[k] + slot - k<<(p.shift&31)
}

func (p *Packer) open(k int32) {
	p.window[k], p.tiles = int32(len(p.used)), append(p.tiles, k)
	p.used = grid.Resize(p.used, len(p.used)+1<<p.shift)
}

// End adds the tiles that were used to those that t writes, and reports whether any is new.
func (p *Packer) End(t *Tile) (grew bool) {
	before := t.Writes
	for _, u := range p.tiles {
		if !slices.Contains(before, u) {
			t.Writes = append(t.Writes, u)
		}
	}
	return len(t.Writes) > len(before)
}

// Len returns how many contacts are listed.
func (p *Packer) Len() (n int) {
	for _, links := range p.Links {
		n += len(links)
	}
	return n
}

// colour gives each link a lane from batch first on, and returns how many lanes each colour
// takes. It leaves used clear.
func (p *Packer) colour(links []Link, first int) (counts []int32, batches int) {
	used, counts := p.used, grid.Resize(p.counts, 65)
	clear(counts)
	for i := range links {
		l := &links[i]
		a, b := used[l.UA], used[l.UB]
		c := bits.TrailingZeros64(^(a | b))
		used[l.UA], used[l.UB], used[0] = a|1<<c, b|1<<c, 0
		l.Lane = int32(c)
		counts[c]++
	}
	p.release(links)
	if counts[64] > 0 {
		counts = p.overflow(links, counts[:64])
	}
	colours := len(counts)
	for colours > 0 && counts[colours-1] == 0 {
		colours--
	}
	p.counts = grid.Resize(counts, 2*colours)
	counts, next := p.counts[:colours], p.counts[colours:]
	for c, count := range counts {
		next[c] = int32((first + batches) * kernel.Lanes)
		batches += (int(count) + kernel.Lanes - 1) / kernel.Lanes
	}
	for i := range links {
		c := links[i].Lane
		links[i].Lane = next[c]
		next[c]++
	}
	return counts, batches
}

// overflow colours the links of hubs, which have used up the 64 colours, one after another.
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

// Extend adds empty batches for the links, and has open set each up for its number of lanes.
func Extend[B any](batches []B, p *Packer, links []Link, spare int32, open func(b *B, count, spare int32)) []B {
	if len(links) == 0 {
		return batches
	}
	at := len(batches)
	counts, more := p.colour(links, at)
	batches = grid.Resize(batches, at+more)
	clear(batches[at:])
	for _, count := range counts {
		for ; count > 0; count, at = count-kernel.Lanes, at+1 {
			open(&batches[at], min(count, kernel.Lanes), spare)
		}
	}
	return batches
}

// Padding lanes hold the spare record a metre from itself.

func openContacts(c *kernel.Contacts, count, spare int32) {
	for i := count; i < kernel.Lanes; i++ {
		c.A[i], c.B[i], c.OX[i] = spare, spare, 1
	}
}

func openDiscs(b *kernel.DiscBatch, count, spare int32) {
	b.Count = count
	openContacts(&b.Contacts, count, spare)
}

func openManifolds(b *kernel.ManifoldBatch, count, spare int32) {
	b.Count = count
	openContacts(&b.Contacts, count, spare)
	for i := count; i < kernel.Lanes; i++ {
		b.Out[i], b.BoxA.Cos[i], b.BoxB.Cos[i], b.Gap1[i], b.Gap2[i] = spare, 1, 1, 1, kernel.Far
	}
}

// Pack turns the packer's contacts into more batches of a tile. They carry no impulses yet.
func (g *Tiling) Pack(t *Tile, p *Packer) {
	t.Pairs += p.Len()
	for _, links := range p.Links[:WallKinds] {
		t.Inner += len(links)
	}
	t.Discs = Extend(t.Discs, p, p.Links[DiscPairs], t.Spare, openDiscs)
	g.fillDiscs(t, p.Links[DiscPairs], p)
	for kind := PointPairs; kind < Kinds; kind++ {
		list, batches := Loose, &t.Loose
		if kind >= WallKinds {
			list, batches = Walls, &t.Walls
		}
		first := len(*batches)
		*batches = Extend(*batches, p, p.Links[kind], t.Spare, openManifolds)
		for k := first; k < len(*batches); k++ {
			b := &(*batches)[k]
			b.Single, b.Exact = kind == PointPairs || kind == PointWalls, kind == ExactPairs || kind == ExactWalls
			t.Singles[list] += int32(lane.Bit(b.Single && int(t.Singles[list]) == k))
		}
		g.fillManifolds(t, *batches, p.Links[kind], p)
	}
}
