package particles

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/scree2d/scree/internal/format/plaintext"
)

// decimalMarks records how a file uses points and commas. A number such as 1,234 is read as a
// fraction, and at the end the file's other numbers must bear that out.
type decimalMarks struct{ point, comma markUse }

type markUse struct {
	decimal   bool   // some number has it where it can only be the decimal mark
	doubtful  string // the first number in which it could also group thousands
	doubtLine int
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// number reads a finite number in any usual spelling.
func (r *reader) number(cell []byte) (float64, bool) {
	if r.options.Decimal != ',' {
		if v, err := strconv.ParseFloat(string(cell), 64); err == nil {
			if use := &r.marks.point; (!use.decimal || use.doubtful == "") && bytes.IndexByte(cell, '.') >= 0 {
				r.record(use, string(cell), '.')
			}
			return v, finite(v)
		}
	}
	text, ok := r.withDecimalPoint(plainDigits(decode(cell)))
	v, err := strconv.ParseFloat(text, 64)
	return v, ok && err == nil && finite(v)
}

func (r *reader) integer(cell []byte) (int64, bool) {
	if n, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
		return n, true
	}
	v, ok := r.number(cell)
	return int64(v), ok && v == math.Trunc(v) && math.Abs(v) < 1<<53
}

// plainDigits undoes the typography of spreadsheets and word processors, and Fortran's exponent.
func plainDigits(text string) string {
	text = strings.Map(func(c rune) rune {
		switch {
		case c == '−' || c == '–':
			return '-'
		case c == 'D' || c == 'd':
			return 'e'
		case c == '\'' || c == '’' || unicode.IsSpace(c):
			return ' '
		}
		return c
	}, width.Fold.String(text))
	text = strings.TrimSpace(text)
	if n := len(text); n > 2 && text[0] == '(' && text[n-1] == ')' {
		return "-" + text[1:n-1]
	} else if n > 1 && text[n-1] == '-' {
		return "-" + text[:n-1]
	}
	return text
}

// withDecimalPoint removes the marks between thousands, and makes the decimal mark a point.
func (r *reader) withDecimalPoint(text string) (string, bool) {
	mark := r.options.Decimal
	if last := strings.LastIndexAny(text, ".,"); mark == 0 && last >= 0 && strings.IndexByte(text, text[last]) == last {
		mark = text[last]
		if mark == ',' {
			r.record(&r.marks.comma, text, mark)
		} else {
			r.record(&r.marks.point, text, mark)
		}
	}
	whole, fraction := text, ""
	if at := strings.IndexByte(text, mark); mark != 0 && at >= 0 {
		whole, fraction = text[:at], "."+text[at+1:]
	}
	if at := strings.IndexAny(whole, "., "); at >= 0 {
		if !groupsThousands(whole, whole[at]) {
			return "", false
		}
		whole = strings.ReplaceAll(whole, whole[at:at+1], "")
	}
	return whole + fraction, true
}

func (r *reader) record(use *markUse, text string, mark byte) {
	if !groupsThousands(text, mark) {
		use.decimal = true
	} else if use.doubtful == "" {
		use.doubtful, use.doubtLine = strings.Clone(text), r.line
	}
}

// groupsThousands reports whether text is a whole number with mark between its thousands.
func groupsThousands(text string, mark byte) bool {
	text = strings.TrimLeft(text, "+-")
	if len(text) < 5 || len(text)%4 == 0 || text[0] == '0' {
		return false
	}
	for i := range len(text) {
		if c := text[i]; (len(text)-i)%4 == 0 && c != mark || (len(text)-i)%4 != 0 && (c < '0' || c > '9') {
			return false
		}
	}
	return true
}

func (r *reader) checkDecimalMarks() error {
	point, comma := r.marks.point, r.marks.comma
	var doubt markUse
	switch {
	case r.options.Decimal != 0:
	case comma.doubtful != "" && (!comma.decimal || point.decimal):
		doubt = comma
	case point.doubtful != "" && comma.decimal:
		doubt = point
	}
	if doubt.doubtful == "" {
		return nil
	}
	return r.errorAt(doubt.doubtLine, ErrAmbiguous, `%q could be a fraction or %s, and the other numbers do not tell which; set decimal to "," or "."`,
		doubt.doubtful, strings.NewReplacer(",", "", ".", "").Replace(doubt.doubtful))
}

func decode(cell []byte) string { return plaintext.UTF8(string(cell)) }
