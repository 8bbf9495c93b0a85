package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A browser shows the page in headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T, host string) browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip("needs chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopClock := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { stopTab(); stopBrowser(); stopClock() })
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(800, 700), chromedp.Navigate("http://"+host))
	return b
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// await waits for a JavaScript condition, in which text(selector) is an element's text.
func (b browser) await(condition string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Poll[bool](`(text => `+condition+`)(s => document.querySelector(s)?.textContent ?? "")`))
	if err != nil {
		words, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		b.t.Fatalf("%s: %v; the page says:\n%s", condition, err, words)
	}
}

// at returns where a place of the table is on the screen, once the view is fitted to it.
func (b browser) at(x, y float64) (left, top float64) {
	b.t.Helper()
	box, err := chromedp.Run(b.ctx, chromedp.Evaluate[struct{ X, Y, Width, Height float64 }](`document.getElementById("world").getBoundingClientRect().toJSON()`))
	must(b.t, err)
	scale := 0.9 * min(box.Width, box.Height) / 20
	return box.X + box.Width/2 + x*scale, box.Y + box.Height/2 - y*scale
}

type spot struct {
	x, y  float64
	color string
}

const (
	backdrop = "12161e"
	atRest   = "35549f"
)

// awaitColors waits until places on the screen have these colours.
func (b browser) awaitColors(spots ...spot) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; {
		shot, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must(b.t, err)
		picture, err := png.Decode(bytes.NewReader(shot))
		must(b.t, err)
		wrong := ""
		for _, s := range spots {
			left, top := b.at(s.x, s.y)
			red, green, blue, _ := picture.At(int(left), int(top)).RGBA()
			if got := fmt.Sprintf("%02x%02x%02x", red>>8, green>>8, blue>>8); got != s.color {
				wrong += fmt.Sprintf("%v is %s. ", s, got)
			}
		}
		if wrong == "" {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatal(wrong)
		}
	}
}

func (b browser) mouse(event input.DispatchMouseEventType, x, y float64) {
	b.t.Helper()
	left, top := b.at(x, y)
	b.do(chromedp.MouseEvent(event, left, top, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// The parts share one browser, which is slow to start, and each goes on from the last.
func TestPage(t *testing.T) {
	const name = "<b>bold</b>"
	host, file := serveTable(t, name, true)
	b := openPage(t, host)
	part := func(name string, test func(b browser)) {
		if !t.Run(name, func(t *testing.T) { test(browser{t, b.ctx}) }) {
			t.FailNow()
		}
	}

	part("draws each shape where it is", func(b browser) {
		b.await(`text("#bodies") === "3"`)
		b.awaitColors(spot{-5.7, 0, atRest}, spot{-5.85, 0.85, backdrop}, spot{6.8, 0.8, atRest}, spot{5, 1.2, backdrop},
			spot{0, -7, "8e99ab"}, spot{0, -6.4, backdrop})
	})
	part("steps, plays, pauses and resets", func(b browser) {
		b.click("#step")
		b.await(`text("#steps") === "1" && text("#timings").includes("solver")`)
		b.click("#play")
		b.await(`Number(text("#steps")) > 3 && text("#play") === "Pause"`)
		b.click("#play")
		b.await(`text("#play") === "Play"`)
		b.click("#reset")
		b.await(`text("#steps") === "0"`)
	})
	part("pans and zooms", func(b browser) {
		b.mouse(chromedp.MousePressed, 0, 5)
		b.mouse(chromedp.MouseMoved, 0, 8)
		b.mouse(chromedp.MouseReleased, 0, 8)
		b.awaitColors(spot{-5, 3, atRest}, spot{-5, 0, backdrop})
		left, top := b.at(-5, 3)
		b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, left, top, func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, -500 }))
		b.awaitColors(spot{-7.4, 3, atRest}, spot{-8, 3, backdrop}) // e times as large
		b.click("#fit")
	})
	part("colours by material, and draws force chains", func(b browser) {
		b.click("#colors label:nth-child(3)")
		b.awaitColors(spot{-5.5, 0, "e9b65c"}, spot{0, 0, backdrop})
		b.click("#chains")
		b.awaitColors(spot{0, 0, "fff3d6"})
		b.click("#chains")
	})
	part("inspects and drags a body, and plots its energy", func(b browser) {
		b.click("#play")
		b.mouse(chromedp.MousePressed, -5, 0)
		b.await(`text("#inspector").includes("dynamic")`)
		b.mouse(chromedp.MouseMoved, -3, 5)
		b.await(`/position-(2\.9|3)[\d.]*, (4\.9|5)/.test(text("#inspector"))`)
		b.mouse(chromedp.MouseReleased, -3, 5)
		b.await(`document.getElementById("plot").getContext("2d").getImageData(0, 0, 260, 40).data.some(v => v > 0)`)
	})
	part("keeps markup as text", func(b browser) {
		b.await(`["#title", "#inspector dd", "#materials"].every(s => text(s) === "` + name + `")`)
	})
	part("shows a saved file's error, and then the mended scene", func(b browser) {
		must(b.t, os.WriteFile(file, []byte("!no <b>such</b> key"), 0o600))
		b.await(`text("#problem:not([hidden])") === "no <b>such</b> key"`)
		must(b.t, os.WriteFile(file, []byte("mended"), 0o600))
		b.await(`text("#materials") === "mended" && document.getElementById("problem").hidden`)
	})
}
