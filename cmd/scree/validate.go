package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scree2d/scree/internal/command/validate"
)

func validateCommand() *cobra.Command {
	var options validate.Options
	var format, plots string
	c := &cobra.Command{
		Use:     "validate [CASE | GROUP]...",
		Short:   "Measure cases whose answers are known, and exit 1 on a miss",
		Long:    "Measure cases whose answers are known, and exit 1 on a miss. With no names, all run.\n" + caseList(),
		Example: "  scree validate --short\n  scree validate gas hopper --plots plots\n  scree validate forces --format json",
		RunE: func(c *cobra.Command, names []string) error {
			write, known := map[string]func(validate.Report, io.Writer) error{
				"text": validate.Report.WriteText, "markdown": validate.Report.WriteMarkdown, "json": validate.Report.WriteJSON,
			}[format]
			if !known {
				return fmt.Errorf("%w: --format is text, markdown or json, not %q", errUsage, format)
			}
			cases, err := validate.Select(names...)
			if err != nil {
				return fmt.Errorf("%w: %w", errUsage, err)
			}
			if plots != "" {
				if err := os.MkdirAll(plots, 0o750); err != nil {
					return fmt.Errorf("--plots: %w", err)
				}
			}
			report, err := validate.Run(c.Context(), cases, options)
			if err != nil {
				return err
			}
			if err := write(report, c.OutOrStdout()); err != nil {
				return err
			}
			if plots != "" {
				if err := report.WritePlots(plots); err != nil {
					return err
				}
			}
			if misses := report.Misses(); misses > 0 {
				return fmt.Errorf("validation failed: %d missed", misses)
			}
			return nil
		},
	}
	c.Flags().BoolVar(&options.Short, "short", false, "use fewer bodies and runs, at the same tolerances")
	c.Flags().Uint64Var(&options.Seed, "seed", 1, "seed of the gases and grains")
	c.Flags().StringVar(&format, "format", "text", "text, markdown or json")
	c.Flags().StringVar(&plots, "plots", "", "write the plots as PNG files into this `directory`")
	return c
}

func caseList() string {
	var list strings.Builder
	group := ""
	for _, c := range validate.Cases() {
		if c.Group != group {
			group = c.Group
			fmt.Fprintf(&list, "\n%s\n", group)
		}
		fmt.Fprintf(&list, "  %-14s %s\n", c.Name, c.Title)
	}
	return list.String()
}
