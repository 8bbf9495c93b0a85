package document

import (
	"encoding/json"
	"fmt"
	"strings"
)

// longList is the length in bytes from which a list at the top level stays text.
const longList = 1 << 16

// A jsonParser reads JSON, with the comments and trailing commas that people add by hand.
// The standard decoder gives no lines, and allocates for each token.
type jsonParser struct {
	text     string
	at       int
	line     int32
	open     []Node // the items of the lists and maps that have not ended
	arena    []Node // those of the ones that have
	nodes    int
	thorough bool // parse long lists to find a fault in them, and then forget them
	fault    *Fault
}

func parseJSON(text string) (*Node, error) {
	var fault *Fault
	for _, thorough := range []bool{false, true} {
		p := jsonParser{text: text, line: 1, thorough: thorough}
		root := p.value(0)
		if p.peek(); p.at < len(text) {
			p.fail("there is more after the closing brace; remove it, or the brace")
		}
		if fault = p.fault; fault == nil {
			return &root, nil
		}
	}
	return nil, fault
}

// each visits the items of a list. One that was still text lasts only for its visit.
func (n *Node) each(visit func(*Node) bool) *Fault {
	if n.Kind == unread {
		p := jsonParser{text: n.Text, line: n.Line}
		p.stream(visit)
		return p.fault
	}
	for i := range n.Items {
		if !visit(&n.Items[i]) {
			break
		}
	}
	return nil
}

func (p *jsonParser) stream(visit func(*Node) bool) {
	p.at++
	var item Node
	for first, kept, nodes := true, len(p.arena), p.nodes; p.more(']', first); first = false {
		if item = p.value(2); p.fault != nil || !visit(&item) {
			return
		}
		p.arena, p.nodes = p.arena[:kept], nodes
	}
}

func (p *jsonParser) fail(format string, args ...any) {
	if p.fault == nil {
		p.fault = &Fault{int(p.line), fmt.Sprintf(format, args...)}
	}
	p.at = len(p.text)
}

func (p *jsonParser) expected(what string) {
	if p.at >= len(p.text) {
		p.fail("the file ends where %s should be; is it cut short, or a bracket not closed?", what)
		return
	}
	found, _, _ := strings.Cut(p.text[p.at:], "\n")
	p.fail("expected %s before %.20q", what, found)
}

// peek skips spaces and comments, and returns the next byte or zero.
func (p *jsonParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\n':
			p.line++
		case c == ' ' || c == '\t' || c == '\r':
		case c == 0xc2 && strings.HasPrefix(p.text[p.at:], "\u00a0"):
			p.at++
		case c != '/' || !p.comment():
			return c
		}
	}
	return 0
}

// comment moves to the last byte of a comment, if one starts here.
func (p *jsonParser) comment() bool {
	rest := p.text[p.at:]
	if strings.HasPrefix(rest, "//") {
		rest, _, _ = strings.Cut(rest, "\n")
		p.at += len(rest) - 1
		return true
	}
	if strings.HasPrefix(rest, "/*") {
		if inside, _, ok := strings.Cut(rest[2:], "*/"); ok {
			p.line += int32(strings.Count(inside, "\n"))
			p.at += len(inside) + 3
			return true
		}
	}
	return false
}

// more passes a comma, and reports whether an item follows, or else passes the end.
func (p *jsonParser) more(end byte, first bool) bool {
	c := p.peek()
	if c != end && !first {
		if c != ',' {
			p.expected("a comma or " + string(end))
			return false
		}
		p.at++
		c = p.peek()
	}
	if c == end {
		p.at++
	}
	return c != end && p.fault == nil
}

func (p *jsonParser) value(depth int) Node {
	c := p.peek()
	n := Node{Kind: Scalar, Line: p.line}
	switch p.nodes++; {
	case depth > MaxDepth:
		p.fail("values are nested more than %d deep", MaxDepth)
	case p.nodes > MaxNodes:
		p.fail("there are more than %d values in one place", MaxNodes)
	case c == '[' && depth == 1 && p.skipLongList(&n):
	case c == '[':
		n.Kind, n.Items = List, p.items(']', depth)
	case c == '{':
		n.Kind, n.Items = Map, p.items('}', depth)
	case c == '"':
		n.Text = p.quoted()
	default:
		if n.Text = p.word(); n.Text == "null" {
			n.Kind = Null
		}
	}
	return n
}

func (p *jsonParser) items(end byte, depth int) []Node {
	p.at++
	base := len(p.open)
	for p.more(end, len(p.open) == base) {
		var key string
		if end == '}' {
			if p.peek() != '"' {
				p.expected(`a key in straight double quotes (")`)
				break
			}
			if key = p.quoted(); p.peek() != ':' {
				p.expected("a colon")
				break
			}
			p.at++
		}
		item := p.value(depth + 1)
		item.Key = key
		p.open = append(p.open, item)
	}
	start := len(p.arena)
	p.arena, p.open = append(p.arena, p.open[base:]...), p.open[:base]
	return p.arena[start:]
}

// skipLongList passes a list by counting brackets, and keeps its text, unless it is short.
func (p *jsonParser) skipLongList(n *Node) bool {
	start := p.at
	if p.thorough {
		p.stream(func(*Node) bool { return true })
		n.Kind, n.Text = unread, p.text[start:p.at]
		return true
	}
	for depth := 0; ; p.at++ {
		if p.at >= len(p.text) {
			p.expected("]")
			return true
		}
		switch p.text[p.at] {
		case '[':
			depth++
		case ']':
			depth--
		case '\n':
			p.line++
		case '/':
			p.comment()
		case '"':
			p.at, _ = p.closingQuote()
		}
		if depth == 0 {
			break
		}
	}
	if p.at++; p.at-start < longList {
		p.at, p.line = start, n.Line
		return false
	}
	n.Kind, n.Text = unread, p.text[start:p.at]
	return true
}

// closingQuote returns where the text that opens here ends, or else where its line does.
func (p *jsonParser) closingQuote() (end int, escaped bool) {
	text := p.text
	for end = p.at + 1; end < len(text) && text[end] != '"' && text[end] != '\n'; end++ {
		if text[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	return min(end, len(text)), escaped
}

func (p *jsonParser) quoted() string {
	end, escaped := p.closingQuote()
	if end == len(p.text) || p.text[end] != '"' {
		p.fail("text has no closing quote")
		return ""
	}
	raw := p.text[p.at : end+1]
	if p.at = end + 1; !escaped {
		return raw[1 : len(raw)-1]
	}
	var text string
	if json.Unmarshal([]byte(raw), &text) != nil {
		p.fail(`%.40s has a bad escape; write a backslash as \\, or use / in a path`, raw)
	}
	return text
}

// word reads a number, true, false or null.
func (p *jsonParser) word() string {
	text, end := p.text, p.at
	for ; end < len(text); end++ {
		if c := text[end]; !isDigit(c) && c != '.' && c != '-' && c != '+' && !isLetter(c) {
			break
		}
	}
	word := text[p.at:end]
	if word == "" || isLetter(word[0]) && word != "null" && !strings.EqualFold(word, "true") && !strings.EqualFold(word, "false") {
		p.expected(`a value (text goes in straight double quotes, and numbers are finite)`)
		return ""
	}
	p.at = end
	return word
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
