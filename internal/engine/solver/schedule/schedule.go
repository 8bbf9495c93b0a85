// Package schedule runs the tiles' sweeps on the workers, with no barrier between sweeps.
// It knows tiles only by number.
//
// The tiles that write one tile's bodies take turns in a fixed order, and a tile runs as soon as it has
// all its turns. Any order that keeps to that gives the same bits. Workers go depth first, so a few tiles
// pass through all the sweeps while they are in cache, where sweeping the whole world would wait on memory.
package schedule

import (
	"math/bits"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// A Schedule is the order of the tiles' turns.
type Schedule struct {
	pool          *pool.Pool
	visit, finish func(tile, sweep, worker int)
	task          func(i, worker int)
	ready         []deque // by worker

	tiles         []turns   // and after those, the closers
	count         int       // of tiles
	numbers       []int32   // 0, 1, 2…
	phases        [][]int32 // tiles that share no writes, in the order of their turns
	used          []uint64
	first, latest []int32 // by tile: its first and its last writer
	ranks         []int32

	to        int // the last sweep to run
	remaining atomic.Int32
	crew      int
	bell      pool.Bell // rung when a tile is ready or none remains, and when an errand begins or ends
	errand    errand
}

type turns struct {
	writes   []int32 // the tiles whose bodies it writes
	finishes []int32 // those that it is the last to write
	passes   []int32 // for each that it writes, the writer whose turn is next
	behind   int32   // how many turns it waits for at first
	waiting  atomic.Int32
	next     int // its next sweep
	_        [40]byte
}

// New returns a schedule. In each sweep it calls visit for each tile, and finish once nothing more will write that tile's bodies.
func New(workers *pool.Pool, visit, finish func(tile, sweep, worker int)) *Schedule {
	s := &Schedule{pool: workers, visit: visit, finish: finish, ready: make([]deque, workers.Workers())}
	s.task = s.work
	return s
}

// Plan gives out the turns of n tiles, each of which writes its own bodies and perhaps others'.
// It colours them first, so that the chains of turns are short.
func (s *Schedule) Plan(n int, writes func(tile int) []int32) {
	s.tiles, s.count = grid.Resize(s.tiles, n), n
	s.used, s.ranks, s.first, s.latest = grid.Resize(s.used, n), grid.Resize(s.ranks, n), grid.Resize(s.first, n), grid.Resize(s.latest, n)
	for k := range s.tiles {
		t := &s.tiles[k]
		t.writes, t.finishes, t.passes, t.behind = writes(k), t.finishes[:0], t.passes[:0], 0
		s.used[k], s.ranks[k], s.latest[k] = 0, 0, -1
	}
	s.colour()
	s.addClosers()
	for _, phase := range s.phases {
		for _, k := range phase {
			for _, u := range s.tiles[k].writes {
				if before := s.latest[u]; before < 0 {
					s.first[u] = k
				} else {
					s.tiles[before].passes = append(s.tiles[before].passes, k)
					s.tiles[k].behind++
				}
				s.latest[u] = k
			}
		}
	}
	for u, k := range s.latest {
		t := &s.tiles[k]
		t.finishes, t.passes = append(t.finishes, int32(u)), append(t.passes, s.first[u])
	}
}

func (s *Schedule) colour() {
	s.phases = s.phases[:0]
	for k := range s.tiles {
		used, rank := uint64(0), int32(64)
		for _, u := range s.tiles[k].writes {
			used, rank = used|s.used[u], max(rank, s.ranks[u])
		}
		phase := int32(bits.TrailingZeros64(^used))
		if phase == 64 {
			phase = rank
		}
		for _, u := range s.tiles[k].writes {
			s.used[u], s.ranks[u] = s.used[u]|1<<phase, max(s.ranks[u], phase+1)
		}
		if int(phase) == len(s.phases) {
			s.phases = grid.Resize(s.phases, int(phase)+1)
			s.phases[phase] = s.phases[phase][:0]
		}
		s.phases[phase] = append(s.phases[phase], int32(k))
	}
}

// A tile finishes those that it is the last to write, while they are in cache. One that writes more than so many, as a hub's does,
// would be at it alone while the other workers wait.
const mostFinishes = 4

// addClosers leaves each of those to a closer: a task that takes the last turn on one tile, only to finish it.
func (s *Schedule) addClosers() {
	for _, phase := range s.phases {
		for _, k := range phase {
			for _, u := range s.tiles[k].writes {
				s.first[u] = k // the last, for now
			}
		}
	}
	s.phases, s.numbers = grid.Resize(s.phases, len(s.phases)+1), grid.Resize(s.numbers, s.count)
	closers := s.phases[len(s.phases)-1][:0]
	for u, k := range s.first {
		if s.numbers[u] = int32(u); len(s.tiles[k].writes) > mostFinishes {
			closers, s.tiles = append(closers, int32(len(s.tiles))), grid.Resize(s.tiles, len(s.tiles)+1)
			t := &s.tiles[len(s.tiles)-1]
			t.writes, t.finishes, t.passes, t.behind = s.numbers[u:u+1], t.finishes[:0], t.passes[:0], 0
		}
	}
	s.phases[len(s.phases)-1] = closers
}

// Run takes every tile through the sweeps from one number to another.
func (s *Schedule) Run(from, to int) {
	n := s.count
	if n == 1 {
		for sweep := from; sweep <= to; sweep++ {
			s.visit(0, sweep, 0)
			s.finish(0, sweep, 0)
		}
		return
	}
	s.to, s.crew = to, min(len(s.ready), (n+1)/2)
	s.remaining.Store(int32(len(s.tiles)))
	for k := range s.tiles {
		s.tiles[k].waiting.Store(s.tiles[k].behind)
		s.tiles[k].next = from
	}
	// Each worker starts with a stretch of its own, and each two work towards each other.
	for id := range s.crew {
		low, high := id*n/s.crew, (id+1)*n/s.crew
		for i := range high - low {
			k := high - 1 - i
			if id%2 == 1 {
				k = low + i
			}
			if s.tiles[k].behind == 0 {
				s.ready[id].push(int32(k))
			}
		}
	}
	s.pool.Run(s.crew, s.task)
}

func (s *Schedule) work(id, _ int) {
	defer s.end() // releases the others, also should this one panic
	for s.remaining.Load() > 0 {
		k := s.ready[id].take(false)
		for other := 1; k < 0 && other < s.crew; other++ {
			k = s.ready[(id+other)%s.crew].take(true)
		}
		if k < 0 {
			s.help()
			s.bell.Await(s.wanted)
			continue
		}
		t := &s.tiles[k]
		if int(k) < s.count {
			s.visit(int(k), t.next, id)
		}
		for _, u := range t.finishes {
			s.finish(int(u), t.next, id)
		}
		t.next++
		done := t.next > s.to
		t.waiting.Store(int32(len(t.writes)) + int32(lane.Bit(done)))
		for _, u := range t.passes {
			if s.tiles[u].waiting.Add(-1) == 0 {
				s.ready[id].push(u)
				s.bell.Ring()
			}
		}
		if done {
			s.remaining.Add(-1)
		}
	}
}

func (s *Schedule) end() {
	s.remaining.Store(0)
	s.bell.Ring()
}

// wanted says that an idle worker has a tile to take or an errand to help with, or may go.
func (s *Schedule) wanted() bool {
	for id := range s.crew {
		if s.ready[id].size.Load() > 0 {
			return true
		}
	}
	return s.errand.open.Load() > 0 || s.remaining.Load() <= 0
}
