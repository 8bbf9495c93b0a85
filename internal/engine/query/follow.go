package query

import (
	"math"

	"github.com/scree2d/scree/internal/engine/store"
)

// follow brings what is built up to date with the edits since a cursor. After many, it is cheaper to build anew.
func (l *layer) follow(from store.Cursor) {
	w, before := l.world, len(l.items)
	for index := range w.Edits.Since(from) {
		row := w.BodyAt(index)
		if row >= 0 && !l.rows.Has(row) {
			row = -1
		}
		switch gathered := l.gathered.done.Load(); {
		case gathered && (len(l.items)-before > l.measured/8+16 || len(l.items) > 4*l.measured+16 || l.rows.Len() < l.bodies/4):
			l.drop()
		case gathered:
			l.replace(index, row)
		case !l.skim.boxed.done.Load():
			return
		case row >= 0:
			l.cover(row)
		}
	}
}

// replace gives an entity index the items of a row, or none for -1.
func (l *layer) replace(index uint32, row int) {
	if int(index) < len(l.first) {
		for i := int(l.first[index]); i < len(l.items) && uint32(l.items[i].entity) == index && !l.items[i].gone(); i++ {
			it := &l.items[i]
			if it.reach <= l.margin && l.gridded.done.Load() {
				l.grid.remove(it)
			}
			it.reach = math.NaN()
		}
	}
	if row < 0 {
		return
	}
	if more := int(index) + 1 - len(l.first); more > 0 {
		l.first = append(l.first, make([]int32, more)...)
	}
	before, counts := len(l.items), func(i int32) bool { return !l.items[i].gone() }
	l.add(row)
	for i := before; i < len(l.items); i++ {
		it := &l.items[i]
		l.bounds = l.bounds.Union(it.bounds())
		if l.planted.done.Load() {
			l.whole.Graft(l.boxOf(it), int32(i), counts)
		}
		if l.gridded.done.Load() && it.reach <= l.margin {
			l.grid.addLate(l.items, int32(i))
		} else if l.gridded.done.Load() {
			l.larges.Graft(l.boxOf(it), int32(i), counts)
		}
	}
}
