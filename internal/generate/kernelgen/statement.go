package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A kernel is a formula reduced to straight-line code.
type kernel struct {
	graph
	name, doc   string
	batch, pass string // type names
	size        int64  // of a batch
	count       field
	apart       field // unless the batch has none
	effects     []*node
	scattered   map[*node][]leaf // what each opScatter writes
}

func (k *kernel) method() string { return strings.ToUpper(k.name[:1]) + k.name[1:] }

// marks lists the fields that the kernel marks.
func (k *kernel) marks() (fields []field) {
	for _, n := range k.effects {
		if n.op == opMark {
			fields = append(fields, n.field)
		}
	}
	return fields
}

// scatters says that the kernel writes records.
func (k *kernel) scatters() bool { return len(k.scattered) > 0 }

// offsetOf returns where a field is, in the batch that has a lane. Those from 16 on are the next one's.
func (k *kernel) offsetOf(f field, lane int) int64 { return f.offset + k.size*int64(lane/lanes) }

// A tracer runs a formula with nodes in the place of numbers.
type tracer struct {
	*source
	*kernel
	at       token.Pos // for errors
	calls    []*call
	arms     []*arm // the run-time conditions that we are inside
	outputs  []*output
	scatters []*node
	tables   []field // the slices indexed so far
}

// A call is a function being inlined.
type call struct {
	decl      *ast.FuncDecl
	from      token.Pos
	variables map[types.Object]*cell
	results   []*cell
	depth     int // of arms, on entry
	returned  bool
}

// An arm is one side of a run-time condition. It notes the older cells that it writes.
type arm struct {
	cells         []*cell
	before, after map[*cell]value
}

func (t *tracer) refuse(format string, args ...any) refusal {
	reason := fmt.Sprintf(format, args...)
	for i := len(t.calls) - 1; i > 0; i-- {
		reason += fmt.Sprintf("\n\tcalled from %s", t.fset.Position(t.calls[i].from))
	}
	return refusal{t.fset.Position(t.at), reason}
}

func trace(src *source, decl *ast.FuncDecl) (k *kernel, err error) {
	defer func() {
		if r := recover(); r != nil {
			refused, ok := r.(refusal)
			if !ok {
				panic(r)
			}
			k, err = nil, refused
		}
	}()
	k = &kernel{name: decl.Name.Name, doc: decl.Doc.Text(), scattered: map[*node][]leaf{}}
	t := &tracer{source: src, kernel: k, at: decl.Pos()}
	batch, pass := t.parameters(decl)
	t.inline(decl, []value{place{typ: batch, space: inBatch}, laneNumber{}, place{typ: pass, space: inPass}})
	for _, out := range t.outputs {
		if result := out.cell.value.(*node); out.op == opMark || result != out.initial {
			k.effects = append(k.effects, k.add(term{op: out.op, args: [3]*node{result}, field: out.field}))
		}
	}
	k.effects = append(k.effects, t.scatters...)
	return k, nil
}

// parameters checks a kernel's signature, and returns the types of its batch and its pass.
func (t *tracer) parameters(decl *ast.FuncDecl) (batch, pass *types.Named) {
	signature := t.info.Defs[decl.Name].Type().(*types.Signature)
	params := signature.Params()
	if params.Len() == 3 && is(params.At(1).Type(), types.Int) {
		batch, pass = pointedStruct(params.At(0).Type()), pointedStruct(params.At(2).Type())
	}
	if batch == nil || pass == nil || decl.Recv != nil || signature.Results().Len() > 0 {
		panic(t.refuse("a kernel is a func(c *Batch, i int, p *Pass)"))
	}
	t.requireLayout(batch)
	t.requireLayout(pass)
	t.batch, t.pass, t.size = batch.Obj().Name(), pass.Obj().Name(), t.sizes.Sizeof(batch)
	counted := false
	for _, part := range t.parts(place{typ: batch, space: inBatch}) {
		if part.field.path == ".Count" && is(part.typ, types.Int32) {
			t.count, counted = part.field, true
		} else if part.field.path == ".Apart" && is(part.typ, types.Bool) {
			t.apart = part.field
		}
	}
	if counted {
		return batch, pass
	}
	panic(t.refuse("%s needs a field Count int32", t.batch))
}

func pointedStruct(typ types.Type) *types.Named {
	if pointer, ok := typ.(*types.Pointer); ok {
		if named, ok := types.Unalias(pointer.Elem()).(*types.Named); ok {
			if _, ok := named.Underlying().(*types.Struct); ok {
				return named
			}
		}
	}
	return nil
}

// inline runs a function on its arguments, the receiver first.
func (t *tracer) inline(decl *ast.FuncDecl, args []value) []value {
	if slices.ContainsFunc(t.calls, func(c *call) bool { return c.decl == decl }) {
		panic(t.refuse("%s is recursive", decl.Name.Name))
	}
	signature := t.info.Defs[decl.Name].Type().(*types.Signature)
	if signature.Variadic() || signature.TypeParams() != nil || signature.RecvTypeParams() != nil {
		panic(t.refuse("%s is variadic or generic", decl.Name.Name))
	}
	c := &call{decl: decl, from: t.at, variables: map[types.Object]*cell{}, depth: len(t.arms)}
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	for i, param := range params {
		c.variables[param] = t.newCell(args[i])
	}
	for result := range signature.Results().Variables() {
		c.variables[result] = t.newCell(t.zero(result.Type()))
		c.results = append(c.results, c.variables[result])
	}
	t.calls = append(t.calls, c)
	t.statement(decl.Body)
	t.calls, t.at = t.calls[:len(t.calls)-1], c.from
	var results []value
	for _, result := range c.results {
		results = append(results, result.get())
	}
	return results
}

func (t *tracer) current() *call { return t.calls[len(t.calls)-1] }

func (t *tracer) statement(stmt ast.Stmt) {
	if stmt == nil || t.current().returned {
		return
	}
	t.at = stmt.Pos()
	switch s := stmt.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		for _, inner := range s.List {
			t.statement(inner)
		}
	case *ast.ExprStmt:
		t.values(s.X)
	case *ast.DeclStmt:
		t.declare(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		t.assign(s)
	case *ast.IfStmt:
		t.statement(s.Init)
		t.branch(t.scalar(s.Cond), func() { t.statement(s.Body) }, func() { t.statement(s.Else) })
	case *ast.RangeStmt:
		t.unroll(s)
	case *ast.ReturnStmt:
		c := t.current()
		if len(t.arms) > c.depth {
			panic(t.refuse("a return cannot depend on a run-time condition"))
		}
		for i, v := range t.values(s.Results...) {
			t.set(c.results[i], v)
		}
		c.returned = true
	default:
		panic(t.refuse("the only statements are declarations, assignments, calls, if, for with a range, and return"))
	}
}

// unroll runs a loop's body once for each number in its range.
func (t *tracer) unroll(s *ast.RangeStmt) {
	count, known := t.value(s.X).(integer)
	if t.at = s.Pos(); !known || s.Tok == token.ASSIGN {
		panic(t.refuse("a loop is written as in for k := range 8"))
	}
	for k := range count {
		if name, ok := s.Key.(*ast.Ident); ok {
			t.current().variables[t.info.Defs[name]] = t.newCell(k)
		}
		t.statement(s.Body)
	}
}

func (t *tracer) declare(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		values := t.values(spec.Values...)
		for i, name := range spec.Names {
			variable := t.info.Defs[name]
			if len(spec.Values) == 0 {
				values = append(values, t.zero(variable.Type()))
			}
			t.current().variables[variable] = t.newCell(values[i])
		}
	}
}

func (t *tracer) assign(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		target := t.place(s.Lhs[0])
		operand := t.value(s.Rhs[0])
		t.write(target, t.binary(s.Tok-token.ADD_ASSIGN+token.ADD, t.read(target), operand))
		return
	}
	values := t.values(s.Rhs...)
	targets := make([]place, len(values))
	for i, left := range s.Lhs {
		if name, ok := left.(*ast.Ident); ok && (name.Name == "_" || t.info.Defs[name] != nil) {
			targets[i].cell = t.newCell(values[i])
			t.current().variables[t.info.Defs[name]] = targets[i].cell
		} else {
			targets[i] = t.place(left)
		}
	}
	for i, target := range targets {
		t.write(target, values[i])
	}
}

// branch runs both arms from the same state, and selects between what they leave in each cell.
func (t *tracer) branch(cond *node, then, otherwise func()) {
	if cond.op == opConst {
		if cond.isZero() {
			then = otherwise
		}
		then()
		return
	}
	at := t.at
	first, second := t.tryArm(then), t.tryArm(otherwise)
	t.at = at
	for _, c := range first.cells {
		t.merge(c, cond, first, second)
	}
	for _, c := range second.cells {
		if _, merged := first.after[c]; !merged {
			t.merge(c, cond, first, second)
		}
	}
}

// tryArm runs body and then undoes its writes.
func (t *tracer) tryArm(body func()) *arm {
	a := &arm{before: map[*cell]value{}, after: map[*cell]value{}}
	t.arms = append(t.arms, a)
	body()
	t.arms = t.arms[:len(t.arms)-1]
	for _, c := range a.cells {
		a.after[c], c.value = c.value, a.before[c]
	}
	return a
}

func (t *tracer) merge(c *cell, cond *node, first, second *arm) {
	outcome := func(a *arm) *node {
		v, written := a.after[c]
		if !written {
			v = c.value
		}
		n, ok := v.(*node)
		if !ok {
			panic(t.refuse("only float32 and bool values can depend on a run-time condition"))
		}
		return n
	}
	t.set(c, t.choose(cond, outcome(first), outcome(second)))
}
