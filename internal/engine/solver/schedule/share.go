package schedule

import "sync/atomic"

// A Job is numbered parts that may run in any order, or at once.
type Job interface{ Do(part int) }

// An errand is the job that idle workers are asked to help with.
type errand struct {
	taken         atomic.Bool
	job           Job
	open, pending atomic.Int32 // parts that are not claimed, and not done
}

// Share does all parts of a job, within a tile's turn. Workers that have no tile to take help.
func (s *Schedule) Share(job Job, parts int) {
	e := &s.errand
	if !e.taken.CompareAndSwap(false, true) {
		for part := range parts {
			job.Do(part)
		}
		return
	}
	e.job = job
	e.pending.Store(int32(parts))
	e.open.Store(int32(parts))
	s.bell.Ring()
	s.help()
	s.bell.Await(func() bool { return e.pending.Load() == 0 })
	e.taken.Store(false)
}

func (s *Schedule) help() {
	e := &s.errand
	for open := e.open.Load(); open > 0; open = e.open.Load() {
		if !e.open.CompareAndSwap(open, open-1) {
			continue
		}
		if e.job.Do(int(open - 1)); e.pending.Add(-1) == 0 {
			s.bell.Ring()
		}
	}
}
