package particles

import (
	"bytes"
	"slices"
	"strings"

	"github.com/scree2d/scree/internal/format/frame"
)

const (
	separators     = "\t;,|: " // a space stands for any run of white space
	mostTitleLines = 200
)

// A table is the state of reading CSV or its kin.
type table struct {
	*reader
	separator byte
	header    []byte
	step      float64 // of the present frame
	stepText  []byte
	scratch   []byte // the text of quoted cells
}

func (r *reader) table() error {
	r.parseLabel = frame.ParseCell
	t := &table{reader: r}
	if err := t.findHeader(); err != nil {
		return err
	}
	t.fitSeparator()
	stepColumn, exact := r.find(step), r.has(shape)
	for more := true; more; more = r.next() {
		if err := t.splitRow(); err != nil {
			return err
		}
		if t.isFiller() || !exact && t.isTotal() {
			continue
		}
		if err := t.checkWidth(); err != nil {
			return err
		}
		if stepColumn >= 0 && (r.set.Frames == 0 || !bytes.Equal(r.cells[stepColumn], t.stepText)) {
			if done, err := t.changeStep(r.cells[stepColumn]); done || err != nil {
				return err
			}
		} else if r.set.Frames == 0 {
			r.startFrame()
		}
		if err := r.row(); err != nil {
			return err
		}
	}
	return nil
}

// findHeader reads past titles, the header and a row of units, and stops on the first row of data.
func (t *table) findHeader() error {
	headerLine := 0
	for t.next() && (t.header != nil || t.line <= mostTitleLines) {
		switch {
		case len(bytes.Trim(t.text, separators+"\"-=+\r\n")) == 0:
		case t.tryHeader():
			headerLine = t.line
		case t.header == nil, t.tryUnits(), t.isFiller():
		default:
			dataLine := t.line
			t.line = headerLine
			err := t.settleColumns()
			t.line = dataLine
			return err
		}
	}
	switch {
	case t.header != nil:
		return t.errorAt(headerLine, ErrInvalid, "there are no particles below the header")
	case t.line == 0:
		return t.invalid("the file is empty")
	}
	return t.errorAt(1, ErrAmbiguous, `no row names the columns x and y; put a header such as "x,y,radius" above the numbers`)
}

// tryHeader takes the line as the header if it names x and y, with the separator that explains most.
func (t *table) tryHeader() bool {
	line := bytes.TrimLeft(t.text, "#% ")
	if len(line) > headSize || !bytes.ContainsAny(line, "xX0ｘＸ") {
		return false
	}
	best := 0
	for _, separator := range []byte(separators) {
		t.split(line, separator)
		if separator == ' ' {
			t.joinUnits()
		}
		var columns []column
		var seen [fieldCount]bool
		known := 0
		for _, cell := range t.cells {
			c := t.parseHeading(strings.TrimSpace(decode(cell)))
			if columns, seen[c.field] = append(columns, c), true; c.field != unknown {
				known++
			}
			if _, isNumber := new(reader).number(cell); isNumber && t.header != nil {
				known = -MaxColumns // a row of data with bodies named x and y
			}
		}
		if seen[x] && seen[y] && known > best {
			best, t.columns, t.separator = known, columns, separator
		}
	}
	if best > 0 {
		t.header = bytes.Clone(bytes.TrimSpace(t.text))
	}
	return best > 0
}

// joinUnits mends headings such as "x (mm)" that were split at their space.
func (t *table) joinUnits() {
	for i := len(t.cells) - 1; i > 0; i-- {
		if bytes.IndexAny(t.cells[i], "([") == 0 {
			t.cells[i-1] = slices.Concat(t.cells[i-1], []byte(" "), t.cells[i])
			t.cells = slices.Delete(t.cells, i, i+1)
		}
	}
}

// tryUnits takes the line as a row of units if it has a length under x, and no digit under y.
func (t *table) tryUnits() bool {
	t.split(bytes.TrimLeft(t.text, "#% "), t.separator)
	if max(t.find(x), t.find(y)) >= len(t.cells) || bytes.ContainsAny(t.cells[t.find(y)], "0123456789") {
		return false
	}
	if _, _, ok := scale(x, plainUnit(decode(t.cells[t.find(x)]))); !ok {
		return false
	}
	for i, cell := range t.cells[:min(len(t.cells), len(t.columns))] {
		if unit := plainUnit(decode(cell)); unit != "" {
			t.columns[i].unit = unit
		}
	}
	return true
}

// fitSeparator serves files whose header is parted otherwise than their rows, as NumPy's often are.
func (t *table) fitSeparator() {
	if open := t.split(t.text, t.separator); open || len(t.cells) > 1 {
		return
	}
	for _, separator := range []byte(separators) {
		if t.split(t.text, separator); len(t.cells) == len(t.columns) {
			t.separator = separator
			return
		}
	}
}

// splitRow splits the present line, and as many more as a quoted cell spans.
func (t *table) splitRow() error {
	if !t.split(t.text, t.separator) || t.text[0] == '#' {
		return nil
	}
	start, row := t.line, bytes.Clone(t.text)
	for len(row) <= MaxLine && t.line < start+1000 && t.next() {
		row = append(row, t.text...)
		if bytes.IndexByte(t.text, '"') >= 0 && !t.split(row, t.separator) {
			t.text = row
			return nil
		}
	}
	return t.errorAt(start, ErrInvalid, "a quotation mark is opened and not closed")
}

// split fills the reader's cells, and reports whether the line ends inside quotation marks.
func (t *table) split(line []byte, separator byte) (open bool) {
	t.cells, t.scratch = t.cells[:0], t.scratch[:0]
	blank := func(c byte) bool { return c == ' ' || c == '\t' && separator != '\t' }
	if separator == ' ' {
		line = bytes.TrimSpace(line)
	}
	for {
		for len(line) > 0 && blank(line[0]) {
			line = line[1:]
		}
		quoted, from := len(line) > 0 && line[0] == '"', len(t.scratch)
		for len(line) > 0 && line[0] == '"' {
			end := bytes.IndexByte(line[1:], '"')
			if end < 0 {
				return true
			}
			t.scratch, line = append(t.scratch, line[1:1+end]...), line[end+2:]
			if len(line) > 0 && line[0] == '"' {
				t.scratch = append(t.scratch, '"') // a doubled mark stands for one
			}
		}
		end := bytes.IndexByte(line, separator)
		if separator == ' ' {
			end = bytes.IndexAny(line, " \t")
		}
		cell := line
		if end >= 0 {
			cell = line[:end]
		}
		if cell = bytes.TrimSpace(cell); quoted {
			t.scratch = append(t.scratch, cell...)
			cell = t.scratch[from:len(t.scratch):len(t.scratch)]
		}
		if t.cells = append(t.cells, cell); end < 0 {
			return false
		}
		line = line[end+1:]
	}
}

// isFiller reports whether the row is empty, a comment or the header again.
func (t *table) isFiller() bool {
	line := bytes.TrimSpace(t.text)
	switch {
	case !slices.ContainsFunc(t.cells, func(cell []byte) bool { return len(cell) > 0 }), len(line) == 0:
		return true
	case line[0] == '#': // but "#1" may be a name, and "#N/A" a failed formula
		return len(t.cells) != len(t.columns) || len(line) == 1 || line[1] == ' ' || bytes.Equal(line, t.header)
	}
	return bytes.HasPrefix(line, []byte("```")) || string(line) == "\x1a" || bytes.Equal(bytes.TrimPrefix(line, []byte("\ufeff")), t.header)
}

// isTotal reports, and notes, a row that a spreadsheet worked out from the others.
func (t *table) isTotal() bool {
	label := bytes.TrimRight(t.cells[0], ":")
	for _, word := range []string{"total", "totals", "grand total", "sum", "mean", "average"} {
		if len(label) == len(word) && strings.EqualFold(string(label), word) {
			t.note("left out line %d, which is headed %q", t.line, label)
			return true
		}
	}
	return false
}

// checkWidth lets a row differ from the header only where no value can have slipped.
func (t *table) checkWidth() error {
	have, want := len(t.cells), len(t.columns)
	for have > len(t.columns) && t.columns[want-1].heading == "" {
		want--
	}
	if have > want && slices.ContainsFunc(t.cells[want:], func(cell []byte) bool { return len(cell) > 0 }) {
		if t.separator == ',' {
			return t.ambiguous("the row has %d values under %d headings; if commas are also decimal marks, save it with semicolons", have, want)
		}
		return t.invalid("the row has %d values under %d headings", have, want)
	}
	if have < want && slices.ContainsFunc(t.columns[have:], func(c column) bool {
		return t.separator == ' ' || c.field != unknown && c.field != name && c.field != material
	}) {
		return t.invalid("the row has only %d values under %d headings", have, want)
	}
	return nil
}

// changeStep starts the next frame, unless the chosen one is done.
func (t *table) changeStep(cell []byte) (done bool, err error) {
	now, ok := t.number(cell)
	heading := t.columns[t.find(step)].heading
	switch {
	case !ok:
		return false, t.invalid("%.40q in column %q is not a finite number", decode(cell), heading)
	case t.set.Frames > 0 && now < t.step:
		return false, t.ambiguous("column %q goes back from %v to %v; sort the rows by it, or rename it if it does not number frames", heading, t.step, now)
	case t.set.Frames > 0 && now == t.step:
	case t.done():
		return true, nil
	default:
		t.startFrame()
	}
	t.step, t.stepText = now, append(t.stepText[:0], cell...)
	return false, nil
}
