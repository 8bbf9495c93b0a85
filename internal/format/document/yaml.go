package document

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxSwelling is how many nodes aliases may add to those that the text could hold.
const maxSwelling = 1 << 19

func parseYAML(text string) (*Node, error) {
	if len(text) > MaxYAML {
		return nil, &Fault{Message: fmt.Sprintf("a YAML file may hold %d MiB; use JSON, a fill or a particle file", MaxYAML>>20)}
	}
	text = regexp.MustCompile(`(?m)^[ \t\x{a0}]+\r?$|^%YAML 1\.2\b`).ReplaceAllString(text, "")
	text = regexp.MustCompile(`(?m)(^|[:,-])[ \x{a0}]+`).ReplaceAllStringFunc(text, func(gap string) string {
		return strings.ReplaceAll(gap, "\u00a0", " ") // as pasted from a web page
	})
	root, e := Node{}, expander{room: min(MaxNodes, len(text)+maxSwelling)}
	for in := yaml.NewDecoder(strings.NewReader(text)); e.fault == nil; {
		var doc yaml.Node
		if err := in.Decode(&doc); errors.Is(err, io.EOF) {
			return &root, nil
		} else if err != nil {
			return nil, yamlFault(text)
		}
		for _, content := range doc.Content {
			if n := e.expand(content, 0); root.Kind == Null {
				root = n
			} else if n.Kind != Null {
				e.fail(content, "a second document starts here; keep one in a file")
			}
		}
	}
	return nil, e.fault
}

// yamlFault names the first line by which the text has its fault. The parser's own line is near the start of
// the enclosing list or map, and its next major version, which knows better, refuses scenes that this one reads.
func yamlFault(text string) *Fault {
	lines := strings.SplitAfter(text, "\n")
	whole := syntaxError(text)
	at := sort.Search(len(lines)-1, func(i int) bool { return syntaxError(strings.Join(lines[:i+1], "")) == whole })
	f := &Fault{at + 1, regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(whole, "")}
	if strings.HasPrefix(strings.TrimLeft(lines[at], " "), "\t") {
		f.Message += "; indent with spaces, not tabs"
	} else {
		f.Message += "; check the indentation, colons, commas, brackets and quotes here and just above"
	}
	return f
}

// syntaxError puts a line in front, since the parser words a fault in something that opens on its first line by where the text ends.
func syntaxError(text string) string {
	for in := yaml.NewDecoder(strings.NewReader("\n" + text)); ; {
		if err := in.Decode(new(yaml.Node)); err != nil {
			return err.Error()
		}
	}
}

// An expander copies a YAML tree, with its aliases and merges written out.
type expander struct {
	room  int
	fault *Fault
}

func (e *expander) fail(at *yaml.Node, message string) {
	if e.fault == nil {
		e.fault = &Fault{at.Line, message}
	}
}

func (e *expander) expand(y *yaml.Node, depth int) Node {
	n := Node{Line: int32(y.Line)}
	switch e.room--; {
	case e.fault != nil:
	case e.room < 0:
		e.fail(y, "there are too many values once aliases are written out; use a fill")
	case depth > MaxDepth:
		e.fail(y, fmt.Sprintf("values are nested more than %d deep, or an alias holds itself", MaxDepth))
	case y.Kind == yaml.AliasNode:
		return e.expand(y.Alias, depth+1)
	case y.Kind == yaml.SequenceNode:
		n.Kind = List
		for _, item := range y.Content {
			n.Items = append(n.Items, e.expand(item, depth+1))
		}
	case y.Kind == yaml.MappingNode:
		n.Kind, n.Items = Map, e.entries(y, depth)
	case y.Tag != "!!null":
		n.Kind, n.Text = Scalar, y.Value
	default:
		n.Text = y.Value // which tells null from nothing at all
	}
	return n
}

func (e *expander) entries(y *yaml.Node, depth int) (items []Node) {
	var merged []Node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, item := y.Content[i], e.expand(y.Content[i+1], depth+1)
		switch {
		case key.Tag != "!!merge":
			item.Key, item.Line = key.Value, int32(key.Line)
			items = append(items, item)
		case item.Kind == List:
			merged = append(merged, item.Items...)
		default:
			merged = append(merged, item)
		}
	}
	if merged == nil {
		return items
	}
	has := map[string]bool{}
	for _, item := range items {
		has[item.Key] = true
	}
	for _, from := range merged {
		if from.Kind != Map {
			e.fail(y, "<< takes a map, or a list of maps")
		}
		for _, item := range from.Items {
			if !has[item.Key] {
				items, has[item.Key] = append(items, item), true
			}
		}
	}
	return items
}
