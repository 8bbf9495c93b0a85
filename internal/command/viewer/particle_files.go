package viewer

import (
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/scree2d/scree/internal/format/document"
	"github.com/scree2d/scree/internal/format/particles"
)

// particleFiles returns those that a scene names, as far as it can be read.
// A load that fails does not tell them, though one of them may be what needs mending.
func particleFiles(path string, set map[string]string) (files []string) {
	if particles.Matches(path) {
		return nil
	}
	root := documentAt(path)
	if root == nil || root.Get("particles") == nil {
		return nil
	}
	d := document.Decoder{Parameters: map[string]string{}}
	if parameters := root.Get("parameters"); parameters != nil {
		for _, p := range parameters.Items {
			d.Parameters[p.Key] = p.Text
		}
	}
	maps.Copy(d.Parameters, set)

	type source struct {
		File string `json:"file" short:""`
	}
	var sources document.Stream[source]
	d.Decode(root.Get("particles"), "particles", &sources)
	sources.Each(&d, func(s *source, _ bool) {
		d.Faults = nil // the other keys count as faults, and too many would end the list
		file := filepath.FromSlash(strings.ReplaceAll(s.File, `\`, "/"))
		if !filepath.IsAbs(file) {
			file = filepath.Join(filepath.Dir(path), file)
		}
		if s.File != "" {
			files = append(files, file)
		}
	})
	return files
}

// documentAt returns nil for a file that is not JSON or YAML.
func documentAt(path string) *document.Node {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	text, err := document.Read(file, 0)
	if err != nil {
		return nil
	}
	root, _ := document.Parse(text, path)
	return root
}
