package store

import (
	"iter"
	"math/bits"
)

// A Journal lists the indexes of what has been changed lately, so that a cache can catch up with those alone.
// It may name one many times. A reader that falls too far behind must look at everything, which by then costs
// little more. So a reader compares what it knows with the world, and no result depends on the journal.
type Journal struct {
	ring       []uint32
	start, end Cursor // the entries held come after start, up to and including end
}

// A Cursor is how far a reader has come. The zero value has read nothing.
type Cursor uint64

// Now returns the cursor of a reader that is up to date.
func (j *Journal) Now() Cursor { return j.end + 1 }

// Holds says that nothing since a cursor has been forgotten.
func (j *Journal) Holds(c Cursor) bool { return c > j.start }

// Since yields the entries from a cursor on, which the journal must hold. Those that the loop adds come too.
func (j *Journal) Since(c Cursor) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for ; c <= j.end && yield(j.ring[c&Cursor(len(j.ring)-1)]); c++ {
		}
	}
}

// Forget tells all readers that anything may have changed.
func (j *Journal) Forget() { j.start, j.end = j.end+1, j.end+1 }

// note adds an entry about one of so many things.
func (j *Journal) note(index uint32, things int) {
	if len(j.ring) <= things/2 {
		ring := make([]uint32, max(16, 1<<bits.Len(uint(things/2))))
		for c := j.start + 1; c <= j.end; c++ {
			ring[c&Cursor(len(ring)-1)] = j.ring[c&Cursor(len(j.ring)-1)]
		}
		j.ring = ring
	}
	j.end++
	j.ring[j.end&Cursor(len(j.ring)-1)] = index
	j.start += Cursor(Bit(j.end-j.start > Cursor(len(j.ring))))
}
