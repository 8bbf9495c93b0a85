package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/document"
	"github.com/scree2d/scree/scene"
)

func examplesCommand() *cobra.Command {
	var out string
	c := &cobra.Command{
		Use:       "examples [NAME]",
		Short:     "List the built-in scenes, or write one out to edit",
		Example:   "  scree examples\n  scree examples hopper --out mine.yaml",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: exampleNames(),
		RunE: func(c *cobra.Command, args []string) error {
			text, err := exampleText(args)
			if err != nil {
				return err
			}
			write := func(w io.Writer) error {
				_, err := io.WriteString(w, text)
				return err
			}
			if out == "" {
				return write(c.OutOrStdout())
			}
			if info, err := os.Stat(out); err == nil && info.Mode().IsRegular() && !atomicfile.IsStream(out) {
				return fmt.Errorf("%s is there already; remove it, or name another file", out)
			}
			return atomicfile.Write(out, write)
		},
	}
	c.Flags().StringVar(&out, "out", "", "write to a new `file` instead of standard output")
	return c
}

// exampleText returns the named scene, or with no name the list of all.
func exampleText(args []string) (string, error) {
	if len(args) == 0 {
		var list strings.Builder
		for _, example := range scene.Examples() {
			fmt.Fprintf(&list, "%-16s %s\n", example.Name, example.Summary)
		}
		return list.String(), nil
	}
	i := slices.Index(exampleNames(), args[0])
	if i < 0 {
		return "", fmt.Errorf("there is no built-in scene %q%s", args[0], document.Suggest(args[0], exampleNames()))
	}
	return scene.Examples()[i].Text, nil
}

func exampleNames() (names []string) {
	for _, example := range scene.Examples() {
		names = append(names, example.Name)
	}
	return names
}
