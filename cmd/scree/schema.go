package main

import (
	"github.com/spf13/cobra"

	"github.com/scree2d/scree/scene"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of scenes, for editors",
		Example: "  scree schema > scene.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			_, err := c.OutOrStdout().Write(scene.Schema())
			return err
		},
	}
}
