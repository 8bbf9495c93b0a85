package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/command/capture"
	"github.com/scree2d/scree/internal/command/viewer"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/internal/format/label"
	"github.com/scree2d/scree/scene"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func viewCommand() *cobra.Command {
	var (
		flags  sceneFlags
		port   int
		paused bool
	)
	c := &cobra.Command{
		Use:     "view SCENE",
		Short:   "Watch a scene, and play with it, in a browser",
		Example: "  scree view hopper\n  scree view mine.yaml --paused --port 8000",
		RunE: func(c *cobra.Command, args []string) error {
			options, err := flags.options(c)
			if err != nil {
				return err
			}
			if port < 0 || port > math.MaxUint16 {
				return fmt.Errorf("%w: --port must be from 0 to %d", errUsage, math.MaxUint16)
			}
			return serveView(c, port, viewer.Scene{
				Title: filepath.Base(args[0]), File: args[0], Paused: paused,
				Load: func() (viewer.Run, error) { return loadLiveRun(args[0], options) },
			})
		},
	}
	flags.add(c)
	c.Flags().IntVar(&port, "port", 0, "port on 127.0.0.1 (default: any that is free)")
	c.Flags().BoolVar(&paused, "paused", false, "wait before the first step")
	return c
}

func serveView(c *cobra.Command, port int, s viewer.Scene) error {
	// A file's errors go to the page until it is mended. With no file there is nothing to mend.
	if info, err := os.Stat(s.File); err != nil || info.IsDir() {
		run, err := s.Load()
		if err != nil {
			return err
		}
		run.Sim().Close()
	}
	listener, err := viewer.Listen(c.Context(), port)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if _, err := fmt.Fprintf(c.OutOrStdout(), "Open http://%s/ in a browser. Ctrl-C stops.\n", listener.Addr()); err != nil {
		return err
	}
	return viewer.Serve(c.Context(), listener, s)
}

// A liveRun is a scene as the viewer wants it.
type liveRun struct {
	scene  *scene.Scene
	camera *capture.Camera
	labels label.Labels
}

func loadLiveRun(path string, options scene.Options) (viewer.Run, error) {
	s, err := scene.Load(path, options)
	if err != nil {
		return nil, err
	}
	r := liveRun{scene: s}
	if r.labels, err = label.Of(s.Sim.World()); err == nil {
		r.camera, err = capture.New(s.Sim, s.Materials())
	}
	if err != nil {
		s.Sim.Close()
		return nil, err
	}
	return r, nil
}

func (r liveRun) Sim() *systems.Sim { return r.scene.Sim }
func (r liveRun) Dt() float64       { return r.scene.Dt }
func (r liveRun) Files() []string   { return r.scene.Files }

func (r liveRun) ID(e ecs.Entity) int64 {
	id, _ := r.labels.ID.Get(r.scene.Sim.World(), e)
	return id
}

func (r liveRun) Capture(f *frame.Frame, stress, contacts bool) {
	r.camera.Take(f, capture.Detail{Stress: stress, Contacts: contacts})
	if view := r.scene.View(); view != (spatial.Rect{}) && f.Periodic == [2]bool{} {
		f.Min, f.Max = view.Min, view.Max
	}
}
