package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/scene"
	"github.com/scree2d/scree/systems"
)

const maxWorkers = 4096

// sceneFlags are those of every command that loads a scene.
type sceneFlags struct {
	scene.Options
	set  []string
	seed uint64
}

// add gives a command the flags, and a scene as its one argument.
func (s *sceneFlags) add(c *cobra.Command) {
	f := c.Flags()
	f.StringArrayVar(&s.set, "set", nil, "give a parameter of the scene a value, as `name=value`; may be repeated")
	f.Uint64Var(&s.seed, "seed", 0, "seed of fills and emitters (default: the scene's)")
	f.IntVar(&s.Workers, "workers", 0, "threads that step (default: one for each core)")
	f.StringVar(&s.Kernel, "kernel", "", "instruction set: "+strings.Join(systems.Kernels(), ", ")+" (default: the best)")
	f.Float64Var(&s.Radius, "radius", 0, "for a particle file: the radius in metres of particles that have none")
	f.IntVar(&s.Frame, "frame", 0, "for a particle file: the frame to read, from 1 (default: the last)")
	f.StringVar(&s.Decimal, "decimal", "", "for a particle file: the decimal `mark`, . or ,")
	f.StringVar(&s.AtomStyle, "atom-style", "", "for a LAMMPS data file: its atom `style`, such as sphere (default: the one it names)")
	offer(c, "kernel", systems.Kernels()...)
	c.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one scene, not %d: a file, or one from 'scree examples'", len(args))
		}
		return nil
	}
	c.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return slices.DeleteFunc(exampleNames(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
	}
}

// options returns what the flags ask for.
func (s *sceneFlags) options(c *cobra.Command) (scene.Options, error) {
	o := s.Options
	o.Set = map[string]string{}
	for _, setting := range s.set {
		name, value, _ := strings.Cut(setting, "=")
		if name, value = strings.TrimSpace(name), strings.TrimSpace(value); name == "" || value == "" {
			return o, fmt.Errorf("%w: --set takes name=value, not %q", errUsage, setting)
		}
		o.Set[name] = value
	}
	if c.Flags().Changed("seed") {
		o.Seed = ecs.Some(s.seed)
	}
	switch {
	case o.Workers < 0 || o.Workers > maxWorkers:
		return o, fmt.Errorf("%w: --workers must be from 0 to %d", errUsage, maxWorkers)
	case !slices.Contains([]string{"", "scalar", "avx2", "avx512", "neon"}, o.Kernel):
		return o, fmt.Errorf("%w: --kernel must be scalar, avx2, avx512 or neon", errUsage)
	case o.Frame < 0 || !(o.Radius >= 0) || math.IsInf(o.Radius, 0):
		return o, fmt.Errorf("%w: --frame and --radius must be above 0", errUsage)
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return o, fmt.Errorf("%w: --decimal must be . or a comma", errUsage)
	}
	return o, nil
}

// offer has the shell complete a flag with some words.
func offer(c *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}
