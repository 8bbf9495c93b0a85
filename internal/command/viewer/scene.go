package viewer

import (
	"fmt"
	"path/filepath"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/command/capture"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/scene"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// A Scene is what to show.
type Scene struct {
	Title    string
	Identity string // by which a tab knows that its camera was set for another scene
	File     string // watched even while it does not load; empty for none
	Load     func() (Run, error)
	Named    func() []string // the other files to watch, when it does not load
	Paused   bool            // at the start
}

// A Run is a loaded scene. One goroutine uses it at a time.
type Run interface {
	// Sim returns what steps it, which the viewer closes.
	Sim() *systems.Sim
	// Dt returns its time step, in seconds.
	Dt() float64
	// Files returns those that it was read from. Saving one loads the scene again.
	Files() []string
	// Capture fills a frame.
	Capture(f *frame.Frame, detail capture.Detail)
	// Roles returns the role of each body of the frame just filled, in the memory of dst.
	Roles(dst []capture.Role) []capture.Role
	// Entity returns the body that had an ID in the last frame.
	Entity(id int64) (ecs.Entity, bool)
}

// SceneAt returns the scene that [scene.Load] finds at a path.
func SceneAt(path string, options scene.Options) Scene {
	whole, err := filepath.Abs(path)
	if err != nil {
		whole = path
	}
	return Scene{
		Title: filepath.Base(path), Identity: fmt.Sprintln(whole, options.Set, options.Frame), File: path,
		Load:  func() (Run, error) { return loadRun(path, options) },
		Named: func() []string { return particleFiles(path, options.Set) },
	}
}

type sceneRun struct {
	*capture.Camera
	scene *scene.Scene
}

func loadRun(path string, options scene.Options) (Run, error) {
	s, err := scene.Load(path, options)
	if err != nil {
		return nil, err
	}
	camera, err := capture.New(s.Sim, s.Materials())
	if err != nil {
		s.Sim.Close()
		return nil, err
	}
	return sceneRun{camera, s}, nil
}

func (r sceneRun) Sim() *systems.Sim { return r.scene.Sim }
func (r sceneRun) Dt() float64       { return r.scene.Dt }
func (r sceneRun) Files() []string   { return r.scene.Files }

func (r sceneRun) Capture(f *frame.Frame, detail capture.Detail) {
	r.Take(f, detail)
	if view := r.scene.View(); view != (spatial.Rect{}) && f.Periodic == [2]bool{} {
		f.Min, f.Max = view.Min, view.Max
	}
}
