package viewer

import (
	"context"
	"maps"
	"os"
	"time"
)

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
			s.reload(bySaving)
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
		for _, file := range s.scene.Named() {
			if _, known := s.loaded[file]; !known {
				s.loaded[file] = stamp{} // it may have been half written, so it is tried once more
			}
		}
		return nil, err
	}
	stamps := map[string]stamp{s.scene.File: s.loaded[s.scene.File]}
	for _, file := range run.Files() {
		before, known := s.loaded[file]
		if !known {
			before = stampOf(file)
		}
		stamps[file] = before
	}
	s.loaded = stamps
	return run, nil
}

// A cause is why a scene is loaded.
type cause int

const (
	bySaving cause = iota
	byReset
)

// reload starts the scene afresh. If it does not load, the old run stays, under the error.
func (s *session) reload(why cause) {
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
			if why == byReset {
				s.resets++
			}
		}
	})
}
