package main

import "encoding/binary"

// Scan tests eight points at a time, and always at least eight, so that a short run takes no branch.
// It stores eight pairs with the hits first, and moves on by the number of hits.
const scanWidth = 8

func (l *listing) scanHeader(set string) {
	l.line("\n// func scan%s(runs []Run, pts *Points, out []Pair) int", set)
	l.line("TEXT ·scan%s(SB), NOSPLIT, $0-64", set)
}

// data prints a read-only table of 16-byte entries.
func (l *listing) data(name string, entries [][16]byte) {
	l.line("")
	for i, entry := range entries {
		for half := 0; half < 16; half += 8 {
			l.line("DATA %s<>+%d(SB)/8, $%#016x", name, 16*i+half, binary.LittleEndian.Uint64(entry[half:]))
		}
	}
	l.line("GLOBL %s<>(SB), RODATA|NOPTR, $%d", name, 16*len(entries))
}

// compressions has an entry for each set of hits, which put fills in from the rank and lane of each hit.
func compressions(width int, put func(entry *[16]byte, rank, lane int)) [][16]byte {
	entries := make([][16]byte, 1<<width)
	for hits := range entries {
		rank := 0
		for lane := range width {
			if hits>>lane&1 != 0 {
				put(&entries[hits], rank, lane)
				rank++
			}
		}
	}
	return entries
}

// scanX86 keeps the run in SI, the next pair in DI, the columns in R8 to R10, the point's index in AX
// and the number of points left in CX. Y11 or Z11 holds copies of Pair{Query, index}.
func scanX86(l *listing, t target) {
	// An entry is eight pairs {0, lane}, a byte for each number.
	pairs := compressions(scanWidth, func(entry *[16]byte, rank, lane int) { entry[2*rank+1] = byte(lane) })
	wide := "Y"
	if t.masks > 0 {
		pairs, wide = pairs[len(pairs)-1:], "Z"
	}
	l.data("pairs", pairs)
	l.scanHeader(t.name)
	l.line(`	MOVQ pts+24(FP), AX
	MOVQ Points_X(AX), R8
	MOVQ Points_Y(AX), R9
	MOVQ Points_R(AX), R10
	VBROADCASTSS Points_UnitX(AX), Y6
	VBROADCASTSS Points_UnitY(AX), Y7
	LEAQ pairs<>(SB), R12
	MOVQ $%[1]d, R13
	MOVQ $(%[1]d<<32), AX
	VMOVQ AX, X12
	VPBROADCASTQ X12, %[2]s12`, scanWidth, wide)
	if t.masks > 0 {
		l.emit("VPMOVZXBD (R12), Z13")
	}
	l.line(`	MOVQ out_base+32(FP), DI
	MOVQ runs_base+0(FP), SI
	MOVQ runs_len+8(FP), R11
	TESTQ R11, R11
	JEQ done

run:
	VPBROADCASTD Run_X(SI), Y8
	VPBROADCASTD Run_Y(SI), Y9
	VBROADCASTSS Run_R(SI), Y10
	VPBROADCASTQ Run_Query(SI), %s11 // From follows Query
	MOVL Run_From(SI), AX
	XORL DX, DX
	MOVL Run_To(SI), CX
	SUBL AX, CX
	CMOVLLT DX, CX

points:
	VMOVDQU (R8)(AX*4), Y0
	VMOVDQU (R9)(AX*4), Y1
	VPSUBD Y8, Y0, Y0
	VPSUBD Y9, Y1, Y1
	VCVTDQ2PS Y0, Y0
	VCVTDQ2PS Y1, Y1
	VMULPS Y6, Y0, Y0
	VMULPS Y7, Y1, Y1
	VADDPS (R10)(AX*4), Y10, Y2
	VMULPS Y0, Y0, Y0
	VMULPS Y1, Y1, Y1
	VMULPS Y2, Y2, Y2
	VADDPS Y1, Y0, Y0
	MOVL CX, DX
	CMPL CX, R13
	CMOVLGT R13, DX`, wide)
	if t.masks > 0 {
		l.line(`	MOVL $-1, BX
	BZHIL DX, BX, BX
	KMOVB BX, K1
	VCMPPS $0x11, Y2, Y0, K1, K1
	KMOVB K1, BX
	VPADDD Z13, Z11, Z0
	VPCOMPRESSQ Z0, K1, Z0
	VMOVDQU64 Z0, (DI)`)
	} else {
		l.line(`	VCMPPS $0x11, Y2, Y0, Y0
	VMOVMSKPS Y0, BX
	BZHIL DX, BX, BX
	LEAL (BX)(BX*1), DX
	VPMOVZXBD (R12)(DX*8), Y0
	VPMOVZXBD 8(R12)(DX*8), Y1
	VPADDD Y11, Y0, Y0
	VPADDD Y11, Y1, Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)`)
	}
	l.line(`	POPCNTL BX, BX
	LEAQ (DI)(BX*8), DI
	SUBL R13, CX
	JGT longer
	ADDQ $Run__size, SI
	DECQ R11
	JNE run

done:
	SUBQ out_base+32(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+56(FP)
	VZEROUPPER
	RET

longer:
	ADDQ R13, AX
	VPADDD %[1]s12, %[1]s11, %[1]s11
	JMP points`, wide)
}

// scanNEON keeps the run in R0, the next pair in R1, the run's points in R8 to R10 and the number
// of them left in R5. V20 holds copies of Query, V21 four indices.
func scanNEON(l *listing) {
	// An entry is the bytes that VTBL picks.
	l.data("picks", compressions(4, func(entry *[16]byte, rank, lane int) {
		for i := range 4 {
			entry[4*rank+i] = byte(4*lane + i)
		}
	}))
	l.scanHeader("NEON")
	l.loadWeights()
	l.line(`	MOVD pts+24(FP), R6
	MOVD Points_X(R6), R11
	MOVD Points_Y(R6), R12
	MOVD Points_R(R6), R13
	MOVWU Points_UnitX(R6), R7
	VDUP R7, V24.S4
	MOVWU Points_UnitY(R6), R7
	VDUP R7, V25.S4
	VMOVQ $0x100000000, $0x300000002, V26
	MOVD $4, R7
	VDUP R7, V27.S4
	MOVD $picks<>(SB), R14
	MOVD $0x4332322132212110, R15 // the number of bits in each nibble
	MOVD out_base+32(FP), R1
	MOVD runs_base+0(FP), R0
	MOVD runs_len+8(FP), R3
	CBZ R3, done

run:`)
	for i, name := range []string{"X", "Y", "R", "Query", "From"} {
		l.emit("MOVW Run_%s(R0), R4", name)
		l.emit("VDUP R4, V%d.S4", 17+i)
	}
	l.line(`	VADD V26.S4, V21.S4, V21.S4
	ADD R4<<2, R11, R8
	ADD R4<<2, R12, R9
	ADD R4<<2, R13, R10
	MOVW Run_To(R0), R5
	SUB R4, R5

points:`)
	for range scanWidth / 4 {
		scanFourNEON(l)
	}
	l.line(`	BGT points
	ADD $Run__size, R0
	SUB $1, R3
	CBNZ R3, run

done:
	MOVD out_base+32(FP), R6
	SUB R6, R1
	LSR $3, R1
	MOVD R1, ret+56(FP)
	RET`)
}

func scanFourNEON(l *listing) {
	for axis := range 2 {
		l.emit("VLD1.P 16(R%d), [V%d.S4]", 8+axis, axis)
		l.emit("VSUB V%d.S4, V%d.S4, V%[2]d.S4", 17+axis, axis)
		l.unaryWord(0x4e21d800, "scvtf", axis, axis)
		l.vector(opMul, axis, axis, 24+axis)
		l.vector(opMul, axis, axis, axis)
	}
	l.emit("VLD1.P 16(R10), [V2.S4]")
	l.vector(opAdd, 2, 2, 19)
	l.vector(opMul, 2, 2, 2)
	l.vector(opAdd, 0, 0, 1)
	l.vector(opLess, 0, 0, 2)
	l.line(`	VDUP R5, V1.S4
	WORD $0x4eba3421 // cmgt v1.4s, v1.4s, v26.4s`)
	l.vector(opAnd, 0, 0, 1)
	l.conditionBits(0, "R6")
	l.line(`	ADD R6<<4, R14, R7
	VLD1 (R7), [V0.B16]
	VTBL V0.B16, [V21.B16], V0.B16
	VZIP1 V0.S4, V20.S4, V1.S4
	VZIP2 V0.S4, V20.S4, V2.S4
	VST1 [V1.S4, V2.S4], (R1)
	LSL $2, R6
	LSR R6, R15, R6
	AND $15, R6
	ADD R6<<3, R1
	VADD V27.S4, V21.S4, V21.S4
	SUBS $4, R5`)
}
