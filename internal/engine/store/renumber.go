package store

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/spatial"
)

// A Renumbering says where a body's colliders have gone since the last step, so that their contacts can go on.
type Renumbering struct {
	Entity Entity
	Moves  []Shuffle // by former collider
}

// A Shuffle is a collider's new index, which is -1 if it is gone, and what is to be added to the indexes of its parts.
type Shuffle struct{ Collider, Shift int32 }

// Apply returns the new indexes of a collider and one of its parts. One that is gone gets negative ones, which name nothing.
func (r *Renumbering) Apply(collider, part int32) (newCollider, newPart int32) {
	if uint(collider) >= uint(len(r.Moves)) {
		return collider, part
	} else if move := r.Moves[collider]; move.Collider >= 0 {
		return move.Collider, part + move.Shift
	}
	return ^collider, ^part
}

// RenumberingOf returns that of a body, or nil.
func (w *World) RenumberingOf(e Entity) *Renumbering {
	if at, found := w.findRenumbering(e); found {
		return &w.Renumberings[at]
	}
	return nil
}

func (w *World) findRenumbering(e Entity) (at int, found bool) {
	return slices.BinarySearchFunc(w.Renumberings, e, func(r Renumbering, e Entity) int { return cmp.Compare(r.Entity, e) })
}

// Renumber takes note that a body had another form until now. It reports whether colliders were only taken away or reordered.
func (w *World) Renumber(row int, was Form) (nothingNew bool) {
	var rooms [2][1]Collider
	before, after := was.colliders(rooms[0][:0]), w.FormOf(row).colliders(rooms[1][:0])
	if len(before) <= 1 && len(after) <= 1 && len(before) <= len(after) {
		return false
	}
	moves, kept := match(before, after)
	dynamic, same := w.State[row].Flags.Dynamic(), true
	from, to := was.firstParts(dynamic), w.FormOf(row).firstParts(dynamic)
	for i := range moves {
		if m := &moves[i]; m.Collider >= 0 {
			m.Shift = to[m.Collider] - from[i]
		}
		same = same && moves[i] == Shuffle{int32(i), 0}
	}
	if !same {
		w.addRenumbering(Renumbering{w.Entity[row], moves})
	}
	return kept == len(after)
}

func (w *World) addRenumbering(r Renumbering) {
	at, found := w.findRenumbering(r.Entity)
	if !found {
		w.Renumberings = slices.Insert(w.Renumberings, at, r)
		return
	}
	both := slices.Clone(w.Renumberings[at].Moves) // clones share the old
	for i, m := range both {
		if m.Collider >= 0 {
			both[i].Collider, both[i].Shift = r.Apply(m.Collider, m.Shift)
			both[i].Collider = max(both[i].Collider, -1)
		}
	}
	w.Renumberings[at].Moves = both
}

// match finds each collider among the new ones, and counts those that it did. One that is not there
// was changed in its place, if that has a collider which is new, and is otherwise gone.
func match(before, after []Collider) (moves []Shuffle, kept int) {
	moves = make([]Shuffle, len(before))
	taken, alike := make([]bool, len(after)), map[spatial.Rect][]int32{}
	for i := range after {
		if taken[i] = i < len(before) && before[i].equal(&after[i]); !taken[i] {
			alike[after[i].Shape.Bounds()] = append(alike[after[i].Shape.Bounds()], int32(i))
		}
	}
	stayed := slices.Clone(taken)
	for i := range before {
		moves[i].Collider = -1
		others := alike[before[i].Shape.Bounds()]
		if i < len(after) && stayed[i] {
			moves[i].Collider, kept = int32(i), kept+1
		} else if k := slices.IndexFunc(others, func(j int32) bool { return !taken[j] && before[i].equal(&after[j]) }); k >= 0 {
			moves[i].Collider, taken[others[k]], kept = others[k], true, kept+1
		}
	}
	for i := range min(len(before), len(after)) {
		if moves[i].Collider < 0 && !taken[i] {
			moves[i].Collider = int32(i)
		}
	}
	return moves, kept
}

// firstParts returns, by collider, where its parts start among those that the solver knows the body by.
func (f Form) firstParts(dynamic bool) []int32 {
	if f.Detail == nil {
		return []int32{0}
	}
	first, parts := make([]int32, len(f.Detail.Colliders)), f.Detail.SolverParts(dynamic)
	for i := range slices.Backward(parts) {
		first[parts[i].Collider] = int32(i)
	}
	return first
}

func (f Form) colliders(room []Collider) []Collider {
	if f.Detail != nil {
		return f.Detail.Colliders
	}
	return append(room, Collider{Shape: spatial.Circle(f.Radius), Material: f.Material})
}
