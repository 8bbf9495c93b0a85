package scene

import (
	"embed"
	"strings"
)

//go:embed examples/*.yaml
var examples embed.FS

// An Example is a built-in scene.
type Example struct {
	Name    string // for [Load]
	Summary string
	Text    string // YAML
}

// Examples returns the built-in scenes, in order of name.
func Examples() (all []Example) {
	entries, _ := examples.ReadDir("examples") // embedded files cannot fail
	for _, entry := range entries {
		text, _ := examples.ReadFile("examples/" + entry.Name())
		summary, _, _ := strings.Cut(string(text), "\n")
		all = append(all, Example{strings.TrimSuffix(entry.Name(), ".yaml"), strings.Trim(summary, "# \r"), string(text)})
	}
	return all
}
