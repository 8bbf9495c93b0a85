package store

import (
	"bytes"
	"unsafe"

	"github.com/scree2d/scree/spatial"
)

// writing is what has been found in the chunks that were lent for writing.
type writing struct {
	open     bool
	written  bool       // the world was, before
	findings []findings // by chunk
	watches  []Watch    // by worker
}

type findings struct {
	changes []change
	pushed  [chunkRows / PageRows]uint64
	suspect bool // Audit has work to do
	checked bool
	noted   bool // who is pushed
}

// A change is one that the step would not find by itself.
type change struct {
	row                     int32
	jumped, weighed, driven bool
}

// A Watch holds what one chunk was before it was lent for writing. Each goroutine needs its own.
type Watch struct {
	chunk int
	open  bool

	position, velocity, force          []spatial.Vec
	angle, spin, torque, mass, inertia []float64
}

// Writing reports whether the world is between BeginWrite and EndWrite.
func (w *World) Writing() bool { return w.writing.open }

// BeginWrite holds the rows in place until EndWrite. Between the two, any goroutines may write to distinct
// chunks, each between Watch and Check. It returns a watch for each of so many. The world must not be Lent already.
func (w *World) BeginWrite(workers int) []Watch {
	w.BeginRead()
	v := &w.writing
	v.open, v.written, w.Written = true, w.Written, true
	v.findings = reach(v.findings, w.Chunks())[:w.Chunks()]
	for k := range v.findings {
		v.findings[k].checked = false
	}
	v.watches = reach(v.watches, workers)
	for k := range v.watches {
		v.watches[k].open = false
	}
	return v.watches
}

// Watch notes what a chunk holds. The step reads the drives of Lively bodies afresh, so those need no copy.
func (w *World) Watch(v *Watch, chunk int) {
	low, high := w.Span(chunk)
	v.chunk, v.open = chunk, true
	v.position, v.angle = append(v.position[:0], w.Position[low:high]...), append(v.angle[:0], w.Angle[low:high]...)
	v.mass, v.inertia = append(v.mass[:0], w.Mass[low:high]...), append(v.inertia[:0], w.Inertia[low:high]...)
	lively := true
	for row := low; row < high; row += PageRows {
		lively = lively && w.Lively.pages[row/PageRows] == 1<<min(high-row, PageRows)-1
	}
	if lively {
		high = low
	}
	v.velocity, v.spin = append(v.velocity[:0], w.Velocity[low:high]...), append(v.spin[:0], w.AngularVelocity[low:high]...)
	v.force, v.torque = append(v.force[:0], w.Force[low:high]...), append(v.torque[:0], w.Torque[low:high]...)
}

// Check finds what was written to the chunk of a watch.
func (w *World) Check(v *Watch) {
	f := &w.writing.findings[v.chunk]
	if w.check(v, f); !w.Frozen { // or else no call can push a body before EndWrite
		w.notePushed(v.chunk, f)
		f.noted = true
	}
	v.open = false
}

func same[T any](a, b []T) bool {
	view := func(s []T) []byte {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
	}
	return bytes.Equal(view(a), view(b[:len(a)]))
}

// putBack undoes a write to the first of a column, down to the sign of a zero. Others may be reading one that was not written.
func putBack[T any](column, before []T) {
	if !same(before[:1], column) {
		column[0] = before[0]
	}
}

func (w *World) check(v *Watch, f *findings) {
	low, high := w.Span(v.chunk)
	*f = findings{changes: f.changes[:0], checked: true}
	posed := !same(v.position, w.Position[low:]) || !same(v.angle, w.Angle[low:])
	weighed := !same(v.mass, w.Mass[low:]) || !same(v.inertia, w.Inertia[low:])
	driven := !same(v.velocity, w.Velocity[low:]) || !same(v.spin, w.AngularVelocity[low:]) || !same(v.force, w.Force[low:]) || !same(v.torque, w.Torque[low:])
	for i, row := 0, low; (posed || weighed || driven) && row < high; i, row = i+1, row+1 {
		c := change{
			row:     int32(row),
			jumped:  w.Position[row] != v.position[i] || w.Angle[row] != v.angle[i],
			weighed: w.Mass[row] != v.mass[i] || w.Inertia[row] != v.inertia[i],
		}
		if !c.jumped {
			putBack(w.Position[row:], v.position[i:])
			putBack(w.Angle[row:], v.angle[i:])
		}
		if driven && !w.Lively.Has(row) {
			c.driven = w.checkDrive(v, i, row)
		}
		if c.jumped || c.weighed || c.driven {
			f.changes, f.suspect = append(f.changes, c), f.suspect || !w.Sound(row)
		}
	}
	w.checkDrives(f, low, high)
}

// checkDrive reports whether a body that is not Lively was given another drive.
func (w *World) checkDrive(v *Watch, i, row int) (driven bool) {
	// A loop over all bodies need not step round those that forces do nothing to.
	flags := w.State[row].Flags
	if flags&(Static|Disabled) != 0 || w.Force[row] == v.force[i] && w.Torque[row] == v.torque[i] {
		putBack(w.Force[row:], v.force[i:])
		putBack(w.Torque[row:], v.torque[i:])
	} else {
		driven = true
	}
	if flags&Static != 0 || w.Velocity[row] == v.velocity[i] && w.AngularVelocity[row] == v.spin[i] {
		putBack(w.Velocity[row:], v.velocity[i:])
		putBack(w.AngularVelocity[row:], v.spin[i:])
		return driven
	}
	return true
}

// checkDrives finds who is pushed. It is quick to see that most speeds and forces are far within the limits.
func (w *World) checkDrives(f *findings, low, high int) {
	velocity, spin, force, torque, state := w.Velocity[low:high], w.AngularVelocity[low:high], w.Force[low:high], w.Torque[low:high], w.State[low:high]
	for i, v := range velocity {
		push, turn := force[i], torque[i]
		f.pushed[uint(i)/PageRows%uint(len(f.pushed))] |= (Bit(push.X != 0) | Bit(push.Y != 0) | Bit(turn != 0)) << (uint(i) % PageRows)
		if !(v.Dot(v)+push.Dot(push)+float64(spin[i]*spin[i])+float64(turn*turn) < MaxSpeed*MaxSpeed) || state[i].Flags&FixedRotation != 0 && spin[i] != 0 {
			f.suspect = f.suspect || !w.Sound(low+i) || w.untidy(low+i)
		}
	}
}

// EndWrite does all that follows from what was found.
func (w *World) EndWrite() {
	w.notice(&w.writing)
	w.writing.open = false
	w.EndRead()
}

// notice takes the findings of a write to these rows, which may be a copy of those that were lent.
func (w *World) notice(v *writing) {
	w.Written = v.written
	for k := range v.findings {
		if v.findings[k].checked {
			w.follow(k, &v.findings[k])
		}
	}
	for k := range v.watches {
		if watch := &v.watches[k]; watch.open { // its callback has panicked, or is making the copy
			var f findings
			w.check(watch, &f)
			w.follow(watch.chunk, &f)
		}
	}
	w.Drives.Forget()
}

func (w *World) notePushed(chunk int, f *findings) {
	low, high := w.Span(chunk)
	for page := low / PageRows; page*PageRows < high; page++ {
		w.Pushed.put(page, 1<<PageRows-1, f.pushed[page-low/PageRows])
	}
}

func (w *World) follow(chunk int, f *findings) {
	if !f.noted {
		w.notePushed(chunk, f)
	}
	w.Written = w.Written || f.suspect
	for _, c := range f.changes {
		row := int(c.row)
		if c.jumped {
			w.CancelMove(w.Entity[row])
			w.Teleported(row)
		}
		if c.weighed {
			w.Weighed(row)
		}
		if !w.Lively.Has(row) {
			w.Wake(row)
			w.Edited(row)
		}
	}
}
