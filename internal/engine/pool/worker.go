package pool

import "time"

// A worker that loses its core in the middle of a task holds up all the others, so one that
// finds itself sharing a core stands aside: briefly at first, and longer while that goes on.
// It puts up with losing a third of its time, as on a busy host, since it then still does more good than harm.
const (
	evicted                   = time.Millisecond     // so long a gap in its own running
	patience                  = 8 * time.Millisecond // how much more than that third it may lose
	shortestRest, longestRest = 4 * time.Millisecond, 512 * time.Millisecond
	forgiven                  = 100 * time.Millisecond // so long without one
	glance                    = 1 << 10                // looks for work between looks at the clock
)

// A worker is a goroutine of a pool, other than the caller's.
type worker struct {
	*Pool
	id         int
	lost, rest time.Duration
	returned   time.Time // from its last rest
	alarm      *time.Timer
}

func (w *worker) serve() {
	defer w.alarm.Stop()
	for open := true; open; {
		if w.spin() {
			open = w.park()
		} else {
			open = w.standAside()
		}
	}
}

// spin works until it has long found nothing to do. It returns false if it loses its core too often.
func (w *worker) spin() bool {
	for idle := 0; idle < spins; idle += glance {
		start, worked := time.Now(), false
		for i := 0; i < glance && !worked; i++ {
			worked = w.drain(w.id)
		}
		if worked {
			idle = 0
		} else if !w.bears(time.Since(start)) {
			return false
		}
	}
	return true
}

// bears takes the time of something that should have been brief, and says whether the worker's losses are still bearable.
func (w *worker) bears(took time.Duration) bool {
	if took < evicted {
		w.lost = max(w.lost-took/2, 0)
		return true
	}
	w.lost = min(w.lost+min(took, patience/2), patience)
	return w.lost < patience
}

// park waits for a call. Like standAside, it returns false once the pool is closed.
func (w *worker) park() bool {
	w.parked.Add(1)
	select {
	case called := <-w.wake:
		return w.bears(time.Since(called)) || w.standAside()
	case <-w.closed:
		return false
	}
}

func (w *worker) standAside() bool {
	if w.rest = min(2*w.rest, longestRest); time.Since(w.returned) > forgiven {
		w.rest = shortestRest
	}
	w.alarm.Reset(w.rest)
	select {
	case w.returned = <-w.alarm.C:
		return true
	case <-w.closed:
		return false
	}
}
