// Package kernel holds the step's inner loops, which work on batches of [Lanes] contacts or bodies.
//
// Each is written once, for one lane, in a formula_*.go file. Those files have the build tag
// "formulas" and are not part of the engine: go generate compiles them to plain Go, AVX2, AVX-512
// and NEON, which give the same bits but for the sign and payload of a NaN. The function
//
//	//scree:kernel
//	func solveDiscs(c *DiscBatch, i int, p *Pass)
//
// becomes the method Set.SolveDiscs(batches []DiscBatch, p *Pass).
//
// # The language
//
// Formulas are a part of Go. Values are float32, bool, constants, and structs, arrays and pointers
// made of those. There are + - * /, comparisons, && || !, declarations, assignments, if, and loops
// over a constant range, which are unrolled. Both arms of an if are computed and the results selected, unless its condition is constant.
// Calls to functions and methods of formula files are inlined, so a constant argument specialises
// them. The built-in functions are in formula_lanes.go. Arithmetic is never fused or reordered.
//
//	c.X[i]                read or write a lane of a Floats, at any depth in the batch
//	p.H, c.H              read a float32 that all lanes share
//	p.Bodies[c.A[i]]      gather or scatter records by an Ints
//	p.Bodies[c.First+int32(i)]  the same for consecutive records
//	mark(&c.Hits, i, on)  write bit i of a uint32
//
// A record's size is a multiple of 16 bytes, and a scatter writes whole 16-byte parts of it.
// All gathers come before the first scatter. A scatter or a return cannot depend on a run-time
// condition.
//
// # Batches
//
// A batch has a field Count int32, the number of lanes in use. One with none is skipped. Vector
// code may compute the spare lanes too and checks no index, so they must point at records that
// exist and that do not matter. Indices are below 2³⁰. No lane in use may touch a record that
// another lane writes. Marks are overwritten, and have no bit set at or above Count.
//
// A formula is one long chain, so vector code gains by working on two full batches at once. If it writes records it does
// so only where the second has a field Apart bool that is true: the same rule then holds for the lanes of both together.
package kernel

//go:generate go run ../../generate/kernelgen
