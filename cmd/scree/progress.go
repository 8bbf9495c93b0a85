package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// A progressBar shows how far a run has come, on a terminal only.
type progressBar struct {
	out          io.Writer // nil if not a terminal
	start, drawn time.Time
	first        int // steps done at the start
	width        int // of what is on the screen
}

func newProgressBar(out io.Writer) *progressBar {
	if f, ok := out.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return &progressBar{out: out}
	}
	return &progressBar{}
}

func (p *progressBar) show(done, total int) {
	if p.out == nil || time.Since(p.drawn) < 200*time.Millisecond {
		return
	}
	if p.drawn = time.Now(); p.start.IsZero() {
		p.start, p.first = p.drawn, done
		return
	}
	const cells = 30
	left := time.Duration(float64(time.Since(p.start)) * float64(total-done) / float64(done-p.first))
	line := fmt.Sprintf("[%-*s] %d/%d, %v left", cells, strings.Repeat("=", cells*done/total), done, total, left.Round(time.Second))
	p.width = max(p.width, len(line))
	_, _ = fmt.Fprintf(p.out, "\r%-*s", p.width, line)
}

func (p *progressBar) clear() {
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.out, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
