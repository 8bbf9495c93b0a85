package viewer

import (
	"context"
	"sync"
	"time"
)

// A session is the one run that all tabs show.
type session struct {
	scene Scene

	loading sync.Mutex       // keeps loads in order, without holding up the run
	loaded  map[string]stamp // of each file, when it was last read

	mu         sync.Mutex
	run        Run  // nil until the scene has loaded
	generation int  // counts the loads
	resets     int  // counts those that the Reset button asked for
	seen       bool // a tab has drawn a frame; until then the run waits
	playing    bool
	closed     bool
	problem    string
	changed    chan struct{} // closed and replaced at each change
}

func newSession(scene Scene) *session {
	s := &session{scene: scene, loaded: map[string]stamp{scene.File: {}}, playing: !scene.Paused, changed: make(chan struct{})}
	s.reload(bySaving)
	return s
}

// update makes a change under the lock, and tells all who wait for one.
func (s *session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *session) close() {
	s.update(func() {
		if s.run != nil {
			s.run.Sim().Close()
		}
		s.run, s.closed = nil, true
	})
}

// step takes one step, under the lock. One that fails pauses the run.
func (s *session) step() {
	if s.run == nil {
		return
	}
	if err := s.run.Sim().Step(s.run.Dt()); err != nil {
		s.playing, s.problem = false, err.Error()
	}
}

// play steps in real time, or as fast as it can if that is slower.
func (s *session) play(ctx context.Context) {
	const (
		catchUp     = 50 * time.Millisecond // older arrears are forgiven
		longestWait = time.Second
	)
	due := time.Now()
	for sleep(ctx, time.Until(due)) {
		s.mu.Lock()
		idle, changed := !s.seen || !s.playing || s.run == nil, s.changed
		s.mu.Unlock()
		if idle {
			wait(ctx, changed)
			due = time.Now()
			continue
		}
		s.update(func() {
			if s.playing && s.run != nil {
				s.step()
				due = due.Add(time.Duration(min(s.run.Dt(), longestWait.Seconds()) * float64(time.Second)))
			}
		})
		if time.Since(due) > catchUp {
			due = time.Now()
		}
	}
}

// wait waits for a signal, and reports whether ctx goes on.
func wait[T any](ctx context.Context, signal <-chan T) bool {
	select {
	case <-ctx.Done():
	case <-signal:
	}
	return ctx.Err() == nil
}

func sleep(ctx context.Context, d time.Duration) bool { return wait(ctx, time.After(d)) }
