package query

import (
	"math/bits"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A skim answers the first questions after a step straight from the world's columns. It has a box for each page
// of rows, and the step keeps neighbours in neighbouring rows. It gives way once it has cost as much as a grid.
type skim struct {
	boxed  latch
	boxes  []spatial.Rect // by page
	pages  []int          // those that have rows of the layer
	task   func(i, worker int)
	bounds spatial.Rect
	spent  atomic.Int64 // pages and rows looked at
}

// gatherCost is that of one body, in looks.
const gatherCost = 4

// skims says that a question is to be answered by skimming. If not, the layer is gathered.
func (l *layer) skims() bool {
	if l.gathered.done.Load() {
		return false
	}
	if l.lively {
		l.skim.boxed.ensure(l.boxPages)
		if l.skim.spent.Load() < int64(gatherCost*l.rows.Len()+256) {
			return true
		}
	}
	l.gather()
	return false
}

// extent returns a box round all the layer's bodies.
func (l *layer) extent() spatial.Rect {
	if l.skims() {
		return l.skim.bounds
	}
	return l.bounds
}

// passPages is a worker's task in a pass that does little for each row.
const passPages = 64

func passTasks(pages int) int { return (pages + passPages - 1) / passPages }

func passTask[T any](pages []T, task int) []T {
	return pages[task*passPages : min((task+1)*passPages, len(pages))]
}

func (l *layer) boxPages() {
	s := &l.skim
	s.boxes, s.bounds = resized(s.boxes, (l.world.Bodies+store.PageRows-1)/store.PageRows), nowhere()
	s.spent.Store(0)
	s.pages = s.pages[:0]
	for page := range l.rows.Pages {
		s.pages = append(s.pages, page)
	}
	if s.task == nil {
		s.task = l.boxSome
	}
	l.workers.Run(passTasks(len(s.pages)), s.task)
	for _, page := range s.pages {
		s.bounds = s.bounds.Union(s.boxes[page])
	}
}

func (l *layer) boxSome(task, _ int) {
	w := l.world
	for _, page := range passTask(l.skim.pages, task) {
		box, reach := nowhere(), 0.0
		for rows := l.rows.Page(page); rows != 0; rows &= rows - 1 {
			row := page*store.PageRows + bits.TrailingZeros64(rows)
			p := w.Position[row]
			if w.Written {
				p, _ = placed(w, row)
			}
			if box = widened(box, p); reachOf(w, row) > reach {
				reach = reachOf(w, row)
			}
		}
		l.skim.boxes[page] = box.Grow(reach)
	}
}

// cover widens the boxes for a row that was edited.
func (l *layer) cover(row int) {
	s, page := &l.skim, row/store.PageRows
	for len(s.boxes) <= page {
		s.boxes = append(s.boxes, nowhere())
	}
	if p, ok := placed(l.world, row); ok {
		box := around(p, reachOf(l.world, row))
		s.boxes[page], s.bounds = s.boxes[page].Union(box), s.bounds.Union(box)
	}
}

func reachOf(w *store.World, row int) float64 {
	if d := w.Detail[row]; d != nil {
		return d.Reach
	}
	return w.Radius[row]
}

// scan visits the pieces whose circles pass a test, in the pages whose boxes pass another.
func (l *layer) scan(pages func(spatial.Rect) bool, circles func(center spatial.Vec, reach float64) bool, visit func(Piece)) {
	w, spent := l.world, 0
	for page, rows := range l.rows.Pages {
		if spent++; !pages(l.skim.boxes[page]) {
			continue
		}
		for spent += bits.OnesCount64(rows); rows != 0; rows &= rows - 1 {
			row := page*store.PageRows + bits.TrailingZeros64(rows)
			p, ok := placed(w, row)
			if !ok || !circles(p, reachOf(w, row)) {
				continue
			}
			piece := Piece{w.Entity[row], unturned(p), w.Detail[row], 0, w.Radius[row]}
			if piece.Detail == nil {
				visit(piece)
				continue
			}
			piece.Pose.Rotation, spent = convex.Turn(w.Angle[row]), spent+len(piece.Detail.Parts)
			for i := range piece.Detail.Parts {
				if part := &piece.Detail.Parts[i]; circles(piece.Pose.Apply(part.Center), part.Reach) {
					piece.Part = int32(i)
					visit(piece)
				}
			}
		}
	}
	l.skim.spent.Add(int64(spent))
}
