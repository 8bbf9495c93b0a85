package store

import "github.com/scree2d/scree/spatial"

// chunkRows keeps a chunk of the usual columns in the nearest caches.
const chunkRows = 1024

// Chunks returns how many chunks hold bodies. They are numbered first.
func (w *World) Chunks() int { return (w.Bodies + chunkRows - 1) / chunkRows }

// AllChunks returns how many chunks there are, with those of entities that are not bodies.
func (w *World) AllChunks() int {
	return w.Chunks() + (len(w.Entity)-w.Bodies+chunkRows-1)/chunkRows
}

// Span returns the rows of chunk k.
func (w *World) Span(k int) (low, high int) {
	if k < w.Chunks() {
		return k * chunkRows, min((k+1)*chunkRows, w.Bodies)
	}
	low = w.Bodies + (k-w.Chunks())*chunkRows
	return low, min(low+chunkRows, len(w.Entity))
}

// BeginRead holds the rows in place until EndRead. Many goroutines may read at once.
func (w *World) BeginRead() { w.loans.Add(1) }

// EndRead ends one BeginRead.
func (w *World) EndRead() { w.loans.Add(-1) }

// Lent reports whether chunks are out, so that rows must stay in place.
func (w *World) Lent() bool { return w.loans.Load() > 0 }

// Writing reports whether the world is between BeginWrite and EndWrite.
func (w *World) Writing() bool { return w.watch.open }

// A watch holds what static, kinematic and sleeping bodies were before a write.
// The step reads all others afresh, so writing them costs nothing more.
type watch struct {
	open   bool
	before []watched

	driven []int32 // rows of static and kinematic bodies, if known at this layout
	known  bool
	layout uint64
}

type watched struct {
	row   int32
	pose  pose
	drive drive
}

type pose struct {
	position spatial.Vec
	angle    float64
}

type drive struct {
	velocity, force             spatial.Vec
	spin, torque, mass, inertia float64
}

func (w *World) observe(row int32) watched {
	return watched{row, pose{w.Position[row], w.Angle[row]},
		drive{w.Velocity[row], w.Force[row], w.AngularVelocity[row], w.Torque[row], w.Mass[row], w.Inertia[row]}}
}

// BeginWrite holds the rows in place until EndWrite. Between the two, any
// goroutines may write to distinct chunks. The world must not be Lent already.
func (w *World) BeginWrite() {
	w.BeginRead()
	v := &w.watch
	if !v.known || v.layout != w.Layout {
		v.driven, v.known, v.layout = v.driven[:0], true, w.Layout
		for row, s := range w.State[:w.Bodies] {
			if !s.Flags.Dynamic() {
				v.driven = append(v.driven, int32(row))
			}
		}
	}
	v.open, v.before = true, v.before[:0]
	for _, row := range v.driven {
		v.before = append(v.before, w.observe(row))
	}
	if w.Sleepers > 0 {
		for row, s := range w.State[:w.Bodies] {
			if s.Flags&Asleep != 0 && s.Flags.Dynamic() {
				v.before = append(v.before, w.observe(int32(row)))
			}
		}
	}
	w.Written, w.Forced = true, true
}

// EndWrite wakes and flags the watched bodies that were written to.
func (w *World) EndWrite() {
	w.notice(w.watch.before)
	w.watch.open = false
	w.EndRead()
}

func (w *World) notice(before []watched) {
	for i := range before {
		was := &before[i]
		row, now := int(was.row), w.observe(was.row)
		if now.pose != was.pose {
			w.CancelMove(w.Entity[row])
			w.Teleported(row)
		}
		if w.State[row].Flags&Static != 0 {
			// A loop over all bodies need not step round the walls.
			w.Velocity[row], w.AngularVelocity[row] = spatial.Vec{}, 0
			w.Force[row], w.Torque[row] = spatial.Vec{}, 0
		} else if now.drive != was.drive {
			w.Wake(row)
		}
	}
	w.Edits++
}
