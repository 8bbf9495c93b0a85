//go:build !purego

#include "textflag.h"

// func each(table unsafe.Pointer, size uintptr, indices []int32)
TEXT ·each(SB), NOSPLIT, $0-40
	MOVQ table+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ indices_base+16(FP), SI
	MOVQ indices_len+24(FP), CX
	LEAQ (SI)(CX*4), SI
	NEGQ CX

next:
	MOVLQSX    (SI)(CX*4), AX
	IMULQ      DX, AX
	PREFETCHT0 (DI)(AX*1)
	INCQ       CX
	JNE        next
	RET

// func every(first unsafe.Pointer, stride, count uintptr)
TEXT ·every(SB), NOSPLIT, $0-24
	MOVQ first+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ count+16(FP), CX

next:
	PREFETCHT0 (DI)
	ADDQ       DX, DI
	DECQ       CX
	JNE        next
	RET
