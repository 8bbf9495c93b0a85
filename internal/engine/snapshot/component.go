package snapshot

import (
	"fmt"

	"github.com/scree2d/scree/internal/engine/store"
)

func writeComponents(out *Writer, w *store.World) {
	var value []byte
	out.Count(len(w.Columns))
	for _, c := range w.Columns {
		out.Text(c.Name)
		out.Text(c.Format)
		for row, has := range c.Has {
			if out.Bool(has); !has {
				continue
			}
			var err error
			if value, err = c.Values.Append(value[:0], row); err != nil {
				out.Fail(fmt.Errorf("component %q: %w", c.Name, err))
				return
			}
			WriteSlice(out, value)
		}
	}
}

func readComponents(r *Reader, w *store.World) {
	rows := len(w.Entity)
	n := r.Count(4 + 4 + rows)
	r.require(n <= store.MaxComponents, "there are too many components")
	for i := 0; i < n && r.err == nil; i++ {
		values := make([]store.Raw, rows)
		c := &store.Column{Name: r.Text(), Format: r.Text(), Has: make([]bool, rows), Values: store.NewRaw(values)}
		r.item("component", i, store.CheckName(c.Name))
		r.require(w.Column(c.Name) == nil, "two components have the same name")
		for row := range rows {
			if c.Has[row] = r.Bool(); c.Has[row] {
				values[row] = store.Raw(r.Text())
			}
		}
		w.Columns = append(w.Columns, c)
	}
}
