package main

import (
	"fmt"
	"slices"
)

// Records are read and written a lane at a time, which is quicker than the processors' own gathers.

type indexReg struct {
	name  string
	holds scaledIndex
}

// A scaledIndex is the index of one lane times a factor.
type scaledIndex struct {
	index  field
	lane   int
	factor int64
}

// fetchAhead asks for the records of a later batch, if they are consecutive and a line starts at one of a node's parts.
func (x *x86) fetchAhead(n *node, parts int) {
	for part := 0; n.table.consecutive && part < parts; part++ {
		if (int64(n.lane+4*part)*n.table.stride+n.field.offset)%line == 0 {
			x.emit("PREFETCHT0 %d+%s", x.ahead*lanes*n.table.stride, x.address(n, part))
		}
	}
}

func (x *x86) getRow(n *node, dst operand) {
	x.fetchAhead(n, x.width/4)
	x.emit("VMOVUPS %s, X%d", x.address(n, 0), dst.at)
	for part := 1; part < x.width/4; part++ {
		x.emit("VINSERT%s $%d, %s, %s, %[4]s", x.partSuffix(), part, x.address(n, part), x.operand(dst))
	}
}

func (x *x86) getTwin(n *node, dst operand) {
	x.fetchAhead(n, x.width/8)
	if x.emit("VMOVUPS %s, Y%d", x.address(n, 0), dst.at); x.width == 16 {
		x.emit("VINSERTF64X4 $1, %s, %s, %[2]s", x.address(n, 1), x.operand(dst))
	}
}

func (x *x86) partPicker(o op) string {
	if x.width == 16 {
		return map[op]string{opEvenParts: "VSHUFF32X4 $0x88", opOddParts: "VSHUFF32X4 $0xdd"}[o]
	}
	return map[op]string{opEvenParts: "VPERM2F128 $0x20", opOddParts: "VPERM2F128 $0x31"}[o]
}

func (x *x86) putRow(n *node, src operand) {
	x.emit("VMOVUPS X%d, %s", src.at, x.address(n, 0))
	for part := 1; part < x.width/4; part++ {
		x.emit("VEXTRACT%s $%d, %s, %s", x.partSuffix(), part, x.operand(src), x.address(n, part))
	}
}

func (x *x86) partSuffix() string {
	if x.width == 16 {
		return "F32X4"
	}
	return "F128"
}

// address returns where the given part of a row is in memory, loading its index if need be.
func (x *x86) address(n *node, part int) string {
	t, lane, offset := n.table, n.lane+4*part, n.field.offset
	want := scaledIndex{t.index, lane, t.stride}
	if t.stride <= 32 {
		want.factor = 4 // an address can scale by up to 8, so records of both sizes share a register
	}
	if t.consecutive {
		want.lane, offset = lane-lane%lanes, offset+int64(lane%lanes)*t.stride
	}
	loaded := slices.ContainsFunc(x.indices, func(r indexReg) bool { return r.holds == want })
	r := x.takeRegister(want)
	if !loaded {
		index := x.offsetOf(t.index, lane) + 4*int64(want.lane%lanes)
		if want.factor == 4 {
			// One instruction loads and scales, for indices below 2³⁰.
			x.emit("RORXL $30, %d(SI), %s // c%s", index, r, t.index.path)
		} else {
			x.emit("MOVL %d(SI), %s // c%s", index, r, t.index.path)
			x.emit("IMUL3Q $%d, %s, %[2]s", want.factor, r)
		}
	}
	return fmt.Sprintf("%d(%s)(%s*%d)", offset, x.bases[slices.Index(x.slices, t.slice)], r, t.stride/want.factor)
}

// takeRegister returns the register that holds want, or else the least recently used one.
func (x *x86) takeRegister(want scaledIndex) string {
	i := 0
	if want != (scaledIndex{}) {
		i = max(0, slices.IndexFunc(x.indices, func(r indexReg) bool { return r.holds == want }))
	}
	name := x.indices[i].name
	x.indices = append(slices.Delete(x.indices, i, i+1), indexReg{name, want})
	return name
}
