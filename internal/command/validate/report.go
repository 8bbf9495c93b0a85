package validate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
)

// WriteJSON writes the report with every digit.
func (r Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// WriteText writes the report in columns, for a terminal.
func (r Report) WriteText(w io.Writer) error {
	return r.write(w, func(out *bytes.Buffer, rows [][]string) {
		columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		for _, row := range rows {
			_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // a Buffer never fails
		}
		_ = columns.Flush()
	})
}

// WriteMarkdown writes the report as Markdown tables.
func (r Report) WriteMarkdown(w io.Writer) error {
	return r.write(w, func(out *bytes.Buffer, rows [][]string) {
		for i, row := range rows {
			fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
			if i == 0 {
				fmt.Fprintf(out, "%s|\n", strings.Repeat("|---", len(row)))
			}
		}
	})
}

func (r Report) write(w io.Writer, table func(out *bytes.Buffer, rows [][]string)) error {
	var out bytes.Buffer
	rows := [][]string{{"Case", "Quantity", "Measured", "Expected", "Result"}}
	for _, result := range r.Results {
		if result.Failure != "" {
			rows = append(rows, []string{result.Name, result.Failure, "", "", "FAILED"})
		}
		for _, c := range result.Checks {
			rows = append(rows, []string{result.Name, c.Quantity, c.measured(), c.expected(), c.verdict()})
		}
	}
	if len(rows) > 1 {
		table(&out, rows)
		out.WriteByte('\n')
	}
	for _, result := range r.Results {
		if result.Table != nil {
			fmt.Fprintf(&out, "%s (measured, not judged)\n\n", result.Title)
			table(&out, result.Table.cells())
			out.WriteByte('\n')
		}
	}
	form := "Full"
	if r.Short {
		form = "Short"
	}
	fmt.Fprintf(&out, "%s form, seed %d: %d of %d checks missed.\n", form, r.Seed, r.Misses(), len(rows)-1)
	_, err := out.WriteTo(w)
	return err
}

// measured shows an error to two digits, and its value to the same place.
func (c Check) measured() string {
	if c.Error == 0 {
		if math.Abs(c.Measured) < 0.01 {
			return fmt.Sprintf("%.2g", c.Measured)
		}
		return fmt.Sprintf("%.7g", c.Measured)
	}
	places := max(0, 1-int(math.Floor(math.Log10(c.Error))))
	return fmt.Sprintf("%.*f ± %.*f", places, c.Measured, places, c.Error)
}

func (c Check) expected() string {
	switch {
	case c.Rule != Within:
		return fmt.Sprintf("%s %g", c.Rule, c.Expected)
	case c.Tolerance == 0:
		return fmt.Sprintf("exactly %g", c.Expected)
	}
	return fmt.Sprintf("%.7g within %.2g%%", c.Expected, 100*c.Tolerance)
}

func (c Check) verdict() string {
	if c.Met {
		return "ok"
	}
	return "MISS"
}

func (t Table) cells() [][]string {
	rows := [][]string{t.Columns}
	for _, values := range t.Rows {
		row := []string{fmt.Sprintf("%g", values[0])}
		for _, v := range values[1:] {
			row = append(row, fmt.Sprintf("%.2f", math.Round(100*v)/100+0)) // adding zero turns −0 into 0
		}
		rows = append(rows, row)
	}
	return rows
}
