package main

import (
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/scree2d/scree/internal/command/viewer"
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
			s := viewer.SceneAt(args[0], options)
			s.Paused = paused
			return serveView(c, port, s)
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
	if _, err := fmt.Fprintf(c.OutOrStdout(), "Open http://%s/ in a browser; the run waits for it. Ctrl-C stops.\n", listener.Addr()); err != nil {
		return err
	}
	return viewer.Serve(c.Context(), listener, s)
}
