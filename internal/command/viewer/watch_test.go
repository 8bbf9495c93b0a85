package viewer

import (
	"os"
	"path/filepath"
	"testing"
)

func TestParticleFileThatFailedToLoadIsWatched(t *testing.T) {
	for name, c := range map[string]struct{ scene, grains string }{
		"bad row":   {"particles: [{file: grains.csv, offset: [1, 1]}]", "x,y,radius\n0,zero,1\n"},
		"bad file":  {"particles: [grains.csv]", "x,y\n0,0\n"},
		"missing":   {"particles: [grains.csv]", ""},
		"parameter": {"parameters: {from: grains.csv}\nparticles: [{file: $from}]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := writeScene(t, c.scene)
			grains := filepath.Join(filepath.Dir(s.File), "grains.csv")
			if c.grains != "" {
				must(t, os.WriteFile(grains, []byte(c.grains), 0o600))
			}
			host, _ := serve(t, 0, s)
			tab := dial(t, host)
			tab.until(func(h header) bool { return h.Problem != "" })
			must(t, os.WriteFile(grains, []byte("x,y,radius\n0,0,1\n3,0,1\n"), 0o600))
			tab.until(func(h header) bool { return h.Problem == "" && h.Bodies == 2 })
		})
	}
}

func TestFileThatIsNoLongerNamedIsNotWatched(t *testing.T) {
	scene := writeScene(t, "particles: [grains.csv]")
	s := newSession(scene)
	defer s.close()
	must(t, os.WriteFile(scene.File, []byte(sceneHead), 0o600))
	s.reload(bySaving)
	must(t, os.WriteFile(filepath.Join(filepath.Dir(scene.File), "grains.csv"), []byte("x"), 0o600))
	if _, same := s.stamps(); !same {
		t.Error("saving it would start the run afresh")
	}
}
