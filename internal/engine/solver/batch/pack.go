package batch

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A Kind is a sort of link. Each batch holds one.
type Kind int

// The kinds. Those of walls come after those between dynamic shapes.
const (
	DiscPairs Kind = iota
	LoosePairs
	ExactPairs // geometry in float64: one-way shapes, many corners, very unequal sizes
	WallPairs
	ExactWalls
	Kinds
)

// Of returns the kind, which is LoosePairs or WallPairs, or else its exact twin if a method needs that.
func (k Kind) Of(method kernel.Method) Kind { return k + Kind(lane.Bit(method == kernel.Exactly)) }

// MethodFor returns how the geometry of two shapes is worked out, given the traits that either has.
func MethodFor(some model.Traits) kernel.Method {
	if some&model.Intricate != 0 {
		return kernel.Exactly
	}
	polygon := lane.Bit(some&model.Polygon != 0)
	return kernel.Method(polygon + (polygon | lane.Bit(some&model.Round == 0)) + lane.Bit(some&model.ManySided != 0))
}

// A Link is a contact or a joint on its way into a batch.
type Link struct {
	A, B   int32 // slots; for a wall, B is an obstacle's index, inverted
	UA, UB int32 // what Packer.Use returned for the two bodies; zero for one that is not dynamic
	ID     int32 // the caller's
	Lane   int32 // its colour, and then its lane, counted through all batches of its list
	Hub    int32 // one more than the slot of B's body, if that is a hub to A. UB is then zero.
	Image  model.Image
	Method kernel.Method // the cheapest that will do for it
	Class  uint8         // links of one class are kept together, as far as they fill batches

	Centred bool // of a wall alone: see kernel.ManifoldBatch
}

// A Packer colours a tile's links so that no two of a batch share a dynamic body.
// Each goroutine needs its own.
type Packer struct {
	Links [Kinds][]Link

	shift          uint
	window         []int32  // by tile: where its bodies start in used, or 0
	tiles          []int32  // those that have a window
	used           []uint64 // the colours that each body has; the first entry stands for all that cannot move
	hands          [colours]hand
	crowded, ranks []int32   // links that found no colour, and how many of those have each rank
	openings       []Opening // by batch
	over           []int32   // links that their colours leave over
	gapped         [2][]Link // see sortByGap
	mix            surface   // the last that was worked out
	mixed          uint64    // and of what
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

// List adds links of one kind for pairs, and returns how many. It stops at one that is not usual, or lacks some traits,
// or is the first with a tile. It calls nothing, which keeps the loop in registers.
func (p *Packer) List(pairs []kernel.Pair, slots []Slot, kind Kind, both model.Traits, method kernel.Method, class uint8) (n int) {
	before := len(p.Links[kind])
	p.Links[kind] = slices.Grow(p.Links[kind], len(pairs))
	links, window, shift := p.Links[kind][before:before+len(pairs)], p.window, p.shift&31
	for ; n < len(pairs); n++ {
		pair := pairs[n]
		a, b, l := &slots[pair.A], &slots[pair.B], &links[n]
		ua, ub := window[a.Body>>shift], window[b.Body>>shift]
		if (a.Traits|b.Traits)&(model.Unusual|model.Hub)|^(a.Traits&b.Traits)&both != 0 || ua == 0 || ub == 0 {
			break
		}
		l.A, l.B, l.UA, l.UB, l.Hub = pair.A, pair.B, ua+a.Body&(1<<shift-1), ub+b.Body&(1<<shift-1), 0
		l.Image, l.Method, l.Class = model.Image{}, method, class
	}
	p.Links[kind] = p.Links[kind][:before+n]
	return n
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

// An Opening is how many lanes a batch is to use, and whether it shares no body with the one before.
type Opening struct {
	Count int32
	Apart bool
}

// Extend adds empty batches for the links, and has open set each up.
func Extend[B any](batches []B, p *Packer, links []Link, spare int32, open func(b *B, o Opening, spare int32)) []B {
	if len(links) == 0 {
		return batches
	}
	at := len(batches)
	openings := p.colour(links, at)
	batches = grid.Resize(batches, at+len(openings))
	clear(batches[at:])
	for k, o := range openings {
		open(&batches[at+k], o, spare)
	}
	return batches
}

// Padding lanes hold the spare record a metre from itself.

func openContacts(c *kernel.Contacts, count, spare int32) {
	for i := count; i < kernel.Lanes; i++ {
		c.A[i], c.B[i], c.OX[i] = spare, spare, 1
	}
}

func openDiscs(b *kernel.DiscBatch, o Opening, spare int32) {
	b.Count, b.Apart = o.Count, o.Apart
	openContacts(&b.Contacts, o.Count, spare)
}

func openManifolds(b *kernel.ManifoldBatch, o Opening, spare int32) {
	b.Count, b.Apart = o.Count, o.Apart
	openContacts(&b.Contacts, o.Count, spare)
	for i := o.Count; i < kernel.Lanes; i++ {
		b.Out[i], b.Gap1[i], b.Gap2[i] = spare, 1, kernel.Far
	}
}

// Pack turns the packer's contacts into more batches of a tile. They carry no impulses yet.
// In each kind, the links to one hub must be adjacent.
func (g *Tiling) Pack(t *Tile, p *Packer) {
	t.Pairs += p.Len()
	for _, links := range p.Links[:WallPairs] {
		t.Inner += len(links)
	}
	if g.model.Law != law.Rigid && len(t.Discs) == 0 {
		g.sortByGap(p)
	}
	t.Discs = Extend(t.Discs, p, p.Links[DiscPairs], t.Spare, openDiscs)
	g.fillDiscs(t, p.Links[DiscPairs], p)
	for kind := LoosePairs; kind < Kinds; kind++ {
		for links := p.Links[kind]; len(links) > 0; {
			hub, n := links[0].Hub, 1
			for n < len(links) && links[n].Hub == hub {
				n++
			}
			if hub == 0 || !g.packFan(t, links[:n], p) {
				g.packManifolds(t, kind, links[:n], p)
			}
			links = links[n:]
		}
	}
}

// sortByGap puts pairs of discs in classes, so that a force law can leave out whole batches of those that are well apart.
func (g *Tiling) sortByGap(p *Packer) {
	const near, far = 0.025, 0.065 // of the sum of the radii
	links := p.Links[DiscPairs]
	classes := [...][]Link{links[:0], p.gapped[0][:0], p.gapped[1][:0]}
	for _, l := range links {
		a, b := &g.Slots[l.A], &g.Slots[l.B]
		d, reach := b.Origin.Sub(a.Origin), float64(a.Radius+b.Radius)
		if g.model.Periodic {
			d = d.Add(g.model.ShiftOf(l.Image))
		}
		l.Class = uint8(lane.Bit(d.Dot(d) > (1+near)*(1+near)*reach*reach) + lane.Bit(d.Dot(d) > (1+far)*(1+far)*reach*reach))
		classes[l.Class] = append(classes[l.Class], l)
	}
	p.gapped = [2][]Link(classes[1:])
	p.Links[DiscPairs] = append(append(classes[0], classes[1]...), classes[2]...)
}

func (g *Tiling) packManifolds(t *Tile, kind Kind, links []Link, p *Packer) {
	list, batches := Loose, &t.Loose
	if kind >= WallPairs {
		list, batches = Walls, &t.Walls
	}
	first := len(*batches)
	*batches = Extend(*batches, p, links, t.Spare, openManifolds)
	g.fillManifolds(t, *batches, links, p)
	for k := first; k < len(*batches); k++ {
		b := &(*batches)[k]
		t.Singles[list] += int32(lane.Bit(b.Method == kernel.OfPoints && int(t.Singles[list]) == k))
		if links[0].Hub != 0 && b.Count > 1 {
			share(b, g.copiesOf(t))
		}
	}
}
