package solver

import (
	"math/bits"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
)

// The kinds of link. Each batch holds one.
const (
	discPairs  = iota
	pointPairs // a disc and a rounded box
	boxPairs   // two rounded boxes
	exactPairs // geometry in float64: polygons, fast pairs, very unequal sizes
	pointWalls
	boxWalls
	exactWalls
	pinJoints
	lineJoints
	kinds

	wallKinds, jointKinds = pointWalls, pinJoints
)

// A link is a contact or a joint on its way into a batch.
type link struct {
	a, b   int32    // slots; for a wall, b is an obstacle's index, inverted
	ua, ub int32    // the two bodies in packer.used
	id     int32    // its place in tile.lanes, or -1; a joint's index
	lane   int32    // its colour, and then its lane, counted through all batches of its list
	image  [2]int32 // the periods by which b is shifted
}

// A packer colours a tile's links so that no two of a batch share a dynamic body.
type packer struct {
	lists   [kinds][]link
	shift   uint
	window  []int32 // by tile: where its bodies start in used, or 0
	touched []int32
	used    []uint64 // the colours that each body has; the first entry stands for all that cannot move
	counts  []int32
	mix     surface // the last that was worked out
	mixed   uint64  // and of what
}

func (p *packer) begin(s *Solver) {
	for k := range p.lists {
		p.lists[k] = p.lists[k][:0]
	}
	for _, k := range p.touched {
		p.window[:cap(p.window)][k] = 0
	}
	p.window, p.touched, p.used = grid.Resize(p.window, len(s.tiles)), p.touched[:0], grid.Resize(p.used, 1)
	p.shift, p.mixed = s.shift, 0
}

// touch returns a body's place in used, and notes that its tile is written.
func (p *packer) touch(slot int32) int32 {
	k := slot >> (p.shift & 31)
	if p.window[k] == 0 {
		p.open(k)
	}
	return p.window[k] + slot - k<<(p.shift&31)
}

func (p *packer) open(k int32) {
	p.window[k], p.touched = int32(len(p.used)), append(p.touched, k)
	p.used = grid.Resize(p.used, len(p.used)+1<<p.shift)
}

func (p *packer) size() (n int) {
	for _, l := range p.lists[:jointKinds] {
		n += len(l)
	}
	return n
}

// colour gives each link a lane from batch first on, and returns how many lanes each colour
// takes. It leaves used clear.
func (p *packer) colour(links []link, first int) (counts []int32, batches int) {
	used, counts := p.used, grid.Resize(p.counts, 65)
	clear(counts)
	for i := range links {
		l := &links[i]
		a, b := used[l.ua], used[l.ub]
		c := bits.TrailingZeros64(^(a | b))
		used[l.ua], used[l.ub], used[0] = a|1<<c, b|1<<c, 0
		l.lane = int32(c)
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
		c := links[i].lane
		links[i].lane = next[c]
		next[c]++
	}
	return counts, batches
}

// overflow colours the links of hubs, which have used up the 64 colours, one after another.
func (p *packer) overflow(links []link, counts []int32) []int32 {
	for i := range links {
		if l := &links[i]; l.lane == 64 {
			c := max(p.used[l.ua], p.used[l.ub])
			p.used[l.ua], p.used[l.ub], p.used[0] = c+1, c+1, 0
			if l.lane += int32(c); int(l.lane) == len(counts) {
				counts = append(counts, 0)
			}
			counts[l.lane]++
		}
	}
	p.release(links)
	return counts
}

func (p *packer) release(links []link) {
	if len(links) > len(p.used)/8 {
		clear(p.used)
		return
	}
	for i := range links {
		p.used[links[i].ua], p.used[links[i].ub] = 0, 0
	}
}

// extend adds empty batches for the links, and has open set each up for its number of lanes.
func extend[B any](batches []B, p *packer, links []link, spare int32, open func(b *B, count, spare int32)) []B {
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

func openJoints(b *kernel.JointBatch, count, spare int32) {
	b.Count = count
	for i := count; i < kernel.Lanes; i++ {
		b.A[i], b.B[i], b.OutA[i], b.OutB[i] = spare, spare, spare, spare
	}
}

// pack turns the worker's links into batches of a tile.
func (s *Solver) pack(t *tile, wk *worker) {
	p := &wk.packer
	t.count += p.size()
	t.discs = extend(t.discs, p, p.lists[discPairs], t.spare, openDiscs)
	s.fillDiscs(t, p.lists[discPairs], wk)
	for kind := pointPairs; kind < jointKinds; kind++ {
		list, batches := looseList, &t.loose
		if kind >= wallKinds {
			list, batches = wallList, &t.walls
		}
		first := len(*batches)
		*batches = extend(*batches, p, p.lists[kind], t.spare, openManifolds)
		for k := first; k < len(*batches); k++ {
			b := &(*batches)[k]
			b.Single, b.Exact = kind == pointPairs || kind == pointWalls, kind == exactPairs || kind == exactWalls
			t.singles[list] += int32(bit(b.Single && int(t.singles[list]) == k))
		}
		s.fillManifolds(t, *batches, p.lists[kind], wk)
	}
	t.pins = extend(t.pins, p, p.lists[pinJoints], t.spare, openJoints)
	t.lines = extend(t.lines, p, p.lists[lineJoints], t.spare, openJoints)
	s.fillJoints(t, t.pins, p.lists[pinJoints])
	s.fillJoints(t, t.lines, p.lists[lineJoints])
}
