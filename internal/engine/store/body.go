package store

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/spatial"
)

// Wake wakes one body and restarts its count of calm steps.
func (w *World) Wake(row int) {
	s := &w.State[row]
	if s.Flags&Asleep != 0 {
		s.Flags &^= Asleep
		w.Sleepers, w.Naps = w.Sleepers-1, w.Naps+1
	}
	s.Calm = 0
	w.Edits++
}

// WakeAll wakes every sleeper.
func (w *World) WakeAll() {
	for row := 0; w.Sleepers > 0 && row < w.Bodies; row++ {
		if w.State[row].Flags&Asleep != 0 {
			w.Wake(row)
		}
	}
}

// Flag wakes a body and marks it Changed.
func (w *World) Flag(row int) {
	w.Wake(row)
	w.State[row].Flags |= Changed
	w.Flagged = true
}

// Unflag clears every body's mark of Changed.
func (w *World) Unflag() {
	for row := 0; w.Flagged && row < w.Bodies; row++ {
		w.State[row].Flags &^= Changed
	}
	w.Flagged = false
}

// Teleported does all that follows from a jump in a body's position or angle.
func (w *World) Teleported(row int) {
	if flags := w.State[row].Flags; flags&(Static|Kinematic|Asleep) != 0 {
		w.Rearranged(flags)
	}
	w.Position[row], w.Wraps[row] = w.Period.Wrap(w.Position[row], w.Wraps[row])
	w.Flag(row)
	w.WakeJoined(row)
	w.eachJoint(row, w.Reshift)
}

// Pose returns a body's frame, at its wrapped position.
func (w *World) Pose(row int) convex.Pose {
	return convex.Pose{Position: w.Position[row], Rotation: convex.Turn(w.Angle[row])}
}

// Arm returns the offset from a body's position to its centre of mass, on the world's axes.
func (w *World) Arm(row int) spatial.Vec {
	if d := w.Detail[row]; d != nil && d.Center != (spatial.Vec{}) {
		return d.Center.Rotate(w.Angle[row])
	}
	return spatial.Vec{}
}

// SetMove asks for a move, in place of any that its body has waiting.
func (w *World) SetMove(m Move) {
	at := w.findMove(m.Entity)
	if at < 0 {
		at = len(w.Moves)
		w.Moves = append(w.Moves, m)
		w.moveOf = reach(w.moveOf, int(uint32(m.Entity))+1)
		w.moveOf[uint32(m.Entity)] = int32(at)
	}
	w.Moves[at] = m
}

// CancelMove drops the move that e has waiting, if any.
func (w *World) CancelMove(e Entity) {
	if at := w.findMove(e); at >= 0 {
		last := len(w.Moves) - 1
		w.moveOf[uint32(w.Moves[last].Entity)] = int32(at)
		w.Moves[at], w.Moves = w.Moves[last], w.Moves[:last]
	}
}

// findMove trusts moveOf only where Moves agrees, so the step need not clear it.
func (w *World) findMove(e Entity) int {
	if index := int(uint32(e)); index < len(w.moveOf) {
		if at := int(w.moveOf[index]); at < len(w.Moves) && w.Moves[at].Entity == e {
			return at
		}
	}
	return -1
}

// reach lengthens s with zeros to at least n.
func reach[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}
