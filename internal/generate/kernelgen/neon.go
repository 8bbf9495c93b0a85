package main

import (
	"fmt"
	"math/bits"
	"slices"
)

// V30 holds the weights 1, 2, 4, 8 that turn a condition into bits, and V31 is scratch.
func neon() target { return target{name: "NEON", width: 4, unroll: 1, vectors: 30} }

func neonFile(kernels []*kernel) string {
	var l listing
	l.assemblyHeader()
	for i, p := range compileAll(kernels, neon()) {
		(&arm64{listing: &l, kernel: kernels[i], program: p}).function()
	}
	scanNEON(&l)
	return l.String()
}

// An arm64 prints one kernel. R0 points to the batch, R1 to the same moved on by the lanes done, and R2 to
// the frame. R3 counts the batches left, R4 the lanes done, and R5 holds Count. R6 and R7 are scratch.
// The slices of records are in R8 and up.
type arm64 struct {
	*listing
	*kernel
	program
}

func (a *arm64) function() {
	a.line("\n// func %sNEON(batches []%s, p *%s)", a.name, a.batch, a.pass)
	a.line("TEXT ·%sNEON(SB), 0, $%d-32", a.name, 16*(a.slots+1))
	a.emit("ADD $16, RSP, R2")
	a.emit("MOVD p+24(FP), R1")
	for i, slice := range a.slices {
		a.emit("MOVD %d(R1), R%d // p%s", slice.offset, 8+i, slice.path)
	}
	a.instructions(a.setup)
	a.loadWeights()
	a.emit("MOVD batches_base+0(FP), R0")
	a.emit("MOVD batches_len+8(FP), R3")
	a.emit("CBZ R3, done")
	a.line("\nbatch:")
	a.emit("MOVW %d(R0), R5", a.count.offset)
	a.emit("CMP $0, R5")
	a.emit("BLE next")
	a.emit("MOVD R0, R1")
	a.emit("MOVD ZR, R4")
	for _, f := range a.marks() {
		a.emit("MOVW ZR, %d(R0)", f.offset)
	}
	a.line("\nlanes:")
	a.instructions(a.bodies[0])
	a.emit("ADD $16, R1")
	a.emit("ADD $4, R4")
	a.emit("CMP R5, R4")
	a.emit("BLT lanes")
	for _, f := range a.marks() {
		a.emit("MOVWU %d(R0), R6", f.offset)
		a.keepLowBits("R5", "R6", "R7")
		a.emit("MOVW R6, %d(R0)", f.offset)
	}
	a.line("\nnext:")
	a.emit("ADD $%d, R0", a.size)
	a.emit("SUB $1, R3")
	a.emit("CBNZ R3, batch")
	a.line("\ndone:")
	a.emit("RET")
}

func neonAddress(o operand) string {
	if o.in == inFrame {
		return fmt.Sprintf("%d(R2)", 16*o.at)
	}
	return fmt.Sprintf("%d(R1)", o.at)
}

func (a *arm64) instructions(code []instruction) {
	for _, in := range code {
		n, dst := in.node, in.dst.at
		var v [3]int
		for i, arg := range in.args {
			v[i] = arg.at
		}
		switch in.op {
		case opConst:
			a.emit("MOVD $%#x, R6", n.bits)
			a.emit("VDUP R6, V%d.S4", dst)
		case opShared:
			a.emit("MOVWU %d(R1), R6 // p%s", n.field.offset, n.field.path)
			a.emit("VDUP R6, V%d.S4", dst)
		case opSplat:
			a.emit("MOVWU %d(R0), R6 // c%s", n.field.offset, n.field.path)
			a.emit("VDUP R6, V%d.S4", dst)
		case opStore:
			a.emit("FMOVQ F%d, %d(R1) // c%s", v[0], n.field.offset, n.field.path)
		case opSave:
			a.emit("FMOVQ F%d, %s", v[0], neonAddress(in.dst))
		case opReload:
			a.emit("FMOVQ %s, F%d", neonAddress(in.args[0]), dst)
		case opMark:
			a.conditionBits(v[0], "R6")
			a.emit("LSL R4, R6")
			a.emit("MOVWU %d(R0), R7", n.field.offset)
			a.emit("ORR R6, R7")
			a.emit("MOVW R7, %d(R0) // c%s", n.field.offset, n.field.path)
		case opGetRow:
			a.emit("FMOVQ %s, F%d", a.address(n), dst)
		case opPutRow:
			a.emit("FMOVQ F%d, %s", v[0], a.address(n))
		case opSelect:
			a.blend(dst, v[2], v[1], v[0])
		default:
			a.vector(in.op, dst, v[0], v[1])
		}
	}
}

func (a *arm64) address(n *node) string {
	t := n.table
	if t.consecutive {
		a.emit("MOVWU %d(R0), R6 // c%s", t.index.offset, t.index.path)
		a.emit("ADD R4, R6")
		a.emit("ADD $%d, R6", n.lane)
	} else {
		a.emit("MOVWU %d(R1), R6 // c%s", t.index.offset+4*int64(n.lane), t.index.path)
	}
	base := 8 + slices.Index(a.slices, t.slice)
	if t.stride&(t.stride-1) == 0 {
		a.emit("ADD R6<<%d, R%d, R6", bits.TrailingZeros64(uint64(t.stride)), base)
	} else {
		a.emit("MOVD $%d, R7", t.stride)
		a.emit("MADD R7, R%d, R6, R6", base)
	}
	return fmt.Sprintf("%d(R6)", n.field.offset)
}

// blend picks the form that overwrites the right operand, since each overwrites one.
func (a *arm64) blend(dst, cond, yes, no int) {
	switch dst {
	case no:
		a.emit("VBIT V%d.B16, V%d.B16, V%d.B16", cond, yes, dst)
	case yes:
		a.emit("VBIF V%d.B16, V%d.B16, V%d.B16", cond, no, dst)
	default:
		if dst != cond {
			a.emit("VMOV V%d.B16, V%d.B16", cond, dst)
		}
		a.emit("VBSL V%d.B16, V%d.B16, V%d.B16", no, yes, dst)
	}
}

// vector prints dst = x o y as a word, since Go's assembler lacks most of these.
func (l *listing) vector(o op, dst, x, y int) {
	form := map[op]struct {
		word        uint32
		name, shape string
	}{
		opAdd: {0x4e20d400, "fadd", "4s"}, opSub: {0x4ea0d400, "fsub", "4s"},
		opMul: {0x6e20dc00, "fmul", "4s"}, opDiv: {0x6e20fc00, "fdiv", "4s"},
		opSqrt: {0x6ea1f800, "fsqrt", "4s"}, opEqual: {0x4e20e400, "fcmeq", "4s"},
		opLess: {0x6ea0e400, "fcmgt", "4s"}, opLessEq: {0x6e20e400, "fcmge", "4s"},
		opAnd: {0x4e201c00, "and", "16b"}, opAndNot: {0x4e601c00, "bic", "16b"},
		opOr: {0x4ea01c00, "orr", "16b"}, opXor: {0x6e201c00, "eor", "16b"},
		opZipLow32: {0x4e803800, "zip1", "4s"}, opZipHigh32: {0x4e807800, "zip2", "4s"},
		opZipLow64: {0x4ec03800, "zip1", "2d"}, opZipHigh64: {0x4ec07800, "zip2", "2d"},
	}[o]
	if o == opSqrt {
		l.unaryWord(form.word, form.name, dst, x)
		return
	}
	if o == opLess || o == opLessEq || o == opAndNot {
		x, y = y, x
	}
	l.emit("WORD $%#08x // %s v%d.%[6]s, v%[4]d.%[6]s, v%[5]d.%[6]s",
		form.word|uint32(y<<16|x<<5|dst), form.name, dst, x, y, form.shape)
}

func (l *listing) unaryWord(word uint32, name string, dst, x int) {
	l.emit("WORD $%#08x // %s v%d.4s, v%d.4s", word|uint32(x<<5|dst), name, dst, x)
}

func (l *listing) loadWeights() {
	l.emit("VMOVQ $0x200000001, $0x800000004, V30")
}

// conditionBits puts one bit for each lane of a vector in a general register.
func (l *listing) conditionBits(cond int, dst string) {
	l.vector(opAnd, 31, cond, 30)
	l.emit("VADDV V31.S4, V31")
	l.emit("VMOV V31.S[0], %s", dst)
}

// keepLowBits clears all but the low count bits of a register.
func (l *listing) keepLowBits(count, register, scratch string) {
	l.emit("MOVD $-1, %s", scratch)
	l.emit("LSL %s, %s", count, scratch)
	l.emit("BIC %s, %s", scratch, register)
}
