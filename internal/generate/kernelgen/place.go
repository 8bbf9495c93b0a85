package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

const (
	lanes     = 16 // of a batch
	partSize  = 16 // bytes of a record that are gathered or scattered together
	maxSlices = 8  // that one kernel indexes, since each takes a register
)

// A cell is a variable. That of a struct or an array has a cell for each part.
type cell struct {
	value value
	parts []*cell
	depth int // of arms, where it was declared
}

func (t *tracer) newCell(v value) *cell {
	c := &cell{depth: len(t.arms)}
	if all, ok := v.(tuple); ok {
		c.parts = make([]*cell, len(all))
		for i, part := range all {
			c.parts[i] = t.newCell(part)
		}
	} else {
		c.value = v
	}
	return c
}

func (c *cell) get() value {
	if c.parts == nil {
		return c.value
	}
	all := make(tuple, len(c.parts))
	for i, part := range c.parts {
		all[i] = part.get()
	}
	return all
}

func (t *tracer) set(c *cell, v value) {
	if c.parts != nil {
		for i, part := range c.parts {
			t.set(part, v.(tuple)[i])
		}
		return
	}
	if c.depth < len(t.arms) {
		a := t.arms[len(t.arms)-1]
		if _, noted := a.before[c]; !noted {
			a.cells, a.before[c] = append(a.cells, c), c.value
		}
	}
	c.value = v
}

// An output is a field of the batch, held in a cell until the kernel ends.
type output struct {
	op      op // opStore or opMark
	field   field
	initial *node
	cell    *cell
}

func (t *tracer) output(o op, f field, initial *node) *cell {
	i := slices.IndexFunc(t.outputs, func(out *output) bool { return out.field == f })
	if i < 0 {
		i = len(t.outputs)
		t.outputs = append(t.outputs, &output{o, f, initial, &cell{value: initial}})
	}
	return t.outputs[i].cell
}

func (t *tracer) mark(bits place, lane value, on *node) {
	if _, isLane := lane.(laneNumber); !isLane || bits.space != inBatch {
		panic(t.refuse("mark needs a field of the batch and the lane's number"))
	}
	t.set(t.output(opMark, bits.field, t.truth(false)), on)
}

type space uint8

const (
	inCell space = iota
	inBatch
	inPass
	inRecord
	inInts // a lane of an Ints
)

// A place is what an expression can read, write or point to.
type place struct {
	typ   types.Type
	space space
	cell  *cell
	field field
	table table
}

func (t *tracer) place(expr ast.Expr) place {
	t.at = expr.Pos()
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		c := t.current().variables[t.info.Uses[e]]
		if c == nil {
			panic(t.refuse("%s is not a local variable or a constant", e.Name))
		}
		return place{typ: t.info.TypeOf(e), cell: c}
	case *ast.StarExpr:
		return t.pointee(t.value(e.X))
	case *ast.SelectorExpr:
		selection := t.info.Selections[e]
		if selection == nil || selection.Kind() != types.FieldVal {
			panic(t.refuse("%s is not a field or a constant", types.ExprString(e)))
		}
		return t.descend(t.place(e.X), selection.Index())
	case *ast.IndexExpr:
		return t.element(t.follow(t.place(e.X)), t.value(e.Index))
	default:
		return place{typ: t.info.TypeOf(e), cell: t.newCell(t.value(e))}
	}
}

func (t *tracer) pointee(v value) place {
	p, ok := v.(place)
	if !ok {
		panic(t.refuse("nil pointer"))
	}
	return p
}

// follow returns what p points to, if it holds a pointer or a slice.
func (t *tracer) follow(p place) place {
	switch p.typ.Underlying().(type) {
	case *types.Pointer, *types.Slice:
		return t.pointee(t.read(p))
	default:
		return p
	}
}

func (t *tracer) descend(p place, path []int) place {
	for _, i := range path {
		p = t.parts(t.follow(p))[i]
	}
	return p
}

// parts lists the fields of a struct or the elements of an array.
func (t *tracer) parts(p place) []place {
	var parts []place
	add := func(typ types.Type, step string, offset int64) {
		part := p
		part.typ, part.field = typ, field{p.field.path + step, p.field.offset + offset}
		if p.space == inCell {
			part.cell = p.cell.parts[len(parts)]
		}
		parts = append(parts, part)
	}
	switch u := p.typ.Underlying().(type) {
	case *types.Struct:
		fields := slices.Collect(u.Fields())
		for i, offset := range t.sizes.Offsetsof(fields) {
			add(fields[i].Type(), "."+fields[i].Name(), offset)
		}
	case *types.Array:
		for i := range u.Len() {
			add(u.Elem(), fmt.Sprintf("[%d]", i), i*t.sizes.Sizeof(u.Elem()))
		}
	}
	return parts
}

// requireLayout refuses a type with a part whose size is unknown.
func (t *tracer) requireLayout(typ types.Type) {
	for _, part := range t.parts(place{typ: typ, space: inPass}) {
		if is(part.typ, types.Invalid) {
			panic(t.refuse("%s%s has a type that is undefined or from another package", typ, part.field.path))
		}
		t.requireLayout(part.typ)
	}
}

func (t *tracer) element(p place, index value) place {
	if slice, ok := p.typ.Underlying().(*types.Slice); ok {
		return t.record(p.field, slice.Elem(), index)
	}
	parts := t.parts(p)
	switch index := index.(type) {
	case integer:
		if index >= 0 && int(index) < len(parts) && (p.space != inBatch || !isLanes(parts)) {
			return parts[index]
		}
	case laneNumber:
		if p.space != inBatch || !isLanes(parts) {
			break
		}
		if is(parts[0].typ, types.Int32) {
			return place{typ: parts[0].typ, space: inInts, field: p.field}
		}
		return place{typ: parts[0].typ, cell: t.output(opStore, p.field, t.add(term{op: opLoad, field: p.field}))}
	}
	panic(t.refuse("a Floats or Ints of the batch is indexed by the lane's number, any other array by a constant in range"))
}

func isLanes(parts []place) bool {
	return len(parts) == lanes && (is(parts[0].typ, types.Float32) || is(parts[0].typ, types.Int32))
}

func (t *tracer) record(slice field, typ types.Type, index value) place {
	t.requireLayout(typ)
	tab := table{slice: slice, stride: t.sizes.Sizeof(typ)}
	if tab.stride == 0 || tab.stride%partSize != 0 {
		panic(t.refuse("the size of %s is not a multiple of %d bytes", typ, partSize))
	}
	if !slices.Contains(t.tables, slice) {
		t.tables = append(t.tables, slice)
	}
	if len(t.tables) > maxSlices {
		panic(t.refuse("a kernel can index %d slices at most", maxSlices))
	}
	switch index := index.(type) {
	case laneIndex:
		tab.index = field(index)
	case firstPlusI:
		tab.index, tab.consecutive = field(index), true
	default:
		panic(t.refuse("records are indexed as in c.A[i] or c.First+int32(i)"))
	}
	return place{typ: typ, space: inRecord, table: tab}
}

func (t *tracer) read(p place) value {
	_, isSlice := p.typ.Underlying().(*types.Slice)
	isFloat := is(p.typ, types.Float32)
	switch {
	case p.space == inCell:
		return p.cell.get()
	case p.space == inInts:
		return laneIndex(p.field)
	case p.space == inBatch && is(p.typ, types.Int32):
		return firstIndex(p.field)
	case p.space == inBatch && isFloat:
		return t.add(term{op: opSplat, field: p.field})
	case p.space == inPass && isFloat:
		return t.add(term{op: opShared, field: p.field})
	case p.space == inPass && isSlice:
		return p
	case p.space == inRecord && isFloat:
		if len(t.scatters) > 0 {
			panic(t.refuse("a gather cannot follow a scatter"))
		}
		return t.add(term{op: opGather, field: p.field, table: p.table})
	}
	parts := t.parts(p)
	if parts == nil || p.space == inBatch && isLanes(parts) {
		panic(t.refuse("cannot read %s, of type %s", p.field.path, p.typ))
	}
	all := make(tuple, len(parts))
	for i, part := range parts {
		all[i] = t.read(part)
	}
	return all
}

func (t *tracer) write(p place, v value) {
	switch p.space {
	case inCell:
		t.set(p.cell, v)
	case inRecord:
		t.scatter(p, v)
	default:
		panic(t.refuse("cannot write %s: only variables, lanes of Floats and records can be", p.field.path))
	}
}

func (t *tracer) scatter(p place, v value) {
	if len(t.arms) > 0 {
		panic(t.refuse("a scatter cannot depend on a run-time condition"))
	}
	if p.field.offset%partSize != 0 || t.sizes.Sizeof(p.typ)%partSize != 0 {
		panic(t.refuse("a scatter must write whole %d-byte parts of a record", partSize))
	}
	for part := range slices.Chunk(t.flatten(p, v), partSize/4) {
		n := t.add(term{
			op: opScatter, table: p.table, field: part[0].field,
			args: [3]*node{part[0].value, part[1].value, part[2].value}, last: part[3].value,
		})
		t.scatters = append(t.scatters, n)
		t.scattered[n] = part
	}
}

// A leaf is one float32 of a scatter.
type leaf struct {
	field field
	value *node
}

func (t *tracer) flatten(p place, v value) []leaf {
	if is(p.typ, types.Float32) {
		return []leaf{{p.field, v.(*node)}}
	}
	all, ok := v.(tuple)
	if !ok {
		panic(t.refuse("cannot scatter %s, of type %s", p.field.path, p.typ))
	}
	var leaves []leaf
	for i, part := range t.parts(p) {
		leaves = append(leaves, t.flatten(part, all[i])...)
	}
	return leaves
}
