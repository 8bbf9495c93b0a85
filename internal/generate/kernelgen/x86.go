package main

import (
	"fmt"
	"slices"
	"strings"
)

func avx2() target {
	return target{name: "AVX2", width: 8, unroll: 2, vectors: 16, memoryOperands: true, hasMinMax: true}
}

// K0 cannot select, which leaves seven masks.
func avx512() target {
	return target{name: "AVX512", width: 16, unroll: 2, vectors: 32, masks: 7, memoryOperands: true, hasMinMax: true}
}

func x86File(kernels []*kernel, t target) string {
	var l listing
	l.assemblyHeader()
	for i, p := range compileAll(kernels, t) {
		(&x86{listing: &l, target: t, kernel: kernels[i], program: p}).function()
	}
	scanX86(&l, t)
	return l.String()
}

// An x86 prints one kernel. SI points to the batch (to the pass, during setup) and BX to the
// aligned frame. The other registers hold the slices of records and, as far as they go, scaled indices.
// The wrapper that Go puts round assembly restores R14 and X15.
type x86 struct {
	*listing
	target
	*kernel
	program
	bases   []string   // for each of program.slices that has a register
	indices []indexReg // the least recently used first
	ahead   int64      // how many batches are prefetched for
}

const line = 64 // bytes

func (x *x86) function() {
	free := []string{"R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15", "DI", "DX", "CX", "AX"}
	x.bases = free[:len(x.slices)]
	for _, name := range free[len(x.slices):] {
		x.indices = append(x.indices, indexReg{name: name})
	}
	size := x.bytes()
	// Below the vectors lies the end of the batches, at 0(SP).
	x.line("\n// func %s%s(batches []%s, p *%s)", x.kernel.name, x.target.name, x.batch, x.pass)
	x.line("TEXT ·%s%s(SB), 0, $%d-32", x.kernel.name, x.target.name, 16+size*int64(x.slots+1))
	x.emit("LEAQ %d(SP), BX", 16+size-1)
	x.emit("ANDQ $-%d, BX", size)
	x.emit("MOVQ p+24(FP), SI")
	for i, slice := range x.slices {
		x.emit("MOVQ %d(SI), %s // p%s", slice.offset, x.bases[i], slice.path)
	}
	x.instructions(x.setup)
	x.emit("MOVQ batches_base+0(FP), SI")
	x.emit("MOVQ batches_len+8(FP), AX")
	x.emit("IMUL3Q $%d, AX, AX", x.size)
	x.emit("ADDQ SI, AX")
	x.emit("MOVQ AX, 0(SP)")
	x.emit("JMP more")
	x.line("\nbatch:")
	x.oneBatch()
	x.line("\nnext:")
	x.emit("ADDQ $%d, SI", x.size)
	x.line("\nmore:")
	x.emit("CMPQ SI, 0(SP)")
	x.emit("JCS batch")
	x.emit("VZEROUPPER")
	x.emit("RET")
}

// oneBatch prints a body for each number of vectors that a batch may fill.
func (x *x86) oneBatch() {
	x.emit("CMPL %d(SI), $0", x.count.offset)
	x.emit("JLE next")
	x.clearMarks(0)
	bodies := x.bodies
	if len(bodies)*x.width > lanes {
		x.twoBatches(bodies[len(bodies)-1])
		bodies = bodies[:len(bodies)-1]
	}
	for v, body := range bodies {
		last := v == len(bodies)-1
		if !last {
			x.emit("CMPL %d(SI), $%d", x.count.offset, (v+1)*x.width)
			x.emit("JGT over%d", (v+1)*x.width)
		}
		x.body(body, 1)
		if !last {
			x.emit("JMP trim")
			x.line("\nover%d:", (v+1)*x.width)
		}
	}
	x.line("\ntrim:")
	for _, f := range x.marks() {
		x.emit("MOVL %d(SI), CX", x.count.offset)
		x.emit("BZHIL CX, %d(SI), AX", f.offset)
		x.emit("MOVL AX, %d(SI)", f.offset)
	}
}

func (x *x86) clearMarks(lane int) {
	for _, f := range x.marks() {
		x.emit("MOVL $0, %d(SI)", x.offsetOf(f, lane))
	}
}

// twoBatches takes a full batch together with the next, if that is full too and need not wait for it.
func (x *x86) twoBatches(body []instruction) {
	x.emit("LEAQ %d(SI), AX", x.size)
	x.emit("CMPQ AX, 0(SP)")
	x.emit("JCC alone")
	x.emit("MOVL %d(SI), CX", x.count.offset)
	x.emit("ADDL %d(AX), CX", x.count.offset)
	x.emit("CMPL CX, $%d", 2*lanes)
	x.emit("JNE alone")
	if x.scatters() {
		x.emit("CMPB %d(AX), $0", x.apart.offset)
		x.emit("JEQ alone")
	}
	x.clearMarks(lanes)
	x.body(body, 2)
	x.emit("ADDQ $%d, SI", x.size)
	x.emit("JMP next")
	x.line("\nalone:")
}

func (x *x86) body(code []instruction, batches int) {
	for i := range x.indices {
		x.indices[i].holds = scaledIndex{}
	}
	x.prefetching(code, batches)
}

// prefetching prints a body with, spread through it, a prefetch of each line that it uses in a
// batch further on. A kernel uses some lines and skips others, which the hardware does not follow.
func (x *x86) prefetching(body []instruction, batches int) {
	// The quicker a kernel, the more batches it gets through while memory answers.
	const nearest, farthest, cover = 2, 6, 96
	x.ahead = int64(min(max(batches*cover*lanes*lanes/x.width/len(body), nearest), farthest))
	lines := []int64{0}
	for _, n := range x.needed(x.effects, nil) {
		if n.op == opLoad || n.op == opStore {
			lines = append(lines, n.field.offset&^(line-1))
		} else if n.table.stride != 0 {
			lines = append(lines, n.table.index.offset&^(line-1))
		}
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	for _, offset := range lines[:len(lines)*(batches-1)] {
		lines = append(lines, offset+x.size)
	}
	for i, offset := range lines {
		x.emit("PREFETCHT0 %d(SI)", x.ahead*x.size+offset)
		x.instructions(body[i*len(body)/len(lines) : (i+1)*len(body)/len(lines)])
	}
}

func (x *x86) operand(o operand) string {
	switch {
	case o.in == inFrame:
		return fmt.Sprintf("%d(BX)", int64(o.at)*x.bytes())
	case o.in == inLanes:
		return fmt.Sprintf("%d(SI)", o.at)
	case o.in == inMask:
		return fmt.Sprint("K", o.at+1)
	case x.width == 16:
		return fmt.Sprint("Z", o.at)
	default:
		return fmt.Sprint("Y", o.at)
	}
}

func (x *x86) instructions(code []instruction) {
	for _, in := range code {
		n, dst := in.node, x.operand(in.dst)
		var args []string
		for _, arg := range in.args {
			args = append(args, x.operand(arg))
		}
		switch in.op {
		case opConst:
			x.constant(n, in.dst)
		case opShared:
			x.emit("VBROADCASTSS %d(SI), %s // p%s", n.field.offset, dst, n.field.path)
		case opSplat:
			x.emit("VBROADCASTSS %d(SI), %s // c%s", n.field.offset, dst, n.field.path)
		case opStore:
			x.emit("VMOVUPS %s, %d(SI) // c%s", args[0], n.field.offset, n.field.path)
		case opSave, opReload:
			if in.dst.in == inMask || in.args[0].in == inMask {
				x.emit("KMOVW %s, %s", args[0], dst)
			} else {
				x.emit("VMOVUPS %s, %s", args[0], dst)
			}
		case opMark:
			x.mark(n, args[0])
		case opGetRow:
			x.getRow(n, in.dst)
		case opGetTwin:
			x.getTwin(n, in.dst)
		case opEvenParts, opOddParts:
			x.emit("%s, %s, %s, %s", x.partPicker(in.op), args[1], args[0], dst)
		case opPutRow:
			x.putRow(n, in.args[0])
		case opSelect:
			if x.masks > 0 {
				x.emit("VBLENDMPS %s, %s, %s, %s", args[1], args[0], args[2], dst)
			} else {
				x.emit("VBLENDVPS %s, %s, %s, %s", args[2], args[1], args[0], dst)
			}
		default:
			slices.Reverse(args)
			x.emit("%s %s, %s", x86Mnemonic(in), strings.Join(args, ", "), dst)
		}
	}
}

func x86Mnemonic(in instruction) string {
	switch {
	case in.args[0].in == inMask:
		return map[op]string{opAnd: "KANDW", opOr: "KORW", opXor: "KXORW", opAndNot: "KANDNW"}[in.op]
	case in.swapped && in.op == opLess:
		return "VCMPPS $0x1e,"
	case in.swapped && in.op == opLessEq:
		return "VCMPPS $0x1d,"
	}
	return map[op]string{
		opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opSqrt: "VSQRTPS",
		opMin: "VMINPS", opMax: "VMAXPS",
		opLess: "VCMPPS $0x11,", opLessEq: "VCMPPS $0x12,", opEqual: "VCMPPS $0x00,",
		opAnd: "VANDPS", opOr: "VORPS", opXor: "VXORPS", opAndNot: "VANDNPS",
		opZipLow32: "VUNPCKLPS", opZipHigh32: "VUNPCKHPS", opZipLow64: "VUNPCKLPD", opZipHigh64: "VUNPCKHPD",
	}[in.op]
}

func (x *x86) constant(n *node, dst operand) {
	x.emit("MOVL $%#x, AX", n.bits)
	if dst.in == inMask {
		x.emit("KMOVW AX, %s", x.operand(dst))
		return
	}
	x.emit("VMOVD AX, X%d", dst.at)
	x.emit("VPBROADCASTD X%d, %s", dst.at, x.operand(dst))
}

func (x *x86) mark(n *node, cond string) {
	bits := x.takeRegister(scaledIndex{})
	if x.masks > 0 {
		x.emit("KMOVW %s, %s", cond, bits)
	} else {
		x.emit("VMOVMSKPS %s, %s", cond, bits)
	}
	if n.lane > 0 {
		x.emit("SHLL $%d, %s", n.lane, bits)
	}
	x.emit("ORL %s, %d(SI) // c%s", bits, n.field.offset, n.field.path)
}
