package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

func twinFile(kernels []*kernel) string {
	var body, file listing
	for _, k := range kernels {
		(&twin{listing: &body, kernel: k, names: map[*node]string{}}).function()
	}
	file.line("%s\npackage kernel", banner)
	if strings.Contains(body.String(), "math.") {
		file.line("\nimport \"math\"")
	}
	return file.String() + body.String()
}

// A twin prints a kernel as plain Go. Even constants become variables,
// because Go's arithmetic on constants is not that of float32.
type twin struct {
	*listing
	*kernel
	names   map[*node]string
	records []table // those with a pointer r0, r1… declared
}

func (w *twin) function() {
	var stores, roots []*node
	for _, n := range w.effects {
		if n.op != opScatter {
			stores = append(stores, n)
			roots = append(roots, n.args[0])
		}
		for _, l := range w.changes(n) {
			roots = append(roots, l.value)
		}
	}
	nodes := w.needed(roots, nil)
	w.line("\nfunc %sScalar(batches []%s, p *%s) {", w.name, w.batch, w.pass)
	for _, n := range nodes {
		if n.invariant {
			w.define(n)
		}
	}
	w.line("for b := range batches {\nc := &batches[b]\nif c.Count <= 0 {\ncontinue\n}")
	for _, f := range w.marks() {
		w.line("c%s = 0", f.path)
	}
	if len(roots) > 0 {
		w.line("for i := range min(int(c.Count), Lanes) {")
		for _, n := range nodes {
			// Reads wait for their first use, which saves the compiler from spilling them.
			if n.args[0] != nil {
				w.define(n)
			}
		}
		for _, n := range roots {
			w.define(n)
		}
		w.writes(stores)
		w.line("}")
	}
	w.line("}\n}")
}

func (w *twin) writes(stores []*node) {
	for _, n := range stores {
		if n.op == opMark {
			w.line("if %s {\nc%s |= 1 << i\n}", w.names[n.args[0]], n.field.path)
		} else {
			w.line("c%s[i] = %s", n.field.path, w.names[n.args[0]])
		}
	}
	for _, n := range w.effects {
		for _, l := range w.changes(n) {
			w.line("%s%s = %s", w.record(n.table), l.field.path, w.names[l.value])
		}
	}
}

// changes lists what a scatter writes, but for blank fields and those that every scatter puts back as it found them.
func (w *twin) changes(scatter *node) []leaf {
	return slices.DeleteFunc(slices.Clone(w.scattered[scatter]), func(l leaf) bool {
		if isBlank(l.field) {
			return true
		}
		for _, other := range w.effects {
			for _, o := range w.scattered[other] {
				if o.field == l.field && o.value.term != (term{op: opGather, field: o.field, table: other.table}) {
					return false
				}
			}
		}
		return true
	})
}

func isBlank(f field) bool {
	return strings.HasSuffix(f.path, "._") || strings.Contains(f.path, "._[") || strings.Contains(f.path, "._.")
}

// record returns the name of a pointer to the lane's record.
func (w *twin) record(t table) string {
	if !slices.Contains(w.records, t) {
		index := "c%s[i]"
		if t.consecutive {
			index = "int(c%s)+i"
		}
		w.line("r%d := &p%s["+index+"]", len(w.records), t.slice.path, t.index.path)
		w.records = append(w.records, t)
	}
	return fmt.Sprint("r", slices.Index(w.records, t))
}

func (w *twin) define(n *node) string {
	if name, ok := w.names[n]; ok {
		return name
	}
	var args []any
	for _, arg := range n.operands() {
		args = append(args, w.define(arg))
	}
	name := fmt.Sprint("v", len(w.names))
	w.names[n] = name
	switch n.op {
	case opSelect:
		w.line("%[1]s := %[2]s\nif %[4]s {\n%[1]s = %[3]s\n}", name, args[0], args[1], args[2])
	case opSigned:
		w.line("%s := %s", name, w.expression(n, args))
		w.line("if %[3]s != %[3]s {\n%[1]s = %[2]s\n}", name, args[0], args[1])
	case opMin:
		w.line("%[1]s := %[3]s\nif %[2]s < %[3]s {\n%[1]s = %[2]s\n}", name, args[0], args[1])
	case opMax:
		w.line("%[1]s := %[3]s\nif %[2]s > %[3]s {\n%[1]s = %[2]s\n}", name, args[0], args[1])
	default:
		w.line("%s := %s", name, w.expression(n, args))
	}
	return name
}

func (w *twin) expression(n *node, args []any) string {
	switch n.op {
	case opConst:
		if n.boolean {
			return fmt.Sprint(!n.isZero())
		}
		return fmt.Sprintf("float32(%v)", math.Float32frombits(n.bits))
	case opShared:
		return "p" + n.field.path
	case opSplat:
		return "c" + n.field.path
	case opLoad:
		return "c" + n.field.path + "[i]"
	case opGather:
		return w.record(n.table) + n.field.path
	default:
		return fmt.Sprintf(map[op]string{
			opAdd:    "%s + %s",
			opSub:    "%s - %s",
			opMul:    "float32(%s * %s)",
			opDiv:    "float32(%s / %s)", // division by a power of two compiles to a product
			opSqrt:   "float32(math.Sqrt(float64(%s)))",
			opNeg:    "-%s",
			opAbs:    "math.Float32frombits(math.Float32bits(%s) &^ (1 << 31))",
			opSigned: "math.Float32frombits(math.Float32bits(%s) ^ math.Float32bits(%s)&(1<<31))",
			opLess:   "%s < %s",
			opLessEq: "%s <= %s",
			opEqual:  "%s == %s",
			opAnd:    "%s && %s",
			opOr:     "%s || %s",
			opNot:    "!%s",
		}[n.op], args...)
	}
}
