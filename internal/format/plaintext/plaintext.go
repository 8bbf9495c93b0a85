// Package plaintext turns the bytes of a scene or a particle file into text.
package plaintext

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass as they are, for [UTF8].
func NewReader(r io.Reader) io.Reader {
	in, unmarked := bufio.NewReader(r), encoding.Nop
	switch first, _ := in.Peek(2); { // in UTF-16, one byte of an ASCII character is zero
	case len(first) < 2:
	case first[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case first[0] == 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return transform.NewReader(in, unicode.BOMOverride(unmarked.NewDecoder()))
}

// UTF8 takes text that is not UTF-8 for Windows-1252, which Excel saves. The start of a file
// cannot tell them apart, since its first accent may come on any line.
func UTF8(text string) string {
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // every byte has a meaning
	}
	return text
}
