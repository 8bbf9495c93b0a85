package grid

import (
	"math"
	"math/bits"

	"github.com/scree2d/scree/internal/engine/pool"
)

// A sorter is the working memory of a stable, parallel counting sort. Chunks of circles are
// first dealt into slabs of cells, and then each slab is sorted by cell while it is in cache.
type sorter struct {
	source    []Circle
	low       float64
	slabShift uint
	items     []item
	dealt     []int32 // the items, slab by slab
	counts    []int32 // by chunk, then slab
	slabs     []slab
	// owner is the level that the tasks below are bound to, which moves when its slice grows.
	owner                     *level
	key, dealChunk, sortCells func(i, worker int)
}

type item struct {
	x, y, cell uint32
	r          float32
}

type slab struct {
	first, end int32
	misfits    []misfit
}

// A misfit is a circle whose size its level does not serve.
type misfit struct {
	Circle
	place, class int32
}

const chunk = 4096

func (l *level) countingSort(circles []Circle, low float64, workers *pool.Pool) {
	if l.owner != l {
		l.owner, l.key, l.dealChunk, l.sortCells = l, l.keyChunk, l.deal, l.sortSlab
	}
	n, cells := len(circles), len(l.start)-1
	chunks := (n + chunk - 1) / chunk
	l.source, l.low = circles, low
	l.slabShift = uint(bits.Len(uint(cells / min(max(chunks, 1), 256))))
	l.slabs = Resize(l.slabs, (cells-1)>>l.slabShift+1)
	l.items, l.dealt, l.counts = Resize(l.items, n), Resize(l.dealt, n), Resize(l.counts, chunks*l.stride())

	workers.Run(chunks, l.key)
	next := int32(0)
	for s := range l.slabs {
		l.slabs[s].first = next
		for k := s; k < len(l.counts); k += l.stride() {
			l.counts[k], next = next, next+l.counts[k]
		}
		l.slabs[s].end = next
	}
	workers.Run(chunks, l.dealChunk)
	workers.Run(len(l.slabs), l.sortCells)
	l.start[cells] = int32(n)
}

// stride keeps the counts of different chunks on different cache lines.
func (l *level) stride() int { return len(l.slabs) + 16 }

func (l *level) keyChunk(c, _ int) {
	counts := l.counts[c*l.stride():][:len(l.slabs)]
	clear(counts)
	first := c * chunk
	circles := l.source[first:min(first+chunk, len(l.source))]
	items := l.items[first:][:len(circles)]
	x, y, perReach, absent := l.x, l.y, 1/l.reach, float32(math.NaN())
	for i, c := range circles {
		if l.swapped {
			c.X, c.Y = c.Y, c.X
		}
		fx, fy, r := x.fix(c.X), y.fix(c.Y), float32((c.R+l.slack)*perReach)
		if c.R < l.low || c.R > l.reach {
			r = absent
		}
		cell := x.cell(fx)*y.cells + y.cell(fy)
		items[i] = item{fx, fy, cell, r}
		counts[cell>>(l.slabShift&63)]++
	}
}

func (l *level) deal(c, _ int) {
	next, dealt := l.counts[c*l.stride():], l.dealt
	first := c * chunk
	for i, it := range l.items[first:min(first+chunk, len(l.items))] {
		s := it.cell >> (l.slabShift & 63)
		dealt[next[s]] = int32(first + i)
		next[s]++
	}
}

func (l *level) sortSlab(s, _ int) {
	slab, first := &l.slabs[s], s<<l.slabShift
	dealt, items, start := l.dealt[slab.first:slab.end], l.items, l.start
	cells := start[first:min(first+1<<l.slabShift, len(start)-1)]
	clear(cells)
	for _, i := range dealt {
		start[items[i].cell]++
	}
	end := slab.first
	for c, count := range cells {
		end += count
		cells[c] = end
	}
	order, xs, ys, rs, misfits := l.order, l.points.X, l.points.Y, l.points.R, slab.misfits[:0]
	for k := len(dealt) - 1; k >= 0; k-- {
		i := dealt[k]
		it := items[i]
		at := start[it.cell] - 1
		start[it.cell], order[at], xs[at], ys[at], rs[at] = at, i, it.x, it.y, it.r
		if math.IsNaN(float64(it.r)) && l.source[i].R >= 0 {
			misfits = append(misfits, misfit{l.source[i], at, class(l.source[i].R / l.reach)})
		}
	}
	slab.misfits = misfits
}
