// Package allocation lets a test show that code allocates nothing.
//
// [testing.AllocsPerRun] counts what the whole process allocates, and that includes the
// runtime's own bookkeeping, which grows whenever the scheduler happens to put a goroutine
// to sleep. This package reads the memory profile instead, which says who asked.
package allocation

import (
	"reflect"
	"runtime"
	"strings"
)

// Count calls f once to warm up, and returns how often it allocates in all of the given
// number of further calls, on any goroutine. Tiny objects that share a block count as one.
func Count(calls int, f func()) int {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	f()
	before := profiled()
	runtime.MemProfileRate = 1
	for range calls {
		f()
	}
	return profiled() - before
}

// profiled returns the number of allocations in the memory profile that the program asked for.
func profiled() (total int) {
	runtime.GC() // publishes the profile
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, complete = runtime.MemProfile(records, true)
	}
	self := runtime.FuncForPC(reflect.ValueOf(profiled).Pointer()).Name()
	for i := range records[:n] {
		if askedFor(records[i].Stack(), self) {
			total += int(records[i].AllocObjects)
		}
	}
	return total
}

// askedFor reports whether a stack is neither the runtime's bookkeeping nor that of the function named self.
func askedFor(stack []uintptr, self string) (asked bool) {
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); frame.Function {
		case self, "runtime.acquireSudog", "runtime.(*timers).addHeap": // the lists of sleepers, and of alarms
			return false
		}
		asked = asked || !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/")
	}
	return asked
}
