package query

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/scree2d/scree/spatial"
)

// maxSpan is the most cells that a search may cover on each axis. Within it no two
// cells share a bucket, so nothing is met twice.
const maxSpan = 12

// A grid is items sorted by the cell of their centre. Cells side by side are
// consecutive buckets, and rows lie a golden section of the table apart, so memory
// follows the items rather than the space between them.
type grid struct {
	items        []item
	starts       []int32     // of each bucket in items, and then the end
	density      spatial.Vec // cells in a metre
	stride, mask int64
	late         []int32 // by bucket, if any item came after the build: one more than the first of a chain of the caller's items
}

type cell struct{ x, y int64 }

// build sorts in the items whose reach is at most margin.
func (g *grid) build(items []item, margin float64, density spatial.Vec) {
	buckets := max(512, 1<<bits.Len(uint(len(items))))
	g.density, g.mask, g.stride = density, int64(buckets-1), int64(float64(buckets)/math.Phi)|1
	g.starts = resized(g.starts, buckets+1)
	clear(g.starts)
	g.late = g.late[:0]
	for i := range items {
		if it := &items[i]; it.reach <= margin {
			g.starts[g.bucket(g.cellOf(it.center))]++
		}
	}
	var end int32
	for i, n := range g.starts {
		end += n
		g.starts[i] = end
	}
	g.items = resized(g.items, int(end))
	for i := len(items) - 1; i >= 0; i-- {
		if it := &items[i]; it.reach <= margin {
			start := &g.starts[g.bucket(g.cellOf(it.center))]
			*start--
			g.items[*start] = *it
		}
	}
}

// addLate adds one of the caller's items, which it must keep.
func (g *grid) addLate(items []item, i int32) {
	if len(g.late) == 0 {
		g.late = append(g.late, make([]int32, g.mask+1)...)
	}
	head := &g.late[g.bucket(g.cellOf(items[i].center))]
	for *head > 0 && items[*head-1].gone() {
		*head = items[*head-1].next
	}
	items[i].next, *head = *head, i+1
}

// remove marks the grid's copy of an item as gone.
func (g *grid) remove(it *item) {
	bucket := g.bucket(g.cellOf(it.center))
	for i := g.starts[bucket]; i < g.starts[bucket+1]; i++ {
		if g.items[i].entity == it.entity {
			g.items[i].reach = math.NaN()
		}
	}
}

func (g *grid) cellOf(p spatial.Vec) cell {
	return cell{floor(p.X * g.density.X), floor(p.Y * g.density.Y)}
}

// floor saturates, since a conversion that overflows differs between machines.
func floor(x float64) int64 {
	if math.Abs(x) < 1<<61 {
		return int64(math.Floor(x))
	}
	if x < 0 {
		return -1 << 61
	}
	return 1 << 61
}

func (g *grid) bucket(c cell) int64 { return (c.x + c.y*g.stride) & g.mask }

func (g *grid) cover(box spatial.Rect) (low, high cell) { return g.cellOf(box.Min), g.cellOf(box.Max) }

// runs yields runs of items that hold all whose centres are in box, and some others. Late ones are among the given items.
func (g *grid) runs(box spatial.Rect, items []item) iter.Seq[[]item] {
	return func(yield func([]item) bool) {
		low, high := g.cover(box)
		width := min(high.x-low.x+1, maxSpan)
		for y := range min(high.y-low.y+1, maxSpan) {
			first := g.bucket(cell{low.x, low.y + y})
			for left := width; left > 0; first = 0 { // twice if the row runs off the table's end
				end := min(first+left, g.mask+1)
				if !yield(g.items[g.starts[first]:g.starts[end]]) {
					return
				}
				for bucket := first; bucket < min(end, int64(len(g.late))); bucket++ {
					for i := g.late[bucket]; i > 0; i = items[i-1].next {
						if !yield(items[i-1 : i]) {
							return
						}
					}
				}
				left -= end - first
			}
		}
	}
}

// resized returns a slice of length n, with any contents, in the memory of s if it fits.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
