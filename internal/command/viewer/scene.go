package viewer

import (
	"context"
	"maps"
	"os"
	"time"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/systems"
)

// A Scene is what to show.
type Scene struct {
	Title  string
	File   string // watched even while it does not load; empty for none
	Load   func() (Run, error)
	Paused bool // at the start
}

// A Run is a loaded scene. One goroutine uses it at a time.
type Run interface {
	// Sim returns what steps it, which the viewer closes.
	Sim() *systems.Sim
	// Dt returns its time step, in seconds.
	Dt() float64
	// Files returns those that it was read from. Saving one loads the scene again.
	Files() []string
	// Capture fills a frame, with the stresses and the contacts if they are asked for.
	Capture(f *frame.Frame, stress, contacts bool)
	// ID returns the ID that a body has in frames.
	ID(e ecs.Entity) int64
}

const watchInterval = 200 * time.Millisecond

// A stamp tells one saving of a file from another. It is zero for a file that is not there.
type stamp struct{ modified, size int64 }

func stampOf(file string) stamp {
	info, err := os.Stat(file)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// stamps returns those of the scene's files as they are now, and whether they are as they were loaded.
func (s *session) stamps() (now map[string]stamp, same bool) {
	s.loading.Lock()
	defer s.loading.Unlock()
	now = map[string]stamp{}
	for file := range s.loaded {
		now[file] = stampOf(file)
	}
	return now, maps.Equal(now, s.loaded)
}

// watch loads the scene again once a file has changed and then been still for an interval.
// It polls, since editors save in many ways and network drives send no notice.
func (s *session) watch(ctx context.Context) {
	var before map[string]stamp
	for sleep(ctx, watchInterval) {
		now, same := s.stamps()
		if !same && maps.Equal(now, before) {
			s.reload()
		}
		before = now
	}
}

// load notes the files' stamps first, so that a save in the meantime is not missed.
func (s *session) load() (Run, error) {
	for file := range s.loaded {
		s.loaded[file] = stampOf(file)
	}
	run, err := s.scene.Load()
	if err != nil {
		return nil, err
	}
	for _, file := range run.Files() {
		if _, known := s.loaded[file]; !known {
			s.loaded[file] = stampOf(file)
		}
	}
	return run, nil
}

// reload starts the scene afresh. If it does not load, the old run stays, under the error.
func (s *session) reload() {
	s.loading.Lock()
	defer s.loading.Unlock()
	run, err := s.load()
	s.update(func() {
		switch {
		case err != nil:
			s.problem = err.Error()
		case s.closed:
			run.Sim().Close()
		default:
			if s.run != nil {
				s.run.Sim().Close()
			}
			s.run, s.problem = run, ""
			s.generation++
		}
	})
}
