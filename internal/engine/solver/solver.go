// Package solver moves a world's bodies through a step. docs/architecture.md has the picture.
//
// A search sorts the dynamic shapes by place into slots, cuts the slots into tiles, and packs each
// tile's pairs into batches. Each body is then on a leash: its pairs are known while it stays
// within it. One that strays is patched in alone, until patches cost more than a new search.
// A step loads the bodies as float32 records, sweeps the tiles once for each substep, and stores
// what changed.
package solver

import (
	"errors"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// ErrLimit means a world that is more than a step can take on.
var ErrLimit = errors.New("past the engine's limits")

// The lengths of a step, in seconds, that float32 can work with.
const MinStep, MaxStep = 1e-12, 1e12

// Settings are what a solver is told once.
type Settings struct {
	Gravity       vec
	Substeps      int
	Threshold     float64 // slower impacts do not bounce; negative for 2·g·dt
	Sleep         bool
	ReportTouches bool // report when contacts begin and end
	ReportImpacts bool
	// Fields, unless nil, adds to the accelerations of a flight before each kick.
	Fields func(*Flight)
}

// A Solver holds the caches of one world.
type Solver struct {
	Settings
	Report
	Kernels kernel.Set

	world   *store.World
	pool    *pool.Pool
	workers []*worker
	tasks   tasks

	roster
	scenery
	memory
	patches
	islands
	joints

	// What the last search made.
	grid     grid.Grid
	horizon  float64 // the time that leashes allow for
	far      float32 // the square of how far a body may be from its anchor
	anchors  []anchor
	circles  []grid.Circle
	bounds   []spatial.Rect // by block: round its bodies' circles
	spots    []spot
	outlines []outline // by slot, if any member is detailed
	names    []Name    // by slot, if touches are reported
	placed   []int32   // the slot of each member
	tiles    []tile
	shift    uint // a tile has 2^shift slots
	flow     flow
	found    atomic.Int64 // pairs, while searching
	sortAt   uint64       // the step from which rows are due to be put in order
	stale    bool         // the next step must search

	// The step under way.
	bodies   []kernel.Body
	facings  []kernel.Facing
	blocks   []kernel.BodyBlock
	flight   Flight
	pace     float64 // the step that springs are tuned to: dt, or a longer one not long ago
	dt, h    float64
	sweeps   []sweep
	planned  plan
	now      int           // the sweep that comes next
	falling  kernel.Forces // of a block of plain bodies
	tense    bool          // a body was held in the last step
	edits    uint64        // the world's count when the last step ended
	edited   bool
	roused   bool   // which bodies sleep may have changed
	pending  *State // to resume from
	resumeAt uint64 // the world's layout then
	resumed  bool

	retreated map[int32]float64 // by slot: how much of this substep's drift was taken back, in seconds
}

// A Report is what the last step did. Its slices last until the next.
type Report struct {
	Searched bool
	Patched  int // bodies searched alone
	Touches  []Touch
	Impacts  []Impact
	Broken   []BrokenJoint
	Lost     []store.Entity // set aside as not finite
}

// tasks are methods bound once, since binding allocates.
type tasks struct {
	remember, sight, settle, pair, inspect, lookRound, flow, observe, kick func(i, worker int)
}

// A worker is the scratch memory of one goroutine.
type worker struct {
	search grid.Search
	packer packer
	near   []nearObstacle
	discs  [2]store.Part
	stops  []stop
	sweep  *sweep
	_      [64]byte
	ready  deque
}

// New returns a solver for a world.
func New(w *store.World, workers *pool.Pool, kernels kernel.Set) *Solver {
	s := &Solver{Kernels: kernels, world: w, pool: workers, stale: true}
	s.unit, s.typical = 1, 1
	s.kept, s.patched = map[Key]int32{}, map[patchKey]struct{}{}
	s.retreated = map[int32]float64{}
	s.grid.Kernels, s.movers.Kernels = kernels, kernels
	s.tasks = tasks{s.rememberTile, s.sightChunk, s.settleTile, s.pairTile, s.inspectTile, s.lookRound, s.work, s.observeChunk, s.kickChunk}
	for range workers.Workers() {
		s.workers = append(s.workers, newWorker())
	}
	return s
}

func newWorker() *worker {
	w := &worker{}
	for i := range w.discs {
		w.discs[i].Hull.Points = []vec{{}}
	}
	return w
}

// Pairs returns how many pairs of shapes are near enough to be solved, and how many joints are.
func (s *Solver) Pairs() (pairs, joints int) {
	for t := range s.allTiles {
		pairs += t.count
	}
	return pairs, len(s.links)
}

func (s *Solver) allTiles(yield func(*tile) bool) {
	for i := range s.tiles {
		if !yield(&s.tiles[i]) {
			return
		}
	}
}

func narrow(v vec) (x, y float32) { return float32(v.X), float32(v.Y) }
func widen(x, y float32) vec      { return vec{X: float64(x), Y: float64(y)} }

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
