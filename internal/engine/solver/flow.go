package solver

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/pool"
)

// A flow runs the tiles' sweeps with no barrier between them. The tiles that write one tile's
// bodies take turns in a fixed order, and a tile runs as soon as it has all its turns. Any order
// that keeps to that gives the same bits. Workers go depth first, so a few tiles pass through all
// the sweeps while they are in cache, where sweeping the whole world each time would wait on memory.
type flow struct {
	phases        [][]int32 // tiles that share no writes, in the order of their turns
	used          []uint64
	first, latest []int32 // by tile: its first and its last writer
	ranks         []int32

	to        int // the last sweep to run
	remaining atomic.Int32
	crew      int
	bell      pool.Bell // rung when a tile is ready, or none remains
}

// turns are a tile's part in the flow.
type turns struct {
	touches  []int32 // the tiles whose bodies it writes
	finishes []int32 // those that it is the last to write
	passes   []int32 // for each that it touches, the writer whose turn is next
	behind   int32   // how many turns it waits for at first
	waiting  atomic.Int32
	next     int // its next sweep
}

// A deque is the tiles that are ready for one worker. Others steal from the bottom.
type deque struct {
	mu     sync.Mutex
	tiles  []int32
	bottom int
	size   atomic.Int32
}

func (d *deque) push(k int32) {
	d.mu.Lock()
	d.tiles = append(d.tiles, k)
	d.size.Add(1)
	d.mu.Unlock()
}

func (d *deque) take(steal bool) (k int32) {
	if d.size.Load() == 0 {
		return -1
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch top := len(d.tiles) - 1; {
	case top < d.bottom:
		return -1
	case steal:
		k, d.bottom = d.tiles[d.bottom], d.bottom+1
	default:
		k, d.tiles = d.tiles[top], d.tiles[:top]
	}
	if d.size.Add(-1) == 0 {
		d.tiles, d.bottom = d.tiles[:0], 0
	}
	return k
}

// plan gives out the turns. It colours the tiles first, so that the chains of turns are short.
func (f *flow) plan(tiles []tile) {
	f.colour(tiles)
	for k := range tiles {
		t := &tiles[k]
		f.latest[k], t.finishes, t.passes, t.behind = -1, t.finishes[:0], t.passes[:0], 0
	}
	for _, phase := range f.phases {
		for _, k := range phase {
			for _, u := range tiles[k].touches {
				if before := f.latest[u]; before < 0 {
					f.first[u] = k
				} else {
					tiles[before].passes = append(tiles[before].passes, k)
					tiles[k].behind++
				}
				f.latest[u] = k
			}
		}
	}
	for u, k := range f.latest {
		tiles[k].finishes, tiles[k].passes = append(tiles[k].finishes, int32(u)), append(tiles[k].passes, f.first[u])
	}
}

func (f *flow) colour(tiles []tile) {
	n := len(tiles)
	f.used, f.ranks, f.first, f.latest = grid.Resize(f.used, n), grid.Resize(f.ranks, n), grid.Resize(f.first, n), grid.Resize(f.latest, n)
	clear(f.used)
	clear(f.ranks)
	f.phases = f.phases[:0]
	for k := range tiles {
		used, rank := uint64(0), int32(64)
		for _, u := range tiles[k].touches {
			used, rank = used|f.used[u], max(rank, f.ranks[u])
		}
		phase := int32(bits.TrailingZeros64(^used))
		if phase == 64 {
			phase = rank
		}
		for _, u := range tiles[k].touches {
			f.used[u], f.ranks[u] = f.used[u]|1<<phase, max(f.ranks[u], phase+1)
		}
		if int(phase) == len(f.phases) {
			f.phases = grid.Resize(f.phases, int(phase)+1)
			f.phases[phase] = f.phases[phase][:0]
		}
		f.phases[phase] = append(f.phases[phase], int32(k))
	}
}

// run takes every tile through some sweeps.
func (s *Solver) run(from, to int) {
	f, n := &s.flow, len(s.tiles)
	if n == 1 {
		for k := from; k <= to; k++ {
			s.sweepTile(&s.tiles[0], k, s.workers[0])
		}
		return
	}
	f.to, f.crew = to, min(len(s.workers), (n+1)/2)
	f.remaining.Store(int32(n))
	for k := range s.tiles {
		s.tiles[k].waiting.Store(s.tiles[k].behind)
		s.tiles[k].next = from
	}
	// Each worker starts with a stretch of its own, and each two work towards each other.
	for id, wk := range s.workers[:f.crew] {
		low, high := id*n/f.crew, (id+1)*n/f.crew
		for i := range high - low {
			k := high - 1 - i
			if id%2 == 1 {
				k = low + i
			}
			if s.tiles[k].behind == 0 {
				wk.ready.push(int32(k))
			}
		}
	}
	s.pool.Run(f.crew, s.tasks.flow)
}

func (s *Solver) work(id, _ int) {
	f, wk := &s.flow, s.workers[id]
	defer f.end() // releases the others, also should this one panic
	for f.remaining.Load() > 0 {
		k := wk.ready.take(false)
		for other := 1; k < 0 && other < f.crew; other++ {
			k = s.workers[(id+other)%f.crew].ready.take(true)
		}
		if k < 0 {
			f.bell.Await(s.wanted)
			continue
		}
		t := &s.tiles[k]
		s.sweepTile(t, t.next, wk)
		t.next++
		done := t.next > f.to
		t.waiting.Store(int32(len(t.touches)) + int32(bit(done)))
		for _, u := range t.passes {
			if s.tiles[u].waiting.Add(-1) == 0 {
				wk.ready.push(u)
				f.bell.Ring()
			}
		}
		if done {
			f.remaining.Add(-1)
		}
	}
}

func (f *flow) end() {
	f.remaining.Store(0)
	f.bell.Ring()
}

// wanted says that an idle worker has a tile to take, or may go.
func (s *Solver) wanted() bool {
	return s.flow.remaining.Load() <= 0 || slices.ContainsFunc(s.workers[:s.flow.crew], func(wk *worker) bool { return wk.ready.size.Load() > 0 })
}
