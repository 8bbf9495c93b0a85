package frame

import (
	"bytes"
	"math"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
)

// guarded holds what starts a formula in a spreadsheet, and the apostrophe that guards against it.
const guarded = "=+-@\t\r\n'"

// String returns the type's name in scene and particle files.
func (t Type) String() string { return [...]string{"dynamic", "kinematic", "static"}[t] }

// TableSeparator returns what parts the cells of a table that is named name. It is not ok for an
// extension that promises another format; a name with none, such as a pipe's, gets CSV.
func TableSeparator(name string) (separator byte, ok bool) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".tsv":
		return '\t', true
	case ".csv", ".txt", ".dat", "":
		return ',', true
	}
	return 0, false
}

// AppendReal appends the shortest text that reads back as exactly v and cannot be taken for an integer.
// Readers of tables guess a column's type from its first rows, where all may be at rest.
func AppendReal(dst []byte, v float64) []byte {
	switch { // not +Inf, which makes a column text
	case math.IsInf(v, 1):
		return append(dst, "inf"...)
	case math.IsInf(v, -1):
		return append(dst, "-inf"...)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, v, 'g', -1, 64)
	if v == math.Trunc(v) && !bytes.ContainsAny(dst[start:], ".e") {
		return append(dst, ".0"...)
	}
	return dst
}

// AppendCell appends a user's text as a CSV cell that no spreadsheet takes for a formula.
func AppendCell(dst []byte, text string) []byte {
	if text == "" {
		return dst
	}
	if strings.IndexByte(guarded, text[0]) >= 0 {
		text = "'" + text
	}
	if !strings.ContainsAny(text, ",;\t\"\r\n") && strings.TrimSpace(text) == text {
		return append(dst, text...)
	}
	dst = append(dst, '"')
	dst = append(dst, strings.ReplaceAll(text, `"`, `""`)...)
	return append(dst, '"')
}

// ParseCell returns the text that [AppendCell] was given, from a cell without its quotes.
func ParseCell(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte(guarded, cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

// AppendWord appends a user's text as one word of ASCII, percent-encoded. No text is a hyphen.
func AppendWord(dst []byte, text string) []byte {
	switch text {
	case "":
		return append(dst, '-')
	case "-":
		return append(dst, "%2D"...)
	}
	return append(dst, strings.ReplaceAll(url.QueryEscape(text), "+", "%20")...)
}

// ParseWord returns the text that [AppendWord] was given. Other words stay as they are.
func ParseWord(word string) string {
	if word == "-" {
		return ""
	}
	if text, err := url.PathUnescape(word); err == nil {
		return text
	}
	return word
}
