package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// A value is a *node, a tuple, a place (standing for a pointer or a slice), or one of the integers below.
type value any

type (
	tuple      []value  // a struct or an array
	integer    int64    // a constant
	laneNumber struct{} // i
	firstIndex field    // c.First
	firstPlusI field    // c.First + int32(i)
	laneIndex  field    // c.A[i]
)

func is(typ types.Type, kind types.BasicKind) bool {
	basic, ok := types.Default(typ).Underlying().(*types.Basic)
	return ok && basic.Kind() == kind
}

func isInteger(typ types.Type) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// values evaluates a list of expressions, or one call with any number of results.
func (t *tracer) values(exprs ...ast.Expr) []value {
	var list []value
	for _, expr := range exprs {
		if c, ok := ast.Unparen(expr).(*ast.CallExpr); ok && t.info.Types[expr].Value == nil {
			list = append(list, t.call(c)...)
		} else {
			list = append(list, t.value(expr))
		}
	}
	return list
}

func (t *tracer) scalar(expr ast.Expr) *node { return t.asNode(t.value(expr)) }

func (t *tracer) asNode(v value) *node {
	n, ok := v.(*node)
	if !ok {
		panic(t.refuse("this operation needs float32 or bool operands"))
	}
	return n
}

func (t *tracer) value(expr ast.Expr) value {
	t.at = expr.Pos()
	if known := t.info.Types[expr]; known.Value != nil {
		return t.constant(known.Type, known.Value)
	}
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return t.read(t.place(e))
	case *ast.CallExpr:
		return t.call(e)[0]
	case *ast.CompositeLit:
		return t.literal(e)
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return t.shortCircuit(e)
		}
		x, y := t.value(e.X), t.value(e.Y)
		t.at = e.OpPos
		return t.binary(e.Op, x, y)
	default:
		panic(t.refuse("%s is outside the language", types.ExprString(e)))
	}
}

func (t *tracer) constant(typ types.Type, v constant.Value) value {
	switch {
	case is(typ, types.Bool):
		return t.truth(constant.BoolVal(v))
	case is(typ, types.Float32):
		x, _ := constant.Float32Val(constant.ToFloat(v))
		return t.number(x)
	case isInteger(typ):
		n, _ := constant.Int64Val(constant.ToInt(v))
		return integer(n)
	default:
		panic(t.refuse("this constant is a %s; numbers must be float32", types.Default(typ)))
	}
}

func (t *tracer) zero(typ types.Type) value {
	switch u := typ.Underlying().(type) {
	case *types.Struct, *types.Array:
		all := tuple{}
		for _, part := range t.parts(place{typ: u, space: inPass}) {
			all = append(all, t.zero(part.typ))
		}
		return all
	case *types.Pointer:
		return nil
	}
	switch {
	case is(typ, types.Bool):
		return t.truth(false)
	case is(typ, types.Float32):
		return t.number(0)
	case isInteger(typ):
		return integer(0)
	default:
		panic(t.refuse("type %s is outside the language", typ))
	}
}

func (t *tracer) literal(e *ast.CompositeLit) value {
	typ := t.info.TypeOf(e)
	all, ok := t.zero(typ).(tuple)
	if !ok {
		panic(t.refuse("type %s is outside the language", typ))
	}
	next := 0
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			next, element = t.position(typ, pair.Key), pair.Value
		}
		all[next] = t.value(element)
		next++
	}
	return all
}

// position returns the number of the field or element that a literal's key names.
func (t *tracer) position(typ types.Type, key ast.Expr) int {
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		for i := range fields.NumFields() {
			if fields.Field(i).Name() == key.(*ast.Ident).Name {
				return i
			}
		}
	}
	return int(t.value(key).(integer))
}

func (t *tracer) unary(e *ast.UnaryExpr) value {
	switch e.Op {
	case token.AND:
		return t.place(e.X)
	case token.ADD:
		return t.scalar(e.X)
	case token.SUB:
		return t.apply(opNeg, t.scalar(e.X))
	case token.NOT:
		return t.not(t.scalar(e.X))
	default:
		panic(t.refuse("operator %s is outside the language", e.Op))
	}
}

// shortCircuit treats the right operand as an arm, since it may call a function that writes.
func (t *tracer) shortCircuit(e *ast.BinaryExpr) value {
	left := t.scalar(e.X)
	o, needsRight, right := opAnd, left, left
	if e.Op == token.LOR {
		o, needsRight = opOr, t.not(left)
	}
	t.branch(needsRight, func() { right = t.scalar(e.Y) }, func() {})
	return t.logic(o, left, right)
}

func (t *tracer) binary(operator token.Token, left, right value) value {
	if _, ok := left.(laneNumber); ok {
		left, right = right, left
	}
	if first, ok := left.(firstIndex); ok && operator == token.ADD && right == value(laneNumber{}) {
		return firstPlusI(first)
	}
	if a, ok := left.(integer); ok && operator == token.SUB {
		if b, ok := right.(integer); ok {
			return a - b
		}
	}
	x, y := t.asNode(left), t.asNode(right)
	switch operator {
	case token.ADD:
		return t.apply(opAdd, x, y)
	case token.SUB:
		return t.apply(opSub, x, y)
	case token.MUL:
		return t.apply(opMul, x, y)
	case token.QUO:
		return t.apply(opDiv, x, y)
	case token.LSS:
		return t.apply(opLess, x, y)
	case token.GTR:
		return t.apply(opLess, y, x)
	case token.LEQ:
		return t.apply(opLessEq, x, y)
	case token.GEQ:
		return t.apply(opLessEq, y, x)
	case token.EQL:
		return t.equal(x, y)
	case token.NEQ:
		return t.not(t.equal(x, y))
	default:
		panic(t.refuse("operator %s is outside the language", operator))
	}
}

func (t *tracer) equal(x, y *node) *node {
	if x.boolean {
		return t.choose(x, y, t.not(y))
	}
	return t.apply(opEqual, x, y)
}

func (t *tracer) call(e *ast.CallExpr) []value {
	if t.info.Types[e.Fun].IsType() {
		return []value{t.convert(e)}
	}
	var callee types.Object
	var args []value
	switch fun := ast.Unparen(e.Fun).(type) {
	case *ast.Ident:
		callee = t.info.Uses[fun]
	case *ast.SelectorExpr:
		if method := t.info.Selections[fun]; method != nil && method.Kind() == types.MethodVal {
			callee, args = method.Obj(), []value{t.receiver(fun.X, method)}
		}
	}
	decl := t.functions[callee]
	if decl == nil {
		t.at = e.Pos()
		panic(t.refuse("%s is not a function of a formula file", types.ExprString(e.Fun)))
	}
	args = append(args, t.values(e.Args...)...)
	t.at = e.Pos()
	if decl.Recv == nil {
		if results, ok := t.builtIn(callee.Name(), args); ok {
			return results
		}
	}
	return t.inline(decl, args)
}

func (t *tracer) builtIn(name string, args []value) (results []value, ok bool) {
	if name == "mark" {
		t.mark(t.pointee(args[0]), args[1], t.asNode(args[2]))
		return nil, true
	}
	o, ok := map[string]op{"sqrt": opSqrt, "abs": opAbs, "lesser": opMin, "greater": opMax, "signed": opSigned}[name]
	if !ok {
		return nil, false
	}
	var operands []*node
	for _, arg := range args {
		operands = append(operands, t.asNode(arg))
	}
	return []value{t.apply(o, operands...)}, true
}

func (t *tracer) receiver(expr ast.Expr, method *types.Selection) value {
	path := method.Index()
	p := t.follow(t.descend(t.place(expr), path[:len(path)-1]))
	if _, ok := method.Obj().Type().(*types.Signature).Recv().Type().(*types.Pointer); ok {
		return p
	}
	return t.read(p)
}

// convert allows the conversions that change no bits.
func (t *tracer) convert(e *ast.CallExpr) value {
	from, to := t.info.TypeOf(e.Args[0]), t.info.TypeOf(e)
	widens := is(to, types.Int) && is(from, types.Int32)
	v := t.value(e.Args[0])
	if _, isLane := v.(laneNumber); isLane && isInteger(to) || widens || types.Identical(from.Underlying(), to.Underlying()) {
		return v
	}
	panic(t.refuse("conversion from %s to %s is outside the language", from, to))
}
