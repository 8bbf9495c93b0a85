//go:build !purego

#include "textflag.h"

// func each(table unsafe.Pointer, size uintptr, indices []int32)
TEXT ·each(SB), NOSPLIT, $0-40
	MOVD table+0(FP), R0
	MOVD size+8(FP), R1
	MOVD indices_base+16(FP), R2
	MOVD indices_len+24(FP), R3

next:
	MOVW.P 4(R2), R4
	MADD   R1, R0, R4, R4
	PRFM   (R4), PLDL1KEEP
	SUB    $1, R3
	CBNZ   R3, next
	RET

// func every(first unsafe.Pointer, stride, count uintptr)
TEXT ·every(SB), NOSPLIT, $0-24
	MOVD first+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD count+16(FP), R2

next:
	PRFM (R0), PLDL1KEEP
	ADD  R1, R0
	SUB  $1, R2
	CBNZ R2, next
	RET
