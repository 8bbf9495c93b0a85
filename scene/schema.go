package scene

import "github.com/scree2d/scree/internal/format/document"

// Schema returns the JSON Schema of scene files, for editors.
func Schema() []byte { return document.Schema[file]("Scree scene") }
