package snapshot

import (
	"bytes"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// flagBits lists the flags from bit 0 of a file, whatever they are in memory.
func flagBits() [7]store.Flags {
	return [...]store.Flags{store.Static, store.Kinematic, store.Disabled, store.FixedRotation, store.NoSleep, store.Asleep, store.Changed}
}

// columns returns the first n rows of the columns that are float64 throughout.
func columns(w *store.World, n int) [][]float64 {
	return [][]float64{
		view[float64](w.Position[:n]), w.Angle[:n], view[float64](w.Velocity[:n]), w.AngularVelocity[:n],
		w.Mass[:n], w.Inertia[:n], view[float64](w.Force[:n]), w.Torque[:n], w.Radius[:n],
	}
}

// numberForms returns the distinct details, and each body's number among them from 1. Which equal
// details share memory depends on what the world has lately seen, so they are told apart by their bytes.
func numberForms(w *store.World) (details []*store.Detail, forms []uint32) {
	byAddress, byContent := map[*store.Detail]uint32{}, map[string]uint32{}
	var content bytes.Buffer
	scratch := Writer{out: &content}
	forms = make([]uint32, w.Bodies)
	for row, d := range w.Detail[:w.Bodies] {
		if d == nil {
			continue
		}
		if byAddress[d] == 0 {
			content.Reset()
			scratch.sum = 0
			writeDetail(&scratch, d)
			scratch.flush()
			if byContent[content.String()] == 0 {
				details = append(details, d)
				byContent[content.String()] = uint32(len(details))
			}
			byAddress[d] = byContent[content.String()]
		}
		forms[row] = byAddress[d]
	}
	return details, forms
}

func writeBodies(out *Writer, w *store.World) {
	details, forms := numberForms(w)
	out.Count(len(details))
	for _, d := range details {
		writeDetail(out, d)
	}
	WriteSlice(out, forms)
	for _, column := range columns(w, w.Bodies) {
		writeNumbers(out, column)
	}
	writeNumbers(out, view[int32](w.Wraps[:w.Bodies]))
	bits := flagBits()
	for _, s := range w.State[:w.Bodies] {
		var flags uint16
		for bit := 0; s.Flags != 0 && bit < len(bits); bit++ {
			flags |= uint16(store.Bit(s.Flags&bits[bit] != 0)) << bit
		}
		out.Uint32(uint32(flags) | uint32(s.Material)<<16)
		out.Uint16(s.Calm)
	}
}

func readBodies(r *Reader, w *store.World) {
	details := make([]*store.Detail, 1+r.Count(5*8+4))
	for i := 1; i < len(details); i++ {
		details[i] = readDetail(r, len(w.Materials), i)
	}
	forms := ReadSlice[uint32](r)
	if !r.require(len(forms) <= len(w.Entity), "there are more bodies than entities") {
		return
	}
	w.Bodies = len(forms)
	for _, column := range columns(w, w.Bodies) {
		readNumbers(r, column)
	}
	readNumbers(r, view[int32](w.Wraps[:w.Bodies]))
	bits := flagBits()
	for row, form := range forms {
		flags, s := r.Uint16(), store.State{Material: r.Uint16(), Calm: r.Uint16()}
		if !r.require(flags>>len(bits) == 0 && uint64(form) < uint64(len(details)), "a body has an unknown flag or form") {
			return
		}
		for bit, flag := range bits {
			s.Flags |= flag * store.Flags(flags>>bit&1)
		}
		w.State[row], w.Detail[row] = s, details[form]
		r.item("body", row, checkBody(w, row))
	}
	w.Count()
}

func checkBody(w *store.World, row int) error {
	var c store.Check
	s := w.State[row]
	if w.Detail[row] == nil {
		disc := store.Collider{Shape: spatial.Circle(w.Radius[row])}
		c.Err = disc.Check()
	} else {
		c.That(w.Radius[row] == 0 && s.Material == 0, "it has both a form and a disc")
	}
	c.That(int(s.Material) < len(w.Materials), "its material does not exist")
	c.That(s.Flags&store.Static == 0 || s.Flags&store.Kinematic == 0, "it is both static and kinematic")
	c.That(s.Flags&store.Static == 0 || w.Velocity[row] == spatial.Vec{} && w.AngularVelocity[row] == 0, "it is static, and has a velocity")
	if !w.Written { // or else the next Audit sees to these, as it would have in the world that was saved
		c.Pose(w.Position[row], w.Angle[row])
		c.Velocity(w.Velocity[row], w.AngularVelocity[row])
		c.Force(w.Force[row], w.Torque[row])
		c.Mass(w.Mass[row], w.Inertia[row], s.Flags)
		c.That(wrapped(w, row), "it is outside the period")
	}
	return c.Err
}

func wrapped(w *store.World, row int) bool {
	position, _ := w.Period.Wrap(w.Position[row], [2]int32{})
	return position == w.Position[row]
}

// WriteForm writes the form of a body that is not in the world.
func WriteForm(out *Writer, f store.Form) {
	if out.Bool(f.Detail != nil); f.Detail != nil {
		writeDetail(out, f.Detail)
		return
	}
	out.Float64(f.Radius)
	out.Uint16(f.Material)
}

// ReadForm reads what WriteForm wrote. Its materials may not exist.
func ReadForm(r *Reader) store.Form {
	if r.Bool() {
		return store.Form{Detail: readDetail(r, store.MaxMaterials, 0)}
	}
	f := store.Form{Radius: r.Float64(), Material: r.Uint16()}
	r.require(f.Radius > 0 && f.Radius <= 2*store.MaxCoordinate, "a radius is out of range")
	return f
}

func writeDetail(out *Writer, d *store.Detail) {
	out.Float64(d.Center.X, d.Center.Y, d.GravityScale, d.LinearDrag, d.AngularDrag)
	out.Count(len(d.Colliders))
	for _, c := range d.Colliders {
		points := c.Shape.Points()
		out.Uint8(uint8(c.Shape.Kind()))
		out.Float64(c.Shape.Radius())
		out.Count(len(points))
		out.Vec(points...)
		out.Uint16(c.Material)
		out.Bool(c.Sensor)
		out.Uint64(c.Filter.Category)
		out.Uint64(c.Filter.Ignore)
		out.Uint32(uint32(c.Filter.Group))
		out.Vec(c.OneWay)
	}
}

func readDetail(r *Reader, materials, number int) *store.Detail {
	const leastCollider = 1 + 8 + 4 + 2 + 1 + 8 + 8 + 4 + 16
	var check store.Check
	traits := store.Traits{Center: r.Vec(), GravityScale: r.Float64(), LinearDrag: r.Float64(), AngularDrag: r.Float64()}
	check.Traits(traits)
	r.item("form", number, check.Err)
	colliders := make([]store.Collider, r.Count(leastCollider))
	for i := range colliders {
		kind, radius, points := spatial.Kind(r.Uint8()), r.Float64(), make([]spatial.Vec, r.Count(16))
		readNumbers(r, view[float64](points))
		c := store.Collider{
			Shape: spatial.ShapeOf(kind, points, radius), Material: r.Uint16(), Sensor: r.Bool(),
			Filter: store.Filter{Category: r.Uint64(), Ignore: r.Uint64(), Group: int32(r.Uint32())}, OneWay: r.Vec(),
		}
		r.item("form", number, c.Check())
		if !r.require(int(c.Material) < materials, "a collider's material does not exist") {
			return nil
		}
		colliders[i] = c
	}
	return store.NewDetail(colliders, traits)
}

func writeMoves(out *Writer, w *store.World) {
	out.Count(len(w.Moves))
	for _, m := range w.Moves {
		out.Uint64(m.Entity)
		out.Float64(m.Position.X, m.Position.Y, m.Angle)
	}
}

func readMoves(r *Reader, w *store.World) {
	for i := range r.Count(4 * 8) {
		var c store.Check
		m := store.Move{Entity: r.Uint64(), Position: r.Vec(), Angle: r.Float64()}
		row := w.Row(m.Entity)
		c.That(row >= 0 && w.State[row].Flags&(store.Kinematic|store.Disabled) == store.Kinematic, "it names no enabled kinematic body")
		c.Pose(m.Position, m.Angle)
		if r.item("move", i, c.Err); r.err != nil {
			return
		}
		w.SetMove(m)
		r.require(len(w.Moves) == i+1, "a body has two moves")
	}
}

// writeRenumberings leaves the section out if there are none.
func writeRenumberings(out *Writer, w *store.World) {
	if len(w.Renumberings) == 0 {
		return
	}
	out.Section("renumbered")
	out.Count(len(w.Renumberings))
	for _, r := range w.Renumberings {
		out.Uint64(r.Entity)
		out.Count(len(r.Moves))
		writeNumbers(out, view[int32](r.Moves))
	}
}

func readRenumberings(f *File, w *store.World) error {
	if !f.Has("renumbered") {
		return nil
	}
	r := f.Section("renumbered")
	w.Renumberings = make([]store.Renumbering, r.Count(12))
	for i := range w.Renumberings {
		n := &w.Renumberings[i]
		n.Entity = r.Uint64()
		n.Moves = make([]store.Shuffle, r.Count(8))
		readNumbers(r, view[int32](n.Moves))
		r.require(i == 0 || w.Renumberings[i-1].Entity < n.Entity, "the renumbered bodies are out of order")
	}
	return r.Close()
}
