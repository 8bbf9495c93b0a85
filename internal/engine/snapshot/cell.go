package snapshot

import (
	"cmp"
	"math"

	"github.com/scree2d/scree/internal/engine/store"
)

func writeCell(out *Writer, w *store.World) {
	if c := &w.Cell; *c != (store.Cell{}) {
		out.Section("cell")
		out.Float64(w.Period.Offset, c.ShearRate, c.Shear)
		out.Vec(c.StrainRate, c.Pressure, c.Strain, c.Steady)
	}
}

func readCell(f *File, w *store.World) error {
	if !f.Has("cell") {
		return nil
	}
	r, c := f.Section("cell"), &w.Cell
	w.Period.Offset, c.ShearRate, c.Shear = r.Float64(), r.Float64(), r.Float64()
	c.StrainRate, c.Pressure, c.Strain, c.Steady = r.Vec(), r.Vec(), r.Vec(), r.Vec()
	c.Deforms = w.Deforming()
	r.Fail(cmp.Or(w.Period.Check(), c.Check(w.Period)))
	r.require(!math.IsNaN(c.Shear-c.Shear) && c.Strain.IsFinite() && c.Steady.IsFinite(), "a strain or its rate is not finite")
	return r.Close()
}
