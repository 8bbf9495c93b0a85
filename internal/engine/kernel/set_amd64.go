//go:build !purego

package kernel

import "github.com/klauspost/cpuid/v2"

func vectorSets() []Set {
	switch {
	case !cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX2, cpuid.BMI2, cpuid.POPCNT):
		return nil
	case !cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512DQ, cpuid.AVX512VL):
		return []Set{AVX2}
	}
	return []Set{AVX2, AVX512}
}

// wideGains says that the processor is Intel's Ice Lake, AMD's Zen 4 or later, which are the first of theirs with VBMI2.
func wideGains() bool { return cpuid.CPU.Supports(cpuid.AVX512VBMI2) }
