// Package document reads JSON and YAML into Go structs, and reports every fault with its line.
//
// [Read] and [Parse] give a tree of nodes, in which long JSON lists stay text until they are walked.
// A [Decoder] fills structs from nodes, as their tags say, and [Schema] describes the same structs.
package document

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/scree2d/scree/internal/format/plaintext"
)

// Limits on a document.
const (
	MaxJSON  = 1 << 30 // bytes
	MaxYAML  = 8 << 20 // bytes; its parser builds a tree a hundred times that size
	MaxDepth = 32
	MaxNodes = 1 << 21 // at one time, with aliases expanded
)

// A Kind is what a node holds.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Scalar
	List
	Map
	unread // a JSON list that is still text
)

// A Node is a value. Numbers stay text, so that what they are for decides how they are read.
type Node struct {
	Kind  Kind
	Line  int32
	Key   string // in the map that holds it
	Text  string
	Items []Node
}

// Get returns the value of a key, or nil.
func (n *Node) Get(key string) *Node {
	for i := range n.Items {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// A Fault is something wrong at a line, or in the whole document if that is zero.
type Fault struct {
	Line    int
	Message string
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s", f.Line, f.Message) }

// Read returns the text of a file as UTF-8. Size is how long it is expected to be.
func Read(r io.Reader, size int64) (string, error) {
	tooLong := &Fault{Message: fmt.Sprintf("the file is over %d MiB; use a fill or a particle file", MaxJSON>>20)}
	if size > MaxJSON {
		return "", tooLong
	}
	var all strings.Builder
	all.Grow(int(size))
	r = plaintext.NewReader(r)
	for piece := make([]byte, 64<<10); ; {
		n, err := r.Read(piece)
		if bytes.Contains(piece[:n], []byte{0, 0, 0, 0}) {
			return "", &Fault{Message: "the file is not text; save it as UTF-8"}
		}
		if all.Write(piece[:n]); all.Len() > MaxJSON {
			return "", tooLong
		}
		if err == io.EOF {
			return tidy(plaintext.UTF8(all.String())), nil
		} else if err != nil {
			return "", err
		}
	}
}

// tidy mends the line ends and padding of old editors.
func tidy(text string) string {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.TrimRight(strings.TrimLeft(text, "\ufeff"), "\x1a\x00")
}

// Parse reads JSON or YAML, as the text and the file's name suggest. Its error is a *Fault.
func Parse(text, name string) (*Node, error) {
	if inside, fenced := strings.CutPrefix(text, "```"); fenced { // as copied from Markdown
		text = strings.TrimSuffix(strings.TrimRight(strings.TrimLeftFunc(inside, func(r rune) bool { return r != '\n' }), " \r\n"), "```")
	}
	start := jsonParser{text: text}
	if start.peek() != '{' {
		return parseYAML(text)
	}
	root, err := parseJSON(text)
	if extension := strings.ToLower(filepath.Ext(name)); err != nil && extension != ".json" {
		flow, yamlErr := parseYAML(text)
		if yamlErr == nil || len(text) <= MaxYAML && (extension == ".yaml" || extension == ".yml") {
			return flow, yamlErr
		}
	}
	return root, err
}
