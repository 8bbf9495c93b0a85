package main

// The model is a rough Zen 3. It only ranks schedules, so it cannot change a result.
const (
	dispatchWidth = 6  // instructions a cycle
	queueLength   = 64 // vector instructions that can wait for their operands
	memoryLatency = 8  // cycles
)

type unit uint8

const (
	adder unit = iota
	multiplier
	divider
	shuffler
	logic
	loader
	storer
	units
)

type timing struct {
	unit    unit
	latency int // cycles until the result is ready
	busy    int // cycles for which it occupies a pipe
}

func timingOf(o op) timing {
	switch o {
	case opAdd, opSub:
		return timing{adder, 3, 1}
	case opMul:
		return timing{multiplier, 3, 1}
	case opDiv:
		return timing{divider, 11, 4}
	case opSqrt:
		return timing{divider, 15, 5}
	case opMin, opMax, opLess, opLessEq, opEqual, opSelect:
		return timing{multiplier, 2, 1}
	case opZipLow32, opZipHigh32, opZipLow64, opZipHigh64:
		return timing{shuffler, 1, 1}
	case opEvenParts, opOddParts:
		return timing{shuffler, 3, 1}
	case opGetTwin:
		return timing{loader, memoryLatency + 1, 1}
	case opGetRow:
		return timing{loader, memoryLatency + 1, 2}
	case opReload, opSplat:
		return timing{loader, 1, 1}
	case opPutRow:
		return timing{storer, 1, 2}
	case opStore, opSave, opMark:
		return timing{storer, 1, 1}
	default:
		return timing{logic, 1, 1}
	}
}

// cycles estimates how long an out-of-order processor takes to run code a few times over.
func cycles(t target, code []instruction) float64 {
	pipes := [units]uint8{adder: 2, multiplier: 2, divider: 1, shuffler: 2, logic: 4, loader: 2, storer: 1}
	var used [][units]uint8 // pipes, in each cycle
	var started []int       // instructions, in each cycle
	ready := map[operand]int{}
	var cycle, slots, waiting, end int
	reach := func(c int) {
		for len(used) <= c {
			used, started = append(used, [units]uint8{}), append(started, 0)
		}
	}
	const rounds = 3
	for range rounds {
		for _, in := range code {
			slots++
			switch in.op {
			case opGetRow, opPutRow:
				slots += t.width/2 - 1 // each 16 bytes take an index and a move
			case opGetTwin:
				slots += 3
			}
			for slots > dispatchWidth || waiting >= queueLength {
				cycle++
				reach(cycle)
				slots, waiting = max(slots-dispatchWidth, 0), waiting-started[cycle]
			}
			start := cycle + 1
			for _, arg := range in.args {
				start = max(start, ready[arg])
			}
			cost := timingOf(in.op)
			for reach(start + cost.busy); used[start][cost.unit] >= pipes[cost.unit]; reach(start + cost.busy) {
				start++
			}
			for c := range cost.busy {
				used[start+c][cost.unit]++
			}
			started[start]++
			waiting++
			ready[in.dst] = start + cost.latency
			if in.dst.in == inFrame {
				ready[in.dst] += memoryLatency
			}
			end = max(end, start+cost.latency)
		}
	}
	// An instruction saved is worth a little even where the model sees no gain.
	return float64(end)/rounds + float64(len(code))/8
}
