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

// func all(table unsafe.Pointer, size uintptr)
TEXT ·all(SB), NOSPLIT, $0-16
	MOVD table+0(FP), R0
	MOVD size+8(FP), R1

next:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	SUBS $64, R1
	BGT  next
	RET
